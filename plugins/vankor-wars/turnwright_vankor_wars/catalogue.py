"""All that follows from the city alone, built once, so that listing moves is a matter of looking them up."""

from collections import deque
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import turnwright as tw
from turnwright_vankor_wars.content import Cards, Plan, Terrain
from turnwright_vankor_wars.exits import exits_that_take
from turnwright_vankor_wars.movement import Occupant, why_not_enter
from turnwright_vankor_wars.moves import Leave, Move, Shot, Step
from turnwright_vankor_wars.pieces import SIZE_NAMES, SIZES
from turnwright_vankor_wars.shooting import shots_in_range
from turnwright_vankor_wars.square_sets import Neighbourhoods, SquareSet, excluding
from turnwright_vankor_wars.state import Army, State
from turnwright_vankor_wars.turns import Schedule, turns_of

WHEEL_EFFORT = 0.6  # What a free step counts for beside a paid one, since the piece waits a turn for it.


class Steps:
    """Every step that `why_not_enter` allows a piece of one size, for each way in which its neighbours may be taken."""

    def __init__(self, plan: Plan, size: int) -> None:
        self._neighbours = [tw.mask_of(ways) for ways in plan.ways]
        self._by_taken: list[dict[SquareSet, tuple[Step, ...]]] = []  # By square, then by its taken neighbours.
        self._by_enemies: list[dict[SquareSet, tuple[Step, ...]]] = []  # The same, by those that enemies hold.
        self._can_smush = not why_not_enter(size, Occupant.ENEMY, is_return=False)
        for start in plan.grid.squares:
            ways = plan.ways[start]
            subsets = [subset for count in range(len(ways) + 1) for subset in combinations(ways, count)]
            walks = _steps_onto(Occupant.NOBODY, plan, size, start)
            attacks = _steps_onto(Occupant.ENEMY, plan, size, start)
            self._by_taken.append(
                {tw.mask_of(taken): tuple([step for step in walks if step.end not in taken]) for taken in subsets}
            )
            self._by_enemies.append(
                {tw.mask_of(held): tuple([step for step in attacks if step.end in held]) for held in subsets}
                if attacks
                else {}
            )

    def to_empty_squares(self, start: int, state: State) -> tuple[Step, ...]:
        return self._by_taken[start][state.occupied & self._neighbours[start]]

    def add_from(self, starts: list[int], moves: list[Move], state: State, army: Army) -> None:
        """List the steps of the army's pieces on these squares: to empty squares, and then onto enemies."""
        occupied, neighbours, by_taken = state.occupied, self._neighbours, self._by_taken
        for start in starts:
            moves += by_taken[start][occupied & neighbours[start]]
        if self._can_smush:
            enemies = excluding(occupied, army.held)
            for start in starts:
                if enemies_beside := enemies & neighbours[start]:
                    moves += self._by_enemies[start][enemies_beside]


def _steps_onto(occupant: Occupant, plan: Plan, size: int, start: int) -> list[Step]:
    names, is_return = plan.grid.names, plan.terrain[start] is Terrain.EXIT
    if why_not_enter(size, occupant, is_return):
        return []
    verb = f"return {SIZE_NAMES[size]}" if is_return else "move"
    return [
        Step(
            f"{verb} {names[start]} {names[end]}",
            size,
            start,
            end,
            is_return,
            is_attack=occupant is Occupant.ENEMY,
            exits=exits_that_take(plan, start, end),
            both_squares=tw.mask_of((start, end)),
        )
        for end in plan.ways[start]
    ]


@dataclass(frozen=True, slots=True)
class Catalogue:
    """It is `match.tables`. Lists are by square, and dicts by size, unless they say otherwise."""

    plan: Plan
    names: list[str]
    wheels: SquareSet
    wheel_squares: frozenset[int]
    guns: SquareSet
    gun_squares: list[int]
    steps: dict[int, Steps]
    shots: dict[int, list[tuple[Shot, ...]]]
    in_range: dict[int, list[SquareSet]]  # The targets of those shots.
    leaves: list[tuple[Leave, ...]]
    starts: list[list[tuple[int, int]]]  # By seat: each piece's size and square.
    schedules: list[Schedule]  # By first player.
    # For the bots:
    walk: list[int]  # Steps to the nearest exit.
    effort: list[float]  # The same, with a step from a wheel as cheaper.
    thoroughfares: SquareSet  # Where a piece can stop: not walls, exits or the squares next to exits.
    neighbourhoods: Neighbourhoods


def build_catalogue(options: dict[str, Any], seats: int, cards: Cards) -> Catalogue:
    city = cards.cities[options["city"]]
    plan = Plan(city.rows)
    squares, names = plan.grid.squares, plan.grid.names
    wheels, guns = plan.squares_of(Terrain.WHEEL), plan.squares_of(Terrain.GUN)
    shots = {size: [shots_in_range(plan, size, square) for square in squares] for size in SIZES}
    return Catalogue(
        plan=plan,
        names=names,
        wheels=tw.mask_of(wheels),
        wheel_squares=frozenset(wheels),
        guns=tw.mask_of(guns),
        gun_squares=guns,
        steps={size: Steps(plan, size) for size in SIZES},
        shots=shots,
        in_range={size: [tw.mask_of(shot.target for shot in fan) for fan in shots[size]] for size in SIZES},
        leaves=[tuple(Leave(f"exit {names[near]}", near) for near in exits) for exits in plan.exits_beside],
        starts=[[(size, plan.grid.by_name[name]) for size, name in camp.pieces()] for camp in city.camps(seats)],
        schedules=[turns_of(tw.clockwise(first, seats)) for first in range(seats)],
        walk=[plan.walk(square) for square in squares],
        effort=_effort(plan),
        thoroughfares=tw.mask_of(at for at in squares if plan.is_open[at] and not plan.exits_beside[at]),
        neighbourhoods=Neighbourhoods.of(plan.grid),
    )


def _effort(plan: Plan) -> list[float]:
    """By square: the least that the way to an exit takes, in paid steps, for a piece that waits on each wheel."""
    doors = [square for square in plan.grid.squares if plan.is_open[square] and plan.exits_beside[square]]
    effort = [0.0 if square in doors else float(len(plan.terrain)) for square in plan.grid.squares]
    waiting = deque(doors)
    while waiting:
        square = waiting.popleft()
        for earlier in plan.ways[square]:
            through_here = effort[square] + (WHEEL_EFFORT if plan.terrain[earlier] is Terrain.WHEEL else 1)
            if through_here < effort[earlier]:
                effort[earlier] = through_here
                waiting.append(earlier)
    return effort
