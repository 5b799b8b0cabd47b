"""Phases: the named steps that a schedule lists and that moves push. They hold no match state."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from turnwright.core.match import Match
    from turnwright.kit.tabletop import Pick


class Phase:
    """A decision. A move is any immutable value whose `str()` is what a person would type.

    With no legal move the phase is skipped. With one it plays itself, unless it is `secret`.
    """

    name: str
    secret = False  # Its list of moves depends on something that other seats don't know.
    sealed = False  # Other seats don't learn which move was chosen.
    simultaneous = False  # Its steps that follow one another are chosen in any order and in secret, then all played.
    decline: Any = None  # The move that passes up a chance to play a card.
    usage: Sequence[tuple[str, str]] = ()  # (pattern, meaning) for each kind of move and typed command.

    def moves(self, match: Match[Any, Any], seat: int) -> Sequence[Any]:
        """Every legal move, in a sequence that nothing changes afterwards."""
        raise NotImplementedError

    def play(self, match: Match[Any, Any], seat: int, move: Any) -> None:
        """Apply a listed move. That finishes the phase, unless it calls `match.again()`."""
        raise NotImplementedError

    def prompt(self, match: Match[Any, Any], seat: int) -> str:
        """The question to put to the seat."""
        return ""

    def describe(self, match: Match[Any, Any], seat: int, move: Any) -> str:
        """A few words to show beside a listed move."""
        return ""

    def touches(self, match: Match[Any, Any], seat: int, move: Any) -> Sequence[Pick | str]:
        """What a player picks, in order, to make a listed move: things on the tabletop, and words on buttons."""
        return str(move).split()

    def explain(self, match: Match[Any, Any], seat: int, words: Sequence[str]) -> str | None:
        """Why these words are not a legal move, if the phase can tell."""
        return None

    def expand(self, match: Match[Any, Any], seat: int, words: Sequence[str]) -> Iterable[Any] | None:
        """The moves (or their texts) that a typed command stands for, or None if it isn't one.

        Each is played before the next is taken, so a generator sees the match change.
        """
        return None


class Automatic:
    """A step that nobody decides."""

    name: str

    def run(self, match: Match[Any, Any], seat: int) -> None:
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class StandingAnswer:
    """A routine choice. `choose(match, seat, moves)` gives a listed move, or None where it doesn't apply."""

    name: str
    help: str
    choose: Callable[[Match[Any, Any], int, Sequence[Any]], Any]
    default: bool = False
    routine: bool = False  # It starts on in a season's online matches, where every question may cost a day.
