"""What bots make of a move or a position."""

import math
from collections.abc import Sequence

from turnwright_vankor_wars.moves import Leave, Move, Shot, Step, Trade
from turnwright_vankor_wars.pieces import EXIT_FACTOR, LARGE, RANGES
from turnwright_vankor_wars.state import Match

AVERAGE_ROLL = 10.5
POINT = 0.5  # What a point of movement adds to a final score.
THREAT = 0.7
SPREAD = 10.0


def rate_moves(match: Match, seat: int, moves: Sequence[Move | Leave]) -> list[float]:
    """Smush what is in reach, man a gun that has a target, hurry the leading piece out, and shoot last."""
    state, tables = match.state, match.tables
    walk, enemies = tables.walk, state.occupied ^ state.armies[seat].held
    gunners = [move.start for move in moves if isinstance(move, Shot)]
    merits = []
    for move in moves:
        if isinstance(move, Step):
            if move.is_return or move.start in gunners:
                merit = -5.0
            elif move.is_attack:
                merit = _attack_merit(match, move)
            elif not gunners and move.size in RANGES and tables.in_range[move.size][move.end] & enemies:
                merit = 7.0 if _would_have_a_shot(match, move, enemies) else _progress(walk, move)
            else:
                merit = _progress(walk, move)
        elif isinstance(move, Shot):
            victim = state.piece_at(move.target)
            merit = 0.1 * victim.size if victim else 0.0
        elif isinstance(move, Trade):
            merit = 0.5 if _is_worth_a_die(match, seat) else -4.0
        else:
            merit = 0.0
        merits.append(merit)
    return merits


def _progress(walk: list[int], step: Step) -> float:
    left = walk[step.end]
    return 1 + EXIT_FACTOR / (left + 1) + step.size / 100 if left < walk[step.start] else -1.0


def _attack_merit(match: Match, step: Step) -> float:
    victim = match.state.piece_at(step.end)
    if victim and victim.size != LARGE:
        return 7.0 + victim.size
    return 0.9 if match.tables.walk[step.end] < match.tables.walk[step.start] else -1.0


def _would_have_a_shot(match: Match, step: Step, enemies: int) -> bool:
    occupied = match.state.occupied ^ step.both_squares
    shots = match.tables.shots[step.size][step.end]
    return any(enemies >> shot.target & 1 and not occupied & shot.must_be_clear for shot in shots)


def _is_worth_a_die(match: Match, seat: int) -> bool:
    """Only on a last turn, when the die is likely to get one more piece out."""
    state, walk = match.state, match.tables.walk
    if state.last_turns is None or match.phase != "move":
        return False
    for size, square in state.armies[seat].in_play():
        short = size * walk[square] - state.points
        if short > 0 and EXIT_FACTOR * size * (7 - short) / 6 > 3:
            return True
    return False


def winning_chance(match: Match, seat: int) -> float:
    state, walk = match.state, match.tables.walk
    prospects = [float(score) for score in match.scores]
    for other, army in enumerate(state.armies):
        for size, squares in army.squares.items():
            for square in squares:
                prospects[other] += size * (EXIT_FACTOR - POINT * walk[square])
    prospects[match.turn] += POINT * state.points
    best = max(prospects)
    weights = [math.exp((prospect - best) / SPREAD) for prospect in prospects]
    return weights[seat] / sum(weights)
