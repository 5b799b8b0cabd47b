"""Where a stack would like to go."""

from typing import NamedTuple

from turnwright_warcraft.tables import FAR

# What a goal is worth from this many hexes away, to a piece that goes one hex in a Move, and to one that goes two.
FADING = [0.7 ** max(0, hexes - 1) * 0.98**hexes for hexes in range(FAR + 1)]
FADING_AT_SPEED = [0.7 ** (max(0, hexes - 1) // 2) * 0.98**hexes for hexes in range(FAR + 1)]


class Plan(NamedTuple):
    goals: list[int]
    gain: float  # What is gained by going, in points.


def best_of(values: dict[int, float]) -> Plan:
    """Every goal that ties for best, so that no corner of the map is favoured."""
    most = max(values.values(), default=0.0)
    return Plan([hex for hex, value in values.items() if value == most > 0], most)
