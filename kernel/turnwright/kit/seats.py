"""The seats round a table: their order, and their chances."""

import math
from collections.abc import Sequence


def clockwise(first: int, seats: int) -> tuple[int, ...]:
    """Every seat once, from `first`, which may be past the last."""
    return tuple([(first + turn) % seats for turn in range(seats)])


def win_chances(prospects: Sequence[float], spread: float) -> list[float]:
    """Chances that add up to 1, in which a lead of `spread` is worth odds of e to 1."""
    best = max(prospects)
    weights = [math.exp((prospect - best) / spread) for prospect in prospects]
    total = sum(weights)
    return [weight / total for weight in weights]
