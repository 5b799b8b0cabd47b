"""Holding a space: who holds it, the owls that it can spare, and how it is lost. Its Specks go with it."""

from bisect import insort

from turnwright_warrior_owls.scoring import update_scores
from turnwright_warrior_owls.state import State
from turnwright_warrior_owls.teams import NOBODY

STAYS_BEHIND = 1  # The owl that can't attack or advance from its space.


def spare_owls(state: State, space: int) -> int:
    """The owls that may attack or advance from a space that has some."""
    return state.owls[space] - STAYS_BEHIND


def lose_owls(state: State, team: int, space: int, owls: int) -> None:
    """That many of the team's owls in the space die."""
    state.owls[space] -= owls
    state.alive[team] -= owls


def hand_over(state: State, space: int, team: int) -> None:
    """The team now holds the space. The other team's spy or net, if it is there, is gone for good."""
    loser = state.holder[space]
    if loser == team:
        return
    if loser != NOBODY:
        state.held[loser].remove(space)
        if has_token(state, space):
            state.tokens[loser] = None
    if team != NOBODY:
        insort(state.held[team], space)
    state.holder[space] = team
    if state.specks[space]:
        update_scores(state)


def give_up_if_empty(state: State, space: int) -> None:
    """A space with no owls is nobody's, unless a spy or net holds it."""
    if not state.owls[space] and not has_token(state, space):
        hand_over(state, space, NOBODY)


def has_token(state: State, space: int) -> bool:
    """Whether a spy or net is in the space."""
    return space in state.tokens
