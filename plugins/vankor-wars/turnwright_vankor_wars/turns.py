"""The phases of a turn, in order."""

from collections.abc import Iterable

TURN = ("free-move", "roll", "move", "end-of-turn")

Schedule = tuple[tuple[str, int], ...]


def turns_of(seats: Iterable[int]) -> Schedule:
    return tuple((phase, seat) for seat in seats for phase in TURN)
