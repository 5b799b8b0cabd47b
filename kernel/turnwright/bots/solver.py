"""Search for games without dice, secrets or advice: Monte Carlo tree search that also proves wins and losses.

Each node is one exact position. So a move that wins at once, or that always loses, need never be sampled again.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from turnwright.core.chance import Chance
from turnwright.core.host_match import HostMatch

EXPLORATION = 0.6
RECORD_WORTH_IN_VISITS = 20
MOST_MOVES_IN_A_PLAYOUT = 200

Play = tuple[int, Any, int]  # The seat, its move, and how often that move was made before.


class Uncertain(Exception):
    """The game has chance or a simultaneous phase after all."""


class NoChance(Chance):
    """Stops the solver at the first roll or draw."""

    def _below(self, limit: int) -> int:
        raise Uncertain


class Node:
    """The position after a move. Its `total` is for the seat that made the move."""

    __slots__ = ("children", "match", "move", "mover", "proven", "total", "visits")

    def __init__(self, move: Any, mover: int) -> None:
        self.move, self.mover = move, mover
        self.match: Any = None  # Made on the first visit.
        self.children: list[Node] = []
        self.proven: Sequence[float] | None = None  # Each seat's share of the win, if everyone plays their best.
        self.total, self.visits = 0.0, 0

    @property
    def chance(self) -> float:
        if self.proven:
            return self.proven[self.mover]
        return self.total / self.visits if self.visits else 0.5


@dataclass(slots=True)
class Record:
    """How a play has fared, wherever in the tree or a playout it was made. It starts with one even result."""

    total: float = 0.5
    visits: int = 1


class Line:
    """The plays of one iteration. A move's third use is another play than its first, as a column's third disc is."""

    def __init__(self) -> None:
        self.plays: list[Play] = []
        self._times: dict[Any, int] = {}

    def next_play(self, seat: int, move: Any) -> Play:
        return seat, move, self._times.get(move, 0)

    def add(self, seat: int, move: Any) -> None:
        time = self._times.get(move, 0)
        self.plays.append((seat, move, time))
        self._times[move] = time + 1


class Solver:
    def __init__(self, match: HostMatch, moves: Sequence[Any], random: Random) -> None:
        """Only these of the match's moves are considered."""
        self._random = random
        self._records: dict[Play, Record] = defaultdict(Record)
        self._root = Node(None, match.seat)
        self._root.match = match.copy(NoChance())
        self._expand(self._root, moves)

    @property
    def is_done(self) -> bool:
        return self._root.proven is not None

    def best_moves(self) -> list[tuple[Any, float]]:
        """Each with its chance. Proven wins come first and proven losses last; the most visited lead the rest."""

        def merit(node: Node) -> tuple[float, int]:
            is_settled = node.proven is not None and (node.chance in (0, 1) or self.is_done)
            return node.chance if is_settled else 0.5, node.visits

        return [(node.move, node.chance) for node in sorted(self._root.children, key=merit, reverse=True)]

    def iterate(self) -> None:
        node, path, line = self._root, [self._root], Line()
        while node.children and not node.proven:
            parent, node = node, self._most_promising(node, line)
            path.append(node)
            line.add(node.mover, node.move)
        if node.match is None and not node.proven:
            node.match = _after(parent.match, node.move)
        elif not node.proven:  # Most positions are visited only once, so their moves wait for a second visit.
            self._expand(node, node.match.moves)
        shares = node.proven or self._playout(node.match, line)
        for seat, move, time in line.plays:
            record = self._records[seat, move, time]
            record.total += shares[seat]
            record.visits += 1
        for visited in reversed(path):
            visited.total += shares[visited.mover]
            visited.visits += 1
            if node.proven:
                _try_to_prove(visited)

    def _expand(self, node: Node, moves: Sequence[Any]) -> None:
        """Every move is tried once, to find those that end the match."""
        node.children = [Node(move, node.match.seat) for move in moves]
        self._random.shuffle(node.children)
        for child in node.children:
            if (after := _after(node.match, child.move)).outcome:
                child.proven = _shares(after)
        _try_to_prove(node)

    def _most_promising(self, node: Node, line: Line) -> Node:
        """By the upper confidence bound. Until a move has many visits here, its record elsewhere counts for more."""
        reach = EXPLORATION * math.sqrt(math.log(node.visits + 1))

        def bound(child: Node) -> float:
            if child.proven:
                return child.chance
            record = self._records[line.next_play(child.mover, child.move)]
            visits = child.visits + RECORD_WORTH_IN_VISITS
            total = child.total + RECORD_WORTH_IN_VISITS * record.total / record.visits
            return total / visits + reach / math.sqrt(visits)

        return max(node.children, key=bound)

    def _playout(self, start: HostMatch, line: Line) -> list[float]:
        match, random = start.copy(), self._random.random
        for _ in range(MOST_MOVES_IN_A_PLAYOUT):
            if not (moves := match.moves):
                break
            move = moves[int(random() * len(moves))]
            line.add(match.seat, move)
            match.play(move)
        return _shares(match)


def _after(match: HostMatch, move: Any) -> HostMatch:
    if match.choices:
        raise Uncertain
    after = match.copy()
    after.play(move)
    return after


def _shares(match: HostMatch) -> list[float]:
    return [match.evaluate(seat) for seat in range(match.seats)]


def _try_to_prove(node: Node) -> None:
    """A position is settled by one move that wins outright, or when all its moves are settled."""
    settled = [child for child in node.children if child.proven]
    if settled and not node.proven:
        best = max(settled, key=lambda child: child.chance)
        if best.chance == 1 or len(settled) == len(node.children):
            node.proven = best.proven
