import pytest

from turnwright.testing import Trial
from turnwright_warrior_owls.holding import hand_over
from turnwright_warrior_owls.scoring import update_scores
from turnwright_warrior_owls.teams import EVIL, GOOD

# A tree of its own, so that tuning the stock one breaks no test of the rules.
TREE = """
[trees.oak]
leaves = [29, 39, 45, 49, 51, 53, 53, 53, 51, 51, 49, 47]
trunk = [33, 31, 31, 31, 31, 33, 37, 45]
rooms = [
    { name = "perch", x = 26, y = 2, specks = 1, joins = ["attic"] },
    { name = "nest", x = 42, y = 2, specks = 1, joins = ["loft"] },
    { name = "attic", x = 18, y = 6, specks = 1, joins = ["crown", "bough"] },
    { name = "crown", x = 34, y = 6, specks = 1, joins = ["loft", "hall"] },
    { name = "loft", x = 50, y = 6, specks = 1, joins = ["limb"] },
    { name = "bough", x = 18, y = 10, joins = ["hall", "forge"] },
    { name = "hall", x = 34, y = 10, joins = ["limb", "forge", "library"] },
    { name = "limb", x = 50, y = 10 },
    { name = "forge", x = 27, y = 14, joins = ["library", "cellar"] },
    { name = "library", x = 41, y = 14, joins = ["burrow"] },
    { name = "cellar", x = 27, y = 18, joins = ["burrow"] },
    { name = "burrow", x = 41, y = 18 },
]
outside = [
    { name = "moon", x = 0, y = 10, door = "bough" },
    { name = "stars", x = 68, y = 10, door = "limb" },
    { name = "mist", x = 68, y = 14, door = "library" },
    { name = "field", x = 68, y = 18, door = "burrow" },
    { name = "marsh", x = 0, y = 18, door = "cellar" },
    { name = "wind", x = 0, y = 14, door = "forge" },
]
"""


class Table(Trial):
    """A match past its placing round. Seat 0 is Evil, the spy is at moon-bough, and the net at stars-limb."""

    def __init__(
        self, evil, good, *, specks=None, alive=(15, 15), round=2, phase="attack", seat=0, cards="", **settings
    ):
        super().__init__("warrior-owls", 2, picks=[EVIL, GOOD, 0, 1], cards=TREE + cards, **settings)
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
