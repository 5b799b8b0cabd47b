"""The score: a player has a point for each Speck that the player's team holds."""

from turnwright_warrior_owls.state import State
from turnwright_warrior_owls.teams import EVIL, GOOD, NOBODY


def specks_held(state: State) -> dict[int, int]:
    """The Specks of Evil, of Good and of nobody.

    A Speck counts where it lies, in the tree or outside it, for whoever holds that space.
    """
    held = {EVIL: 0, GOOD: 0, NOBODY: 0}
    for space, specks in enumerate(state.specks):
        if specks:
            held[state.holder[space]] += specks
    return held


def update_scores(state: State) -> None:
    """Called whenever Specks change hands. Before the reveal all scores stay 0, as one would give a team away."""
    if state.revealed:
        held = specks_held(state)
        state.scores = [held[team] for team in state.teams]
