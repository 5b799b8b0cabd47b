"""Where everyone finished in a season with a play-off: by the play-off first, and then by the table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from ..models import Season
from . import playoffs, standings
from .teams import Entrant

_NO_PLACE = 10**6


@dataclass(frozen=True)
class Finisher:
    rank: int | None
    entrant: Entrant
    reached: str
    """How far they got in the play-off, in words. Empty for those who weren't in it."""

    def as_json(self) -> dict[str, Any]:
        return {"rank": self.rank, "player": self.entrant.name, "reached": self.reached}


def final(season: Season, table: standings.Standings | None = None) -> list[Finisher]:
    """Empty until the play-off has its champion. Without a play-off, it is the table of a closed season.

    Those who went out in one round are ordered by their places at their tables, and then by seed.
    """
    if not (champions := playoffs.champions(season, table)):
        return []
    table = table or standings.Standings(season)
    reached: dict[Entrant, str] = {}
    if hasattr(season, "playoff"):
        reached[champions[0]] = "Champion"
        seeds, stages = list(playoffs.seeds(season)), playoffs.bracket(season)
        for number, stage in reversed(list(enumerate(stages, 1))):
            for entrant in _in_finishing_order(stage, seeds):
                reached.setdefault(entrant, "Final" if stage.is_final else f"Play-off round {number}")
        for entrant in seeds:
            reached.setdefault(entrant, "Qualified")
    found = [Finisher(rank, entrant, words) for rank, (entrant, words) in enumerate(reached.items(), 1)]
    rest = [row for row in table.data.overall if table.entrants[row.player] not in reached]
    for _, level in groupby(rest, lambda row: row.rank):
        rank = len(found) + 1
        found += [Finisher(rank, table.entrants[row.player], "") for row in level]
    unranked = [row.entrant for row in table.rows if row.rank is None and row.entrant not in reached]
    return found + [Finisher(None, entrant, "") for entrant in unranked]


def as_json(table: standings.Standings) -> dict[str, Any]:
    """A season's table, its squads if it has them, and its final classification."""
    found = {"standings": [row.as_json() for row in table.rows]}
    if table.season.grouping == Season.Grouping.SQUADS:
        found["groups"] = [row.as_json() for row in table.squads]
    return found | {"classification": [finisher.as_json() for finisher in final(table.season, table)]}


def _in_finishing_order(stage: playoffs.Stage, seeds: Sequence[Entrant]) -> list[Entrant]:
    """Someone who went through a round but is in no later one has withdrawn, and ranks above those who lost it."""
    places = dict.fromkeys(stage.byes, 0) | dict(pair for heat in stage.deciding for pair in _places(heat))
    return sorted((entrant for entrant in seeds if entrant in places), key=places.__getitem__)


def _places(heat: playoffs.Heat) -> Iterator[tuple[Entrant, int]]:
    members = heat.result.participants.all() if heat.result else []
    places = {member.player_id: member.place for member in members if not member.forfeit}
    for entrant in heat.entrants:
        yield entrant, 0 if entrant in (heat.through or ()) else places.get(entrant.pk, _NO_PLACE)
