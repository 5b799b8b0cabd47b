"""Seasons' standings as the rows of a spreadsheet. A heading that none of the seasons needs is left out."""

from collections.abc import Iterable, Iterator, Sequence

from turnwright_web.league.models import Season
from turnwright_web.league.services import classification
from turnwright_web.league.services.standings import Figures, Standings

Value = str | float | None
Rows = Iterable[Sequence[Value]]

_COUNTS = ("played", "wins", "draws", "losses", "byes", "points", "score_for", "score_against", "adjustment")


def together(seasons: Sequence[Season]) -> Rows:
    """On one sheet. A squad's row follows those of its season's players, and names no player."""
    tables = list(map(Standings, seasons))
    lines = [line for table in tables for line in (*_entrants(table), *_squads(table))]
    return _sheet("player", tables, lines)


def apart(seasons: Sequence[Season]) -> dict[str, Rows]:
    """By the title of the sheet. Squads have their own."""
    tables = list(map(Standings, seasons))
    sheets = {"Standings": _sheet("player", tables, [line for table in tables for line in _entrants(table)])}
    if with_squads := [table for table in tables if table.squads]:
        sheets["Squads"] = _sheet("group", with_squads, [line for table in with_squads for line in _squads(table)])
    return sheets


def _sheet(who: str, tables: Sequence[Standings], lines: Sequence[dict[str, Value]]) -> Rows:
    """What not every season has comes after `decided_by`, so that it moves none of the other headings."""
    columns = [column for table in tables for column in table.columns]
    tiebreaks = [f"tie-break: {column.label}" for column in columns if column.name not in ("", "points")]
    own = [f"column: {column.label}" for column in columns if not column.name]
    used = [key for key in ("group", "tier", "final_place", "reached") if any(line.get(key) for line in lines)]
    headings = list(dict.fromkeys(["season", "rank", who, *_COUNTS, *tiebreaks, "decided_by", *used, *own]))
    return [headings, *([line.get(heading) for heading in headings] for line in lines)]


def _entrants(table: Standings) -> Iterator[dict[str, Value]]:
    final = {finisher.entrant: finisher for finisher in classification.final(table.season, table)}
    for row in table.rows:
        line: dict[str, Value] = {"season": table.season.name, "player": row.entrant.name, **_figures(row)}
        if row.group:
            line |= {"group": row.group.name, "tier": row.group.tier if table.season.has_divisions else None}
        if finisher := final.get(row.entrant):
            line |= {"final_place": finisher.rank, "reached": finisher.reached}
        yield line


def _squads(table: Standings) -> Iterator[dict[str, Value]]:
    for row in table.squads:
        yield {"season": table.season.name, "group": row.group.name, **_figures(row)}


def _figures(row: Figures) -> dict[str, Value]:
    figures = {count: getattr(row, count) for count in _COUNTS}
    for cell in row.cells:
        figures[f"{'tie-break' if cell.column.name else 'column'}: {cell.column.label}"] = cell.value
    return {"rank": row.rank, "decided_by": row.decider, **{key: round(value, 6) for key, value in figures.items()}}
