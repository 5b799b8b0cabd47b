import pytest

from turnwright_warcraft.pieces import FLYING, MELEE, RANGED


@pytest.mark.parametrize(("face", "gold"), list(enumerate([1, 1, 2, 2, 2, 3], 1)))
def test_the_resource_die(duel, face, gold):
    assert duel.put(0, a2="w").start("harvest").play("harvest a2", dice=[face]).purse(0) == (5 + gold, 5)


def test_each_worker_rolls_once(duel):
    duel.put(0, a2="w", a4="ww").start("harvest").play("harvest all", dice=[1, 3, 3])
    assert (duel.purse(0), duel.asked) == ((6, 9), ("spend", 0))


def test_a_second_three_pays_and_exhausts_the_hex_for_everyone(duel):
    duel.put(0, a2="www").put(1, a2="w").start("harvest").play("harvest a2", dice=[6])
    assert "~gold" in duel.trial.board()
    duel.play("harvest a2 all", dice=[6])
    assert (duel.purse(0), duel.asked) == ((11, 5), ("spend", 0))
    assert "a2   bare" in duel.trial.board()


def test_an_outpost_takes_a_worker_that_did_not_harvest(duel):
    duel.put(0, a2="w", a4="w").start("harvest").play("harvest a2", "done", dice=[1])
    assert "didn't harvest" in duel.refusal("build outpost a2")
    assert duel.play("build outpost a4").purse(0) == (4, 3)


@pytest.mark.parametrize(
    ("order", "left"),
    [
        ("train worker", (4, 5)),
        ("train melee", (4, 4)),
        ("train ranged", (4, 3)),
        ("train flying", (3, 3)),
        ("build ranged", (3, 3)),
        ("build outpost a3", (3, 3)),
        ("upgrade melee", (3, 3)),
    ],
)
def test_prices(duel, order, left):
    duel.players[0].buildings[RANGED] = duel.players[0].buildings[FLYING] = 1
    assert duel.start("spend").play(order).purse(0) == left
    assert "It costs" in duel.fund(1, 0, 9).start("spend", 1).fund(0, 1, 1).start("spend").refusal("build flying")


def test_a_building_trains_one_piece_and_is_occupied_until_it_is_deployed(duel):
    assert "no finished ranged building" in duel.start("spend").refusal("train ranged")
    duel.play("train melee").finish_round().start("spend")
    assert "occupied" in duel.refusal("train melee")
    duel.clear(0, "a3").start("deploy").play("deploy melee")
    assert duel.at("a3", 0) == "m"
    assert "train melee" in duel.moves


def test_what_does_not_fit_waits(duel):
    duel.start("spend").play("train melee worker").start("move").play("move melee a3 b3").start("deploy")
    assert duel.moves == ["deploy melee a3", "done"]
    assert duel.play("deploy all").trial.view()["players"][0]["training"]["worker"] == 1


def test_deploying_is_optional(duel):
    duel.start("spend").play("train melee", "build ranged").clear(0, "a3").start("deploy").play("done")
    assert (duel.at("a3", 0), len(duel.players[0].works)) == ("", 1)


def test_an_outpost_finished_in_this_deploy_takes_units(duel):
    duel.put(0, c2="w").start("spend").play("train melee", "build outpost c2").start("deploy")
    assert "Finish that outpost first" in duel.refusal("deploy melee c2")
    assert duel.play("deploy all c2").at("c2", 0) == "mw^"


def test_a_building_takes_a_worker_in_the_town(duel):
    duel.clear(0, "a3").put(0, a3="w", b3="w").start("spend").play("build ranged")
    assert "free worker in your town" in duel.refusal("build flying")


def test_a_builder_neither_moves_harvests_nor_builds_until_its_work_is_finished(duel):
    duel.put(0, a2="w").fund(0, 9, 9).start("spend").play("build outpost a2")
    assert "build outpost a2" not in duel.moves
    assert "a builder stays" in duel.start("move").refusal("move worker a2 b2")
    assert duel.start("harvest").asked == ("deploy", 0)
    assert "build outpost a2" in duel.play("finish outpost a2").moves
    assert "move worker a2 b2" in duel.start("move").moves


def test_a_builders_death_cancels_its_work(duel):
    duel.put(0, c2="m").put(1, d2="w").start("spend", 1).play("build outpost d2").attack()
    player = duel.trial.view()["players"][1]
    assert (player["works"], player["reserve"]["outpost"], player["gold"]) == ([], 2, 3)


def test_pieces_buildings_and_outposts_are_limited(duel):
    duel.put(0, b3="mmm", b2="mmm", b1="mww", c1="^").fund(0, 30, 30).start("spend")
    assert "All your 10 melee" in duel.refusal("train melee")
    assert "no more melee buildings" in duel.play("build 2 melee").refusal("build melee")
    assert "no more worker buildings" in duel.refusal("build worker")
    assert "All your outposts" in duel.play("build outpost b1").refusal("build outpost b1")


def test_leaving_a_level_takes_as_many_finished_buildings(duel):
    duel.fund(0, 20, 20).start("spend").play("upgrade melee", "build melee").start("spend")
    assert "takes 2 finished melee buildings, and you have 1" in duel.refusal("upgrade melee")
    assert "upgrade ranged" not in duel.moves
    assert "upgrade melee" in duel.start("deploy").play("finish melee").moves


def test_all_the_buildings_that_exist_are_enough_for_any_level(table):
    game = table(cards="[units.melee]\nbuildings = 1").level(0, melee=2)
    assert "upgrade melee" in game.start("spend").moves


def test_each_kind_upgrades_once_in_a_spend_and_scores_at_its_top_level(duel):
    duel.players[0].buildings[MELEE] = duel.players[0].buildings[RANGED] = 3
    duel.fund(0, 20, 20).start("spend").play("upgrade melee ranged")
    assert "once in a Spend" in duel.refusal("upgrade melee")
    assert duel.scores == [3, 3]
    assert duel.start("spend").play("upgrade melee").scores == [4, 3]
    assert "top level" in duel.start("spend").refusal("upgrade melee")


def test_the_one_kind_option_forbids_a_mix(table):
    game = table("undead,orc", one_kind=True).hold(0, "summon-building").start("spend").play("train melee")
    assert game.moves == ["train worker", "done"]
    assert "one of training" in game.refusal("upgrade melee")


def test_allies_give_each_other_resources_in_their_own_spend(teams, four):
    teams.start("spend").play("give 2 gold 1 lumber")
    assert (teams.purse(0), teams.purse(2)) == ((3, 4), (7, 6))
    assert "only to an ally" in four.start("spend").refusal("give gold")
