import pytest

from turnwright_warcraft import GAME


def test_only_passing_with_nothing_to_play_is_on_from_the_start(four):
    assert [answer.name for answer in GAME.hooks.standing_answers(four.match, 0) if answer.default] == ["pass"]
    assert "pause hints at a card" in GAME.rules.read_text(encoding="utf-8")


def test_pass_answers_only_when_there_is_nothing_to_play(duel):
    duel.hold(0, "polymorph").trial.jump("start-move", 0)
    assert duel.answer("pass") == "pass"
    assert duel.hold(0, "fast").start("move").answer("pass") is None
    assert duel.fund(0, 0, 0).start("spend").answer("pass") == "done"


def test_skipping_a_card_skips_no_other(duel):
    duel.hold(0, "fast").start("move")
    assert (duel.answer("skip-fast"), duel.answer("skip-polymorph")) == ("pass", None)


def test_cheapest_loses_from_beside_the_hex_first_and_keeps_the_last_in_it(table):
    assert table().put(0, c2="r").put(1, d2="mf", e2="mf").attack(dice=[1]).answer("cheapest") == "lose melee e2"
    assert table().put(0, c2="r").put(1, d2="mf", e2="f").attack(dice=[1]).answer("cheapest") == "lose melee d2"
    assert table().put(0, c2="r").put(1, d2="m", e2="f").attack(dice=[1]).answer("cheapest") == "lose flying e2"


def test_save_portal_asks_only_when_attacked(duel):
    duel.hold(1, "town-portal").put(0, c2="m").put(1, d2="m")
    assert duel.start("move").play("done").answer("save-portal") == "pass"
    assert duel.attack().answer("save-portal") is None


def test_harvest_and_deploy_leave_the_choice_of_a_site_to_the_player(duel):
    duel.start("spend").play("train melee").clear(0, "a3").put(0, a2="w")
    assert duel.start("harvest").answer("harvest") == "harvest a2"
    assert duel.start("deploy").answer("deploy") == "deploy melee a3"
    assert duel.put(0, c2="^").start("deploy").answer("deploy") is None


def test_poison_picks_the_phase_with_most_dice(table):
    game = table("night-elf,orc").level(0, ranged=3).put(0, c2="mmr").put(1, d2="m")
    assert game.attack().answer("poison") == "poison melee"


def test_a_third_player_may_always_stay_out_or_always_send_everything(four):
    four.put(0, c2="m").put(1, d2="m").put(3, e1="r").attack()
    assert four.answer("stay-out") == "done"
    assert four.play("aid attacker").answer("join") == "join ranged e1"


def test_the_routine_answers_are_listed_in_the_rules_and_skip_no_useful_card(four):
    routine = [answer.name for answer in GAME.hooks.standing_answers(four.match, 2) if answer.routine]
    assert routine == ["deploy", "routine-harvest", "routine-loss", "routine-portal", "routine-cards"]
    assert all(f"`{name}`" in GAME.rules.read_text(encoding="utf-8") for name in routine)
    four.hold(2, "faerie-fire").put(2, c2="m").put(1, d2="m").start("move", 2).play("move c2 d2", "done")
    assert four.moves == ["play faerie-fire", "pass"]
    assert [four.answer(name) for name in routine] == [None] * len(routine)


def test_the_routine_harvest_asks_while_a_far_worker_could_build_an_outpost(duel):
    assert duel.put(0, a2="w").start("harvest").answer("routine-harvest") == "harvest a2"
    assert duel.put(0, e1="w").start("harvest").answer("routine-harvest") is None
    assert duel.fund(0, 1, 5).start("harvest").answer("routine-harvest") == "harvest e1"


def test_harvesting_at_home_does_not_set_the_far_worker_to_work(duel):
    duel.put(0, a2="w", e1="w").start("harvest").play("harvest a2", dice=[1])
    assert (duel.moves, duel.answer("routine-harvest")) == (["harvest e1", "done"], None)


