"""Action rolls and combats in the town. The test die shows 1/Sniper 2/Intel 3/Gun-Slinger 4/Support 5/Wagon 6/Horse."""

from functools import partial

import pytest

import turnwright as tw
from turnwright.testing import Trial

SNIPER, INTEL, GUNSLINGER, SUPPORT, WAGON, HORSE = range(1, 7)


@pytest.fixture
def lines(town):
    return partial(town, phase="roll")


@pytest.mark.parametrize(
    ("ours", "theirs", "contested"),
    [
        ("scout 5", "scout 6", True),
        ("scout 5", "scout 7", False),
        ("scout 4, horse 5", "scout 6", False),
        ("token 5", "token 6", True),
    ],
)
def test_only_adjacent_lines_may_attack_and_an_action_roll_is_always_allowed(lines, ours, theirs, contested):
    assert lines(ours, theirs).moves == ["attack"] * contested + ["roll", "end"]


def test_an_action_roll_on_a_contested_line_is_no_combat(lines):
    scene = lines("gunslinger 5", "support 6").play("roll", dice=[GUNSLINGER])
    assert (scene.army(0), scene.totals, scene.match.turn) == ("gunslinger 5", [], 1)


@pytest.mark.parametrize(("kind", "icon", "phase"), [("sniper", SNIPER, "snipe"), ("intel", INTEL, "bring")])
def test_an_action_roll_sets_off_a_sniper_or_intel_only_if_it_is_in_play(lines, kind, icon, phase):
    for units in (f"scout 0, {kind} 3", f"scout 0, horse 3 {kind}"):
        assert lines(units, "support 9").play("roll", dice=[icon]).asked == (phase, 0)
    assert lines("scout 0", f"{kind} 9", travelling={kind: 1}).play("roll", dice=[icon]).match.turn == 1


def test_a_combat_runs_snipers_then_intels_each_attacker_first_then_totals(lines):
    ours, theirs = "support 5, intel 5, sniper 0, scout 1", "support 6, intel 6, sniper 13, scout 12"
    scene = lines(ours, theirs).play("attack", dice=[SNIPER, SNIPER])
    assert (scene.asked, scene.play("snipe scout 12").asked) == (("snipe", 0), ("snipe", 1))
    scene = lines(ours, theirs).play("attack", dice=[INTEL, SNIPER])
    assert (scene.asked, scene.play("done").asked) == (("snipe", 1), ("bring", 0))
    scene = lines(ours, theirs).play("attack", dice=[INTEL, INTEL])
    assert (scene.asked, scene.play("done").asked) == (("bring", 0), ("bring", 1))
    assert scene.play("bring scout 12 6").totals == [8, 9]


def test_a_defender_whose_only_sniper_was_shot_does_not_shoot_back(lines):
    scene = lines("support 5, sniper 0", "scout 6, sniper 13").play("attack", dice=[SNIPER, SNIPER])
    assert scene.play("snipe sniper 13").totals == [6, 2]


def test_a_shot_intel_brings_nobody(lines):
    scene = lines("support 5, sniper 0", "scout 6, intel 7, support 13").play("attack", dice=[SNIPER, INTEL])
    assert scene.play("snipe intel 7").totals == [6, 3]


def test_one_unit_on_the_line_gets_the_icons_bonus(lines):
    scene = lines("support 5, support 5, gunslinger 5", "gunslinger 7, scout 6")
    assert scene.play("attack", dice=[SUPPORT, GUNSLINGER]).totals == [5 + 5 + 2 + 5 + 4, 1 + 3]


def test_riders_fight_and_get_the_bonus(lines):
    scene = lines("horse 5 support gunslinger", "scout 6")
    assert scene.play("attack", dice=[SUPPORT, HORSE]).totals == [5 + 2 + 5 + 4, 1 + 6]


def test_a_wagon_adds_two_a_rider_to_its_riders_own_attack_and_its_icon_doubles_the_fullest(lines):
    scene = lines("wagon 5 scout, wagon 5 gunslinger gunslinger scout", "wagon 6 support, wagon 6")
    assert scene.play("attack", dice=[WAGON, HORSE]).totals == [(1 + 2) + (5 + 6) + 6 + 5, 5 + 2 + 6]


