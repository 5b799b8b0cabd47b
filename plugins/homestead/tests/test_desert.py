"""Cowboy Chess, on a test map with the tokens on a3 and g3, rock on c3, and bushes on e1 and c5."""

import pytest

from turnwright.testing import Trial

SNIPER, INTEL, GUNSLINGER, HORSE = 1, 2, 3, 6


def test_the_stock_desert_has_rocks_and_two_bushes_and_is_the_same_from_both_ends():
    terrain = Trial("homestead", options={"map": "desert"}).match.tables.ground.terrain
    assert terrain.count("*") == 2 and "#" in terrain
    assert terrain.replace("2", "1") == terrain[::-1].replace("2", "1")


def test_units_step_orthogonally_and_walk_round_rock(desert):
    assert desert("sniper b3").ends("move sniper") == ["b2", "b4"]
    assert desert("gunslinger b3").ends("move gunslinger") == ["b1", "a2", "b2", "c2", "a4", "b4", "c4", "b5"]


def test_a_square_holds_one_unit_and_friends_can_be_passed(desert):
    assert desert("gunslinger a1, scout b1, scout a2").ends("move gunslinger") == ["c1", "b2"]
    assert desert("scout a2, scout b3").ends("move token") == ["a4"]


def test_enemies_block_a_path_but_can_be_walked_round(desert):
    scene = desert("scout a1", "sniper b1, horse b2")
    assert scene.ends("move scout") == ["a2", "b3", "a4", "b4", "a5"]
    assert "move scout a1 c1" in desert("scout a1", "sniper b1").moves


def test_a_rider_needs_a_path_to_its_mount(desert):
    assert desert("gunslinger a1, horse c1").starting("mount") == ["mount gunslinger a1 horse1"]
    assert desert("gunslinger a1, horse c1", "sniper b1").starting("mount") == []


@pytest.mark.parametrize(
    ("units", "income"),
    [("", 1), ("scout b3", 2), ("scout d3, scout a1", 6), ("scout a1, horse f1", 3), ("horse f1 scout", 8)],
)
def test_income_is_one_and_the_walk_to_the_furthest_unit(desert, units, income):
    assert desert(units, phase="collect").state.armies[0].coins == income


def test_units_are_placed_next_to_the_token_or_into_a_mount_there(desert):
    scene = desert("token b3, horse b2, horse c2", "sniper b4", phase="place", travelling={"scout": 1})
    assert scene.ends("place") == ["a3", "horse1"]


def test_riders_dismount_next_to_their_mount(desert):
    assert desert("horse b3 scout", "sniper b4").ends("dismount") == ["b2"]


def test_a_sniper_shoots_in_straight_lines_not_through_rock_and_never_into_a_bush(desert):
    targets = "scout d1, horse e1 scout, support g1, scout c2, intel c4, gunslinger d2"
    scene = desert("sniper c1", targets, phase="roll").play("roll", dice=[SNIPER])
    assert scene.moves == ["snipe scout d1", "snipe support g1", "snipe scout c2", "done"]


def test_any_one_sniper_may_take_the_shot_even_from_a_bush(desert):
    scene = desert("sniper e1, horse a5 sniper", "scout e4, intel g5, support f2", phase="roll")
    assert scene.play("roll", dice=[SNIPER]).ends("snipe") == ["e4", "g5"]
    assert scene.play("snipe scout").match.turn == 1


def test_a_shot_mounts_riders_land_beside_it_or_are_lost(desert):
    scene = desert("sniper a1", "wagon g1 scout support intel", phase="roll").play("roll", dice=[SNIPER])
    scene.play("snipe wagon1", "dismount support g2", "dismount scout")
    assert scene.army(1) == "scout f1, support g2"


def test_an_intel_brings_any_units_to_the_open_squares_beside_it(desert):
    scene = desert("intel d3, scout g5, support d2", "sniper e3", phase="roll").play("roll", dice=[INTEL])
    assert scene.moves == ["bring scout g5 d4", "bring support d2 d4", "done"]


