"""The points that a hunt brings."""

from turnwright_tree_hunters.combat import hunt
from turnwright_tree_hunters.state import Match


def gain(match: Match, seat: int) -> int:
    """What the seat would score now: its margin over its prey, unless its predator has one over it."""
    _, prey = hunt(match, seat)
    if prey.losses <= 0:
        return 0
    _, own = hunt(match, match.tables.predator[seat])
    return 0 if own.losses > 0 else prey.losses
