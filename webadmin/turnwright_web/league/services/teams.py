"""Who has a row in a season's table: a player, or a lasting team."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from turnwright.host import Refusal

from ..entries import SideInput
from ..models import Enrolment, Player, Season
from .players import find

_MOST_SLASHES = 12


@dataclass(frozen=True)
class Entrant:
    """The first of its players, its captain, stands for it wherever one player is needed."""

    players: tuple[Player, ...]

    def __str__(self) -> str:
        return self.name

    @property
    def pk(self) -> int:
        return self.players[0].pk

    @property
    def name(self) -> str:
        return "/".join(player.name for player in self.players)


def entrants(season: Season) -> dict[int, Entrant]:
    """Each enrolled player's entrant, by the player's id."""
    enrolled = Player.everything.filter(pk__in=Enrolment.objects.filter(season=season).values("player")).in_bulk()
    together = members(season)
    alone = {pk: Entrant((player,)) for pk, player in enrolled.items()}
    return alone | {pk: Entrant(tuple(enrolled[mate] for mate in team)) for pk, team in together.items()}


def members(season: Season) -> dict[int, tuple[int, ...]]:
    """The ids of each player's whole team, captain first. Empty unless the season has lasting teams."""
    if not season.lasting_teams:
        return {}
    teams = defaultdict(list)
    for team, player in Enrolment.objects.filter(season=season).exclude(team=None).values_list("team", "player"):
        teams[team].append(player)
    return {player: tuple(team) for team in teams.values() for player in team}


def with_mates(season: Season, players: Iterable[Player]) -> list[Player]:
    """These players, each with the rest of their lasting team."""
    if not season.lasting_teams:
        return list(players)
    known = entrants(season)
    whole = (known[player.pk].players if player.pk in known else (player,) for player in players)
    return list(dict.fromkeys(mate for team in whole for mate in team))


def as_entrants(season: Season, players: Iterable[Player]) -> list[Entrant]:
    """These players, with those of a lasting team as that team, once."""
    known = entrants(season) if season.lasting_teams else {}
    return list(dict.fromkeys(known.get(player.pk) or Entrant((player,)) for player in players))


def split_lineup(text: str) -> list[str]:
    """The names in "Ada/Bo". A known player's name stays whole, even if it holds a slash."""
    parts, found = text.split("/", _MOST_SLASHES), []
    while parts:
        length = next((count for count in range(len(parts), 1, -1) if find("/".join(parts[:count]))), 1)
        found.append("/".join(parts[:length]))
        parts = parts[length:]
    return found


def players_of(chosen: Iterable[Entrant]) -> list[Player]:
    return [player for entrant in chosen for player in entrant.players]


def are_whole(teams: Mapping[int, tuple[int, ...]], sides: Iterable[tuple[Collection[int | None], int]]) -> bool:
    """Whether each side, given as its players' ids and its size with guests, is one team. A guest may stand in."""
    found = []
    for players, size in sides:
        if own := {teams.get(player or 0, ()) for player in players}:
            if len(own) > 1 or len(team := own.pop()) != size:
                return False
            found.append(team)
    return len(set(found)) == len(found)


def check_sides(season: Season, sides: Sequence[SideInput]) -> None:
    if not season.lasting_teams:
        return
    if not are_whole(members(season), [([one.pk for one in side.players], len(side.members)) for side in sides]):
        known = entrants(season)
        meant = dict.fromkeys(known[player.pk].name for side in sides for player in side.players)
        raise Refusal(f"{season} is played by lasting teams, so each side must be one of them: {', '.join(meant)}.")
