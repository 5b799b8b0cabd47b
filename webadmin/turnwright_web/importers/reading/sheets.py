"""Reads a sheet with each layout's reader that it fits, and asks unless they account for it in one way."""

import re
from copy import deepcopy
from itertools import chain

from turnwright.host import listing

from .columns import HeadedGrid
from .grids import Grid, rows_called
from .layouts.base import Layout
from .layouts.column_per_player import ColumnPerPlayer
from .layouts.finishing_order import FinishingOrder
from .layouts.names import no_players
from .layouts.row_per_game import RowPerGame
from .layouts.row_per_player import RowPerPlayer
from .plays import LAYOUTS, ROLES, Answer, Choices, Column, Reading, Unclear

READERS = (RowPerPlayer, RowPerGame, FinishingOrder, ColumnPerPlayer)
_LIKELIEST = 4
_FACTS = {"date": "Dates", "player": "Players", "score": "Scores", "place": "Places", "outcome": "Results"}


def read_sheet(grid: Grid, choices: Choices, reading: Reading) -> Reading:
    table = HeadedGrid(grid, choices.header_row)
    reading.facts["Header"] = f"row {table.header_row}" if table.header_row else "none"
    if table.title_rows:
        reading.facts["Title, not read"] = rows_called(table.title_rows)
    for role, names in choices.columns.items():
        reading.chosen_columns[role] = [table.field(name).reference for name in names]
    readers = [layout(table, choices, deepcopy(reading)) for layout in READERS]
    chosen = [reader for reader in readers if reader.name == choices.layout and (reader.players or reader.fits())]
    fitting = chosen if choices.layout else [reader for reader in readers if reader.fits()]
    try:
        if not fitting:
            raise no_players(readers[0].free("text"))
        for reader in fitting:
            reader.read()
        if any(reader.reading.plays != fitting[0].reading.plays for reader in fitting[1:]):
            layouts = listing((LAYOUTS[reader.name].lower() for reader in fitting), "or")
            raise Unclear(f"The sheet could have {layouts}, and the winners would differ.", "columns")
    except Unclear as unclear:
        unclear.reading = _described((fitting or readers)[0])
        if unclear.choice == "columns":
            # Only a few are offered, so each reader's likeliest come before any reader's others.
            answers = list(map(_answers, readers))
            unclear.answers = [*chain(*(own[:_LIKELIEST] for own in answers), *(own[_LIKELIEST:] for own in answers))]
        raise
    return _described(fitting[0])


def _answers(reader: Layout) -> list[Answer]:
    found = [{role: [f.reference for f in fields] for role, fields in roles.items()} for roles in reader.alternatives()]
    return [{"columns": columns, "layout": reader.name} for columns in found]


def _described(reader: Layout) -> Reading:
    """Its reading, with what it made of every column."""
    reading, table = reader.reading, reader.table
    reading.facts["Layout"] = LAYOUTS[reader.name].lower()
    for role, fields in reader.roles.items():
        if fields and role != "ignore":
            reading.facts[_FACTS.get(role, ROLES[role])] = listing(fields)
    if unused := [field for field in table.fields if field.counts and reader.role_of(field) == "ignore"]:
        reading.facts["Not used"] = listing(unused[:30])
    reading.columns = [Column(f.letter, f.title, reader.role_of(f), f.examples) for f in table.fields]
    reading.notes = list(dict.fromkeys(reading.notes))[:20]
    reading.skipped = sorted(reading.skipped + table.skipped, key=lambda one: int(re.findall(r"\d+", one.where)[0]))
    return reading
