import pytest

from turnwright.testing import Trial
from turnwright_warrior_owls.holding import hand_over
from turnwright_warrior_owls.scoring import update_scores
from turnwright_warrior_owls.teams import EVIL, GOOD


class Table(Trial):
    """A match past its placing round. Seat 0 is Evil, the spy is at moon-bough, and the net at stars-limb."""

    def __init__(self, evil, good, *, specks=None, alive=(15, 15), round=2, phase="attack", seat=0, **settings):
        super().__init__("warrior-owls", 2, picks=[EVIL, GOOD, 0, 1], **settings)
        state, numbers = self.state, self.match.tables.numbers
        for team, stacks in ((EVIL, evil), (GOOD, good)):
            for name, owls in stacks.items():
                state.owls[numbers[name]] = owls
                hand_over(state, numbers[name], team)
        if specks is not None:
            state.specks = [specks.get(name, 0) for name in numbers]
        state.to_place, state.revealed, state.alive = 0, True, list(alive)
        update_scores(state)
        self.match.round = round
        self.jump(phase, seat)

    def space(self, name):
        """Its holder, owls and Specks."""
        seen = self.view()["spaces"][name]
        return seen["holder"], seen["owls"], seen["specks"]

    def starting(self, words):
        return [move for move in self.moves if move.startswith(words)]


@pytest.fixture
def table():
    return Table
