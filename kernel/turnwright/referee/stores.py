"""Where matches are kept, as the command line sees it: requests and JSON, never a game's objects."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from turnwright.core.values import Json


@dataclass(frozen=True, kw_only=True)
class NewMatch:
    game: str
    seats: Sequence[str] = ()  # Names, or bots as `bot:NAME`. With none, `player` sits down against bots.
    player: str | None = None
    options: dict[str, str] = field(default_factory=dict)
    house_rules: Sequence[str] = ()
    card_set: str | None = None  # A stored set's name...
    card_text: str | None = None  # ...or a card file's text, with `card_set` naming the file for errors.
    seed: int | None = None
    season: str | None = None


class Store(Protocol):
    """`player` says who is acting. A remote store acts for its token's player and refuses anyone else."""

    remote: bool

    def new(self, request: NewMatch) -> Json:
        """As `show`, for the person who must act first."""

    def matches(self, player: str | None = None) -> Json: ...

    def show(self, match: str, player: str | None = None) -> Json: ...

    def tabletop(self, match: str, player: str | None = None) -> Json:
        """As `show`, with the `tabletop` and each move's `picks`."""

    def move(self, match: str, text: str, player: str | None = None, expect: int | None = None) -> Json:
        """As `show`, for the player who moved."""

    def plan(self, match: str, texts: Sequence[str], player: str | None = None) -> Json:
        """Replace the player's moves in advance. As `show`."""

    def log(self, match: str, player: str | None = None, since: int = -1) -> Json:
        """The events of versions after `since`."""

    def hint(self, match: str, player: str | None = None) -> Json: ...

    def undo(self, match: str, player: str | None = None) -> Json: ...

    def resign(self, match: str, player: str | None = None) -> Json: ...

    def answer(self, match: str, changes: dict[str, bool], player: str | None = None) -> Json:
        """Switch standing answers on or off. As `show`."""

    def export(self, match: str) -> Json: ...

    def card_set(self, game: str, name: str) -> Json:
        """The whole content of a stored card set."""
