"""How good each move looks: strike what is in reach, hurry the leading piece out, and shoot last."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_vankor_wars.moves import Leave, Move, Shot, Step, Trade
from turnwright_vankor_wars.pieces import EXIT_FACTOR, LARGE, MEDIUM, SMALL
from turnwright_vankor_wars.prospects import firing_positions
from turnwright_vankor_wars.square_sets import contains, excluding, only
from turnwright_vankor_wars.state import Match

STRIKE = 10.0
LONGEST_CHASE = {SMALL: 3, MEDIUM: 2, LARGE: 2}  # In steps.


def merits(match: Match, seat: int, moves: Sequence[Move | Leave]) -> list[float]:
    walk = match.tables.walk
    shots = [move for move in moves if isinstance(move, Shot)]
    gunner = max(shots, key=lambda shot: _size_at(match, shot.target)).start if shots else None
    chases = _chases(match, seat, has_shot=bool(shots))
    found = []
    for move in moves:
        if isinstance(move, Step):
            left = walk[move.end]
            is_onward = left < walk[move.start]
            if move.is_return or move.start == gunner:
                merit = -5.0
            elif move.is_attack:
                victim = _size_at(match, move.end)
                merit = STRIKE + victim if victim != LARGE else 0.9 if is_onward else -1.0
            else:
                merit = 1 + EXIT_FACTOR / (left + 1) + move.size / 100 if is_onward else -1.0
                for steps, squares in chases[move.size]:
                    if contains(squares, move.end):
                        merit = STRIKE - steps + is_onward / 2
                        break
        elif isinstance(move, Shot):
            merit = 0.1 * _size_at(match, move.target)
        elif isinstance(move, Trade):
            merit = 0.5 if _is_worth_a_die(match, seat) else -4.0
        else:
            merit = 0.0
        found.append(merit)
    return found


def _chases(match: Match, seat: int, has_shot: bool) -> dict[int, list[tuple[int, int]]]:
    """By size: the sets of squares that begin an affordable strike, each with the steps that it takes in all."""
    state, tables = match.state, match.tables
    empty = excluding(tables.thoroughfares, state.occupied)
    rivals = [army for other, army in enumerate(state.armies) if other != seat]
    smushable = tw.mask_of(square for army in rivals for size in (SMALL, MEDIUM) for square in army.squares[size])
    goals = {SMALL: 0, MEDIUM: 0, LARGE: smushable}
    if not has_shot:
        for size, gun, _ in firing_positions(match, seat):
            goals[size] |= only(gun) & empty
    chases: dict[int, list[tuple[int, int]]] = {}
    for size, squares in goals.items():
        chases[size] = []
        for steps in range(1, min(LONGEST_CHASE[size], state.points // size or 1) + 1):
            if not squares:
                break
            chases[size].append((steps, squares))
            squares = tables.neighbourhoods.beside(squares) & empty
    return chases


def _size_at(match: Match, square: int) -> int:
    piece = match.state.piece_at(square)
    return piece.size if piece else 0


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
