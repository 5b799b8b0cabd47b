"""All that can be worked out from the city alone, so that listing moves is a matter of looking them up.

A set of squares is an int with one bit a square.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, takewhile
from typing import Any

import turnwright as tw
from turnwright_vankor_wars.content import Cards, Plan, Terrain
from turnwright_vankor_wars.moves import Leave, Shot, Step
from turnwright_vankor_wars.pieces import LARGE, RANGES, SIZE_NAMES, SIZES, SMALL

TURN = ("free-move", "roll", "move", "end-of-turn")

Schedule = tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class Tables:
    """Lists are by square, and dicts by size, unless they say otherwise."""

    plan: Plan
    names: list[str]
    bit: list[int]
    around: list[int]  # The set of squares one step away.
    wheels: int
    guns: int
    gun_squares: list[int]
    thoroughfares: int  # Where a piece can stop: not walls, exits or the squares next to exits.
    not_leftmost: int
    not_rightmost: int
    steps: dict[int, list[dict[int, tuple[Step, ...]]]]  # Then by which squares around are taken: steps to the others.
    attacks: list[dict[int, tuple[Step, ...]]]  # Then by which squares around hold enemies: a large's steps onto them.
    shots: dict[int, list[tuple[Shot, ...]]]
    in_range: dict[int, list[int]]
    leaves: list[tuple[Leave, ...]]
    walk: list[int]  # Steps to the nearest exit.
    starts: list[list[tuple[int, int]]]  # By seat: each piece's size and square.
    schedules: list[Schedule]  # By first player.

    def spread(self, squares: int) -> int:
        """The set of squares next to any of these. It may run off the bottom of the board."""
        width = self.plan.grid.width
        sideways = (squares & self.not_leftmost) >> 1 | (squares & self.not_rightmost) << 1
        return sideways | squares >> width | squares << width


def turns_of(seats: Iterable[int]) -> Schedule:
    return tuple((phase, seat) for seat in seats for phase in TURN)


def build_tables(options: dict[str, Any], seats: int, cards: Cards) -> Tables:
    city = cards.cities[options["city"]]
    plan = Plan(city.rows)
    squares, names, width = plan.grid.squares, plan.grid.names, plan.grid.width
    shots = {size: [_shots(plan, size, square) for square in squares] for size in RANGES}
    return Tables(
        plan=plan,
        names=names,
        bit=[1 << square for square in squares],
        around=[tw.mask_of(ways) for ways in plan.ways],
        wheels=tw.mask_of(plan.squares_of(Terrain.WHEEL)),
        guns=tw.mask_of(plan.squares_of(Terrain.GUN)),
        gun_squares=plan.squares_of(Terrain.GUN),
        thoroughfares=tw.mask_of(
            square for square in squares if plan.is_open[square] and not plan.exits_beside[square]
        ),
        not_leftmost=tw.mask_of(square for square in squares if square % width),
        not_rightmost=tw.mask_of(square for square in squares if (square + 1) % width),
        steps={size: [_steps(plan, size, square, is_attack=False) for square in squares] for size in SIZES},
        attacks=[_steps(plan, LARGE, square, is_attack=True) for square in squares],
        shots=shots,
        in_range={size: [tw.mask_of(shot.target for shot in fan) for fan in shots[size]] for size in RANGES},
        leaves=[tuple(Leave(f"exit {names[near]}", near) for near in exits) for exits in plan.exits_beside],
        walk=[plan.walk(square) for square in squares],
        starts=[[(size, plan.grid.by_name[name]) for size, name in camp.pieces()] for camp in city.camps(seats)],
        schedules=[turns_of(tw.clockwise(first, seats)) for first in range(seats)],
    )


def _steps(plan: Plan, size: int, start: int, is_attack: bool) -> dict[int, tuple[Step, ...]]:
    """For each set of neighbours, the attacks on them or else the steps that avoid them."""
    names, is_return = plan.grid.names, plan.terrain[start] is Terrain.EXIT
    verb = f"return {SIZE_NAMES[size]}" if is_return else "move"
    steps = []
    for end in plan.ways[start]:
        # No two neighbours of an exit touch, so a piece that has returned need ignore its exit for this step only.
        exits = tuple(near for near in plan.exits_beside[end] if near != start)
        text = f"{verb} {names[start]} {names[end]}"
        steps.append(Step(text, size, start, end, is_return, is_attack, exits, tw.mask_of((start, end))))
    return {
        tw.mask_of(taken): tuple([step for step in steps if (step.end in taken) == is_attack])
        for count in range(len(steps) + 1)
        for taken in combinations(plan.ways[start], count)
    }


def _shots(plan: Plan, size: int, start: int) -> tuple[Shot, ...]:
    if plan.terrain[start] is not Terrain.GUN:
        return ()
    names, shots = plan.grid.names, []
    for ray in plan.grid.rays[start]:
        line = list(takewhile(lambda square: plan.terrain[square] is not Terrain.WALL, ray[: RANGES[size]]))
        for distance, target in enumerate(line):
            must_be_clear = tw.mask_of(line[:distance]) if size == SMALL else 0
            shots.append(Shot(f"shoot {names[start]} {names[target]}", size, start, target, must_be_clear))
    return tuple(shots)
