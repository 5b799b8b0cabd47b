"""A base for moves that are built once, with their text."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Move:
    """Subclass it as a frozen dataclass, with what the rules need to know. `text` is what a person types."""

    text: str

    def __str__(self) -> str:
        return self.text
