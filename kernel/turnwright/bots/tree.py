"""One iteration of the search: down the tree, on by the game's advice, and back up with what it came to.

A node stands for a sequence of moves, whatever the dice and the redealt secrets were, so one tree serves them all.
"""

import math
from random import Random
from typing import Any

from turnwright.core.chance import FastChance
from turnwright.core.match import Match

EXPLORATION = 0.25
VISITS_TO_WIDEN = 4  # A node has tried n of its moves after about this times n squared visits.
FEWEST_MOVES_AHEAD = 30
MOST_MOVES_AHEAD = 400


class Node:
    __slots__ = ("children", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[tuple[int, Any], Node] = {}  # By (seat, move).
        self.total = 0.0  # For the seat whose move led here.
        self.visits = 0


class Playouts:
    """Plays on from imagined matches, each time to the start of the same round, so that results can be compared."""

    def __init__(self, imagined: Match, seed: int) -> None:
        self._dice, self._choices = Random(seed), Random(seed + 1)
        self._chance = FastChance(self._dice)
        match = imagined.copy(self._chance)
        for _ in range(FEWEST_MOVES_AHEAD):
            if match.outcome is None:
                match.play(self._advised(match))
        self._last_round = match.round + (match.outcome is not None)

    def value_of(self, move: Any, node: Node, imagined: Match, luck: int) -> float:
        """One iteration that begins with this move. Iterations with the same `luck` roll the same dice in each turn."""
        match, seat = imagined.copy(self._chance), imagined.seat
        path, turn = [(node, seat)], None
        for _ in range(MOST_MOVES_AHEAD):
            if turn != (turn := (match.round, match.turn)):
                self._dice.seed(hash((luck, turn)))
                self._choices.seed(hash((turn, luck)))
            if move is None and node.visits:
                move, node = self._descend(node, match)
                path.append((node, match.seat))
            match.play(self._advised(match) if move is None else move)
            move = None
            if match.outcome is not None or match.round > self._last_round:
                break
        values = {mover: match.evaluate(mover) for mover in {mover for _, mover in path}}
        for visited, mover in path:
            visited.visits += 1
            visited.total += values[mover]
        return values[seat]

    def _advised(self, match: Match) -> Any:
        moves = match.moves
        advice = match.advise() if len(moves) > 1 else None
        if advice is not None:
            best = max(advice)
            if advice.count(best) == 1:
                return moves[advice.index(best)]
            moves = [move for move, merit in zip(moves, advice, strict=True) if merit == best]
        return moves[int(self._choices.random() * len(moves))]

    def _descend(self, node: Node, match: Match) -> tuple[Any, Node]:
        """The upper confidence bound, among the moves that the advice likes best. More join as visits grow."""
        moves, advice = match.moves, match.advise()
        if advice is None:
            open_moves = self._choices.sample(list(moves), len(moves))
        else:
            order = sorted(range(len(moves)), key=lambda at: (-advice[at], self._choices.random()))
            open_moves = [moves[at] for at in order[: 1 + math.isqrt(node.visits // VISITS_TO_WIDEN)]]
        bounds = []
        for move in open_moves:
            child = node.children.get((match.seat, move))
            if child is None:
                return move, node.children.setdefault((match.seat, move), Node())
            bounds.append(child.total / child.visits + EXPLORATION * math.sqrt(math.log(node.visits) / child.visits))
        move = open_moves[bounds.index(max(bounds))]
        return move, node.children[match.seat, move]
