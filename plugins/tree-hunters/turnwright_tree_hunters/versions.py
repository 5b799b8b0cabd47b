"""What differs for a match that began under an earlier version of the rules."""

from turnwright_tree_hunters.state import Match


def may_lean_on_both(match: Match) -> bool:
    """Under version 1 a piece leans on one other only."""
    return match.rules_version >= 2
