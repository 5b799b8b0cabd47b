"""The layouts in which each row is a whole game."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from turnwright.host import plural
from turnwright_web.common.names import key_of

from . import values
from .cells import Cells, Row, faction, is_winner
from .columns import Field, is_number
from .contests import Contest, Finisher, is_ranking
from .headings import LOSER, OPPONENT, PARTNER, WINNER, heading_of, owner_of
from .mapping import Mapping
from .outcomes import Outcomes
from .plays import Choices, Skipped, Unclear, Unusable, quoted
from .unheaded import is_sentence

_LIST = re.compile(r"\s*[,;|\n]\s*")
_LIST_OR_SUM = re.compile(r"\s*[,;|\n+]\s*")


def _contests(mapping: Mapping, cells: Cells, read: Callable[[Row], list[Finisher]]) -> Iterator[Contest | Skipped]:
    table = mapping.table
    totals = set(map(id, _totals(mapping)))
    cells.fill_down(table.rows, [mapping.first("date"), mapping.first("game")])
    for number, row in zip(table.numbers, table.rows, strict=True):
        try:
            if id(row) in totals:
                raise Unusable("it holds totals, not a game")
            finishers = read(row)
            if not finishers:
                raise Unusable("it lists no players")
            yield Contest(f"row {number}", cells.played(row), cells.game(row), finishers)
        except Unusable as why:
            yield Skipped(f"row {number}", str(why))


def _totals(mapping: Mapping) -> list[Row]:
    """An undated first row that is the sum of the others, or such a row near the end with all that follow it."""
    rows, dates, columns = mapping.table.rows, mapping.first("date"), mapping.roles["score"]

    def add_up(row: Row, others: list[Row]) -> bool:
        if len(others) < 2 + (len(columns) < 3) or (dates and row[dates.index]):
            return False
        own = [values.number(row[column.index]) or 0 for column in columns]
        sums = (sum(values.number(other[column.index]) or 0 for other in others) for column in columns)
        return any(own) and all(abs(one - total) < 1e-6 for one, total in zip(own, sums, strict=True))

    for start in range(max(0, len(rows) - 4), len(rows)):
        if add_up(rows[start], rows[:start]):
            return [row for row in rows[start:] if not (dates and row[dates.index])]
    return rows[:1] if add_up(rows[0], rows[1:]) else []


def player_columns(mapping: Mapping, cells: Cells, choices: Choices) -> Iterator[Contest | Skipped]:
    """One column for each player, blank where they were absent."""
    columns, winner = mapping.roles["score"], mapping.first("winner")
    names = {column: owner_of(column.title) for column in columns}
    lettered = all(column.holds == "text" for column in columns)

    def read(row: Row) -> list[Finisher]:
        present = [(column, text) for column in columns if (text := row[column.index]) and not values.is_no_score(text)]
        if lettered:
            best = "won" if any(values.verdict(text) == "won" for _, text in present) else "drew"
            return [Finisher(cells.team(names[column]), won=values.verdict(text) == best) for column, text in present]
        finishers = [Finisher(cells.team(names[column]), cells.score(text, needed=True)) for column, text in present]
        for finisher in finishers:
            finisher.won = bool(winner and is_winner(finisher.members, row[winner.index]))
        return [finisher for finisher in finishers if finisher.members]

    if choices.lowest_wins is None and not winner and _look_like_places(mapping):
        cause = "Every row runs 1, 2, 3 and so on, so these numbers could be places or points."
        raise Unclear(cause, "lowest_wins")
    return _contests(mapping, cells, read)


def _look_like_places(mapping: Mapping) -> bool:
    rows = [
        [values.place(row[c.index]) for c in mapping.roles["score"] if row[c.index]] for row in mapping.table.rows[:200]
    ]
    rankings = sum(len(row) > 1 and all(row) and is_ranking([place or 0 for place in row]) for row in rows)
    return rankings >= max(2, len(rows) * 0.8)


@dataclass
class _Seat:
    """The columns of one side."""

    marker: str
    names: list[Field]
    rank: int
    facts: dict[str, Field] = field(default_factory=dict)

    def is_called(self, text: str) -> bool:
        label = heading_of(text).marker.removeprefix("rank ") or key_of(text)
        return label == self.marker or key_of(text) == key_of(self.names[0].title)

    def cell(self, row: Row, role: str) -> str:
        return row[self.facts[role].index] if role in self.facts else ""


class GameRows:
    """Names with scores, places or a winner beside them, or names in finishing order."""

    def __init__(self, mapping: Mapping, cells: Cells, choices: Choices) -> None:
        self._mapping, self._cells = mapping, cells
        self._in_order = mapping.layout == "finishing-order"
        self._seats = _seats(mapping.roles["player"], self._in_order)
        for role in ("score", "place", "won", "faction"):
            _assign(role, mapping.roles[role], self._seats, by_order=role in choices.columns)
        self._winner, self._drawn = mapping.first("winner"), mapping.first("drawn")
        self._outcomes = Outcomes(mapping.roles["outcome"], [seat.marker for seat in self._seats])
        self._list = _LIST_OR_SUM if len(self._seats) == 1 else _LIST
        self._regulars = {key for column in mapping.roles["player"][:2] for key in column.keys}
        self._strange_winners: list[str] = []

    def contests(self) -> Iterator[Contest | Skipped]:
        yield from _contests(self._mapping, self._cells, self._read)
        if strange := self._strange_winners:
            self._mapping.notes.append(
                f"In {plural(len(strange), 'row')} the winner, such as {quoted(strange[0])}, isn't one of the players, "
                "so the scores decided."
            )

    def _read(self, row: Row) -> list[Finisher]:
        winners = row[self._winner.index] if self._winner else ""
        winners = "" if values.is_nothing(winners) else winners
        seated: list[tuple[_Seat, Finisher]] = []
        gap = 0
        for seat in self._seats:
            found = self._finishers(seat, row, gap, has_winner=bool(winners))
            gap += not found
            seated += [(seat, finisher) for finisher in found]
        finishers = [finisher for _, finisher in seated]
        if self._in_order and seated and seated[0][0] is not self._seats[0] and self._mapping.table.header_row:
            raise Unusable("its winner is missing")
        if self._mapping.roles["outcome"] and finishers:
            try:
                self._outcomes.apply(row, [(seat.marker, finisher) for seat, finisher in seated])
            except Unusable:
                if not (self._in_order or winners):
                    raise
        if self._drawn and values.verdict(row[self._drawn.index]) in ("won", "drew"):
            for finisher in finishers:
                finisher.won = True
            return finishers
        if winners and finishers and not all(finisher.place for finisher in finishers):
            self._apply_winners(winners, seated)
        return finishers

    def _finishers(self, seat: _Seat, row: Row, gap: int, *, has_winner: bool) -> list[Finisher]:
        cells, texts = self._cells, [row[column.index] for column in seat.names]
        place = seat.rank if self._in_order else values.place(seat.cell(row, "place"))
        needed = not (place or has_winner or "won" in seat.facts)
        score = seat.cell(row, "score")
        mark = _LIST if not seat.names[0].heading.plural or _LIST.search(texts[0]) else self._list
        if seat.names[0].heading.plural and len(listed := mark.split(texts[0])) > 1:
            scores = mark.split(score) if score else [""] * len(listed)
            if len(scores) != len(listed):
                raise Unusable(f"it has {plural(len(listed), 'player')} but {plural(len(scores), 'score')}")
            # A score may repeat its player's name, as in Ada61.
            scores = [
                own if is_number(own) else own.removeprefix(name) for name, own in zip(listed, scores, strict=True)
            ]
            steps = self._in_order and not seat.marker
            return [
                Finisher(cells.team(name), cells.score(own, needed=needed), index + 1 if steps else place)
                for index, (name, own) in enumerate(zip(listed, scores, strict=True))
                if not values.is_nothing(name)
            ]
        if self._in_order and len(texts) == 1 and texts[0]:
            known = key_of(texts[0].split("/")[0]) in self._regulars
            if not seat.marker and (gap > 1 or (not known and (gap or is_sentence(texts[0])))):
                self._mapping.notes.append(f"{quoted(texts[0])} was taken for a note, not a player.")
                return []
            if "=" in texts[0].strip("="):
                return [Finisher(cells.team(tied), place=place) for tied in texts[0].split("=") if tied.strip()]
        members = tuple([one for text in texts for one in cells.team(text)])
        if not members:
            if cells.score(score, needed=False):
                raise Unusable(f"the score {quoted(score)} under {seat.facts['score']} has no player")
            return []
        won = values.verdict(seat.cell(row, "won")) == "won"
        return [Finisher(members, cells.score(score, needed=needed), place, won, faction(seat.cell(row, "faction")))]

    def _apply_winners(self, winners: str, seated: list[tuple[_Seat, Finisher]]) -> None:
        """The cell has a name, a side's label such as Home or 2, or a word for a draw."""
        finishers = [finisher for _, finisher in seated]
        named = [f for f in finishers if is_winner(f.members, winners)] or [
            f for seat, f in seated if seat.is_called(winners)
        ]
        scored = all(finisher.score is not None for finisher in finishers)
        if not named and values.verdict(winners) == "drew":
            named = [] if scored and len(finishers) > 2 else finishers
        elif not named and scored:
            self._strange_winners.append(winners)
        elif not named:
            raise Unusable(f"the winner {quoted(winners)} isn't one of its players")
        for finisher in named:
            finisher.won = True


