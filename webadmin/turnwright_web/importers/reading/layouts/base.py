"""What the readers of all layouts share: a role for each column, and the steps of a reading."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import ClassVar

from turnwright.host import Refusal, listing

from .. import values
from ..columns import TOTALS, Field, HeadedGrid, Row, likeliest
from ..contests import Contest, attempt, settle
from ..dates import is_numbered_day, time_of_day
from ..grids import rows_called
from ..headings import WINNER
from ..plays import ROLES, SIDES, Choices, Reading, Skipped, Unclear, quoted
from .cells import Cells, Entry, Roles
from .names import game_and_names, headed_names, other_than_a_name, sharing_names

DECIDING = ("score", "place", "won", "winner", "outcome")
_HARMLESS = ("other", "id", "date", "time", "game", "faction")
_CELL_TESTS: dict[str, Callable[[str], object]] = {
    "score": values.is_number,
    "place": values.place,
    "time": time_of_day,
    "won": values.verdict,
    "drawn": values.verdict,
}
_NUMBERED = re.compile(
    r"(?i)(?!18\d\d$)(game|match|play|round|table|spiel|partie|[a-z])?[ #_-]*\d[\d._-]*|[\da-f-]{8,}"
)


class Layout(ABC):
    """Reads a sheet in one layout. `roles` says what it made of each column. What was chosen stands, undoubted."""

    name: ClassVar[str]

    def __init__(self, table: HeadedGrid, choices: Choices, reading: Reading) -> None:
        self.table, self.choices, self.reading = table, choices, reading
        self.roles = _chosen_roles(table, choices)
        self.chosen = {role for role, fields in self.roles.items() if fields or role in choices.columns}
        self.detect("date", self._dates())
        self.detect("time", self.headed("time")[:1])
        titles = [
            field for field in self.headed("game") if not field.marker and field.share(_NUMBERED.fullmatch) <= 0.5
        ]
        self.detect("game", likeliest(titles)[:1])
        if table.header_row:
            self.detect("player", headed_names(table, self.free(), is_layout_chosen=bool(choices.layout)))
        elif "player" not in self.chosen:
            game, names = game_and_names(table, self.free("text"))
            self.detect("game", game)
            self.detect("player", names if self.roles["date"] or choices.layout or sharing_names(names) else [])

    @abstractmethod
    def fits(self) -> bool:
        """Whether the players' names stand as they do in this layout."""

    @abstractmethod
    def find_results(self) -> None:
        """Gives roles to the columns that say who won, or raises `Unclear`."""

    @abstractmethod
    def entries(self, rows: list[Row]) -> list[Entry]:
        """What the rows of one game say of each side."""

    @abstractmethod
    def doubts_about_results(self) -> Iterator[str]:
        """Why the finished reading may have the wrong winners. Choosing a column that decides games settles these."""

    def doubts_about_players(self) -> Iterator[str]:
        """Why it may have the wrong people. Choosing the players' columns settles these."""
        return iter(())

    @abstractmethod
    def alternatives(self) -> Iterator[Roles]:
        """Choices of columns that might give the sheet this layout, likeliest first."""

    def read(self) -> None:
        """Fills in `reading`, and raises `Unclear` unless that accounts for the sheet."""
        self.find_results()
        self.cells = Cells(self.roles, self.choices, self.reading)
        settle(map(self._contest, self.games()), self.choices, self.reading)
        self.cells.finish()
        for doubt in self._odd_names():
            if ("player" if self.players else "score") not in self.chosen:
                raise Unclear(doubt, "columns")
            self.reading.notes.append(doubt)
        doubts = [*self.doubts_about_results()] if self.chosen.isdisjoint(DECIDING) else []
        doubts += self.doubts_about_players() if "player" not in self.chosen else []
        if doubts:
            raise Unclear(doubts[0], "columns")

    def games(self) -> Iterable[list[int]]:
        """The indexes of each game's rows. Here each row is a game, unless it adds the others up."""
        rows, totals = self.table.rows, self._totals()
        self.reading.skipped += [Skipped(f"row {self.table.numbers[index]}", TOTALS) for index in totals]
        self.cells.fill_down(rows, self.roles["date"] + self.roles["game"])
        return ([index] for index in range(len(rows)) if index not in totals)

    @property
    def players(self) -> list[Field]:
        return self.roles["player"]

    def detect(self, role: str, fields: list[Field]) -> None:
        if role not in self.chosen:
            self.roles[role] = fields

    def role_of(self, field: Field) -> str:
        return next((role for role, fields in reversed(self.roles.items()) if field in fields), "ignore")

    def free(self, *holding: str) -> list[Field]:
        """The columns that have no role yet, and if any kinds of cell are named, hold one of those."""
        taken = {field for fields in self.roles.values() for field in fields}
        return [field for field in self.table.fields if field not in taken and (not holding or field.holds in holding)]

    def spare(self, *holding: str) -> list[Field]:
        """The columns that another reading could give a role to."""
        settled = self.roles["date"] + self.roles["time"] + self.roles["game"] + self.players
        return [field for field in self.table.fields if field not in settled and field.holds in holding]

    def headed(self, kind: str) -> list[Field]:
        """The free columns with this kind of heading, unless their cells belie it."""
        test = _CELL_TESTS.get(kind, bool)
        return [field for field in self.free() if field.kind == kind and (not field.counts or field.share(test) >= 0.5)]

    def winners(self) -> list[Field]:
        """Under a bare 1, names are first places, but numbers are something else."""
        headed = [field for field in self.headed("player") if field.marker == WINNER and field.counts]
        return [field for field in headed if not (field.holds == "numbers" and values.is_number(field.title))]

    def left_out(self, may_decide: Callable[[Field], object]) -> Iterator[str]:
        """A doubt, if a column that wasn't used could change who played or who won."""
        unused = [field for field in self.free() if field.counts and field.kind not in _HARMLESS]
        if doubtful := list(filter(may_decide, unused)):
            yield f"{called(doubtful)} may hold results or players, and would be left out."

    def _dates(self) -> list[Field]:
        def is_dated(field: Field) -> bool:
            is_counted = (field.kind in ("date", "time") or not field.title) and field.share(is_numbered_day) >= 0.5
            return field.holds == "dates" or is_counted or (field.kind == "date" and not field.tier)

        dated = [field for field in self.free() if field.counts and is_dated(field)]
        dated = likeliest([field for field in dated if field.kind == "date"]) or dated
        dated = [field for field in dated if field.counts.total() * 2 > max(other.counts.total() for other in dated)]
        if "date" not in self.chosen and len(dated) > 1 and dated[0].counts != dated[1].counts:
            self.reading.notes.append(f"The dates are those of {dated[0]}, not of {listing(dated[1:], 'or')}.")
        return dated[:1]

    def _totals(self) -> list[int]:
        """An undated first row that is the sum of the others, or such a row near the end with all that follow it."""
        rows, scores = self.table.rows, self.roles["score"]
        ends = (0, *range(max(1, len(rows) - 4), len(rows)))
        undated = [index for index in ends if not self.cells.cell(rows[index], "date")]
        for index in undated:
            others = rows[:index] or rows[1:]
            own = [field.figure(rows[index]) or 0 for field in scores]
            sums = [round(sum(field.figure(row) or 0 for row in others), 6) for field in scores]
            if len(others) > 1 + (len(scores) < 3) and any(own) and own == sums:
                return [later for later in undated if later >= index] if index else [0]
        return []

    def _contest(self, indexes: list[int]) -> Contest | Skipped:
        rows = [self.table.rows[index] for index in indexes]
        numbers = [self.table.numbers[index] for index in indexes]
        return attempt(rows_called(numbers), lambda where: self.cells.contest(where, rows, self.entries(rows)))

    def _odd_names(self) -> Iterator[str]:
        are_numbered = any(field.holds == "numbers" for field in self.players)
        first_seen = {one: play for play in reversed(self.reading.plays) for side in play.sides for one in side.members}
        for name, play in first_seen.items():
            if isinstance(name, str) and not (are_numbered and name.isdigit()) and (kind := other_than_a_name(name)):
                yield f"{quoted(name)} in {play.where} is read as a player, but looks like {kind}."


def called(fields: list[Field]) -> str:
    names = listing(quoted(field.title) if field.title else field.letter for field in fields[:12])
    return f"Columns {names}" if fields[1:] else f"Column {names}"


def which_scores(candidates: list[Field]) -> Unclear:
    cause = f"It isn't clear which columns hold the scores. They could be: {listing(candidates[:20])}."
    return Unclear(cause if candidates else "No column holds scores, places or winners.", "columns")


def _chosen_roles(table: HeadedGrid, choices: Choices) -> Roles:
    roles = {role: [table.field(name) for name in choices.columns.get(role, ())] for role in ROLES}
    if len({field for fields in roles.values() for field in fields}) < sum(map(len, roles.values())):
        raise Refusal("A column is named twice. Give each column one role, and tell twins apart by letter.")
    for number, side in enumerate(SIDES, 1):
        for field in roles[side]:  # As if its heading had that side's number.
            field.kind, field.marker, field.is_plural = "player", str(number), False
    roles["player"][:0] = [field for side in SIDES for field in roles[side]]
    if roles["score"] and all(field.holds in ("pairs", "times") for field in roles["score"]):
        roles["outcome"], roles["score"] = roles["score"], []
    return roles