def test_deploy_asks_which_kinds_take_the_last_room(duel):
    duel.players[0].training[:2] = [1, 1]
    assert duel.clear(0, "a3").put(0, a3="m").start("deploy").answer("deploy") == "deploy melee a3"
    assert duel.put(0, a3="m").start("deploy").answer("deploy") is None


def test_the_routine_loss_is_a_unit_that_is_plainly_the_least(table):
    assert table().put(0, c2="r").put(1, d2="mf").attack(dice=[1]).answer("routine-loss") == "lose melee d2"
    assert table().put(0, c2="rr").put(1, d2="mf").attack(dice=[1, 1]).answer("routine-loss") == "lose melee d2"


@pytest.mark.parametrize(
    ("attackers", "defenders", "melee_level"),
    [
        pytest.param("r", {"d2": "mf"}, 2, id="the cheaper is the stronger"),
        pytest.param("r", {"d2": "mm", "d1": "m"}, 1, id="it would empty an objective"),
        pytest.param("r", {"d2": "m", "e1": "f"}, 1, id="the cheaper is the last in the hex"),
        pytest.param("rmm", {"d2": "m", "e1": "mm"}, 1, id="giving up the hex would save the rest"),
    ],
)
def test_the_routine_loss_asks_when_something_hangs_on_it(table, attackers, defenders, melee_level):
    game = table().level(1, melee=melee_level).put(0, c2=attackers).put(1, **defenders).attack(dice=[1])
    assert (game.asked, game.answer("routine-loss")) == (("casualty", 1), None)


@pytest.mark.parametrize(("holder", "answer"), [(0, None), (1, None), (2, "pass")])
def test_the_routine_portal_asks_after_the_players_own_move_and_the_one_before(four, holder, answer):
    four.hold(holder, "town-portal").put(holder, d6="m").start("move").play("done")
    assert (four.asked, four.answer("routine-portal")) == (("card", holder), answer)


def test_the_routine_portal_asks_a_player_whose_units_or_outpost_are_attacked(table):
    for attacked in ("m", "^"):
        game = table("human,orc,undead,night-elf").hold(2, "town-portal").put(0, c2="m").put(2, d2=attacked, d6="m")
        assert (game.attack().asked, game.answer("routine-portal")) == (("card", 2), None)


def test_renew_is_kept_except_for_a_forest_that_is_worked(table):
    game = table("night-elf,orc").hold(0, "renew")
    game.state.depletion[game.hexes["a4"]] = 1
    assert game.start("start-harvest").answer("routine-cards") == "pass"
    assert game.put(0, a4="w").start("start-harvest").answer("routine-cards") is None


@pytest.mark.parametrize(("defenders", "answer"), [("mm", "pass"), ("mf", None)])
def test_marksmanship_is_kept_when_there_is_nothing_to_choose(table, defenders, answer):
    game = table("night-elf,orc").hold(0, "marksmanship").put(0, c2="r").put(1, d2=defenders).attack(dice=[1])
    assert (game.moves, game.answer("routine-cards")) == (["play marksmanship", "pass"], answer)


@pytest.mark.parametrize(("gold", "answer"), [(0, "pass"), (1, None)])
def test_pillage_is_kept_when_there_is_nothing_to_take(table, gold, answer):
    game = table("orc,human").hold(0, "pillage").fund(1, gold, 0).put(0, c2="r").put(1, d2="m").attack(dice=[1])
    assert (game.moves, game.answer("routine-cards")) == (["play pillage", "pass"], answer)


@pytest.mark.parametrize(("attackers", "dice", "answer"), [("f", [6, 6], "pass"), ("m", [6], None)])
def test_ensnare_is_kept_by_an_army_without_melee_units(table, attackers, dice, answer):
    game = table("orc,human").hold(0, "ensnare").put(0, c2=attackers).put(1, d2="mf").attack(dice=dice)
    assert (game.moves, game.answer("routine-cards")) == (["play ensnare", "pass"], answer)
