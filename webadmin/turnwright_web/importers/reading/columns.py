"""A grid's header row, and what each column under it holds."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property, lru_cache
from operator import itemgetter
from statistics import median

from turnwright.host import Refusal, listing
from turnwright_web.common.names import key_of

from . import values
from .dates import is_numbered_day, is_time, looks_like_date
from .grids import Grid, letter_of, rows_called
from .headings import LOSER, WINNER, heading_of, is_also_a_name, is_heading
from .plays import Skipped, Unclear, quoted
from .values import is_number

TOTALS = "it holds totals, not a game"
_IDLE = re.compile(r"(?i)|0|false|falsch|faux|falso|-|#[\w/]+[!?]?")
_TOTAL_LABELS = re.compile(r"(grand |sub ?)?(totals?|sums?|averages?|avg|mean|summe|gesamt|totaal|totale)( \w+)?:?")
_FOOTERS = re.compile(r"(totals?|sum|average|summe|gesamt|somme|moyenne|schnitt|rank|rang|place|platz|classement):?")

_TICKS = frozenset(["true", "false", "yes", "no", "y", "n", "x", "0", "1"])
Row = list[str]


class Field:
    """One column, with what its `Heading` and its cells suggest."""

    def __init__(self, index: int, title: str, rows: list[Row]) -> None:
        self.index, self.title, self._rows = index, " ".join(title.split()), rows
        self.kind, self.tier, self.marker, self.is_plural = heading_of(title)
        self.is_ranked = self.marker.startswith("rank") or self.marker == LOSER or self.kind == "place"
        self.letter, self.reference = letter_of(index), f"#{index + 1}"
        self.examples = tuple(row[index] for row in rows[:5])

    def __str__(self) -> str:
        return quoted(self.title)[1:-1] or f"column {self.letter}"

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each value occurs, apart from those that mean nothing."""
        counts = Counter(map(itemgetter(self.index), self._rows))
        return Counter({text: times for text, times in counts.items() if not values.is_nothing(text)})

    @cached_property
    def keys(self) -> set[str]:
        return {key_of(part) for text in self.counts for part in text.split("/")}

    def share(self, test: Callable[[str], object]) -> float:
        return sum(times for text, times in self._sample if test(text)) / (sum(n for _, n in self._sample) or 1)

    @cached_property
    def _sample(self) -> list[tuple[str, int]]:
        return self.counts.most_common(300)

    @cached_property
    def holds(self) -> str:
        """Mostly "dates", "times", "pairs" of scores, "numbers" or "text"; or "nothing"."""
        if not self.counts:
            return "nothing"
        if self.share(looks_like_date) >= 0.5:
            return "dates"
        if self.share(is_time) > 0.9:
            return "times"
        if self.share(values.pairs) >= 0.5:
            return "pairs"
        numbers = self.share(is_number)
        return "numbers" if numbers and numbers >= 0.5 * (1 - self.share(values.is_no_score)) else "text"

    def figure(self, row: Row) -> float | None:
        return values.number(row[self.index])

    @cached_property
    def figures(self) -> list[float]:
        return [figure for figure in map(self.figure, self._rows[:200]) if figure is not None]

    @property
    def has_verdicts(self) -> bool:
        """Whether it holds the likes of W and L, and not mere ticks."""
        return self.share(values.verdict) >= 0.8 and any(map(values.verdict, {*map(str.lower, self.counts)} - _TICKS))

    @property
    def looks_like_results(self) -> bool:
        names_winners = self.marker == WINNER and self.kind == "player"
        return self.kind in ("place", "won", "drawn", "outcome") or names_winners or self.has_verdicts

    @property
    def lists_names(self) -> bool:
        return self.is_plural and self.share(re.compile("[,;+]").search) > 0.5

    @property
    def is_a_players_own(self) -> bool:
        return self.holds == "numbers" and not self.kind

    @property
    def numbers_games(self) -> bool:
        """Whether it is a game's number, repeated on as many rows as a table has players."""
        is_id = self.kind == "id" and not self.tier and not self.marker
        return is_id and 0 < len(self.counts) * 1.5 <= self.counts.total() <= len(self.counts) * 12


def likeliest(fields: list[Field]) -> list[Field]:
    return [field for field in fields if field.tier == min(other.tier for other in fields)]


