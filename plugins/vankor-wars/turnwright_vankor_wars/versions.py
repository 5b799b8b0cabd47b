"""What differs for a match that began under an earlier version of the rules."""

from turnwright_vankor_wars.state import Match


def last_turn_needs_a_piece_in_play(match: Match) -> bool:
    """Under version 1, a player whose pieces were all on exits had no last turn."""
    return match.rules_version < 2
