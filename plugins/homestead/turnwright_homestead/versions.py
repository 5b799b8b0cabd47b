"""The rules that have changed. A match keeps the version that it began with."""

from turnwright_homestead.state import Match

CURRENT = 2


def clearing_advances(match: Match) -> bool:
    """In version 1 a line stayed where it was after destroying empty mounts."""
    return match.rules_version >= 2


def defender_always_shoots(match: Match) -> bool:
    """In version 1 the defender lost its shot if the attacker's sniper emptied its line."""
    return match.rules_version >= 2


def desert_intel_brings_all_that_fit(match: Match) -> bool:
    """In version 1 an Intel kept to its card's number in the desert too."""
    return match.rules_version >= 2