def _seats(columns: list[Field], in_order: bool) -> list[_Seat]:
    """Columns with one marker are a team. Several losers or opponents are one only if they face as large a team."""
    markers = ["" if column.heading.marker == PARTNER else column.heading.marker for column in columns]
    partnered = any(column.heading.marker == PARTNER for column in columns)
    apart = {
        "": not partnered,
        LOSER: markers.count(LOSER) != markers.count(WINNER),
        OPPONENT: markers.count(OPPONENT) != markers.count(""),
    }
    seats: dict[object, _Seat] = {}
    for column, marker in zip(columns, markers, strict=True):
        stated = marker.removeprefix("rank ")
        rank = int(stated) if in_order and stated.isdigit() else 99 if marker == LOSER else len(seats) + 1
        seats.setdefault(column if apart.get(marker) else marker, _Seat(marker, [], rank)).names.append(column)
    return sorted(seats.values(), key=lambda seat: seat.rank) if in_order else list(seats.values())


def _assign(role: str, columns: list[Field], seats: list[_Seat], *, by_order: bool) -> None:
    """Give each column to the side with its marker, or else to the sides in order."""
    by_marker = {seat.marker: seat for seat in seats}
    markers = {column.heading.marker for column in columns}
    distinct = len(by_marker) == len(seats) and len(markers) == len(columns)
    if distinct and markers <= set(by_marker) and not (by_order and "" in markers):
        for column in columns:
            by_marker[column.heading.marker].facts[role] = column
    elif len(columns) == len(seats):
        for seat, column in zip(seats, columns, strict=True):
            seat.facts[role] = column
    elif columns and role != "faction":
        cause = f"There are {plural(len(seats), 'side')} but {plural(len(columns), f'{role} column')}."
        raise Unclear(cause, "columns")
