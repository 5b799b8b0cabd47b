"""What differs for a match that began under an earlier version of the rules."""

from turnwright_warrior_owls.state import Match


def result_names_the_tie_break(match: Match) -> bool:
    """A result is part of its record, so under version 1 its reason stays as it was: only who ran out of owls."""
    return match.rules_version >= 2
