"""Smushing and shooting. The gun at e5 has a wall to its left and the noble quarter to its right."""

import pytest

import turnwright as tw


def shots(trial):
    return sorted(move.removeprefix("shoot ") for move in trial.moves if move.startswith("shoot"))


def test_ruling_5_a_large_smushes_smalls_and_mediums_and_may_go_on(yard, pieces):
    trial = yard("Lf2", "Sg2 Mh2 Si9").play("move f2 g2", "move g2 h2", "move h2 i2")
    assert (pieces(trial, 0), pieces(trial, 1), trial.match.scores) == ("Li2", "Si9", [3, 0])
    assert "P0's large at f2 smushes P1's small at g2." in trial.events()


def test_ruling_5_smushing_is_legal_in_the_noble_quarter(yard):
    assert yard("Lg5", "Mh5 Si9").play("move g5 h5").match.scores == [2, 0]


def test_ruling_6_an_attacker_who_wins_the_smush_off_takes_the_square_and_may_go_on(yard, pieces):
    trial = yard("Lf2", "Lg2 Si9").play("move f2 g2", dice=[4, 3])
    assert (pieces(trial, 0), pieces(trial, 1), trial.match.scores, trial.state.points) == ("Lg2", "Si9", [3, 0], 9)
    assert "move g2 h2" in trial.moves


def test_ruling_6_a_defender_who_wins_moves_out_of_turn_and_the_attacker_still_pays(yard, pieces):
    trial = yard("Lf2 Si1", "Lg2").play("move f2 g2", dice=[3, 4])
    assert (pieces(trial, 0), pieces(trial, 1), trial.match.scores) == ("Si1", "Lf2", [0, 3])
    assert (trial.match.seat, trial.state.points) == (0, 9)
    assert trial.events()[-1] == (
        "Smush-off: P0's large at f2 rolls 3 and P1's large at g2 rolls 4. P1 captures the other and moves to f2."
    )


def test_ruling_6_ties_are_rolled_again_at_no_further_cost(yard):
    trial = yard("Lf2", "Lg2 Si9").play("move f2 g2", dice=[2, 2, 6, 6, 2, 1])
    assert (trial.match.scores, trial.state.points) == ([3, 0], 9)


def test_ruling_10_one_shot_ends_the_turn(yard):
    trial = yard("Se5 Mc7", "Se4 Sc6 Si9")
    assert shots(trial) == ["c7 c6", "e5 e4"]
    assert trial.play("shoot e5 e4").match.seat == 1


def test_ruling_10_the_shot_is_optional(yard, pieces):
    trial = yard("Mf5", "Se4", roll=(1, 1, 1)).play("move f5 e5")
    assert trial.moves == ["shoot e5 e4", "end"]
    assert pieces(trial.play("end"), 1) == "Se4"


def test_ruling_10_only_a_small_or_medium_that_stands_on_a_gun_shoots(yard):
    assert shots(yard("Le5 Sf4", "Se4")) == []
    assert shots(yard("Se5", "Se4").play("move e5 e6")) == []


def test_ruling_10_a_shot_may_go_into_the_noble_quarter(yard):
    assert yard("Se5", "Lh5 Si9").play("shoot e5 h5").match.scores == [3, 0]


@pytest.mark.parametrize(
    ("own", "enemies", "targets"),
    [
        ("Se5", "Se2 Si5", ["e2"]),
        ("Se5", "Se4 Se3", ["e4"]),
        ("Se5 Sf5", "Sg5", []),
        ("Se5", "Sf6 Sd4", []),
    ],
)
def test_ruling_11_a_small_hits_the_first_piece_in_a_line_within_3(yard, own, enemies, targets):
    assert shots(yard(own, enemies)) == [f"e5 {target}" for target in targets]


@pytest.mark.parametrize(
    ("own", "enemies", "targets"),
    [
        ("Me5", "Se4 Se3 Se2", ["e3", "e4"]),
        ("Me5 Lf5", "Sg5", ["g5"]),
        ("Me5", "Sf6 Sh5", []),
    ],
)
def test_ruling_11_a_medium_hits_any_piece_in_a_line_within_2_over_others(yard, own, enemies, targets):
    assert shots(yard(own, enemies)) == [f"e5 {target}" for target in targets]


@pytest.mark.parametrize("size", "SM")
def test_ruling_11_walls_stop_both_and_friends_are_no_target(yard, size):
    assert shots(yard(f"{size}e5 Se6", "Sc5")) == []


def test_ruling_11_a_shot_always_destroys_and_the_shooter_keeps_the_piece(yard, pieces):
    trial = yard("Se5", "Le7 Si9").play("shoot e5 e7")
    assert (pieces(trial, 0), pieces(trial, 1)) == ("Se5", "Si9")
    assert trial.view()["players"][0]["captures"] == ["large"]


def with_losses(attacker, defender):
    class Hooks:
        @tw.hook(wrapper=True)
        def combat(self):
            attack, defense = yield
            return attack._replace(losses=attacker), defense._replace(losses=defender)

    return [tw.HouseRule(name="fixed-losses", summary="Every fight ends alike.", hooks=Hooks())]


@pytest.mark.parametrize(
    ("move", "losses", "own", "enemies", "scores"),
    [
        ("shoot e5 e4", (0, 0), "Lg2 Se5", "Lg3 Me4 Sh2", [0, 0]),
        ("shoot e5 e4", (1, 0), "Lg2", "Lg3 Me4 Sh2", [0, 1]),
        ("move g2 h2", (0, 0), "Lg2 Se5", "Lg3 Me4 Sh2", [0, 0]),
        ("move g2 h2", (5, 0), "Se5", "Lg3 Me4 Sg2", [0, 3]),
        ("move g2 g3", (1, 1), "Se5", "Me4 Sh2", [3, 3]),
    ],
)
def test_every_fight_obeys_the_combat_hook(yard, pieces, move, losses, own, enemies, scores):
    trial = yard("Lg2 Se5", "Lg3 Me4 Sh2", house_rules=with_losses(*losses)).play(move)
    assert (pieces(trial, 0), pieces(trial, 1), trial.match.scores) == (own, enemies, scores)
