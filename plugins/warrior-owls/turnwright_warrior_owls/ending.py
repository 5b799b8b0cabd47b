"""When the match ends, and which team wins it."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from turnwright_warrior_owls.state import Match, State
from turnwright_warrior_owls.teams import EVIL, GOOD, members

BEATEN_AT = 5  # Owls.


class WonBy(Enum):
    MORE_SPECKS = auto()
    MORE_OWLS = auto()
    BEING_GOOD = auto()


class Victory(NamedTuple):
    team: int
    won_by: WonBy


def is_over(match: Match) -> bool:
    """A team is down to five owls or fewer, or the round limit has passed. Asked after every move."""
    state = match.state
    if state.conquest:
        return False  # The victors of the last roll advance first.
    evil_owls, good_owls = state.alive
    return evil_owls <= BEATEN_AT or good_owls <= BEATEN_AT or match.out_of_rounds


def victory(state: State, scores: Sequence[int]) -> Victory:
    """The higher score wins, whichever team ran out of owls. A tie goes to more owls, and then to Good."""
    evil_score, good_score = _team_score(state, scores, EVIL), _team_score(state, scores, GOOD)
    if evil_score != good_score:
        return Victory(EVIL if evil_score > good_score else GOOD, WonBy.MORE_SPECKS)
    evil_owls, good_owls = state.alive
    if evil_owls != good_owls:
        return Victory(EVIL if evil_owls > good_owls else GOOD, WonBy.MORE_OWLS)
    return Victory(GOOD, WonBy.BEING_GOOD)


def ranks(state: State, winner: int) -> tuple[int, ...]:
    """By seat: the winning team shares first place, and the other second."""
    return tuple(1 if team == winner else 2 for team in state.teams)


def _team_score(state: State, scores: Sequence[int], team: int) -> int:
    """Team-mates have the same score, unless a house rule has changed one."""
    return max(scores[seat] for seat in members(state.teams, team))
