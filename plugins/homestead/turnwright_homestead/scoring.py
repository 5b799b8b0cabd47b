"""The two ways to win. There are no points."""

import turnwright as tw
from turnwright_homestead.state import Match

NO_SCORE = (0, 0)


def final_outcome(match: Match) -> tw.Outcome | None:
    """At the round limit the host ranks by score, which is a draw unless a house rule has given points."""
    one, other = match.state.armies
    if one.is_beaten or other.is_beaten:
        return tw.Outcome(tw.ranks_by([not one.is_beaten, not other.is_beaten]), "token killed")
    ones_goal, others_goal = match.tables.ground.goals
    if one.token == ones_goal or other.token == others_goal:
        return tw.Outcome(tw.ranks_by([one.token == ones_goal, other.token == others_goal]), "overran")
    return None
