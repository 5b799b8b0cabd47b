"""What every card effect provides."""

from collections.abc import Iterable
from typing import ClassVar, Generic, TypeVar

from turnwright_warcraft.state import Match

Target = tuple[int, ...]
Targets = Iterable[tuple[Target, str]]  # Each with the words that follow the card's id in the move.

UNTARGETED: Targets = (((), ""),)
UNPLAYABLE: Targets = ()

Printed = TypeVar("Printed")


class Effect(Generic[Printed]):
    """The rule behind a card. `card` has its figures, as a model from `content.effects`."""

    moment: ClassVar[str]

    def __init__(self, card: Printed) -> None:
        self.card = card

    def targets(self, match: Match, seat: int) -> Targets:
        """The ways in which it could be played now, if any."""
        return UNTARGETED

    def apply(self, match: Match, seat: int, target: Target) -> None:
        raise NotImplementedError
