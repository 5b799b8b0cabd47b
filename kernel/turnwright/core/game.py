"""What a plugin declares: games, their options, and house rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from turnwright.core.errors import Refusal

if TYPE_CHECKING:
    from turnwright.core.content import Content
    from turnwright.core.phases import Automatic, Phase

MAX_ROUND_LIMIT = 10_000
MAX_OPTION_LENGTH = 500
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True, slots=True)
class Option:
    """A setting of a match. Its type is that of its default: a flag, a whole number or text."""

    name: str
    default: bool | int | str
    help: str
    choices: Sequence[str] = ()
    low: int = 0
    high: int = 1000
    _: KW_ONLY
    section: str = ""  # The text is the id of an entry in this section of the card set in use.
    per_seat: bool = False  # It names one entry for each seat, between commas.
    words: Sequence[str] = ()  # What may stand in place of an id, such as "random".

    def _read(self, given: object) -> bool | int | str:
        text = str(given).strip()
        if len(text) > MAX_OPTION_LENGTH:
            wanted = f"at most {MAX_OPTION_LENGTH} characters"
        elif isinstance(self.default, bool):
            if text.lower() in _TRUTHS:
                return _TRUTHS[text.lower()]
            wanted = "true or false"
        elif isinstance(self.default, int):
            if text.removeprefix("-").isdecimal() and self.low <= int(text) <= self.high:
                return int(text)
            wanted = f"a whole number from {self.low} to {self.high}"
        elif not self.choices:
            return text
        elif text.lower() in self.choices or text == self.default:
            return text.lower()
        else:
            wanted = "one of " + ", ".join(choice for choice in self.choices if choice)
        raise Refusal(f"The option {self.name} takes {wanted}, not {text[:40]!r}.")


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    id: str
    title: str
    min_players: int
    max_players: int
    round_limit: int
    state: type
    hooks: object
    phases: Sequence[Phase | Automatic]
    rules: str | Path  # How to play, in Markdown.
    rules_version: int = 1
    usual_players: int | None = None  # How many sit down when nobody says, if the smallest table is a poor one.
    lowest_wins: bool = False  # Of the scores.
    everyone_can_lose: bool = False  # Its outcome may be `Outcome.lost`, and is at the round limit unless it says.
    options: Sequence[Option] = ()
    content: Callable[[], Content] | None = None  # Loads the stock cards.
    # Given (options, seats, content): refuses what doesn't go together, and may settle options in place.
    prepare: Callable[[dict[str, Any], int, Any], None] | None = None
    # Given the same: builds `match.tables`, once for all matches that are set up alike.
    tables: Callable[[dict[str, Any], int, Any], Any] | None = None
    copy: Callable[[Any], Any] | None = None  # A faster copy of the state than the derived one.


@dataclass(frozen=True, eq=False, kw_only=True)
class HouseRule:
    name: str
    summary: str
    hooks: object
    games: Sequence[str] = ()  # Empty for a rule that suits any game.
    phases: Sequence[Phase | Automatic] = ()
    state: type | None = None  # Made without arguments, and kept in `match.slots[name]`.
    version: int = 1


def all_options(game: Game) -> tuple[Option, ...]:
    limit = Option("round-limit", game.round_limit, "The match ends after this many rounds.", (), 1, MAX_ROUND_LIMIT)
    return (limit, *game.options)


def named_ids(option: Option, value: object) -> list[str]:
    """The ids and words in the value of an option that has a section."""
    return str(value).split(",") if option.per_seat else [str(value)]


def rules_text(game: Game) -> str:
    return game.rules.read_text(encoding="utf-8") if isinstance(game.rules, Path) else game.rules
