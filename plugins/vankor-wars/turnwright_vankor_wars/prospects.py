"""A position's promise: each seat's likely final score, from the race to the exits and the blows about to fall."""

from collections.abc import Iterator
from itertools import product

import turnwright as tw
from turnwright_vankor_wars.pieces import EXIT_FACTOR, LARGE, MEDIUM, RANGES, SMALL
from turnwright_vankor_wars.shooting import why_not_hit
from turnwright_vankor_wars.square_sets import contains, excluding
from turnwright_vankor_wars.state import Army, Match

AVERAGE_ROLL, HIGH_ROLL = 10.5, 13
AT_LEAST = [sum(sum(dice) >= total for dice in product(range(1, 7), repeat=3)) / 216 for total in range(HIGH_ROLL + 1)]
POINT = 0.5  # What a point of movement adds to a final score.
UNSPENT = 0.9  # Points in hand count for a little less, since some may find no good use.
DETOUR = 0.6  # The share of a strike's steps that bring the striker no nearer to an exit.
NOW, NEXT_TURN = 0.9, 0.7  # How far to trust a strike that the seat can make in this turn, or in its next.
SPREAD, LAST_SPREAD = 10.0, 4.0  # The lead that is worth odds of e to 1.


def chance_of_winning(match: Match, seat: int) -> float:
    state = match.state
    prospects = [float(score) for score in match.scores]
    for other, army in enumerate(state.armies):
        points = state.points if other == match.turn and match.phase != "free-move" else None
        if state.last_turns is None:
            prospects[other] += _worth_in_play(match, army) + _tempo(match, other, points)
            _add_best_strike(match, other, points, prospects)
        elif other in state.last_turns:
            prospects[other] += _last_dash(match, army, AVERAGE_ROLL if points is None else points)
    return tw.win_chances(prospects, SPREAD if state.last_turns is None else LAST_SPREAD)[seat]


def _worth(match: Match, size: int, square: int) -> float:
    return size * (EXIT_FACTOR - POINT * match.tables.walk[square])


def _worth_in_play(match: Match, army: Army) -> float:
    walk, total = match.tables.walk, 0.0
    for size, squares in army.squares.items():
        total += size * (EXIT_FACTOR * len(squares) - POINT * sum([walk[square] for square in squares]))
    return total


def _tempo(match: Match, seat: int, points: int | None) -> float:
    """Credit for the points in hand or, with None, the dice to come: so the estimate is steady as the turn passes."""
    if points is not None:
        return POINT * UNSPENT * points
    return POINT * UNSPENT * AVERAGE_ROLL * (1 - (seat - match.turn) % match.seats / match.seats)


def _last_dash(match: Match, army: Army, points: float) -> float:
    walk, total = match.tables.walk, 0.0
    for steps, size in sorted((walk[square], -size) for size, square in army.in_play()):
        if steps * -size <= points:
            points -= steps * -size
            total += EXIT_FACTOR * -size
    return UNSPENT * total


def firing_positions(match: Match, seat: int) -> Iterator[tuple[int, int, int]]:
    """(size, gun, target) for every shot that the seat would have, with such a piece on that gun."""
    tables, occupied = match.tables, match.state.occupied
    enemies = match.state.enemies_of(match.state.armies[seat])
    for size in RANGES:
        in_range = tables.in_range[size]
        for gun in tables.gun_squares:
            if in_range[gun] & enemies:
                for shot in tables.shots[size][gun]:
                    if not why_not_hit(shot, enemies, occupied):
                        yield size, gun, shot.target


def _strikes(match: Match, seat: int, points: int) -> Iterator[tuple[int, int]]:
    """(cost, target) for the smushes and shots that the seat can get to with these points."""
    state, tables = match.state, match.tables
    army, empty = state.armies[seat], excluding(tables.thoroughfares, state.occupied)
    goals: dict[int, list[tuple[int, int]]] = {SMALL: [], MEDIUM: []}
    for size, gun, target in firing_positions(match, seat):
        goals[size].append((gun, target))
    for size, aims in goals.items():
        reached, cost = tw.mask_of(army.squares[size]) if aims else 0, 0
        while reached and aims and cost <= points:
            yield from ((cost, target) for gun, target in aims if contains(reached, gun))
            aims = [(gun, target) for gun, target in aims if not contains(reached, gun)]
            reached, cost = reached | tables.neighbourhoods.beside(reached) & empty, cost + size
    reached, enemies = tw.mask_of(army.squares[LARGE]), state.enemies_of(army)
    for cost in range(LARGE, points + 1, LARGE):
        beside = tables.neighbourhoods.beside(reached)
        hit, reached = beside & enemies, reached | beside & empty
        enemies = excluding(enemies, hit)
        yield from ((cost, target) for target in tw.spaces_in(hit) if state.occupant(target).size != LARGE)


def _add_best_strike(match: Match, seat: int, points: int | None, prospects: list[float]) -> None:
    best, best_change = 0.0, None
    for cost, target in _strikes(match, seat, HIGH_ROLL if points is None else points):
        victim = match.state.occupant(target)
        chance = NEXT_TURN * AT_LEAST[cost] if points is None else NOW
        gain, loss = victim.size - DETOUR * POINT * cost, _worth(match, victim.size, target)
        if chance * (gain + loss) > best:
            best, best_change = chance * (gain + loss), (victim.seat, chance * gain, chance * loss)
    if best_change:
        loser, gain, loss = best_change
        prospects[seat] += gain
        prospects[loser] -= loss
