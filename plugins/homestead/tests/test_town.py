"""The opening, and a turn in the town up to its roll."""

import pytest

from turnwright import Refusal
from turnwright.testing import Trial


def test_the_street_has_fourteen_spaces_with_a_token_on_each_end():
    trial = Trial("homestead")
    assert len(trial.match.tables.ground.spaces) == 14
    assert [(side["token"], side["coins"]) for side in trial.view()["players"]] == [("0", 5), ("13", 5)]
    assert trial.view()["bank"] == 10


def test_choosing_different_characters_is_the_first_decision():
    trial = Trial("homestead")
    assert len(trial.moves) == 8
    assert "choose billy" not in trial.play("choose billy").moves
    with pytest.raises(Refusal, match="Billy the Kid already"):
        trial.play("choose billy")
    trial.play("wyatt earp")
    assert [side["character"] for side in trial.view()["players"]] == ["billy", "earp"]


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        (" Billy , Wyatt Earp", "billy,earp"),
        ("billy", "billy,choose"),
        (",earp", "choose,earp"),
        ("random", "random,random"),
    ],
)
def test_the_option_names_characters_by_seat(given, kept):
    assert Trial("homestead", options={"characters": given}).match.options["characters"] == kept


@pytest.mark.parametrize(
    ("given", "reason"),
    [("billy,billy", "different"), ("zorro", "no 'zorro'"), ("billy,earp,starr", "names 3"), ("-", "no '-'")],
)
def test_impossible_characters_are_refused(given, reason):
    with pytest.raises(Refusal, match=reason):
        Trial("homestead", options={"characters": given})


def test_a_random_character_is_never_the_other_seats():
    drawn = {
        Trial("homestead", options={"characters": "random,earp"}, seed=n).state.armies[0].character for n in range(60)
    }
    assert len(drawn) == 7 and "earp" not in drawn


@pytest.mark.parametrize(("first", "seat"), [("lawman", 1), ("bandit", 0), ("1", 0), ("2", 1)])
def test_the_lawman_is_white_and_starts_unless_the_option_says_otherwise(first, seat):
    options = {"characters": "billy,earp"} | ({} if first == "lawman" else {"first-player": first})
    trial = Trial("homestead", options=options)
    assert trial.match.seat == seat
    assert [army.colour for army in trial.state.armies] == ["black", "white"]


def test_two_of_one_side_roll_off_and_the_winner_picks_colour_and_who_starts():
    trial = Trial("homestead", options={"characters": "billy,starr"}, dice=[3, 3, 2, 5])
    assert (trial.match.seat, len(trial.moves)) == (1, 4)
    trial.play("black second")
    assert (trial.match.seat, [army.colour for army in trial.state.armies]) == (0, ["white", "black"])


def test_a_roll_off_leaves_the_first_seat_to_the_option_that_names_one():
    trial = Trial("homestead", options={"characters": "billy,starr", "first-player": "2"}, dice=[6, 1])
    assert trial.moves == ["white second", "black second"]


def test_a_turn_is_collect_place_buy_move_and_one_roll(town):
    scene, phases = town(phase="collect", travelling={"scout": 1}), []
    assert scene.state.armies[0].coins == 1
    for move in ("place scout 1", "done", "done", "roll"):
        phases.append(scene.match.phase)
        scene.play(move)
    assert phases == ["place", "buy", "move", "roll"]
    assert scene.match.turn == 1


def test_both_players_place_their_first_purchases_at_once_and_later_ones_travel():
    trial = Trial("homestead", options={"characters": "earp,billy"})
    for seat, space in ((0, 1), (1, 12)):
        trial.play("buy scout", "done", f"place scout {space}", "done", "end")
        assert len(trial.state.armies[seat].foot) == 1
    trial.play("buy support", "done")
    assert (trial.match.phase, trial.state.armies[0].travelling) == ("move", {"support": 1})
    assert trial.play("done", "end", "end").moves == ["place support 0", "place support 1"]


