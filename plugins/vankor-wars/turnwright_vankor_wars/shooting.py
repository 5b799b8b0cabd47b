"""Shots: a small's machine gun and a medium's missile, fired from a gun."""

from itertools import takewhile

import turnwright as tw
from turnwright_vankor_wars import narration
from turnwright_vankor_wars.combat import SHOT, fight
from turnwright_vankor_wars.content import Plan, Terrain
from turnwright_vankor_wars.moves import Move, Shot
from turnwright_vankor_wars.pieces import RANGES, SMALL
from turnwright_vankor_wars.square_sets import NO_SQUARES, SquareSet, contains
from turnwright_vankor_wars.state import Army, Match

NO_ENEMY = "There is no enemy at {target}."


def why_not_fire(plan: Plan, size: int, start: int) -> str | None:
    """What forbids a piece of this size to shoot from this square, if anything. The caller fills in the names."""
    if size not in RANGES:
        return "A large can't shoot."
    if plan.terrain[start] is not Terrain.GUN:
        return "There is no gun at {start}."
    return None


def shots_in_range(plan: Plan, size: int, start: int) -> tuple[Shot, ...]:
    """Along a row or column, up to the weapon's range or a wall. Pieces stop a machine gun, but not a missile."""
    if why_not_fire(plan, size, start):
        return ()
    names, shots = plan.grid.names, []
    for ray in plan.grid.rays[start]:
        passed: list[int] = []
        for target in takewhile(lambda square: plan.terrain[square] is not Terrain.WALL, ray[: RANGES[size]]):
            must_be_clear = tw.mask_of(passed) if size == SMALL else NO_SQUARES
            shots.append(Shot(f"shoot {names[start]} {names[target]}", size, start, target, must_be_clear))
            passed.append(target)
    return tuple(shots)


def why_not_hit(shot: Shot, enemies: SquareSet, occupied: SquareSet) -> str | None:
    """What forbids a shot that is in range, if anything."""
    if not contains(enemies, shot.target):
        return NO_ENEMY
    if occupied & shot.must_be_clear:
        return "A machine gun hits only the first piece in its line."
    return None


def add_shots(moves: list[Move], match: Match, army: Army) -> None:
    state, catalogue = match.state, match.tables
    enemies = state.enemies_of(army)
    for size in RANGES:
        in_range = catalogue.in_range[size]
        for square in army.squares[size]:
            if in_range[square] and in_range[square] & enemies:
                shots = catalogue.shots[size][square]
                moves += [shot for shot in shots if not why_not_hit(shot, enemies, state.occupied)]


def shoot(match: Match, shot: Shot) -> None:
    shooter, target = fight(match, SHOT, shot.start, shot.target)
    match.report(narration.shot, shooter, target)
