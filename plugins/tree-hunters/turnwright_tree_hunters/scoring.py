"""The points that a hunt brings."""

from turnwright_tree_hunters.combat import hunt
from turnwright_tree_hunters.state import Match


def gain(match: Match, seat: int) -> int:
    """What the seat would score now."""
    margin = hunt(match, seat)[1].losses
    return margin if margin > 0 and hunt(match, match.tables.predator[seat])[1].losses <= 0 else 0
