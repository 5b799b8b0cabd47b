"""Monte Carlo tree search over redealt matches.

Budgets are small and dice are noisy, so the moves in question are tried side by side, on the same redeal and the same
dice, and the worse half is dropped from time to time. The move that the game advises is the one to beat.
A game with no dice, secrets or advice is left to the solver.
"""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, NamedTuple, cast

from turnwright.bots.simple import rate_moves
from turnwright.bots.solver import Solver, Uncertain
from turnwright.bots.threats import safe_moves
from turnwright.bots.tree import Node, Playouts
from turnwright.core.bots import Chooser, Decision
from turnwright.core.errors import Refusal
from turnwright.core.host_match import HostMatch
from turnwright.core.match import Match
from turnwright.referee import watch

MOST_ITERATIONS, MOST_SECONDS = 100_000, 60
LAB_ITERATIONS = 50
MOST_CANDIDATES = 16
CAUTION = 0.7  # The standard errors by which a move must beat the advised one.


class Budget(NamedTuple):
    iterations: int
    seconds: float = math.inf

    def share_spent(self, iterations: int, began: float) -> float:
        return max(iterations / self.iterations, (monotonic() - began) / self.seconds)


DEFAULT_BUDGET = Budget(1000, 0.7)


@dataclass
class _Candidate:
    move: Any
    node: Node = field(default_factory=Node)
    values: list[float] = field(default_factory=list)

    def edge_over(self, advised: "_Candidate") -> float:
        """A cautious estimate of how much better this move is, from the tries that the two shared."""
        gains = [ours - theirs for ours, theirs in zip(self.values, advised.values, strict=False)]
        mean = sum(gains) / len(gains)
        spread = math.sqrt(sum((gain - mean) ** 2 for gain in gains) / max(len(gains) - 1, 1))
        return mean - CAUTION * spread / math.sqrt(len(gains))


def search(decision: Decision, budget: Budget = DEFAULT_BUDGET, wanted: int = 1) -> list[tuple[Any, float]]:
    """The best few moves, best first, each with its estimated chance of winning."""
    began, imagined = monotonic(), cast(HostMatch, decision.imagine())
    supplies = imagined.rules.supplies
    safe = decision.moves if supplies("advise") else safe_moves(decision)
    losing = [(move, 0.0) for move in decision.moves if safe is not decision.moves and move not in safe]
    if not any(map(supplies, ("advise", "evaluate", "redeal"))):
        with suppress(Uncertain):
            return [*_solve(Solver(imagined, safe, decision.random), budget, began), *losing][:wanted]
    return [*_sample(decision, imagined, safe, budget, began, wanted), *losing][:wanted]


def _solve(solver: Solver, budget: Budget, began: float) -> list[tuple[Any, float]]:
    iterations = 0
    while not (solver.is_done or budget.share_spent(iterations, began) >= 1):
        solver.iterate()
        iterations += 1
        watch.watcher.progress()
    return solver.best_moves()


def _sample(
    decision: Decision, imagined: Match, safe: Sequence[Any], budget: Budget, began: float, wanted: int
) -> list[tuple[Any, float]]:
    random, merits = decision.random, dict(zip(decision.moves, rate_moves(imagined), strict=True))
    best_first = sorted(safe, key=lambda move: (-merits[move], random.random()))
    best_first = [move for move in best_first if merits[move] > -math.inf] or best_first
    playouts = Playouts(imagined, random.getrandbits(60))
    affordable = min(budget.iterations, budget.seconds / max(monotonic() - began, 1e-6))
    width = max(min(round(math.sqrt(affordable) * 0.7), MOST_CANDIDATES), wanted, 2)
    advised, *rivals = map(_Candidate, best_first[:width])
    fewest_rivals, iterations, cuts_made = max(wanted - 1, 1), 0, 0
    stages = max(1, math.ceil(math.log2((len(rivals) + 1) / fewest_rivals)))
    while True:
        luck = random.getrandbits(60)
        for candidate in (advised, *rivals):
            candidate.values.append(playouts.value_of(candidate.move, candidate.node, imagined, luck))
        iterations += 1 + len(rivals)
        watch.watcher.progress()
        spent = budget.share_spent(iterations, began)
        if spent >= 1:
            break
        if spent * stages >= cuts_made + 1:
            rivals.sort(key=lambda rival: -sum(rival.values))
            rivals, cuts_made = rivals[: max(len(rivals) // 2, fewest_rivals)], cuts_made + 1
        imagined = decision.imagine()
    base = sum(advised.values) / len(advised.values)
    ranked = sorted([(each.move, each.edge_over(advised)) for each in (advised, *rivals)], key=lambda pair: -pair[1])
    return [(move, min(max(base + edge, 0.0), 1.0)) for move, edge in ranked]


def read_budget(setting: str) -> Budget:
    if not setting:
        return DEFAULT_BUDGET
    if re.fullmatch(r"[0-9]{1,9}", setting) and 1 <= int(setting) <= MOST_ITERATIONS:
        return Budget(int(setting))
    if re.fullmatch(r"[0-9]{0,9}\.?[0-9]{1,9}s", setting) and 0 < float(setting[:-1]) <= MOST_SECONDS:
        return Budget(MOST_ITERATIONS, float(setting[:-1]))
    raise Refusal(
        f"The search bot takes 1 to {MOST_ITERATIONS} iterations, as in bot:search:200, "
        f"or up to {MOST_SECONDS} seconds, as in bot:search:2s, not {setting[:40]!r}."
    )


def make_search(setting: str) -> Chooser:
    budget = read_budget(setting)
    return lambda decision: decision.moves[0] if len(decision.moves) == 1 else search(decision, budget)[0][0]


def with_fixed_budget(bot: str) -> str:
    """Without a setting the search watches the clock, so the same seed would not give the same match."""
    return f"bot:search:{LAB_ITERATIONS}" if bot.rstrip(":") == "bot:search" else bot
