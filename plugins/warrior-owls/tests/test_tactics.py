import pytest

import turnwright as tw


@pytest.mark.parametrize("phase", ["attack", "movement"])
@pytest.mark.parametrize(("seat", "tactic"), [(0, "spy"), (1, "net")])
def test_a_tactic_is_played_once_from_the_fourth_turn_in_either_phase(table, phase, seat, tactic):
    armies = {"marsh": 3, "cellar": 1}, {"crown": 3, "hall": 1}
    assert tactic not in table(*armies, round=4, phase=phase, seat=seat).moves
    trial = table(*armies, round=5, phase=phase, seat=seat).play(tactic)
    assert (trial.match.seat, trial.match.phase) == (seat, phase)
    assert tactic not in trial.moves


def test_the_spy_comes_up_on_evils_fourth_turn(table):
    trial = table({"marsh": 3}, {"crown": 3}).play(*["end"] * 4)
    assert "spy" not in trial.moves
    assert "spy" in trial.play("end", "end").moves


def test_a_tactic_may_come_between_two_rolls(table):
    trial = table({"moon": 6}, {"bough": 4}, round=5).play("attack moon bough 1", dice=[1, 6, 6])
    assert trial.play("spy").space("bough") == ("evil", 0, 0)


def test_enemies_in_the_room_inside_the_door_die_and_specks_stay(table):
    trial = table({"marsh": 3}, {"bough": 4, "moon": 2}, specks={"bough": 2}, round=5).play("spy")
    assert (trial.space("bough"), trial.space("moon")) == (("evil", 0, 2), ("good", 2, 0))
    assert (trial.state.alive, trial.match.scores) == ([15, 11], [2, 0])
    assert trial.view(1)["teams"]["evil"]["tactic_door"] == "moon-bough"


def test_a_tactic_spares_its_own_owls(table):
    trial = table({"bough": 3}, {"crown": 4}, round=5).play("spy")
    assert (trial.space("bough"), trial.state.alive) == (("evil", 3, 0), [15, 15])


def test_the_net_shuts_its_door_to_good_for_owls_and_specks(table):
    trial = table({"marsh": 3}, {"limb": 2, "stars": 2}, specks={"limb": 1}, round=5, phase="movement", seat=1)
    assert {"fly limb stars 1", "carry limb stars"} <= set(trial.moves)
    assert trial.play("net").match.seat == 0  # Nothing is left but to end the turn.


def test_the_net_shuts_its_door_to_evil_for_good_but_the_room_is_open_from_inside(table):
    trial = table({"stars": 5, "hall": 3}, {"crown": 4}, round=5, seat=1).play("net", "end")
    with pytest.raises(tw.Refusal, match="The net has shut the door"):
        trial.play("take stars limb")
    trial.play("take hall limb 2", "stop")
    assert trial.view()["spaces"]["limb"]["token"] is None
    assert not trial.starting("fly limb stars") and trial.starting("fly limb hall")


def test_the_spy_leaves_its_door_open_and_its_room_is_evils_own(table):
    trial = table({"moon": 3, "attic": 1}, {"crown": 4}, round=5, phase="movement").play("spy")
    assert {"fly moon bough 2", "carry attic moon"} <= set(trial.moves)


def test_a_token_keeps_its_room_when_the_owls_leave(table):
    trial = table({"moon": 1, "bough": 2}, {"crown": 4}, specks={"bough": 1}, round=5).play("spy", "fly bough moon all")
    assert (trial.space("bough"), trial.match.scores) == (("evil", 0, 1), [1, 0])


def test_a_token_cannot_fight_and_falls_like_an_empty_space(table):
    trial = table({"marsh": 3}, {"hall": 3}, specks={"bough": 1}, round=5).play("spy")
    assert not trial.starting("take bough")
    assert trial.play("end").starting("attack hall bough") == []
    trial.play("take hall bough 1")
    assert (trial.space("bough"), trial.state.alive) == (("good", 1, 1), [15, 15])
    assert trial.play("fly bough hall 1").space("bough") == (None, 0, 1)


def test_a_card_set_may_bring_a_tactic_forward(table):
    assert "spy" in table({"marsh": 3}, {"hall": 3}, cards="[tactics.spy]\nfrom_turn = 1").moves
