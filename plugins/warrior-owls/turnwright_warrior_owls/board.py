"""The board: its rooms, the ring of outside spaces, the doors between them, and which spaces are adjacent."""

from itertools import product
from typing import Any, NamedTuple

from turnwright_warrior_owls.content import Cards
from turnwright_warrior_owls.moves import Carry, Place, Way, way_between


class Door(NamedTuple):
    outside: int
    room: int


Ways = list[dict[int, Way]]  # By space: each adjacent space, with the moves that lead to it.


class GameBoard:
    """The chosen tree from data/trees.toml, with its spaces numbered: the rooms first, then the ring.

    It is `match.tables`, which is built once for all matches on that tree.
    """

    def __init__(self, options: dict[str, Any], seats: int, cards: Cards) -> None:
        self.tree = tree = cards.trees[options["tree"]]
        self.spaces = [*tree.rooms, *tree.outside]
        self.names = names = [space.name for space in self.spaces]
        self.numbers = numbers = {name: number for number, name in enumerate(names)}
        self.rooms = range(len(tree.rooms))
        self.ring = range(len(tree.rooms), len(names))
        self.opening_specks = [room.specks for room in tree.rooms] + [0] * len(self.ring)

        self.passages = [(numbers[room.name], numbers[other]) for room in tree.rooms for other in room.joins]
        self.doors = [Door(numbers[space.name], numbers[space.door]) for space in tree.outside]
        next_in_ring = [*self.ring[1:], self.ring[0]]
        self.ring_links = list(zip(self.ring, next_in_ring, strict=True))

        self.open_ways = self._ways_along([*self.passages, *self.ring_links, *self.doors])
        self._ways_when_shut = [_without_door(self.open_ways, door) for door in self.doors]

        self.places = [
            Place(f"place {names[outside]} {names[room]}", outside, room)
            for outside, room in product(self.ring, self.rooms)
        ]
        self.carries = [  # By origin, then by target.
            [Carry(f"carry {names[origin]} {names[target]}", origin, target) for target in numbers.values()]
            for origin in numbers.values()
        ]

    def ways(self, shut_door: int | None) -> Ways:
        """What is adjacent to what. A door that the net has shut joins nothing, for either team."""
        return self.open_ways if shut_door is None else self._ways_when_shut[shut_door]

    def door_name(self, door: int) -> str:
        outside, room = self.doors[door]
        return f"{self.names[outside]}-{self.names[room]}"

    def _ways_along(self, links: list[tuple[int, int]]) -> Ways:
        ways: Ways = [{} for _ in self.names]
        links_back = [(other, one) for one, other in links]
        for origin, target in sorted(links + links_back):
            ways[origin][target] = way_between(origin, target, self.names)
        return ways


def _without_door(ways: Ways, door: Door) -> Ways:
    remaining = [onward.copy() for onward in ways]
    del remaining[door.outside][door.room]
    del remaining[door.room][door.outside]
    return remaining