def test_the_attacker_names_its_unit_its_target_and_two_friends_and_then_the_defender_does(desert):
    ours, theirs = "support d2, scout d1, scout c2, scout d3, scout c1", "support e2, gunslinger f2, horse e1, scout f1"
    scene = desert(ours, theirs, phase="roll")
    assert scene.moves == ["clear d1 e1", "attack d2 e2", "roll", "end"]
    assert scene.play("attack d2 e2").moves == ["aid d1", "aid c2", "aid d3", "done"]
    assert scene.play("aid d1", "aid d3").asked == ("aid", 1)
    assert scene.moves == ["aid f2", "done"]
    assert scene.play("aid f2", dice=[HORSE, GUNSLINGER]).totals == [5 + 1 + 1 + 6, 5 + 2 + 2 + 3]


def test_all_who_took_part_on_the_losing_side_die_and_only_the_attacking_unit_advances(desert):
    scene = desert("horse d2 support, support d1", "scout e2, scout f2, scout e3", phase="roll")
    scene.play("attack d2 e2 with d1", "aid f2").play("done", dice=[HORSE, HORSE])
    assert (scene.army(0), scene.army(1)) == ("horse e2 support, support d1", "scout e3")
    scene = desert("scout d2, scout d1, scout c2", "support e2", phase="roll")
    scene.play("attack d2 e2 with d1", dice=[HORSE, HORSE])
    assert (scene.army(0), scene.army(1)) == ("scout c2", "support e2")


def test_an_arrival_beside_the_main_fighter_may_join(desert):
    def arrive(square):
        scene = desert("scout d2, intel c1, support a5, sniper a4", "scout e2", phase="roll")
        return scene.play("attack d2 e2", dice=[INTEL, HORSE]).play(f"bring support a5 {square}")

    assert arrive("d1").play("aid d1", "done").totals == [1 + 5 + 2, 7]
    assert arrive("d1").play("done", "done").totals == [1 + 2, 7]
    assert arrive("b1").asked == ("bring", 0)


def test_no_arrival_joins_three_fighters_and_a_main_fighter_cannot_be_called_away(desert):
    scene = desert("scout d2, scout d3, gunslinger c2, intel c1, support a5", "scout e2", phase="roll")
    scene.play("attack d2 e2 with d3 c2", dice=[INTEL, HORSE])
    assert scene.starting("bring scout d2") == []
    assert scene.play("bring support a5 d1").asked == ("bring", 0)


def test_a_friend_who_is_called_away_leaves_the_combat(desert):
    scene = desert("scout d2, support d3, intel a1", "support e2", phase="roll")
    scene.play("attack d2 e2 with d3", dice=[INTEL, HORSE]).play("bring support d3 b1", "done")
    assert (scene.totals, scene.army(0)) == ([3, 11], "intel a1, support b1")


def test_sniping_a_main_fighter_ends_the_combat_and_sniping_a_friend_does_not(desert):
    def shoot(target):
        scene = desert("support d2, sniper a2", "scout e2, support f2", phase="roll").play("attack d2 e2")
        return scene.play("aid f2", dice=[SNIPER, HORSE]).play(f"snipe {target}")

    assert (shoot("scout e2").totals, shoot("scout e2").army(0)) == ([], "sniper a2, support d2")
    assert shoot("support f2").totals == [6, 7]


def test_a_token_dies_by_losing_a_combat(desert):
    scene = desert("support f3", phase="roll").play("attack f3 g3", dice=[HORSE, HORSE])
    assert scene.match.outcome == ((1, 2), "token killed")


def test_the_overran_square_is_where_the_enemy_token_began(desert):
    assert desert("token f3", "token g1").play("move token f3 g3").match.outcome == ((1, 2), "overran")
    assert desert("token a1", "token a4", seat=1).play("move token a4 a3").match.outcome == ((2, 1), "overran")


def test_an_empty_mount_is_cleared_and_not_attacked_even_where_another_attack_is_open(desert):
    scene = desert("gunslinger d2", "horse e2, scout d1", phase="roll")
    assert scene.moves == ["attack d2 d1", "clear d2 e2", "roll", "end"]
    assert scene.play("clear e2").army(1) == "scout d1"
