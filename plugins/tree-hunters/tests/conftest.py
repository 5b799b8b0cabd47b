import pytest

from turnwright.testing import Trial
from turnwright_tree_hunters.arrangements import FLAT
from turnwright_tree_hunters.commands import read_arrangement


@pytest.fixture
def table():
    """A trial with each seat's arrangement in words, and the first seat about to move. Unnamed pieces lie flat."""

    def make(*arrangements, options=None, **settings):
        seats = max(2, len(arrangements))
        trial = Trial("tree-hunters", seats, options={"first-player": 1, **(options or {})}, **settings)
        for seat, words in enumerate(arrangements):
            arrangement = read_arrangement(words.split(), (FLAT, FLAT, FLAT))
            trial.state.arrangements[seat] = trial.match.tables.arrangements.index(arrangement)
        return trial

    return make
