import pytest

from turnwright.testing import Trial
from turnwright_vankor_wars.pieces import Piece
from turnwright_vankor_wars.scoring import put_on_exit

# A city of its own, so that tuning the stock one breaks no test of the rules.
YARD = """
[cities.yard]
rows = [
    "# E . . . . . . .",
    "E . . . . . . . .",
    ". . . w w . . . .",
    ". . . . . . . . .",
    ". . . # g . : : .",
    ". . . . . . : : .",
    ". . g . . . . . .",
    ". . . . . . . . .",
    ". . g . E . . . .",
]
two_players = [{ smalls = "g5" }, { smalls = "h5" }]
three_players = [{ smalls = "g5" }, { smalls = "h5" }, { smalls = "h6" }]
four_players = [{ smalls = "g5" }, { smalls = "h5" }, { smalls = "h6" }, { smalls = "g6" }]
"""


@pytest.fixture
def yard():
    """A trial in the yard, at the start of the first seat's turn, with each seat's pieces given as in "Lc4 Se9".

    `roll` is that turn's dice. With None the turn must stop for a free step first.
    """

    def make(*armies, roll=(4, 4, 4), captures=(), options=None, **settings):
        options = {"city": "yard", **(options or {})}
        trial = Trial("vankor-wars", len(armies), options=options, cards=YARD, picks=[0], **settings)
        state, plan = trial.state, trial.match.tables.plan
        for square in plan.grid.squares:
            if state.piece_at(square):
                state.lift(square)
        for seat, army in enumerate(armies):
            for word in army.split():
                piece, square = Piece(seat, "SML".index(word[0]) + 1), plan.grid.by_name[word[1:]]
                if square in plan.exits:
                    put_on_exit(state, piece, square)
                else:
                    state.put(piece, square)
        state.armies[0].captures = tuple(sorted("SML".index(letter) + 1 for letter in captures))
        state.scores[0] += sum(state.armies[0].captures)
        state.dice, state.points = (), 0
        return trial.jump("free-move", 0, dice=roll or ())

    return make


@pytest.fixture
def pieces():
    """A seat's pieces, in play and on exits, written as for `yard`."""

    def written(trial, seat):
        player = trial.view()["players"][seat]
        places = [*player["in_play"].items(), *((piece["exit"], piece["size"]) for piece in player["on_exits"])]
        return " ".join(sorted(size[0].upper() + square for square, size in places))

    return written