@pytest.mark.parametrize(
    ("units", "income"),
    [
        ("", 1),
        ("scout 1", 1),
        ("scout 2", 2),
        ("scout 5", 3),
        ("token 3, scout 9", 4),
        ("token 6, scout 0", 1),
        ("scout 2, horse 8", 2),
        ("horse 8 scout", 5),
        ("horse 8, scout 8", 5),
    ],
)
def test_income_is_one_and_half_the_way_to_the_line_which_is_never_an_empty_mount(town, units, income):
    assert town(units, phase="collect").state.armies[0].coins == income


def test_the_second_seat_counts_its_income_down_the_street(town):
    assert town("", "scout 6, scout 11", phase="collect", seat=1, coins=(0, 0)).state.armies[1].coins == 4


@pytest.mark.parametrize("bank", [0, 2])
def test_income_is_no_more_than_the_bank_holds(town, bank):
    scene = town("scout 8", phase="collect", coins=(0, 20 - bank))
    assert (scene.state.armies[0].coins, scene.state.bank) == (bank, 0)


def test_spent_coins_return_to_the_bank_and_only_the_purse_limits_buying(town):
    scene = town(phase="buy", coins=(19, 1)).play("buy 17 gunslinger")
    assert scene.state.bank == 17
    assert "buy horse" in scene.moves and "buy support" not in scene.moves


def test_a_space_holds_three_units_besides_tokens_and_riders(town):
    scene = town("token 3, horse 3 scout scout, support 3, gunslinger 2, gunslinger 2").play("move gunslinger 2 3")
    assert scene.ends("move gunslinger 2") == ["0", "1", "4"]
    assert "move token 2 3" in town("token 2, scout 3, scout 3, scout 3").moves


def test_units_are_placed_on_before_or_behind_the_token_and_never_among_enemies(town):
    assert town("token 4", phase="place", travelling={"scout": 1}).ends("place") == ["3", "4", "5"]
    assert town("token 4", "horse 5", phase="place", travelling={"scout": 1}).ends("place") == ["3", "4"]


def test_placing_is_compulsory_while_there_is_room_and_the_rest_keep_travelling(town):
    scene = town(phase="place", travelling={"scout": 8})
    assert "done" not in scene.moves
    scene.play("place all")
    assert (len(scene.state.armies[0].foot), scene.state.armies[0].travelling) == (6, {"scout": 2})
    assert "move scout 1 5" in scene.moves


def test_placing_into_a_mount_by_the_token_costs_a_move(town):
    scene = town("wagon 1, horse 1, horse 2", phase="place", travelling={"scout": 4, "horse": 1})
    assert scene.ends("place scout") == ["0", "1", "wagon1", "horse1"]
    assert scene.ends("place horse") == ["0", "1"]
    scene.play("place 2 scout wagon1", "place scout horse1")
    assert (scene.state.moves_left, scene.ends("place scout")) == (0, ["0", "1"])


def test_nobody_has_to_spend_a_move_on_placing(town):
    scene = town("horse 0, scout 0, scout 0", "scout 1", phase="place", travelling={"support": 1})
    assert scene.moves == ["place support horse1", "done"]
    assert scene.play("done").state.armies[0].travelling == {"support": 1}


def test_a_turn_has_three_moves_of_any_kind(town):
    scene = town("horse 2 support, scout 1, gunslinger 1").play("mount scout 1 horse1", "move token 0 1")
    assert scene.play("dismount support horse1 2").asked == ("roll", 0)


def test_each_unit_moves_once_a_turn_forward_or_back(town):
    scene = town("gunslinger 4, horse 6")
    assert scene.ends("move gunslinger") == ["2", "3", "5", "6"]
    assert scene.play("move gunslinger 4 5").moves == ["move token 0 1", "done"]
    assert town("scout 4").play("move token 0 1").starting("move token") == []
    assert town("horse 4 scout").play("move horse1 4 5").starting("move horse1") == []


