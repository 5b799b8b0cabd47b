"""One player's record across seasons."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from ..models import Participant, Player
from . import history


@dataclass(frozen=True)
class Rivalry:
    """How often the player finished above, level with and below one opponent."""

    opponent: Player
    above: int
    level: int
    below: int

    @property
    def played(self) -> int:
        return self.above + self.level + self.below


def head_to_head(player: Player) -> list[Rivalry]:
    """The most frequent opponents first. Team-mates aren't opponents, and a no-show met nobody."""
    counted = history.confirmed().filter(participants__player=player).order_by().values("pk")
    rows = Participant.objects.filter(result__in=counted, forfeit=False).exclude(player=None).order_by()
    lines = list(rows.values_list("result", "player", "side", "place"))
    own = {result: (side, place) for result, who, side, place in lines if who == player.pk}
    tallies: dict[int, Counter[int]] = defaultdict(Counter)
    for result, who, side, place in lines:
        if result in own and side != own[result][0]:
            tallies[who][(place > own[result][1]) - (place < own[result][1])] += 1
    opponents = Player.everything.in_bulk(tallies)
    rivalries = [Rivalry(opponents[pk], tally[1], tally[0], tally[-1]) for pk, tally in tallies.items()]
    return sorted(rivalries, key=lambda rivalry: (-rivalry.played, rivalry.opponent.key))
