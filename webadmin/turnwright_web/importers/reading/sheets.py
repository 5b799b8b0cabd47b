"""Reads a grid in whichever layout it has."""

import re

from turnwright.host import Refusal, listing

from . import doubts, exported
from .answers import possible_answers
from .cells import Cells
from .columns import HeadedGrid
from .contests import settle
from .game_rows import GameRows, player_columns
from .grids import Grid, rows_called
from .mapping import Mapping
from .player_rows import PlayerRows
from .plays import LAYOUTS, ROLES, Choices, Column, Reading, Unclear

_ROWS_SHOWN = 5
_FACTS = {"date": "Dates", "player": "Players", "score": "Scores", "place": "Places", "outcome": "Results"}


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
    reading.chosen_columns = {
        role: [table.field(name).reference for name in chosen] for role, chosen in choices.columns.items()
    }
    first_rows = [list(row) for row in table.rows[:_ROWS_SHOWN]]
    try:
        mapping.detect()
        _read_rows(mapping, choices, reading)
        doubts.check(mapping, reading)
    except Unclear as unclear:
        if unclear.choice == "columns" and not unclear.answers:
            unclear.answers = list(possible_answers(mapping))
        raise
    finally:
        reading.columns = [
            Column(field.letter, field.title, mapping.role_of(field), tuple(row[field.index] for row in first_rows))
            for field in table.fields
        ]
    if unused := [field for field in table.fields if field.counts and mapping.role_of(field) == "ignore"]:
        reading.facts["Not used"] = listing(unused[:30])
    reading.notes += list(dict.fromkeys(mapping.notes))[:20]
    reading.skipped += table.skipped
    reading.skipped.sort(key=lambda skipped: int(re.findall(r"\d+", skipped.where)[0]))


def _read_rows(mapping: Mapping, choices: Choices, reading: Reading) -> None:
    reading.facts["Layout"] = LAYOUTS[mapping.layout].lower()
    for role, fields in mapping.roles.items():
        if fields and role != "ignore":
            reading.facts[_FACTS.get(role, ROLES[role])] = listing(fields)

    cells = Cells(mapping, choices, reading)
    if mapping.layout == "row-per-player":
        found = PlayerRows(mapping, cells).contests()
    elif mapping.layout == "column-per-player":
        found = player_columns(mapping, cells, choices)
    else:
        found = GameRows(mapping, cells, choices).contests()
    settle(found, choices, reading)
    cells.finish()
