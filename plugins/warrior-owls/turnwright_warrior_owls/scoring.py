"""When the match ends, and which team wins it."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warrior_owls.state import BEATEN_AT, EVIL, GOOD, TEAM_NAMES, State


def final_outcome(state: State, scores: Sequence[int]) -> tw.Outcome:
    """More Specks win, then more owls, then Good."""
    evil, good = (
        (max(scores[seat] for seat in state.members(team)), state.alive[team], team == GOOD) for team in (EVIL, GOOD)
    )
    winner = EVIL if evil > good else GOOD
    depleted = EVIL if state.alive[EVIL] <= state.alive[GOOD] else GOOD
    ranks = tuple([1 if team == winner else 2 for team in state.teams])
    return tw.Outcome(ranks, f"{TEAM_NAMES[depleted]} down to {BEATEN_AT} owls or fewer")