def test_what_has_moved_may_move_again_next_turn(town):
    scene = town("horse 1, scout 1").play("mount scout horse1", "move horse1 2", "move token 1", "end", "end", "done")
    assert {"move horse1 2 3", "move token 1 2", "dismount scout horse1 2"} <= set(scene.moves)


def test_a_mount_needs_a_rider_and_takes_its_riders_along(town):
    scene = town("horse 2, support 2")
    assert scene.starting("move horse1") == []
    assert scene.play("mount support 2 horse1", "move horse1 2 7").army(0) == "horse 7 support"


@pytest.mark.parametrize("blocker", ["sniper 6", "horse 6", "token 6"])
def test_friends_can_be_passed_but_no_enemy_can(town, blocker):
    scene = town("scout 3, support 4, support 4, support 4", blocker)
    assert scene.ends("move scout") == ["0", "1", "2", "5"]


def test_the_second_seat_is_blocked_going_down_the_street(town):
    assert town("horse 7", "scout 10", seat=1).ends("move scout") == ["8", "9", "11", "12", "13"]


def test_a_rider_must_reach_a_mount_with_a_free_seat(town):
    scene = town("horse 5, scout 5, intel 5, gunslinger 3, sniper 3, wagon 4 scout scout scout")
    assert scene.starting("mount") == ["mount scout 5 horse1", "mount intel 5 horse1", "mount gunslinger 3 horse1"]


def test_mounts_and_tokens_cannot_ride(town):
    assert town("wagon 0, horse 0 scout").starting("mount") == []


def test_a_rider_cannot_dismount_in_the_turn_that_it_mounted(town):
    scene = town("horse 2 scout, scout 2").play("mount scout 2 horse1", "dismount scout horse1 2")
    assert scene.starting("dismount") == []
    placed = town("horse 1", phase="place", travelling={"scout": 1}).play("place scout horse1")
    assert placed.starting("dismount") == []


def test_a_rider_dismounts_where_its_mount_stopped_and_moves_no_further(town):
    scene = town("horse 2 scout support").play("move horse1 2 6", "dismount scout horse1 6")
    assert scene.army(0) == "horse 6 support, scout 6"
    assert scene.starting(("move scout", "mount")) == []


def test_a_rider_needs_room_to_dismount(town):
    assert town("horse 2 scout, support 2, support 2").starting("dismount") == []


def test_a_line_held_up_by_empty_mounts_alone_may_destroy_them_in_place_of_its_roll(town):
    scene = town("scout 5", "horse 6, wagon 6, support 7", phase="roll")
    assert scene.moves == ["clear 6", "roll", "end"]
    scene.play("clear 6")
    assert (scene.army(0), scene.army(1), scene.match.turn) == ("scout 6", "support 7", 1)
    assert town("scout 5", "horse 6, sniper 6", phase="roll").moves == ["attack", "roll", "end"]


def test_the_token_moves_one_space(town):
    assert town("token 4").ends("move token") == ["3", "5"]


@pytest.mark.parametrize(("seat", "start", "goal", "ranks"), [(0, 10, 11, (1, 2)), (1, 3, 2, (2, 1))])
def test_the_token_wins_on_the_far_overran_space(town, seat, start, goal, ranks):
    scene = town(*[f"token {start}", ""][:: -1 if seat else 1], seat=seat)
    assert scene.play(f"move token {start} {goal}").match.outcome == (ranks, "overran")


def test_neither_a_unit_on_the_far_overran_space_nor_a_token_on_the_near_one_wins(town):
    assert town("token 1, scout 10").play("move token 1 2", "move scout 10 11").match.outcome is None


def test_the_round_limit_is_a_draw_with_no_score():
    trial = Trial("homestead", options={"characters": "earp,billy", "round-limit": 1})
    trial.play("buy 2 support", "place all", "end", "end")
    assert (trial.match.outcome, list(trial.match.scores)) == (((1, 1), "round limit"), [0, 0])
