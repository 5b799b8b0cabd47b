"""Groups the columns of a row that holds a whole game into its sides."""

import re
from dataclasses import dataclass, field

from turnwright.host import plural
from turnwright_web.common.names import key_of

from .. import values
from ..columns import Field, Row
from ..headings import LOSER, OPPONENT, PARTNER, WINNER
from ..plays import Unclear, Unusable
from .cells import Entry, Roles

_LIST, _SUM = re.compile(r"\s*[,;|\n]\s*"), re.compile(r"\s*\+\s*")


@dataclass
class Seat:
    """The columns of one side."""

    marker: str
    labels: set[str]
    names: list[Field] = field(default_factory=list)
    is_list: bool = False
    """Whether several names in its cell each play for themselves."""
    facts: dict[str, Field] = field(default_factory=dict)

    def entries(self, row: Row) -> list[Entry]:
        """None if the seat is empty, and several if its cell lists players."""
        names = [row[column.index] for column in self.names]
        cells = {role: row[column.index] for role, column in self.facts.items()}
        score = cells.get("score", "")
        if all(map(values.is_nothing, names)) and not values.number(score):
            return []
        mark = _LIST if self.marker or _LIST.search(names[0]) else _SUM
        if not self.is_list or len(listed := mark.split(names[0])) < 2:
            return [Entry(names, labels=self.labels, **cells)]
        scores = mark.split(score) if score else [""] * len(listed)
        if len(scores) != len(listed):
            raise Unusable(f"it has {plural(len(listed), 'player')} but {plural(len(scores), 'score')}")
        return [
            Entry([name], own if values.is_number(own) else own.removeprefix(name))  # As in Ada61.
            for name, own in zip(listed, scores, strict=True)
        ]


def seats_of(roles: Roles) -> list[Seat]:
    """Columns with one marker are a team. Several losers or opponents are one only if they face as large a team."""
    markers = ["" if column.marker == PARTNER else column.marker for column in roles["player"]]
    play_apart = {
        "": not any(column.marker == PARTNER for column in roles["player"]),
        LOSER: markers.count(LOSER) != markers.count(WINNER),
        OPPONENT: markers.count(OPPONENT) != markers.count(""),
    }
    winners = [column for column in roles["player"] if column.marker == WINNER and key_of(column.title) == "winners"]
    are_teams = any(column.share(_LIST.search) > 0.5 for column in winners)
    grouped: dict[object, Seat] = {}
    for column, marker in zip(roles["player"], markers, strict=True):
        seat = Seat(marker, {marker, key_of(column.title)} - {""}, is_list=column.is_plural and not are_teams)
        grouped.setdefault(column if play_apart.get(marker) else marker, seat).names.append(column)
    seats = list(grouped.values())
    if not any(marker.isdigit() for marker in markers):
        for number, seat in enumerate(seats, 1):
            seat.labels.add(str(number))
    for role in "score", "place", "won", "faction":
        _share_out(role, roles[role], seats)
    return seats


def _share_out(role: str, columns: list[Field], seats: list[Seat]) -> None:
    """Gives each column to the side with its marker, or else to the sides in order."""
    by_marker, markers = {seat.marker: seat for seat in seats}, {column.marker for column in columns}
    if len(by_marker) == len(seats) and len(markers) == len(columns) and markers <= set(by_marker):
        seats = [by_marker[column.marker] for column in columns]
    if len(columns) == len(seats):
        for seat, column in zip(seats, columns, strict=True):
            seat.facts[role] = column
    elif role != "faction" and columns:
        cause = f"There are {plural(len(seats), 'side')} but {plural(len(columns), f'{role} column')}."
        raise Unclear(cause, "columns")
