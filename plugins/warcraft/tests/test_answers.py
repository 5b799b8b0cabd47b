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
