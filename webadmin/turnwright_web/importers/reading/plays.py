"""The plays that readers return, and the choices that settle how a file is read."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from turnwright.host import Refusal, listing
from turnwright_web.common.names import figure

from .archive import ArchivedPlayer, ArchivedSeason

LAYOUTS = {
    "row-per-player": "One row per player",
    "row-per-game": "One row per game",
    "column-per-player": "One column per player",
    "finishing-order": "Names in finishing order",
}
DATE_ORDERS = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}
DECIMALS = {"point": "Point (1,234.5)", "comma": "Comma (1.234,5)"}
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
SLASHES = {"team": "A team", "name": "One name"}
SIDES = {f"side{number}": f"Side {number}" for number in range(1, 7)}
ROLES = {
    "ignore": "Not used",
    "date": "Date",
    "time": "Time of day",
    "game": "Name of the game",
    "id": "Game number, round or table",
    "player": "Player",
    "score": "Score",
    "place": "Place",
    "won": "Won (yes or no)",
    "drawn": "Drawn (yes or no)",
    "winner": "Winner's name",
    "outcome": "Result, such as 3-1",
    "team": "Team",
    "faction": "Faction",
    **SIDES,
}
_OPTIONS: dict[str, Iterable[object]] = {"date_order": DATE_ORDERS, "decimal": DECIMALS, "lowest_wins": (True, False)}

Answer = dict[str, Any]
"""Some fields of `Choices`, with their values."""


class Guest(NamedTuple):
    name: str = ""
    bot: bool = False


Member = str | Guest


class PlaySide(NamedTuple):
    members: tuple[Member, ...]
    place: int
    score: float | None = None
    faction: str = ""
    forfeit: bool = False
    resigned: bool = False

    def __str__(self) -> str:
        who = " / ".join(one if isinstance(one, str) else one.name or "Guest" for one in self.members)
        return f"{self.place}. {who}" + ("" if self.score is None else f" ({figure(self.score)})")


class Play(NamedTuple):
    where: str
    played: date | None
    """A datetime if the file gives the time."""
    game: str
    sides: tuple[PlaySide, ...]
    """From first place to last."""
    lowest_wins: bool = False
    source_id: str = ""
    """The id that another program gave the play."""
    season: str = ""
    note: str = ""
    table: tuple[int, int] | None = None
    """The numbers of its round and table, in a league's own export."""

    @property
    def number(self) -> str:
        """What `where` numbers it by: its first row, or its play."""
        return re.split(r"[\s,–]", f"{self.where} ")[1]

    @property
    def summary(self) -> str:
        return ", ".join(map(str, self.sides))


class Skipped(NamedTuple):
    where: str
    why: str


class Column(NamedTuple):
    letter: str
    heading: str
    role: str
    examples: tuple[str, ...]
    """Its cells in the first rows."""


@dataclass(frozen=True)
class Choices:
    """Whatever is left empty is detected."""

    game: str = ""
    """For plays that name none."""
    played: date | None = None
    """For plays that have no date."""
    lowest_wins: bool | None = None
    lowest_games: frozenset[str] = frozenset()
    """The name keys of games that are known to be won by the lowest score."""
    sheet: str = ""
    encoding: str = ""
    separator: str = ""
    header_row: int | None = None
    """0 means that there is no header."""
    layout: str = ""
    date_order: str = ""
    decimal: str = ""
    slash: str = ""
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For a role, all of its columns: by heading, by letter, or as #1, #2 and so on."""
    known_players: Mapping[str, str] = field(default_factory=dict)
    """The league's name for each player id that an app has used before."""

    def check(self) -> None:
        options = {"layout": LAYOUTS, "date_order": DATE_ORDERS, "decimal": DECIMALS, "slash": SLASHES}
        for choice, known in options.items():
            if (given := getattr(self, choice)) and given not in known:
                raise Refusal(f"The {choice.replace('_', ' ')} can be {listing(known, 'or')}, not {quoted(given)}.")
        if unknown := set(self.columns) - set(ROLES):
            raise Refusal(f"A column can't be {quoted(min(unknown))}. Its role is one of {listing(ROLES, 'or')}.")


@dataclass
class Reading:
    plays: list[Play] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)
    """How the file was read, such as its encoding and layout."""
    notes: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    chosen_columns: dict[str, list[str]] = field(default_factory=dict)
    """`Choices.columns`, by number."""
    sheets: list[str] = field(default_factory=list)
    player_ids: dict[str, str] = field(default_factory=dict)
    """The name that each of an app's player ids has in `plays`."""
    code_pages: dict[str, str] = field(default_factory=dict)
    """If the file isn't Unicode, its accented words as other code pages would have them."""
    newest_first: bool = False
    """Plays of one day are listed latest first."""
    players: list[ArchivedPlayer] = field(default_factory=list)
    seasons: list[ArchivedSeason] = field(default_factory=list)
    """`players` and `seasons` come only from a league's own JSON export."""


class Unclear(Refusal):
    """The file can be read in more than one way. `choice` names the field of `Choices` that settles it."""

    def __init__(self, cause: str, choice: str, answers: Sequence[Answer] = ()) -> None:
        super().__init__(cause)
        self.answers = list(answers) or [{choice: value} for value in _OPTIONS.get(choice, ())]
        """What might settle it, likeliest first. None has been tried."""
        self.choice = choice
        self.reading = Reading()
        """As much as had been worked out."""


class Unusable(Exception):
    """One row or play is no result. The message is the reason for skipping it."""


def quoted(text: object) -> str:
    """A file's text, short and printable enough for a message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in str(text)[:41])
    return f"“{shown[:40]}…”" if len(shown) > 40 else f"“{shown}”"
