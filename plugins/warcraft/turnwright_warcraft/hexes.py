"""The geometry of a map. A place is (x, y), where x counts half hexes, so every other row sits half a hex east."""

import re
from collections.abc import Iterable, Mapping, Sequence
from string import ascii_lowercase

import turnwright as tw
from turnwright_warcraft.pieces import FLYING, MELEE

Place = tuple[int, int]

COLUMNS, ROWS = 9, 12  # The most that can be drawn in 80 characters.
DIRECTIONS = ("e", "se", "sw", "w", "nw", "ne")
_STRIDES = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
EXTENT = f"a1 to {ascii_lowercase[COLUMNS - 1]}{ROWS}"

HexSet = int  # A set of numbered hexes, a bit for each: `|` is union, `&` intersection and `& ~` difference.
NO_HEXES: HexSet = 0
ONLY: list[HexSet] = [tw.mask_of([hex]) for hex in range(COLUMNS * ROWS)]  # By hex, the set of it alone.
EVERY_HEX: HexSet = sum(ONLY)


def includes(hexes: HexSet, hex: int) -> bool:
    return hexes & ONLY[hex] != NO_HEXES


def place_named(name: str) -> Place | None:
    found = re.fullmatch(r"([a-z])([0-9]{1,2})", name.strip().lower())
    if found is None:
        return None
    row = int(found[2]) - 1
    place = (2 * ascii_lowercase.index(found[1]) + row % 2, row)
    return place if is_on_the_table(place) else None


def name_of(place: Place) -> str:
    return f"{ascii_lowercase[place[0] // 2]}{place[1] + 1}"


def is_on_the_table(place: Place) -> bool:
    return 0 <= place[0] < 2 * COLUMNS and 0 <= place[1] < ROWS


def walk(start: Place, path: str, turn: int = 0) -> Place:
    """Where directions such as "e se" lead, when turned clockwise by sixths of a circle."""
    x, y = start
    for direction in path.lower().split():
        across, down = _STRIDES[(DIRECTIONS.index(direction) + turn) % len(DIRECTIONS)]
        x, y = x + across, y + down
    return x, y


class Layout:
    """An assembled map. Its hexes are numbered in reading order."""

    def __init__(
        self, tiles: Mapping[Place, tuple[str, int]], towns: Sequence[Place], walls: Iterable[tuple[Place, Place]]
    ) -> None:
        self.places = sorted(tiles, key=lambda place: place[::-1])
        number = {place: hex for hex, place in enumerate(self.places)}
        self.hexes = range(len(self.places))
        self.names = [name_of(place) for place in self.places]
        self.by_name = {name: hex for hex, name in enumerate(self.names)}
        self.terrain = [tiles[place][0] for place in self.places]
        self.points = [tiles[place][1] for place in self.places]
        self.towns = [number[town] for town in towns]
        self.walls = sorted({(number[a], number[b]) for one, other in walls for a, b in ((one, other), (other, one))})
        self.neighbours = [
            tuple(sorted(number[near] for way in DIRECTIONS if (near := walk(place, way)) in number))
            for place in self.places
        ]
        self.paths = [  # Where a piece on foot can step.
            tuple(near for near in around if self.admits(MELEE, near) and (hex, near) not in self.walls)
            for hex, around in enumerate(self.neighbours)
        ]

    def admits(self, kind: int, hex: int) -> bool:
        """Only flyers enter mountains."""
        return kind == FLYING or self.terrain[hex] != "mountain"

    def links(self, kind: int) -> list[tuple[int, ...]]:
        """From each hex, where a piece of this kind can step. Flyers cross mountains and walls."""
        return self.neighbours if kind == FLYING else self.paths

    def walks_from(self, hex: int) -> dict[int, int]:
        return tw.distances([hex], self.paths.__getitem__)

    def flights_from(self, hex: int) -> dict[int, int]:
        return tw.distances([hex], self.neighbours.__getitem__)

    def hex_named(self, name: str) -> int:
        place = place_named(name)
        if place is None or name_of(place) not in self.by_name:
            raise ValueError(f"{name[:20]!r} is not a hex of the map")
        return self.by_name[name_of(place)]
