"""Groups that a state can hold and copy for nothing: bit masks for sets of spaces, and tuples for heaps of pieces."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def mask_of(spaces: Iterable[int]) -> int:
    """The number in which space n is `1 << n`."""
    mask = 0
    for space in spaces:
        mask |= 1 << space
    return mask


def spaces_in(mask: int) -> list[int]:
    """From the lowest."""
    if mask < 0:
        raise ValueError("A negative mask has no last space. After ~, use & with the mask of the whole board.")
    spaces = []
    while mask:
        lowest = mask & -mask
        spaces.append(lowest.bit_length() - 1)
        mask ^= lowest
    return spaces


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """With one of that item fewer, if there is one."""
    if item not in items:
        return items
    at = items.index(item)
    return items[:at] + items[at + 1 :]
