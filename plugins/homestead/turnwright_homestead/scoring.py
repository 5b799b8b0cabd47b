"""The two ways to win. There are no points."""

import turnwright as tw
from turnwright_homestead.state import Match

NO_SCORE = (0, 0)


def final_outcome(match: Match) -> tw.Outcome | None:
    """At the round limit the host ranks by score, which is a draw unless a house rule has given points."""
    one, other = match.state.armies
    if one.is_beaten or other.is_beaten:
        return tw.Outcome(tw.ranks_by([not one.is_beaten, not other.is_beaten]), "token killed")
    goals = match.tables.ground.goals
    if one.token == goals[0] or other.token == goals[1]:
        return tw.Outcome((1, 2) if one.token == goals[0] else (2, 1), "overran")
    return None
