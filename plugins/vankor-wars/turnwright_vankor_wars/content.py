"""A city as data: its plan, and where each player's pieces start."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

import turnwright as tw
from turnwright_vankor_wars.pieces import SIZES

MIN_SIDE, MAX_SIDE, MAX_PIECES = 3, 20, 30
LAYOUTS = {2: "two_players", 3: "three_players", 4: "four_players"}


class Terrain(StrEnum):
    STREET = "."
    QUARTER = ":"
    WHEEL = "w"
    GUN = "g"
    WALL = "#"
    EXIT = "e"


class Plan:
    """A city's rows, read into squares."""

    def __init__(self, rows: Sequence[str]) -> None:
        signs = ["".join(row.lower().split()) for row in rows]
        width = len(signs[0])
        for number, row in enumerate(signs, 1):
            if unknown := sorted(set(row) - set(Terrain)):
                raise ValueError(f"row {number} has {unknown[0]!r}. Use only . : w g # and E")
            if len(row) != width or not MIN_SIDE <= width <= MAX_SIDE:
                raise ValueError(
                    f"row {number} has {len(row)} squares. Make every row as long, from {MIN_SIDE} to {MAX_SIDE}"
                )
        self.grid = grid = tw.SquareGrid(width, len(signs))
        self.terrain = [Terrain(sign) for row in signs for sign in row]
        self.exits = self.squares_of(Terrain.EXIT)
        self.is_open = [terrain not in (Terrain.WALL, Terrain.EXIT) for terrain in self.terrain]
        self.ways = [tuple(near for near in around if self.is_open[near]) for around in grid.neighbours]
        self.exits_beside = [tuple(near for near in around if near in self.exits) for around in grid.neighbours]
        self.steps_to_exit = tw.distances(self.exits, self.ways.__getitem__)  # One more than the walk: see `walk`.

    def squares_of(self, terrain: Terrain) -> list[int]:
        return [square for square in self.grid.squares if self.terrain[square] is terrain]

    def walk(self, square: int) -> int:
        """The steps to the nearest exit through empty streets. The last one, onto the exit itself, is free."""
        return max(0, self.steps_to_exit.get(square, len(self.terrain)) - 1)


class Camp(tw.Fields):
    """One player's starting squares."""

    smalls: str = Field("", max_length=200, description="The squares of its smalls, as in: e5 f5.")
    mediums: str = Field("", max_length=200, description="The squares of its mediums.")
    larges: str = Field("", max_length=200, description="The squares of its larges.")

    def pieces(self) -> Iterator[tuple[int, str]]:
        """Each piece's size, and the name of its square."""
        for size, names in zip(SIZES, (self.smalls, self.mediums, self.larges), strict=True):
            for name in names.lower().replace(",", " ").split():
                yield size, name


class City(tw.Entry):
    rows: tuple[Annotated[str, Field(max_length=100)], ...] = Field(
        min_length=MIN_SIDE,
        max_length=MAX_SIDE,
        description="From the top, one sign a square: . street, : noble quarter, w wheel, g gun, # wall, E exit.",
    )
    two_players: tuple[Camp, ...] = Field((), max_length=2, description="Two camps, or none if two can't play here.")
    three_players: tuple[Camp, ...] = Field((), max_length=3, description="Three camps, clockwise, or none.")
    four_players: tuple[Camp, ...] = Field((), max_length=4, description="Four camps, clockwise, or none.")

    def camps(self, seats: int) -> tuple[Camp, ...]:
        camps: tuple[Camp, ...] = getattr(self, LAYOUTS[seats])
        return camps

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        plan = Plan(self.rows)
        if not plan.exits:
            raise ValueError("it has no exit. Put an E on its edge")
        for square in plan.exits:
            if len(plan.grid.neighbours[square]) == 4:
                raise ValueError(f"the exit at {plan.grid.names[square]} is not on the edge. Move it there")
        if not any(map(self.camps, LAYOUTS)):
            raise ValueError(f"nobody can start here. Give it {tw.listing(LAYOUTS.values(), 'or')}")
        for seats, layout in LAYOUTS.items():
            if self.camps(seats) and (problem := _layout_problem(plan, self.camps(seats), seats)):
                raise ValueError(f"{layout}: {problem}")
        return self


def _layout_problem(plan: Plan, camps: Sequence[Camp], seats: int) -> str | None:
    if len(camps) != seats:
        return f"give {seats} camps, not {len(camps)}"
    if not all(1 <= len(list(camp.pieces())) <= MAX_PIECES for camp in camps):
        return f"give each camp from 1 to {MAX_PIECES} pieces"
    names = [name for camp in camps for _, name in camp.pieces()]
    for name in names:
        square = plan.grid.by_name.get(name)
        if square is None:
            return f"there is no square {name[:10]!r}. They run from a1 to {plan.grid.names[-1]}"
        if plan.terrain[square] is not Terrain.QUARTER:
            return f"{name} is outside the noble quarter. Start pieces on squares marked :"
        if names.count(name) > 1:
            return f"two pieces start on {name}. Move one"
        if plan.exits_beside[square]:
            return f"{name} is next to an exit. Start the piece further away"
        if square not in plan.steps_to_exit:
            return f"walls cut {name} off from every exit. Open a way"
    return None


class Cards(tw.Content):
    cities: dict[str, City] = Field(min_length=1, description="The boards. A match is played on one of them.")


def stock_cards() -> Cards:
    return tw.load_content(Cards, Path(__file__).with_name("data"))
