"""The three rules that version 2 changed, each under both versions."""

import pytest

from turnwright import Refusal
from turnwright.testing import Trial, check_game

SNIPER, INTEL, HORSE = 1, 2, 6


@pytest.mark.parametrize("map_name", ["town", "desert"])
def test_version_1_still_passes_the_conformance_kit(map_name):
    options = {"map": map_name, "characters": "random", "round-limit": 6}
    assert check_game("homestead", options=options, matches=1, rules_version=1) > 30


@pytest.mark.parametrize(
    ("version", "army", "token"),
    [(1, "horse 5, horse 5 support, scout 4, scout 5", 5), (2, "horse 5, horse 6 support, scout 4, scout 6", 6)],
)
def test_a_line_that_clears_empty_mounts_advances_as_a_winning_attacker_does(town, version, army, token):
    ours = "token 5, scout 5, horse 5 support, horse 5, scout 4"
    scene = town(ours, "horse 6, support 7", phase="roll", rules_version=version).play("clear 6")
    assert (scene.army(0), scene.state.armies[0].token, scene.army(1)) == (army, token, "support 7")


def test_a_token_may_overrun_by_clearing(town):
    assert town("token 10", "horse 11", phase="roll").play("clear 11").match.outcome == ((1, 2), "overran")


def test_in_the_desert_the_player_names_the_fighter_that_clears_and_it_alone_advances(desert):
    scene = desert("scout d2, support e1", "horse e2", phase="roll")
    assert scene.starting("clear") == ["clear e1 e2", "clear d2 e2"]
    with pytest.raises(Refusal, match="Say which you mean"):
        scene.play("clear e2")
    assert scene.play("clear d2 e2").army(0) == "scout e2, support e1"


def test_under_version_1_no_fighter_is_named_to_clear_in_the_desert(desert):
    scene = desert("scout d2, support e1", "horse e2", phase="roll", rules_version=1)
    assert scene.starting("clear") == ["clear e2"]
    assert scene.play("clear e2").army(0) == "scout d2, support e1"


WALL_OPENING = [
    "buy 2 scout gunslinger, place all 1, move scout 1 5, move scout 1 4, move gunslinger 3, end",
    "buy horse, move token 1, end",
]
WALL_TURN = "place horse 2, buy horse, end"


def wall_against_two_supports(version):
    """Billy has played the opening and lost those three units. Earp's Supports have come up to his first horse."""
    options = {"characters": "billy,earp", "first-player": "1"}
    trial = Trial("homestead", options=options, rules_version=version)
    trial.play(WALL_OPENING[0], "buy 2 support, place all 12, end", WALL_OPENING[1], "end", WALL_TURN)
    billy, earp = trial.state.armies
    for space in (3, 4, 5):
        billy.lose(space)
    earp.advance(12, 3)
    return trial


def test_under_version_1_one_horse_a_turn_stops_an_army_until_the_round_limit():
    trial = wall_against_two_supports(1)
    while trial.match.outcome is None:
        coins = trial.state.armies[1].coins  # Earp spends them, or the bank would have none for Billy's next horse.
        trial.play(f"place all, buy {coins} gunslinger, clear 2")
        if trial.match.outcome is None:
            trial.play(WALL_TURN)
    assert trial.match.outcome == ((1, 1), "round limit")


def test_one_horse_a_turn_does_not_stop_an_army():
    trial = wall_against_two_supports(2).play("clear 2")
    with pytest.raises(Refusal, match="The enemy holds 2"):
        trial.play(WALL_TURN)
    trial.play("place horse 1, buy horse, end").play("attack", dice=[6, 1])
    assert trial.match.outcome == ((2, 1), "token killed")


@pytest.mark.parametrize(("line", "shot"), [("scout 6", "scout 6"), ("horse 6 scout", "scout horse1")])
def test_a_defender_whose_line_was_sniped_empty_still_gets_its_shot(town, line, shot):
    def after_the_attackers_shot(version):
        scene = town("support 5, sniper 0", f"{line}, sniper 13", phase="roll", rules_version=version)
        return scene.play("attack", dice=[SNIPER, SNIPER]).play(f"snipe {shot}")

    assert after_the_attackers_shot(1).asked == ("buy", 1)
    scene = after_the_attackers_shot(2)
    assert scene.asked == ("snipe", 1)
    scene.play("snipe support 5")
    assert (scene.army(0), scene.totals, scene.asked) == ("sniper 0", [], ("buy", 1))


@pytest.mark.parametrize(("version", "phase"), [(1, "buy"), (2, "snipe")])
def test_a_defender_whose_main_fighter_was_sniped_still_gets_its_shot(desert, version, phase):
    scene = desert("support d2, sniper a2", "scout e2, sniper d5", phase="roll", rules_version=version)
    assert scene.play("attack d2 e2", dice=[SNIPER, SNIPER]).play("snipe scout e2").asked == (phase, 1)


FOUR_CALLS = ["bring scout a1 e2", "bring scout b1 d3", "bring scout c1 f3", "bring scout d1 e4"]


@pytest.mark.parametrize(("version", "brought"), [(1, 3), (2, 4)])
def test_a_desert_intel_brings_as_many_as_fit(desert, version, brought):
    scene = desert("intel e3, scout a1, scout b1, scout c1, scout d1, scout a5", phase="roll", rules_version=version)
    scene.play("roll", dice=[INTEL])
    for call in FOUR_CALLS[:brought]:
        assert scene.asked == ("bring", 0)
        scene.play(call)
    assert scene.match.turn == 1


def test_a_desert_intel_brings_each_unit_once(desert):
    scene = desert("intel e3, horse a1 scout, support b1", phase="roll").play("roll", dice=[INTEL])
    assert scene.play("bring horse1 a1 e2").moves == [*(f"bring support b1 {to}" for to in ("d3", "f3", "e4")), "done"]


def test_however_many_arrive_in_a_combat_only_three_fight(desert):
    scene = desert("intel e3, scout a1, scout b1, scout c1", "sniper f3", phase="roll")
    scene.play("attack e3 f3", dice=[INTEL, HORSE]).play("bring scout a1 e2", "aid e2", "bring scout b1 d3", "aid d3")
    assert scene.play("bring scout c1 e4").totals == [1 + 1 + 1 + 2, 1 + 6]
