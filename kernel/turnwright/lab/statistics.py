"""Intervals, and a paired test of whether two card sets differ."""

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import NamedTuple

from turnwright.lab.tally import Reading

FALSE_ALARMS = 0.05
_NORMAL = NormalDist()


def _z(false_alarms: float) -> float:
    return _NORMAL.inv_cdf(1 - false_alarms / 2)


def wilson(wins: int, tries: int, false_alarms: float = FALSE_ALARMS) -> tuple[float, float]:
    """Wilson's score interval for a rate, which stays accurate with few tries and near 0 and 1."""
    if not tries:
        return 0.0, 1.0
    z = _z(false_alarms)
    centre = (wins + z * z / 2) / (tries + z * z)
    reach = z * math.sqrt(wins * (tries - wins) / tries + z * z / 4) / (tries + z * z)
    return max(0.0, centre - reach), min(1.0, centre + reach)


class Difference(NamedTuple):
    before: float
    after: float
    margin: float  # Half the width of the change's 95% interval.
    p_value: float


def paired_difference(pairs: Mapping[tuple[Reading, Reading], int]) -> Difference | None:
    """Compares two ratios of totals, from how many seeds gave each pair of readings. None if either has no try.

    The variance is that of the seeds' own differences, supposing that the sets are alike. For wins and losses this
    is McNemar's test, with its correction for continuity.
    """
    counted = sorted(pairs.items())
    amounts = [sum(pair[side][0] * seeds for pair, seeds in counted) for side in (0, 1)]
    tries = [sum(pair[side][1] * seeds for pair, seeds in counted) for side in (0, 1)]
    if not all(tries):
        return None
    before, after, pooled = amounts[0] / tries[0], amounts[1] / tries[1], sum(amounts) / sum(tries)
    variance = sum(
        seeds * ((second - pooled * second_tries) / tries[1] - (first - pooled * first_tries) / tries[0]) ** 2
        for ((first, first_tries), (second, second_tries)), seeds in counted
    )
    error, step = math.sqrt(variance), (1 / tries[0] + 1 / tries[1]) / 2
    if not error:
        return Difference(before, after, 0.0, 1.0)
    beyond = max(0.0, abs(after - before) - step)
    return Difference(before, after, _z(FALSE_ALARMS) * error + step, 2 * _NORMAL.cdf(-beyond / error))


def holm(p_values: Sequence[float], false_alarms: float) -> list[bool]:
    """Holm's correction: which tests are significant, given the chance of any false alarm among them all."""
    stands = [False] * len(p_values)
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[at] > false_alarms / (len(p_values) - rank):
            break
        stands[at] = True
    return stands
