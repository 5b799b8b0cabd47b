"""Square grids, and walking distances on any board."""

from collections.abc import Callable, Hashable, Iterable
from string import ascii_lowercase
from typing import TypeVar

Space = TypeVar("Space", bound=Hashable)


class SquareGrid:
    """Squares numbered row by row from 0, named a1, b1, … with orthogonal neighbours. At most 26 wide."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.squares = range(width * height)
        self.names = [f"{ascii_lowercase[square % width]}{square // width + 1}" for square in self.squares]
        self.by_name = {name: square for square, name in enumerate(self.names)}
        self.rays = [self._rays(square) for square in self.squares]  # Straight lines to the edge, nearest first.
        self.neighbours = [tuple(ray[0] for ray in rays) for rays in self.rays]

    def _rays(self, square: int) -> tuple[tuple[int, ...], ...]:
        row_start = square - square % self.width
        rays = (
            range(square - self.width, -1, -self.width),
            range(square - 1, row_start - 1, -1),
            range(square + 1, row_start + self.width),
            range(square + self.width, len(self.squares), self.width),
        )
        return tuple(tuple(ray) for ray in rays if ray)


def distances(starts: Iterable[Space], neighbours: Callable[[Space], Iterable[Space]]) -> dict[Space, int]:
    """The fewest steps from any of `starts` to each space that can be reached, nearest first."""
    found = dict.fromkeys(starts, 0)
    frontier = list(found)
    for space in frontier:
        for neighbour in neighbours(space):
            if neighbour not in found:
                found[neighbour] = found[space] + 1
                frontier.append(neighbour)
    return found
