import pytest

import turnwright as tw

GUARDS = 3


@pytest.fixture
def gate(table):
    return table("human,orc,undead", scenario="elf-gate")


@pytest.fixture
def captives(table):
    return table("orc,night-elf", scenario="captives")


def test_victory_point_cards_are_taken_out(table):
    for player in table("orc,night-elf", scenario="captives", keep_cards=True).players:
        assert len(cards := player.deck + player.hand) == 18
        assert "victory-point" not in cards


def test_points_do_not_win_a_scenario(captives):
    captives.clear(1, "g3").put(0, g3="m", d1="m", d3="m", d5="m", c2="m", d4="m", b4="m").start("move")
    assert (captives.scores[0], captives.match.outcome) == (15, None)


def test_the_elves_guard_the_gate_and_never_move(gate):
    gate.finish_round()
    assert [gate.at(hex, GUARDS) for hex in ("d4", "c4", "e3", "e5")] == ["fff", "mrr", "mrr", "mrr"]


def test_the_elves_hit_on_three_and_give_up_their_cheapest(gate):
    gate.put(0, b4="r").start("move").play("move b4 c4", "done", dice=[1, 4, 3])
    assert (gate.at("c4", GUARDS), gate.at("c4", 0)) == ("rr", "")
    assert "1 ranged against 1 melee, 2 ranged and 3 flying" in gate.log


def test_a_player_who_aids_the_elves_chooses_its_own_casualty(gate):
    gate.clear(GUARDS, "c4").put(GUARDS, c4="r").put(0, b4="r").put(1, c3="mf").start("move")
    gate.play("move b4 c4", "done", "aid defender", "join all", dice=[1, 6])
    assert (gate.match.seat, gate.moves) == (1, ["lose melee c3 orc", "lose flying c3 orc"])


def test_the_elves_join_no_battle_between_players(gate):
    gate.put(0, b3="m").put(1, c3="m").start("move").play("move b3 c3", "done", dice=[1, 6])
    assert "1 melee against 1 melee." in gate.log


def test_only_resources_beside_the_towns_produce_and_they_never_run_out(gate):
    gate.put(0, b3="www", b2="w").start("harvest")
    assert gate.moves == ["harvest b3", "done"]
    assert gate.play("harvest all", dice=[6, 6, 6]).purse(0) == (14, 5)


def test_the_gate_is_won_by_ending_a_move_on_it_with_under_three_enemies_beside_it(gate):
    for hex in ("d4", "c4", "e3", "e5"):
        gate.clear(GUARDS, hex)
    gate.put(GUARDS, e5="mr").put(1, e3="m").put(0, c4="m").start("move").play("move c4 d4", "done")
    assert gate.match.outcome is None
    assert gate.clear(1, "e3").start("move", 1).play("done").match.outcome is None
    assert gate.start("move").play("done").match.outcome == tw.Outcome((1, 2, 2), "gate held")


def test_the_gate_may_be_taken_by_that_moves_battle(gate):
    for hex in ("c4", "e3", "e5"):
        gate.clear(GUARDS, hex)
    gate.put(0, c4="rrr").start("move").play("move c4 d4", "done", dice=[1, 1, 1])
    assert gate.match.outcome.reason == "gate held"


def test_walls_stop_all_but_flyers(captives):
    assert len(captives.trial.view()["walls"]) == 4
    captives.put(0, d2="mfw").start("move")
    assert [move for move in captives.moves if move.endswith("e2")] == ["move flying d2 e2"]
    assert "A wall stands between d2 and e2" in captives.refusal("move melee d2 e2")


def test_only_flyers_join_a_battle_across_a_wall(captives):
    captives.put(0, c2="m").put(1, d2="m", e2="mrf").attack(dice=[1])
    assert "1 melee against 1 melee and 1 flying" in captives.log


def test_a_captive_is_freed_when_its_side_holds_the_prison(captives):
    captives.clear(1, "g3").put(0, e4="m").put(1, f3="m").start("move").play("move e4 f3")
    assert captives.at("f3", 0) == "m"
    assert captives.play("done", dice=[1, 6]).at("f3", 0) == "mc"


def test_a_captive_moves_like_a_worker(captives):
    captives.put(0, d1="c").put(1, c1="w").start("move")
    assert "only follow your units" in captives.refusal("move captive d1 c1")
    assert captives.play("move captive d1 b2").at("b2", 0) == "c"
    assert not [move for move in captives.moves if "captive" in move]


def test_a_captive_goes_back_to_prison_where_a_worker_would_die(captives):
    captives.put(0, c2="m").put(1, d2="c").attack()
    assert (captives.at("d2", 1), captives.trial.view()["players"][1]["reserve"]["captive"]) == ("", 1)


def test_bringing_the_captive_home_wins_whatever_the_points(captives):
    captives.put(1, f3="c").put(0, d3="m").start("move", 1).play("move captive f3 g3")
    assert captives.match.outcome == tw.Outcome((2, 1), "captive rescued")