def test_the_loser_loses_its_whole_line_and_a_winning_attacker_moves_in(lines):
    scene = lines("support 5, horse 5 support, horse 5, scout 4", "scout 6, horse 6 sniper, wagon 6, support 7")
    scene.play("attack", dice=[HORSE, HORSE])
    assert scene.army(0) == "horse 5, horse 6 support, scout 4, support 6"
    assert scene.army(1) == "support 7"


def test_a_winning_defender_stays(lines):
    scene = lines("scout 5, scout 4", "support 6").play("attack", dice=[HORSE, HORSE])
    assert (scene.army(0), scene.army(1)) == ("scout 4", "support 6")


def test_a_tie_changes_nothing(lines):
    scene = lines("gunslinger 5", "scout 6").play("attack", dice=[WAGON, HORSE])
    assert (scene.totals, scene.army(0), scene.army(1)) == ([7, 7], "gunslinger 5", "scout 6")


def test_the_second_seat_attacks_down_the_street(lines):
    scene = lines("scout 5", "support 6", seat=1).play("attack", dice=[SUPPORT, HORSE])
    assert (scene.totals, scene.army(0), scene.army(1)) == ([14, 7], "", "support 5")


@pytest.mark.parametrize(
    ("line", "shot", "left"), [("scout 6", "scout 6", ""), ("horse 6 scout", "scout horse1", "horse 6, ")]
)
def test_sniping_a_line_empty_ends_the_combat_there(lines, line, shot, left):
    scene = lines("support 5, sniper 0", f"{line}, sniper 13").play("attack", dice=[SNIPER, HORSE])
    scene.play(f"snipe {shot}")
    assert (scene.totals, scene.army(0), scene.army(1)) == ([], "sniper 0, support 5", f"{left}sniper 13")
    assert scene.match.turn == 1


def test_the_defenders_sniper_may_empty_the_attacking_line(lines):
    scene = lines("support 5, intel 4, scout 0", "scout 6, sniper 13").play("attack", dice=[INTEL, SNIPER])
    assert scene.play("snipe support 5").totals == []
    assert (scene.army(1), scene.match.turn) == ("scout 6, sniper 13", 1)


def test_a_sniper_may_hit_any_unit_rider_or_mount_in_play_but_no_token(lines):
    scene = lines("sniper 0", "scout 13, horse 9 support").play("roll", dice=[SNIPER])
    assert scene.moves == ["snipe scout 13", "snipe horse1 9", "snipe support horse1", "done"]
    assert scene.play("snipe support horse1").army(1) == "horse 9, scout 13"


def test_a_shot_mounts_riders_dismount(lines):
    scene = lines("sniper 0", "wagon 9 scout support intel").play("roll", dice=[SNIPER]).play("snipe wagon1 9")
    assert (scene.army(1), scene.asked) == ("intel 9, scout 9, support 9", ("buy", 1))


def test_riders_who_do_not_fit_are_lost_and_their_owner_chooses_who(lines):
    scene = lines("sniper 0", "horse 9 scout support, intel 9, intel 9").play("roll", dice=[SNIPER])
    assert scene.play("snipe horse1 9").asked == ("bail", 1)
    assert scene.play("dismount support").army(1) == "intel 9, intel 9, support 9"


def test_riders_shot_off_their_mount_on_the_line_still_fight(lines):
    scene = lines("scout 5, sniper 0", "wagon 6 support scout").play("attack", dice=[SNIPER, WAGON])
    assert scene.play("snipe wagon1 6").totals == [1 + 1, 5 + 1 + 5]


def test_an_intel_brings_units_forward_to_its_space_or_the_next(lines):
    scene = lines("intel 5, scout 5, support 1, gunslinger 6, sniper 8, token 2").play("roll", dice=[INTEL])
    assert scene.moves == ["bring scout 5 6", "bring support 1 5", "bring support 1 6", "done"]


