"""Reads a grid in whichever layout it has."""

import re

from turnwright.host import Refusal, listing

from . import exported
from .cells import Cells
from .columns import HeadedGrid
from .contests import settle
from .game_rows import GameRows, player_columns
from .grids import Grid, rows_called
from .mapping import Mapping
from .player_rows import PlayerRows
from .plays import LAYOUTS, Choices, Column, Reading


def read_sheet(grid: Grid, choices: Choices, reading: Reading) -> None:
    if (header := exported.header_of(grid)) is not None:
        exported.read_sheet(grid, header, choices, reading)
        return
    table = HeadedGrid(grid, choices.header_row)
    reading.facts["Header"] = f"row {table.header_row}" if table.header_row else "none"
    if table.title_rows:
        reading.facts["Title, not read"] = rows_called(table.title_rows)
    if not table.rows:
        raise Refusal("The sheet has a header but no results under it.")
    mapping = Mapping(table, choices)
    try:
        mapping.detect()
    finally:
        reading.columns = [
            Column(field.letter, field.title, mapping.role_of(field), tuple(list(field.counts)[:3]))
            for field in table.fields
        ]
    reading.facts["Layout"] = LAYOUTS[mapping.layout].lower()
    for role, label in ("date", "Dates"), ("player", "Players"), ("score", "Scores"), ("place", "Places"):
        if fields := mapping.roles[role]:
            reading.facts[label] = listing(fields)

    cells = Cells(mapping, choices, reading)
    if mapping.layout == "row-per-player":
        found = PlayerRows(mapping, cells).contests()
    elif mapping.layout == "column-per-player":
        found = player_columns(mapping, cells, choices)
    else:
        found = GameRows(mapping, cells, choices).contests()
    settle(found, choices, reading)
    cells.finish()
    reading.notes += list(dict.fromkeys(mapping.notes))[:20]
    reading.skipped += table.skipped
    reading.skipped.sort(key=lambda skipped: int(re.findall(r"\d+", skipped.where)[0]))
