"""Whether a season's lasting teams and divisions allow what a file holds, as they would a result that is typed."""

from collections.abc import Mapping

from turnwright.host import listing
from turnwright_web.league.models import Player, Season
from turnwright_web.league.services import groups, teams

from ..reading.plays import Play
from .duplicates import name_key


class Admission:
    """Reads the season once. `known` is the directory of players, and an empty reason means that all is well."""

    def __init__(self, season: Season) -> None:
        self._season = season
        self._teams, self._division_of = teams.members(season), groups.divisions(season)
        self._entrants = teams.entrants(season) if season.lasting_teams else {}

    def reason_not_to_enrol(self, name: str, known: Mapping[str, Player]) -> str:
        if self._season.lasting_teams and _id_of(name, known) not in self._teams:
            return f"{name} is in none of the lasting teams of {self._season}"
        return ""

    def reason_to_skip(self, play: Play, known: Mapping[str, Player]) -> str:
        if not (self._season.lasting_teams or self._division_of):
            return ""
        sides = [{one: _id_of(one, known) for one in side.members if isinstance(one, str)} for side in play.sides]
        ids = {name: pk for side in sides for name, pk in side.items()}
        if why := next(filter(None, (self.reason_not_to_enrol(name, known) for name in ids)), ""):
            return why
        sizes = [(own.values(), len(side.members)) for own, side in zip(sides, play.sides, strict=True)]
        if self._season.lasting_teams and not teams.are_whole(self._teams, sizes):
            meant = listing(dict.fromkeys(self._entrants[pk] for pk in ids.values()))
            return f"each side in {self._season} must be a lasting team, and these players' teams are {meant}"
        if len(found := {self._division_of.get(pk): name for name, pk in ids.items()}) > 1:
            where = listing(f"{name} is in {division or 'no division'}" for division, name in found.items())
            return f"people in {self._season} play within their division, but {where}"
        return ""


def _id_of(name: str, known: Mapping[str, Player]) -> int:
    """0 for a newcomer."""
    player = known.get(name_key(name))
    return player.pk if player else 0
