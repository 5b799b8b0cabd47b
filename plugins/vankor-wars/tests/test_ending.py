"""The last turns, and the score."""

import pytest


def turns_to_the_end(trial):
    seats = []
    while trial.match.outcome is None:
        seats.append(trial.match.seat)
        trial.play("end")
    return seats


def test_ruling_12_when_a_player_has_left_the_city_every_other_gets_one_last_turn_in_order(yard):
    trial = yard("Sg2", "Se7", "Si9", "Si1").play("end", "move e7 e8", "end")
    assert trial.events()[-2] == "P1 has no piece in play. One last turn for P2, P3 and P0."
    assert turns_to_the_end(trial) == [2, 3, 0]
    assert trial.match.outcome == ((2, 1, 2, 2), "last turns played")


def test_ruling_12_the_player_who_wipes_another_out_also_gets_a_last_turn(yard):
    assert turns_to_the_end(yard("Lg2", "Sh2", "Si9").play("move g2 h2", "end")) == [2, 0]


def test_ruling_12_it_is_the_end_of_the_turn_that_counts(yard):
    trial = yard("Se7", "Si9").play("move e7 e8", "return small e9 d9", "end")
    assert trial.state.last_turns is None


def test_ruling_12_nothing_undoes_or_restarts_the_last_turns(yard):
    trial = yard("Se7", "Lg2", "Sh2 Me9").play("move e7 e8", "end", "move g2 h2", "end")
    assert trial.match.seat == 2  # Wiped out since, but its last turn was already granted.
    assert trial.play("return medium e9 e8", "end").match.outcome == ((1, 2, 3), "last turns played")


def test_ruling_12_a_player_whose_pieces_are_all_on_exits_gets_a_last_turn_when_another_is_out(yard):
    trial = yard("Le7", "Se8", "Sd7").play("move e7 e8", "end")
    assert "P0 and P1 have no piece in play. One last turn for P2 and P0." in trial.events()
    trial.play("end", dice=[4, 4, 4]).play("return large e9 e8", "move e8 e7", "move e7 d7", "end")
    assert (trial.match.outcome.reason, trial.match.scores) == ("last turns played", [2, 0, 0])


@pytest.mark.parametrize(("version", "last_turns"), [(1, []), (2, [1, 0])])
def test_ruling_12_two_players_who_are_out_of_play_at_once_each_give_the_other_a_last_turn(yard, version, last_turns):
    trial = yard("Le7", "Se8 Sb1", rules_version=version).play("move e7 e8", "end")
    assert turns_to_the_end(trial) == last_turns
    assert (trial.match.outcome, trial.match.scores) == (((1, 2), "last turns played"), [16, 5])


def test_ruling_12_under_version_1_a_last_turn_needs_a_piece_in_play(yard):
    assert turns_to_the_end(yard("Le7", "Se8", "Sd7", rules_version=1).play("move e7 e8", "end")) == [2]


def test_ruling_12_the_round_limit_does_not_take_the_last_turns_away(yard):
    trial = yard("Sg2", "Se7", "Si9", options={"round-limit": 1}).play("end", "move e7 e8", "end")
    assert turns_to_the_end(trial) == [2, 0]
    assert trial.match.outcome.reason == "last turns played"


def test_ruling_12_a_last_turn_at_the_round_limit_is_shown_as_its_own_players(yard):
    trial = yard("Sg2", "Se7", "Si9", options={"round-limit": 1}).play("end", "move e7 e8", "end")
    assert trial.match.turn == 2
    assert trial.play("end").match.turn == 0


def test_ruling_13_and_worked_example_captures_score_their_pips_and_exits_five_times_theirs(yard):
    trial = yard("Se7 Mb1 La2", "Lg2 Lg3 Sb1", captures="SML").play("move e7 e8", "end", "end")
    assert (trial.match.scores, trial.match.outcome.ranks) == ([6 + 30, 5], (1, 2))


def test_ruling_13_ties_share_the_place(yard):
    trial = yard("Se7", "Sg2 Sb1", "Li9").play("move e7 e8", "end", "end", "end")
    assert trial.match.outcome.ranks == (1, 1, 3)


def test_ruling_13_a_player_who_was_wiped_out_can_still_win(yard):
    trial = yard("Sg2", "Lh2", captures="LL").play("end", "move h2 g2", "end", "end")
    assert (trial.match.scores, trial.match.outcome.ranks) == ([6, 1], (1, 2))


def test_ruling_13_the_round_limit_is_scored_the_same_way(yard):
    trial = yard("Lg2", "Si9 Se9", captures="L", options={"round-limit": 1}).play("end", "end")
    assert (trial.match.scores, trial.match.outcome) == ([3, 5], ((2, 1), "round limit"))
