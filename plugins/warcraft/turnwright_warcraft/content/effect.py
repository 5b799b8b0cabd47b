"""What every card effect provides."""

from collections.abc import Iterable
from typing import ClassVar

import turnwright as tw
from turnwright_warcraft.state import Match

Target = tuple[int, ...]
Targets = Iterable[tuple[Target, str]]  # Each with the words that follow the card's id in the move.

UNTARGETED: Targets = (((), ""),)


class Effect(tw.Fields):
    moment: ClassVar[str]

    def text(self) -> str:
        raise NotImplementedError

    def targets(self, match: Match, seat: int) -> Targets:
        """The ways in which it could be played now, if any."""
        return UNTARGETED

    def apply(self, match: Match, seat: int, target: Target) -> None:
        raise NotImplementedError
