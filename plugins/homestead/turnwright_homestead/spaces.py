"""Sets of spaces. Each is one integer with a bit for each space, so `|`, `&` and `& ~` join, cross and subtract."""

from typing import TypeAlias

Spaces: TypeAlias = int

NOWHERE: Spaces = 0


def only(space: int) -> Spaces:
    return 1 << space


def includes(spaces: Spaces, space: int) -> bool:
    return spaces >> space & 1 == 1


def lowest(spaces: Spaces) -> int:
    return (spaces & -spaces).bit_length() - 1


def highest(spaces: Spaces) -> int:
    return spaces.bit_length() - 1
