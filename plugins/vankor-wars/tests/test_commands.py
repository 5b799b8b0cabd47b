"""Routes, short forms and refusals."""

import pytest

import turnwright as tw
from turnwright.testing import Trial
from turnwright_vankor_wars.pieces import Piece


@pytest.mark.parametrize(
    "typed", ["move c4 c7", "c4 c7", "C4-C7", "move the medium from c4 to c7", "c4c7", "m c4 c5 c7"]
)
def test_a_destination_is_one_command(yard, pieces, typed):
    trial = yard("Mc4", "Si9").play(typed)
    assert (pieces(trial, 0), trial.state.points) == ("Mc7", 6)


def test_a_route_goes_round_walls_and_pieces(yard, pieces):
    trial = yard("Sc5 Sd4", "Sd6").play("move c5 f5")
    assert (pieces(trial, 0), trial.state.points) == ("Sd4 Sf5", 5)


def test_a_route_keeps_clear_of_exits_that_were_not_named(yard, pieces):
    trial = yard("Sd8", "Si9").play("move d8 f8")
    assert (pieces(trial, 0), trial.state.points) == ("Sf8", 8)


def test_a_route_may_pass_through_named_squares_and_come_back(yard, pieces):
    trial = yard("Lg2", "Sh2 Si9").play("move g2 h2 f2")
    assert (pieces(trial, 0), trial.match.scores, trial.state.points) == ("Lf2", [1, 0], 3)


def test_of_two_shortest_ways_a_large_takes_the_one_that_smushes_more(yard):
    assert yard("Lg2", "Sh2 Mg3").play("move g2 h3").match.scores == [2, 0]


def test_a_route_starts_a_smush_off_only_on_a_named_square(yard, pieces):
    trial = yard("Lf2", "Lg2", roll=(5, 5, 5)).play("move f2 h2")
    assert (pieces(trial, 0), pieces(trial, 1), trial.state.points) == ("Lh2", "Lg2", 3)


@pytest.mark.parametrize(("dice", "left"), [([6, 1], "Li2 Si1"), ([1, 6], "Si1")])
def test_a_route_goes_on_after_a_smush_off_only_if_it_was_won(yard, pieces, dice, left):
    assert pieces(yard("Lf2 Si1", "Lg2 Si9").play("move f2 g2 i2", dice=dice), 0) == left


@pytest.mark.parametrize("typed", ["move d2 a2", "move d2 b2 a2", "move d2 c2 b2 a2"])
def test_naming_an_exit_also_picks_it(yard, pieces, typed):
    assert pieces(yard("Sd2 Si1", "Si9").play(typed), 0) == "Sa2 Si1"


@pytest.mark.parametrize(("roll", "where"), [((4, 4, 4), "Le9 Si1"), ((2, 2, 4), "Le7 Si1")])
@pytest.mark.parametrize("typed", ["run e5", "move e5 exit"])
def test_run_heads_for_the_nearest_exit_as_far_as_the_points_go(yard, pieces, typed, roll, where):
    assert pieces(yard("Le5 Si1", "Si9", roll=roll).play(typed), 0) == where


@pytest.mark.parametrize("typed", ["return medium e9 e6", "move e9 e6"])
def test_a_return_may_go_on_into_the_city(yard, pieces, typed):
    assert pieces(yard("Me9 Si1", "Si9").play(typed), 0) == "Me6 Si1"


@pytest.mark.parametrize(
    ("typed", "own", "points"),
    [
        ("move c4 c5, move g2 h2", "Mc5 Sh2", 9),
        ("c4 c5, g2 h2", "Mc5 Sh2", 9),
        ("c4 c5,g2 h2,", "Mc5 Sh2", 9),
        ("run c4, g2 h2", "Mb1 Sh2", 5),
    ],
)
def test_commas_join_commands_and_never_make_one_route_of_two(yard, pieces, typed, own, points):
    trial = yard("Mc4 Sg2", "Si9").play(typed)
    assert (pieces(trial, 0), trial.state.points) == (own, points)


@pytest.mark.parametrize("trade", ["trade", "trade large"])
def test_commas_join_a_whole_turn(yard, pieces, trade):
    trial = yard("Sd3 Sf5", "Me7 Si9", captures="L", roll=None).play(f"roll, d3 d4, {trade}, f5 e5, shoot e7")
    assert (pieces(trial, 0), trial.match.scores, trial.match.seat) == ("Sd4 Se5", [2, 0], 1)


def test_a_shot_needs_only_its_target_and_a_trade_no_words(yard):
    trial = yard("Se5", "Me7 Si9", captures="SSSM").play("trade", "shoot e7")
    assert trial.view()["players"][0]["captures"] == ["small", "small", "medium"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("move g2 g7", "5 steps would cost 15, and you have 12 points. You can afford to go as far as"),
        ("move g2 z99", "no square 'z99'"),
        ("move g2", "then where it goes"),
        ("move g2 g2", "already at g2"),
        ("move h2 h3", "no piece at h2"),
        ("move e4 f4", "small at e4 is <seat 1>'s"),
        ("move e5 d5", "d5 is a wall"),
        ("move e5 e4", "only a large can smush"),
        ("move e5 e8 f8", "At e8 the small would take the exit"),
        ("move e9 e8", "more than one size"),
        ("return medium e9 e8", "no medium at e9"),
        ("return large e9 f9", "returns only to an empty square"),
        ("shoot e5 e2", "only the first piece"),
        ("shoot e5 i9", "reaches 3 squares"),
        ("shoot g2 e2", "A large can't shoot"),
        ("shoot i1 e2", "no gun at i1"),
        ("shoot i9", "no small or medium on a gun with a clear line"),
        ("shoot g2", "no enemy at g2"),
        ("shoot e9", "out of play"),
        ("trade", "exactly 3 points.*a medium and a medium"),
        ("trade large end", "Name only the sizes"),
        ("roll", "already rolled"),
    ],
)
def test_a_wrong_command_gives_its_reason_and_plays_nothing(yard, pieces, typed, reason):
    trial = yard("Lg2 Se5 Si1 Le9 Se9", "Se4 Se2 Sf9 Si9", captures="MM")
    before = trial.view()
    with pytest.raises(tw.Refusal, match=reason):
        trial.play(typed)
    assert trial.view() == before


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("move d3 d1", "A free step is one square"), ("move g2 h2", "Type roll"), ("end", "Free steps come first")],
)
def test_before_the_roll_only_free_steps_can_be_typed(yard, typed, reason):
    with pytest.raises(tw.Refusal, match=reason):
        yard("Sd3 Sg2", "Si9", roll=None).play(typed)


def test_the_example_turn_in_the_rules_plays_as_written():
    trial = Trial("vankor-wars", picks=[0])
    state, grid = trial.state, trial.match.tables.plan.grid
    for name, piece in {"g4": Piece(0, 3), "e5": Piece(0, 1), "f4": Piece(1, 2), "c4": Piece(1, 3)}.items():
        if state.piece_at(grid.by_name[name]):
            state.lift(grid.by_name[name])
        state.put(piece, grid.by_name[name])
    state.points = 0
    trial.jump("free-move", 0).play("move g4 f4", dice=[4, 3, 1]).play("move e5 e4 e3", "move f4 d4")
    assert (trial.match.scores, trial.match.seat) == ([2, 0], 1)
    assert "move c4 d4" in trial.moves