class HeadedGrid:
    """The rows under a grid's header. Rows that are plainly not data are set aside in `skipped`."""

    def __init__(self, grid: Grid, header_row: int | None = None) -> None:
        grid = _without_unused_rows(grid)
        if not grid.rows:
            raise Refusal("The sheet is empty.")
        if header_row and header_row not in grid.numbers:
            raise Unclear(f"Row {header_row} is blank, so it isn't the header.", "header_row")
        header = _header(grid) if header_row is None else grid.numbers.index(header_row) if header_row else None
        start = _first_data_row(grid) if header is None else header + 1
        self.header_row = None if header is None else grid.numbers[header]
        self.title_rows = grid.numbers[: start if header is None else header]
        titles = [""] * len(grid.rows[0]) if header is None else grid.rows[header]
        if header:
            titles = _with_upper_row(grid.rows[header - 1], titles)

        self.rows: list[list[str]] = []
        self.numbers: list[int] = []
        self.skipped: list[Skipped] = []
        repeated = None if header is None else grid.rows[header]
        for number, row in zip(grid.numbers[start:], grid.rows[start:], strict=True):
            first = next(filter(None, row))
            if repeated and row[0] == repeated[0] and [*map(str.lower, row)] == [*map(str.lower, repeated)]:
                self.skipped.append(Skipped(f"row {number}", "it repeats the header"))
            elif repeated and _is_other_header(row, repeated):
                rest = rows_called([later for later in grid.numbers if later >= number])
                self.skipped.append(
                    Skipped(rest, f"they have other columns. Import them apart, with header row {number}")
                )
                break
            elif _is_footer(row):
                self.skipped.append(Skipped(f"row {number}", TOTALS))
            elif not first.strip("-=_*") and not "".join(row).strip("-=_*:"):
                self.skipped.append(Skipped(f"row {number}", "it is a ruled line"))
            elif header is None and sum(map(bool, row)) == 1 and not looks_like_date(first):
                # With no header to go by, a column of such notes would be taken for players.
                self.skipped.append(Skipped(f"row {number}", f"it holds only {quoted(first)}"))
            else:
                self.rows.append(row)
                self.numbers.append(number)
        if not self.rows and header is None:
            raise Refusal("No row has more than one cell. Give each player a column, or choose the separator.")
        if not self.rows:
            raise Refusal("The sheet has a header but no results under it.")
        self.fields = [Field(index, title, self.rows) for index, title in enumerate(titles)]

    def field(self, reference: str) -> Field:
        """The column with this heading, letter or number."""
        wanted = key_of(reference)
        named = [field for field in self.fields if wanted and key_of(field.title) == wanted]
        placed = [f for f in self.fields if wanted in (f.letter.lower(), f"#{f.index + 1}", str(f.index + 1))]
        if found := (placed or named) if wanted.startswith("#") else (named or placed):
            return found[0]
        known = listing([str(field) for field in self.fields if field.title or field.counts][:60])
        raise Refusal(f"There is no column {quoted(reference)}. The columns are {known}.")


def _is_footer(row: list[str]) -> bool:
    """Whether a row is labelled as totals or ranks, perhaps after a row number."""
    filled = filter(None, row)
    first = next(filled).lower()
    label = next(filled, "").lower() if first.isdigit() else first
    return bool(_TOTAL_LABELS.fullmatch(first) or _FOOTERS.fullmatch(label)) and not any(map(looks_like_date, row))


def _without_unused_rows(grid: Grid) -> Grid:
    """Rows that were prepared but never used hold only unticked boxes and the results of idle formulas."""
    end = len(grid.rows)
    while end and all(_IDLE.fullmatch(cell) for cell in grid.rows[end - 1]):
        end -= 1
    if len(grid.rows) - end < 3 and any(row.count("0") > 1 for row in grid.rows[end:]):
        return grid  # a goalless draw
    return Grid(grid.rows[:end], grid.numbers[:end], grid.from_text)


def _is_other_header(row: list[str], header: list[str]) -> bool:
    """Whether a new block starts here, as when each season has its own players' columns."""
    if not any(
        cell and cell == title and heading_of(title).kind in ("date", "id")
        for cell, title in zip(row[:4], header, strict=False)
    ):
        return False
    return sum(map(bool, row)) > 2 and not any(_is_figure(cell) for cell in row if cell)


def _typical_fill(grid: Grid) -> float:
    return median(sum(map(bool, row)) for row in grid.rows[-200:])


def _header(grid: Grid) -> int | None:
    """The row near the top with the most cells that are known headings, or that are text above numbers or dates."""
    top = grid.rows[:80]
    enough = min(3.0, _typical_fill(grid))
    best, most = None, 1
    dated = [index for index, row in enumerate(top) if _is_dated(row)]
    # One dated row may be a line about the sheet, but no header comes after two.
    for index, row in enumerate(top[: dated[1] if len(dated) > 1 else 40][:40]):
        if index in dated or sum(map(bool, row)) < max(2, enough * 0.6):
            continue
        signs = _signs_of_a_header(row, top[index + 1 : index + 40])
        if signs > most and (sum(map(bool, row)) >= enough or signs > 2 or (index == 0 and signs > 1 and enough < 3)):
            best, most = index, signs
    return best


def _signs_of_a_header(row: Row, below: list[Row]) -> int:
    signs, has_headings = 0, len(set(filter(is_heading, row))) > 1
    for column, cell in enumerate(row):
        if values.is_no_score(cell):
            continue
        figures_below = [_is_figure(later[column]) for later in below if not values.is_no_score(later[column])]
        if not _is_figure(cell):
            signs += bool(heading_of(cell).kind and not is_also_a_name(cell))
            signs += sum(figures_below) * 2 > len(figures_below)
        elif len(cell) < 3 and figures_below and not any(figures_below):
            signs += 1  # 1, 2, 3 above names are places.
        elif not has_headings:
            signs -= 2  # Any other figure is data.
    return signs


@lru_cache(maxsize=10_000)
def _is_figure(cell: str) -> bool:
    return is_number(cell) or looks_like_date(cell) or is_time(cell) or bool(values.pairs(cell))


def _is_dated(row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    return len(filled) >= 3 and any(looks_like_date(cell) or is_numbered_day(cell) for cell in filled)


def _first_data_row(grid: Grid) -> int:
    """Without a header, the rows above the first that has a date and names are titles."""
    dated = [index for index, row in enumerate(grid.rows[:40]) if _is_dated(row)]
    if dated:
        return dated[0]
    return next((index for index, row in enumerate(grid.rows[:40]) if sum(map(bool, row)) > 1), 0)


def _with_upper_row(upper: list[str], titles: list[str]) -> list[str]:
    """Under a header of two rows, a heading may stand in the upper one alone."""
    if sum(map(bool, upper)) < 2 or any(map(looks_like_date, upper)):
        return titles
    return [title or (above if heading_of(above).kind else "") for above, title in zip(upper, titles, strict=True)]
