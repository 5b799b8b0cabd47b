"""Free steps, rolled steps, trades and exits."""

import pytest

import turnwright as tw


@pytest.mark.parametrize("size", "SML")
def test_ruling_1_a_piece_on_a_wheel_takes_one_free_step_whatever_its_size(yard, pieces, size):
    trial = yard(f"{size}d3 Sg7", "Si9", roll=None)
    assert sorted(trial.moves) == ["move d3 c3", "move d3 d2", "move d3 d4", "move d3 e3", "roll"]
    trial.play("move d3 d4", dice=[1, 2, 3])
    assert f"{size}d4" in pieces(trial, 0)
    assert (trial.match.phase, trial.state.points) == ("move", 6)


def test_ruling_1_free_steps_do_not_chain(yard):
    assert yard("Sd3", "Si9", roll=None).play("move d3 e3").match.phase == "move"


def test_ruling_1_each_piece_on_a_wheel_has_its_own_step(yard, pieces):
    trial = yard("Sd3 Me3", "Si9", roll=None).play("move e3 f3", "move d3 e3")
    assert (pieces(trial, 0), trial.match.phase) == ("Mf3 Se3", "move")


def test_ruling_1_a_free_step_is_optional_and_is_lost_by_rolling(yard):
    trial = yard("Md3", "Si9", roll=None).play("roll", dice=[2, 2, 2])
    assert trial.play("move d3 d4").state.points == 4


def test_ruling_1_a_wheel_reached_in_one_turn_pays_in_the_next(yard):
    trial = yard("Sd4", "Si9").play("move d4 d3")
    assert (trial.match.phase, trial.state.points) == ("move", 11)
    assert trial.play("end", "end").match.phase == "free-move"


def test_ruling_1_a_large_may_smush_with_a_free_step(yard, pieces):
    trial = yard("Ld3", "Md4 Si9", roll=None).play("move d3 d4", dice=[1, 1, 1])
    assert (pieces(trial, 0), trial.match.scores, trial.state.points) == ("Ld4", [2, 0], 3)


@pytest.mark.parametrize(("size", "left"), [("S", 8), ("M", 7), ("L", 6)])
def test_ruling_2_and_worked_example_three_dice_are_pooled_and_a_step_costs_the_pips(yard, size, left):
    assert yard(f"{size}g3", "Si9", roll=(2, 3, 4)).play("move g3 h3").state.points == left


def test_ruling_2_points_split_freely_and_a_piece_moves_as_often_as_it_can_pay(yard, pieces):
    trial = yard("Sg2 Lg3", "Si9", roll=(2, 3, 4)).play("move g2 h2", "move g3 h3", "move h2 i2", "move h3 i3")
    assert (pieces(trial, 0), trial.state.points) == ("Li3 Si2", 1)
    assert not any(move.startswith("move i3") for move in trial.moves)


def test_ruling_2_a_player_may_stop_and_the_points_left_are_lost(yard):
    trial = yard("Sg2", "Si9").play("end", dice=[1, 1, 1])
    assert (trial.match.seat, trial.state.points) == (1, 3)
    assert trial.play("end", dice=[1, 1, 2]).state.points == 4


def test_steps_are_orthogonal_and_stop_at_walls_and_edges(yard):
    assert sorted(yard("Sc5 Si1", "Si9").moves) == [
        *("end", "move c5 b5", "move c5 c4", "move c5 c6", "move i1 h1", "move i1 i2")
    ]


@pytest.mark.parametrize(
    ("captures", "trades"),
    [
        ("L", ["trade large"]),
        ("SM", ["trade medium small"]),
        ("SSS", ["trade three smalls"]),
        ("SSSML", ["trade large", "trade medium small", "trade three smalls"]),
        ("MM", []),
        ("SS", []),
    ],
)
def test_ruling_3_a_trade_takes_exactly_3_points_of_captures(yard, captures, trades):
    assert [move for move in yard("Sg2", "Si9", captures=captures).moves if "trade" in move] == trades


def test_ruling_3_a_trade_gives_one_die_once_a_turn_and_the_captures_no_longer_score(yard):
    trial = yard("Sg2", "Si9", captures="SML").play("trade medium small", dice=[5])
    assert (trial.state.points, trial.match.scores) == (17, [3, 0])
    with pytest.raises(tw.Refusal, match="already traded"):
        trial.play("trade large")
    assert "trade large" in trial.play("end", "end").moves


