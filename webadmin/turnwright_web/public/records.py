"""A player's wins, draws and losses by game, by faction and by seat."""

from collections import Counter, defaultdict
from typing import NamedTuple

from turnwright_web.common import names
from turnwright_web.competition.results import Outcome, outcomes
from turnwright_web.league.models import Player, Seat
from turnwright_web.league.services import games, history
from turnwright_web.matches.models import Seat as MatchSeat


class Record(NamedTuple):
    label: str
    tally: Counter[Outcome]

    @property
    def played(self) -> int:
        return self.tally.total()


class GameRecord(NamedTuple):
    whole: Record
    by_faction: list[Record]
    by_seat: list[Record]


def by_game(player: Player) -> list[GameRecord]:
    """Of confirmed results, counted as the standings count them. The most played game comes first."""
    outcome_of, seat_of = _outcomes(player), _seats(player)
    whole: dict[str, Counter[Outcome]] = defaultdict(Counter)
    factions: dict[tuple[str, str], Record] = {}
    seats: dict[tuple[str, int], Record] = {}
    for result, game, faction in player.participations.values_list("result", "result__game", "faction"):
        if not (outcome := outcome_of.get(result)):
            continue
        whole[game][outcome] += 1
        if faction:
            factions.setdefault((game, names.key_of(faction)), Record(f"As {faction}", Counter())).tally[outcome] += 1
        if seat := seat_of.get(result):
            seats.setdefault((game, seat), Record(f"Seat {seat}", Counter())).tally[outcome] += 1
    titles = games.titles()
    found = [
        GameRecord(
            Record(titles.get(game, game), tally),
            [factions[key] for key in sorted(factions) if key[0] == game],
            [seats[key] for key in sorted(seats) if key[0] == game],
        )
        for game, tally in whole.items()
    ]
    return sorted(found, key=lambda record: (-record.whole.played, record.whole.label))


def _outcomes(player: Player) -> dict[int, Outcome]:
    own = history.confirmed().filter(pk__in=player.participations.values("result"))
    found: dict[int, Outcome] = {}
    for pk, result in history.plain(own).items():
        for side, outcome in zip(result.sides, outcomes([side.place for side in result.sides]), strict=True):
            if player.pk in side.players:
                found[pk] = "loss" if side.forfeit else outcome
    return found


def _seats(player: Player) -> dict[int, int]:
    """By result, from 1. Only a paired table or an online match says who sat where."""
    tables = Seat.objects.filter(table__in=player.table_seats.values("table"))
    seated: dict[int, list[int]] = defaultdict(list)
    for result, who in tables.values_list("table__results", "player"):
        seated[result].append(who)
    in_person = {result: order.index(player.pk) + 1 for result, order in seated.items()}
    online = MatchSeat.objects.filter(player=player).values_list("match__result", "number")
    return in_person | {result: number + 1 for result, number in online}
