"""All that a league plugin needs: pairing systems, tie-breaks, formula functions, presets and file readers.

It needs no Django. Players are numbers here, except in files. A lasting team is one player.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

Number = int | Decimal | Fraction
Table = tuple[tuple[int, ...], ...]
"""The sides at one table, in seat order. A side is its players."""


class Side(NamedTuple):
    players: tuple[int | None, ...]
    """None stands for a guest or a bot, who takes a place but has no standing or rating."""
    place: int
    score: Number | None = None
    forfeit: bool = False
    """The side didn't turn up. Resigning is no forfeit: it is last place."""


class Result(NamedTuple):
    sides: tuple[Side, ...]
    round: int | None = None
    lowest_wins: bool = False
    weight: Number = 1
    """What the season gives the result's game."""


class Round(NamedTuple):
    """A published round. An entrant who is nowhere in it missed it."""

    number: int
    tables: tuple[Table, ...] = ()
    byes: tuple[int, ...] = ()
    requested: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()


class Draft(NamedTuple):
    """A round to be. A bye earns the season's points for one; waiting for a turn earns nothing, and misses nothing."""

    tables: tuple[Table, ...]
    byes: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class PairingRequest:
    """What a pairing system is told. In a season of divisions, each is a request of its own."""

    entrants: Sequence[int]
    """Everyone who has been enrolled, in the order of the draw."""
    present: Sequence[int]
    """Those to be seated, in the order of the table and then of the draw."""
    withdrawn: Collection[int] = ()
    rounds: Sequence[Round] = ()
    results: Sequence[Result] = ()
    points: Mapping[int, Number] = field(default_factory=dict)
    """Each entrant's value in the table's first column. More is better."""
    sizes: tuple[int, int] = (2, 2)
    """The fewest and the most at a table."""
    team_size: int = 1
    """Above 1, the system also drafts the teams."""
    planned_rounds: int | None = None
    games_each: int | None = None
    apart: Mapping[int, int] = field(default_factory=dict)
    """A group's number for each player who has one. Those of one group should never meet."""
    seed: int = 0
    """For any choice by chance, so that the same request gives the same draft."""


@dataclass(frozen=True)
class PairingSystem:
    """A season's format. Its functions may raise `turnwright.Refusal`, with the cause and the way out."""

    name: str
    label: str
    summary: str
    pair: Callable[[PairingRequest], Draft]
    """The next round."""
    _: KW_ONLY
    schedule: Callable[[PairingRequest], Sequence[Draft]] | None = None
    """Every round that is still to come, if they don't depend on results."""
    is_complete: Callable[[PairingRequest], bool] | None = None
    """Whether nothing is left to pair, however many rounds were planned."""
    cycles: int = 0
    """In a round robin, how often everyone meets everyone."""
    by_points: bool = False
    """Whether it matches similar points, so that a draft flags those who floated."""


class SeasonRecord(Protocol):
    """What a tie-break is told."""

    @property
    def players(self) -> Sequence[int]:
        """In the order of the draw."""

    @property
    def results(self) -> Sequence[Result]:
        """In the order that they were played."""

    @property
    def rounds(self) -> Sequence[Round]: ...

    @property
    def points(self) -> Mapping[int, Number]: ...


@dataclass(frozen=True)
class TieBreak:
    """A ready-made column. Formulas know it by its name, with underscores for hyphens."""

    name: str
    label: str
    summary: str
    values: Callable[[Any, Sequence[int]], Mapping[int, Number]]
    """Takes a `SeasonRecord` and some players, and gives each a number. More is better."""
    _: KW_ONLY
    among_level: bool = False
    """Ask for each set of players who are still level, and not once for everyone."""


@dataclass(frozen=True)
class FormulaFunction:
    """A function of numbers. Its signature says how many it takes."""

    name: str
    summary: str
    call: Callable[..., Number | float]


@dataclass(frozen=True)
class Preset:
    """Ready-made rules for a season. `rules` holds what a rules file does."""

    name: str
    label: str
    summary: str
    rules: Mapping[str, Any]
    _: KW_ONLY
    source: str = ""
    """Where the rules came from."""


class FileSide(NamedTuple):
    """A player or a team in a file. Places decide the result, or else scores do."""

    names: tuple[str, ...]
    score: float | None = None
    place: int | None = None
    forfeit: bool = False


class FileResult(NamedTuple):
    where: str
    """What the preview calls it. Start with a word and a number of its own, as in "game 3"."""
    sides: Sequence[FileSide] = ()
    played: date | str | None = None
    """Text is read as a sheet's dates are."""
    game: str = ""
    skipped: str = ""
    """Why it is no result, as in "it is unfinished"."""


@dataclass(frozen=True)
class FileReader:
    """A kind of text file that holds results. `read` may raise `turnwright.Refusal`, with the cause and the way out."""

    name: str
    label: str
    recognises: Callable[[str], bool]
    """Takes the start of a file."""
    read: Callable[[str], Iterable[FileResult]]


__all__ = [
    "Draft",
    "FileReader",
    "FileResult",
    "FileSide",
    "FormulaFunction",
    "PairingRequest",
    "PairingSystem",
    "Preset",
    "Result",
    "Round",
    "SeasonRecord",
    "Side",
    "TieBreak",
]