def test_ruling_3_a_trade_may_come_before_the_roll(yard):
    trial = yard("Sd3", "Si9", captures="LL", roll=None).play("trade", dice=[6]).play("roll", dice=[1, 1, 1])
    assert trial.state.points == 9
    assert "trade large" not in trial.moves


def test_ruling_3_a_trade_may_come_after_the_last_point_is_spent_and_use_this_turns_capture(yard):
    trial = yard("Lg2", "Lh2 Si9", roll=(1, 1, 1)).play("move g2 h2", dice=[6, 1])
    assert trial.moves == ["trade large", "end"]
    assert "move h2 i2" in trial.play("trade", dice=[3]).moves


@pytest.mark.parametrize("size", "SM")
def test_ruling_4_smalls_and_mediums_cannot_enter_an_occupied_square(yard, size):
    assert [move for move in yard(f"{size}i1 Sh1", "Si2").moves if move.startswith("move i1")] == []


def test_ruling_4_nobody_passes_through_a_friend(yard):
    trial = yard("Li1 Sh1 Si2", "Si9")
    with pytest.raises(tw.Refusal, match="Your own small stands at h1"):
        trial.play("move i1 h1")
    with pytest.raises(tw.Refusal, match="no clear way"):
        trial.play("move i1 g1")


def test_ruling_7_a_piece_next_to_an_exit_moves_onto_it_at_once_and_free(yard, pieces):
    trial = yard("Me7 Sg2", "Si9").play("move e7 e8")
    assert (pieces(trial, 0), trial.state.points, trial.match.scores) == ("Me9 Sg2", 10, [10, 0])


def test_ruling_7_between_two_exits_the_owner_picks(yard, pieces):
    trial = yard("Sc2 Sg2", "Si9").play("move c2 b2")
    assert trial.moves == ["exit b1", "exit a2"]
    assert pieces(trial.play("exit a2"), 0) == "Sa2 Sg2"
    assert (trial.match.phase, trial.state.points) == ("move", 11)


def test_ruling_7_an_exit_takes_a_defender_out_of_turn_and_the_defender_picks(yard, pieces):
    trial = yard("La2 Sg2", "Lc2 Si9").play("return large a2 b2")
    assert pieces(trial, 0) == "Lb1 Sg2"  # It ignores a2, but not b1.
    trial = yard("Lb2 Sg2", "Lc2 Si9").play("move b2 c2", dice=[1, 2])
    assert (trial.match.turn, trial.match.seat, trial.moves) == (0, 1, ["exit b1", "exit a2"])
    trial.play("exit b1")
    assert (pieces(trial, 1), trial.match.scores, trial.match.seat) == ("Lb1 Si9", [0, 18], 0)


def test_ruling_8_an_exit_holds_any_number_of_anybodys_pieces(yard, pieces):
    trial = yard("Se7 Le9 Sg2", "Le9 Me9 Si9").play("move e7 e8")
    assert (pieces(trial, 0), pieces(trial, 1)) == ("Le9 Se9 Sg2", "Le9 Me9 Si9")


def test_ruling_8_pieces_on_exits_cannot_be_hit_or_block(yard):
    trial = yard("Sc9 Le8", "Se9 Sf9")
    assert [move for move in trial.moves if "e9" in move or "shoot" in move] == ["shoot c9 f9"]


def test_ruling_9_a_piece_returns_by_paying_for_a_step_to_an_empty_square(yard, pieces):
    trial = yard("Le9 Le9 Sd9", "Sf9", roll=(1, 2, 2))
    assert [move for move in trial.moves if "return" in move] == ["return large e9 e8"]
    trial.play("return large e9 e8")
    assert (pieces(trial, 0), trial.state.points, trial.match.scores) == ("Le8 Le9 Sd9", 2, [15, 0])


def test_ruling_9_a_return_must_be_affordable(yard):
    trial = yard("Le9 Me9 Sg2", "Si9", roll=(1, 1, 1)).play("move g2 h2")
    assert {move.split()[1] for move in trial.moves if "return" in move} == {"medium"}


def test_ruling_9_a_returned_piece_ignores_its_exit_until_it_has_left_it(yard, pieces):
    trial = yard("Se9 Sg2", "Si9").play("return small e9 e8", "end", "end")
    assert pieces(trial, 0) == "Se8 Sg2"
    assert "move e8 e9" not in trial.moves
    assert pieces(trial.play("move e8 e7", "move e7 e8"), 0) == "Se9 Sg2"
