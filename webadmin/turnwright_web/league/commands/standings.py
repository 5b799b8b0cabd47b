"""Printing a season's table so that it fits a terminal, with its squads and its final classification."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from turnwright.cli.output import console, emit, say, table, warn
from turnwright.host import listing
from turnwright_web.competition import Column

from ..services import classification, playoffs, seasons
from ..services.standings import Figures, Standings
from . import advice

_USUAL_HEADINGS = {
    "points": "Pts",
    "score-difference": "Diff",
    "score-for": "For",
    "wins": "Wins",
    "head-to-head": "H2H",
    "buchholz": "Buch",
    "buchholz-cut1": "Cut1",
    "sonneborn-berger": "SB",
}
_LONGEST_HEADING = 8
_WIDEST_UNFOLDED = 24
_GAP = 2


class _Strip(NamedTuple):
    """A column as it is printed."""

    heading: str
    cells: Sequence[object]

    @property
    def width(self) -> int:
        return _GAP + min(max(cell_len(str(cell)) for cell in (self.heading, *self.cells)), _WIDEST_UNFOLDED)


def show(name: str, as_json: bool) -> None:
    season = seasons.get(name)
    whole = Standings(season)
    if as_json:
        emit(classification.as_json(whole))
    elif whole.rows:
        _show_tables(whole)
        _show_classification(whole)
        show_winners(whole)
    else:
        say(f"Nobody is enrolled in {season} yet.")
    for warning in (*whole.warnings, *advice.about_playoff(season)):
        warn(warning)


def show_winners(whole: Standings) -> None:
    if champions := playoffs.champions(whole.season, whole):
        say(f"Champion{'s' * (len(champions) > 1)}: {listing(champions)}")
        if squads := [row.group for row in whole.squads if row.rank == 1]:
            say(f"Top squad{'s' * (len(squads) > 1)}: {listing(squads)}")


def _show_tables(whole: Standings) -> None:
    season, headings = whole.season, _headings(whole.columns)
    for division, grouped in groupby(whole.rows, lambda row: row.group if season.has_divisions else None):
        rows = list(grouped)
        names = [row.entrant.name + " (withdrawn)" * row.withdrawn for row in rows]
        who = [_Strip("Team" if season.lasting_teams else "Player", names)]
        if whole.squads:
            who.append(_Strip("Squad", [row.group or "" for row in rows]))
        title = season.name
        if season.has_divisions and season.groups.exists():
            title += f": {division} (tier {division.tier})" if division else ": no division"
        if rows[0] is not whole.rows[0]:
            say()
        _show_table(whole, rows, who, headings, title)
    if whole.squads:
        say()
        _show_table(whole, whole.squads, [_Strip("Squad", [row.group for row in whole.squads])], headings, "Squads")
    shortened = [column for column in whole.columns if column.name not in _USUAL_HEADINGS]
    key = [f"{headings[one.key]}: {one.label}." for one in shortened if headings[one.key] != one.label]
    if any(row.rank is None for row in whole.rows):
        key.append(f"Games needed for a rank: {season.minimum_games}.")
    if key:
        say(textwrap.fill(" ".join(key), console().width))


def _show_table(
    whole: Standings, rows: Sequence[Figures], who: list[_Strip], headings: dict[str, str], title: str
) -> None:
    figures = [
        _Strip(headings[column.key], [row.cells[index].text for row in rows])
        for index, column in enumerate(whole.columns)
    ]
    counts = [_Strip("Pl", [row.played for row in rows])]
    if not whole.season.columns or whole.season.largest_table == 2 * whole.season.team_size:
        counts.append(_Strip("W-D-L", [f"{row.wins}-{row.draws}-{row.losses}" for row in rows]))
    if any(row.byes for row in whole.rows):
        counts.append(_Strip("Byes", [row.byes for row in rows]))
    deciders = [
        row.decider if row.decided_by == "points" else headings.get(row.decided_by, row.decider) for row in rows
    ]
    strips = [*counts, *figures] if whole.season.columns else [figures[0], *counts, *figures[1:]]
    lead = [_Strip("#", [row.rank or "-" for row in rows]), who[0]]
    room = console().width + _GAP - sum(strip.width for strip in lead)
    for number, part in enumerate(_fitting([*who[1:], *strips, _Strip("Decided", deciders)], room)):
        shown = [*lead, *part]
        cells = zip(*(strip.cells for strip in shown), strict=True)
        table([strip.heading for strip in shown], cells, f"{title}, continued" if number else title)


def _fitting(strips: list[_Strip], room: int) -> Iterator[list[_Strip]]:
    """As many at a time as fit side by side, so that no figure is folded."""
    part: list[_Strip] = []
    for strip in strips:
        if part and sum(one.width for one in (*part, strip)) > room:
            yield part
            part = []
        part.append(strip)
    yield part


def _headings(columns: Sequence[Column]) -> dict[str, str]:
    """A short and distinct heading for each column, by its key. A long label gives its initials."""
    found: dict[str, str] = {}
    for number, column in enumerate(columns, 1):
        short = _USUAL_HEADINGS.get(column.name, column.label)
        if len(short) > _LONGEST_HEADING:
            words = re.findall(r"\w[\w'’]*", short)
            short = ("".join(word[0] for word in words).upper() if len(words) > 1 else short)[:_LONGEST_HEADING]
        found[column.key] = f"{short}{number}" if short in (*found.values(), "Pl") else short
    return found


def _show_classification(whole: Standings) -> None:
    """Only where it isn't the table over again."""
    season, final = whole.season, classification.final(whole.season, whole)
    has_playoff = hasattr(season, "playoff")
    if final and (has_playoff or len(whole.data.divisions) > 1):
        headings = ["#", "Team" if season.lasting_teams else "Player", "Reached"][: 2 + has_playoff]
        say()
        rows = [[one.rank or "-", one.entrant, one.reached][: len(headings)] for one in final]
        table(headings, rows, "Final classification")
