"""A round as the public pages show it."""

from dataclasses import dataclass

from turnwright_web.league import hooks
from turnwright_web.league.models import Result, Round, Season, Table
from turnwright_web.league.seating_plans import SittingOut, division_at, sitting_out
from turnwright_web.league.services import groups, seasons, timetable


@dataclass(frozen=True)
class Pairing:
    table: Table
    result: Result | None
    match: hooks.TableMatch | None
    division: str


@dataclass(frozen=True)
class ShownRound:
    round: Round
    pairings: list[Pairing]
    resting: SittingOut


def current_rounds() -> list[Round]:
    """Of the open seasons, the newest first."""
    return list(filter(None, map(timetable.current_round, Season.objects.filter(closed_at=None))))


def shown(round: Round) -> ShownRound:
    seated = list(round.tables.prefetch_related("seats"))
    played = seasons.live_results(round.season).filter(table__round=round).prefetch_related("participants")
    results = {result.table_id: result for result in played}
    matches = hooks.online_tables.matches([table.pk for table in seated if table.online])
    division_of = {} if round.playoff else groups.divisions(round.season)
    pairings = [
        Pairing(
            table,
            results.get(table.pk),
            matches.get(table.pk),
            division_at((one.pk for one in table.players), division_of),
        )
        for table in seated
    ]
    return ShownRound(round, pairings, sitting_out(round))
