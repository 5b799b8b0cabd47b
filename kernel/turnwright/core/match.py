"""A match in progress, as a game's author and a bot see it. `host_match` has the loop that runs it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, Self, TypeVarTuple

from typing_extensions import TypeVar

from turnwright.core.chance import Chance
from turnwright.core.values import Force, Outcome, Toll

SAME_DETAIL: Any = object()

S = TypeVar("S", default=Any)
T = TypeVar("T", default=Any)
Facts = TypeVarTuple("Facts")


class Match(Generic[S, T]):
    """What hooks and phases are given. Typed as `Match[State, Tables]`."""

    __slots__ = (
        *("state", "tables", "content", "options", "seats", "rules_version", "slots", "chance", "combat", "telling"),
        *("round", "turn", "seat", "detail", "moves", "outcome", "out_of_rounds", "eliminated"),
    )

    state: S
    tables: T
    content: Any
    options: dict[str, Any]
    seats: int
    rules_version: int
    slots: dict[str, Any]  # Each house rule's own state.
    chance: Chance
    combat: Callable[[Force, Force], tuple[Toll, Toll]]
    telling: bool  # False when nobody reads events, so that their text needn't be built.
    round: int
    turn: int  # The seat whose scheduled step this is.
    seat: int  # The seat that decides now.
    detail: Any
    moves: Sequence[Any]
    outcome: Outcome | None
    out_of_rounds: bool
    eliminated: tuple[int, ...]

    @property
    def phase(self) -> str:
        """The name of the step in hand."""
        raise NotImplementedError

    @property
    def scores(self) -> Sequence[int]:
        raise NotImplementedError

    def push(self, phase: str, seat: int, detail: Any = None) -> None:
        """Put a step before all that are waiting. `detail` is public: numbers, text, None or tuples of them."""
        raise NotImplementedError

    def again(self, detail: Any = SAME_DETAIL) -> None:
        """Come back to the step in hand, after whatever it pushes."""
        raise NotImplementedError

    def is_pending(self, phase: str) -> bool:
        """Whether a pushed step of this name is waiting."""
        raise NotImplementedError

    def end_round(self) -> None:
        """Drop what remains of this round's schedule."""
        raise NotImplementedError

    def eliminate(self, seat: int) -> None:
        """Take a seat out of the rest of this round, and note that it has left the game."""
        raise NotImplementedError

    def tell(self, text: str, to: Iterable[int] | None = None) -> None:
        """Log a sentence for everyone, or for some seats only."""
        raise NotImplementedError

    def report(
        self, narrator: Callable[[Self, *Facts], str | None], *facts: *Facts, to: Iterable[int] | None = None
    ) -> None:
        """Tell what `narrator(match, *facts)` makes of something that happened. It is called only if someone reads."""
        if self.telling and (text := narrator(self, *facts)):
            self.tell(text, to)

    def reveal(self) -> None:
        """Note that somebody learned a secret, so that undo stops here."""
        raise NotImplementedError

    def used(self, seat: int, card: str) -> None:
        """Count a card as bought or played, for the lab's statistics."""
        raise NotImplementedError

    def evaluate(self, seat: int) -> float:
        """The seat's share of the win if the match is over, or else the game's estimate of its chance."""
        raise NotImplementedError

    def advise(self) -> Sequence[float] | None:
        """The game's opinion of each of `moves`, if it has one."""
        raise NotImplementedError

    def play(self, move: Any) -> None:
        """Play one of `moves`, unchecked, and run on to the next decision. For bots, on imagined matches."""
        raise NotImplementedError

    def copy(self, chance: Chance | None = None) -> Self:
        """A match that shares nothing changeable with this one but its chance, unless given its own."""
        raise NotImplementedError
