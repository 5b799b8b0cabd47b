import pytest

import turnwright as tw

CHAIN = {"moon": 1, "bough": 3, "attic": 1}


def test_any_number_of_owls_fly_to_an_adjacent_space_of_their_own(table):
    trial = table({"moon": 1, "bough": 3, "crown": 2}, {"hall": 2}, specks={}, phase="movement")
    assert trial.moves == ["fly bough moon 1", "fly bough moon 2", "fly bough moon 3", "fly moon bough 1", "end"]
    trial.play("fly bough moon 2")
    assert (trial.space("bough"), trial.space("moon")) == (("evil", 1, 0), ("evil", 3, 0))


def test_movement_is_optional(table):
    trial = table(CHAIN, {"hall": 2}, phase="movement").play("end")
    assert (trial.match.seat, trial.match.phase, trial.space("bough")) == (1, "attack", ("evil", 3, 0))


def test_a_vacated_space_and_its_specks_are_nobodys(table):
    trial = table(CHAIN, {"hall": 2}, phase="movement")
    assert trial.match.scores == [1, 0]
    trial.play("fly attic bough all")
    assert (trial.space("attic"), trial.match.scores) == ((None, 0, 1), [0, 0])


def test_a_speck_moves_any_distance_through_connected_own_spaces(table):
    trial = table(CHAIN | {"limb": 1}, {"hall": 2}, phase="movement")
    assert trial.starting("carry") == ["carry attic bough", "carry attic moon"]
    trial.play("carry attic moon")
    assert (trial.space("attic"), trial.space("moon"), trial.match.scores) == (("evil", 1, 0), ("evil", 1, 1), [1, 0])


def test_specks_share_a_space_and_move_one_at_a_time(table):
    trial = table(CHAIN, {"hall": 2}, specks={"attic": 2, "moon": 2}, phase="movement").play("carry attic moon")
    assert (trial.space("attic")[2], trial.space("moon")[2]) == (1, 3)


@pytest.mark.parametrize("order", [1, -1])
def test_one_flight_and_one_carry_come_in_either_order(table, order):
    first, second = ["fly bough moon 1", "carry attic moon"][::order]
    trial = table(CHAIN, {"hall": 2}, phase="movement").play(first)
    assert not trial.starting(first.split()[0])
    assert trial.play(second).match.seat == 1


def test_typing_a_movement_ends_the_attacks(table):
    trial = table(CHAIN, {"hall": 2}).play("fly bough moon all")
    assert trial.space("moon") == ("evil", 4, 0)


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        (["fly bough hall 1"], "doesn't hold hall"),
        (["fly moon attic 1"], "not adjacent"),
        (["fly bough moon 1", "fly moon bough 1"], "only once a turn"),
        (["carry attic moon", "carry moon attic"], "Only one Speck"),
        (["carry bough moon"], "no Speck in bough"),
        (["carry attic limb"], "No open route"),
        (["attack bough hall 1"], "attacks are over"),
    ],
)
def test_a_wrong_movement_is_told_why(table, texts, reason):
    with pytest.raises(tw.Refusal, match=reason):
        table(CHAIN | {"limb": 1}, {"hall": 2}, phase="movement").play(*texts)


@pytest.mark.parametrize("phase", ["attack", "movement"])
def test_commas_join_a_carry_and_the_end_of_the_turn(table, phase):
    route = dict.fromkeys(["perch", "attic", "bough", "moon", "wind", "marsh", "field"], 1)
    trial = table(route | {"moon": 2}, {"hall": 2}, specks={"perch": 1}, phase=phase).play("carry perch field, end")
    assert (trial.space("field"), trial.match.seat) == (("evil", 1, 1), 1)


def test_commas_join_commands_across_the_phases_of_a_turn(table):
    trial = table({"moon": 6}, {"bough": 1, "crown": 3})
    trial.play("battle moon bough, advance all, fly bough moon 2, end", dice=[6, 1, 1, 5])
    assert (trial.space("moon"), trial.space("bough"), trial.match.seat) == (("evil", 3, 0), ("evil", 3, 0), 1)


def test_a_speck_counts_where_it_lies_in_the_tree_or_outside(table):
    assert table(CHAIN, {"hall": 2}, specks={"attic": 2, "moon": 1, "hall": 1, "nest": 1}).match.scores == [3, 1]