def test_an_intel_brings_three_at_most_and_keeps_to_the_limit_of_a_space(lines):
    scene = lines("intel 5, scout 0, scout 0, scout 0, scout 1").play("roll", dice=[INTEL]).play("bring 2 scout 0 5")
    assert scene.ends("bring scout 0") == ["6"]
    assert scene.play("bring scout 0 6").match.turn == 1


def test_an_intel_never_brings_a_unit_among_enemies(lines):
    assert lines("intel 5, scout 0", "horse 6").play("roll", dice=[INTEL]).ends("bring") == ["5"]


def test_the_second_seats_intel_brings_units_down_the_street(lines):
    scene = lines("", "intel 8, scout 12, support 6", seat=1).play("roll", dice=[INTEL])
    assert scene.moves == ["bring scout 12 7", "bring scout 12 8", "done"]


def test_an_intel_brings_a_mount_with_its_riders_or_a_rider_alone(lines):
    scene = lines("intel 5, horse 0 scout support").play("roll", dice=[INTEL])
    assert scene.play("bring scout horse1 6", "bring horse1 0 5").army(0) == "horse 5 support, intel 5, scout 6"


def test_only_one_intel_acts_though_it_may_bring_another(lines):
    scene = lines("intel 3, intel 8, scout 0, support 0").play("roll", dice=[INTEL])
    assert (scene.ends("bring scout"), scene.ends("bring intel")) == (["3", "4", "8", "9"], ["8", "9"])
    assert scene.play("bring scout 0 4").ends("bring support") == ["3", "4"]
    assert lines("horse 3 intel").play("roll", dice=[INTEL]).match.turn == 1


def test_those_whom_an_intel_brings_to_the_line_add_their_attack(lines):
    scene = lines("scout 5, intel 4, support 0, gunslinger 0", "scout 6").play("attack", dice=[INTEL, HORSE])
    assert scene.play("bring support 0 5", "bring gunslinger 0 4", "done").totals == [1 + 5 + 2, 1 + 6]


def test_a_token_on_the_line_adds_nothing_and_dies_with_it(lines):
    scene = lines("support 12", "scout 13").play("attack", dice=[HORSE, HORSE])
    assert (scene.totals, scene.match.outcome) == ([11, 7], ((1, 2), "token killed"))
    assert lines("token 5", "scout 6").play("attack", dice=[HORSE, HORSE]).match.outcome == ((2, 1), "token killed")


def test_a_token_keeps_its_line_in_the_combat_when_a_sniper_takes_the_rest(lines):
    scene = lines("scout 12, sniper 0", "support 13").play("attack", dice=[SNIPER, HORSE]).play("snipe support 13")
    assert (scene.totals, scene.match.outcome) == ([2, 6], None)


def test_a_token_advances_with_its_line_and_may_overrun_that_way(lines):
    scene = lines("token 10, support 10", "scout 11").play("attack", dice=[HORSE, HORSE])
    assert scene.match.outcome == ((1, 2), "overran")


def _with_house_rule(**hooks):
    rule = tw.HouseRule(
        name="trial", summary="", hooks=type("Hooks", (), {k: staticmethod(v) for k, v in hooks.items()})
    )
    return Trial("homestead", options={"characters": "earp,billy", "round-limit": 1}, house_rules=[rule])


def test_the_rules_obey_the_tolls_of_a_house_rule():
    @tw.hook(wrapper=True)
    def combat():
        ours, theirs = yield
        return tw.Toll(ours.total + 30, 5), tw.Toll(theirs.total, 1)

    trial = _with_house_rule(combat=combat)
    trial.state.armies[0].token, trial.state.armies[1].token = 5, 6
    trial.play("attack")
    assert trial.match.outcome == ((1, 1), "token killed")
    assert "house rule 30" in trial.board()


def test_a_house_rules_points_decide_a_match_at_the_round_limit():
    @tw.hook(wrapper=True)
    def scoring():
        return [score + seat for seat, score in enumerate((yield))]

    assert _with_house_rule(scoring=scoring).play("end", "end").match.outcome == ((2, 1), "round limit")


def test_an_intel_may_bring_an_empty_mount(town):
    scene = town("intel 5, horse 1", phase="roll").play("roll", dice=[2])
    assert scene.play("bring horse1 1 5").army(0) == "horse 5, intel 5"
