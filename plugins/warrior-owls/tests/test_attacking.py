import pytest

import turnwright as tw


@pytest.mark.parametrize(("owls", "dice"), [(1, []), (2, [1]), (3, [1, 2]), (4, [1, 2, 3]), (9, [1, 2, 3])])
def test_the_attacker_rolls_up_to_three_dice_and_fewer_than_its_owls(table, owls, dice):
    trial = table({"moon": owls, "marsh": 2}, {"bough": 3})
    assert trial.starting("attack") == [f"attack moon bough {count}" for count in dice]


@pytest.mark.parametrize(("defenders", "dice"), [(1, [6]), (2, [6, 5]), (7, [6, 5])])
def test_the_defender_rolls_a_die_an_owl_and_at_most_two(table, defenders, dice):
    trial = table({"moon": 5}, {"bough": defenders}).play("attack moon bough 1", dice=[1, *dice])
    assert trial.view()["last_roll"]["defence"] == dice


@pytest.mark.parametrize(
    ("dice", "left"), [([2, 6, 4, 3, 5], (6, 3)), ([2, 6, 4, 4, 5], (5, 4)), ([4, 4, 4, 4, 4], (4, 5))]
)
def test_dice_pair_from_the_highest_and_ties_go_to_the_defender(table, dice, left):
    trial = table({"moon": 6}, {"bough": 5}).play("attack moon bough 3", dice=dice)
    assert (trial.space("moon")[1], trial.space("bough")[1]) == left
    assert trial.state.alive == [9 + left[0], 10 + left[1]]


def test_a_team_may_attack_again_or_stop_after_any_roll(table):
    trial = table({"moon": 6}, {"bough": 5}).play("attack moon bough 1", dice=[1, 2, 6])
    assert trial.events()[-1] == "P0 attacks bough from moon, rolling 1 against 6 2. Evil loses 1 owl."
    assert {"attack moon bough 3", "stop"} <= set(trial.moves)
    assert trial.play("stop").match.seat == 1


def test_victors_advance_at_least_their_dice_and_leave_one_behind(table):
    trial = table({"moon": 6}, {"bough": 1}).play("attack moon bough 3", dice=[6, 1, 1, 5])
    assert trial.moves == ["advance 3", "advance 4", "advance 5"]
    trial.play("advance 4")
    assert (trial.space("moon"), trial.space("bough")) == (("evil", 2, 0), ("evil", 4, 0))


def test_victors_may_carry_specks_and_attack_again(table):
    trial = table({"attic": 4}, {"crown": 1, "hall": 1}, specks={"attic": 2, "crown": 1})
    trial.play("attack attic crown 3", dice=[6, 1, 1, 5])
    assert trial.moves == ["advance 3", "advance 3 carry 1", "advance 3 carry 2"]
    trial.play("advance 3 carry 2")
    assert (trial.space("attic"), trial.space("crown")) == (("evil", 1, 0), ("evil", 3, 3))
    assert "attack crown hall 2" in trial.moves


def test_an_empty_space_is_taken_without_dice_by_one_owl_or_more_leaving_one(table):
    trial = table({"moon": 4, "marsh": 1}, {"crown": 2})
    assert trial.moves == ["take moon bough", "take moon stars", "take moon wind", "stop"]
    assert trial.play("take moon bough").moves == ["advance 1", "advance 2", "advance 3"]
    assert trial.play("advance 2").space("bough") == ("evil", 2, 0)
    assert trial.view()["last_roll"] is None and trial.match.phase == "attack"


@pytest.mark.parametrize("count", ["1", "all", "1 carry 0"])
def test_the_only_owl_that_can_take_a_space_may_be_counted_like_any_others(table, count):
    assert table({"moon": 2}, {"hall": 3}).play(f"take moon bough {count}").space("bough") == ("evil", 1, 0)


def test_good_may_leave_the_tree_and_fight_outside(table):
    trial = table({"stars": 1}, {"bough": 5}, seat=1).play("take bough moon all")
    trial.play("attack moon stars 3", dice=[6, 1, 1, 5])
    assert (trial.space("moon"), trial.space("stars")) == (("good", 1, 0), ("good", 3, 0))


def test_defeated_carriers_leave_their_specks_to_the_victor(table):
    trial = table({"moon": 1}, {"bough": 2}, specks={"moon": 3}, seat=1)
    assert trial.match.scores == [3, 0]
    assert trial.play("attack bough moon 1", dice=[6, 5]).match.scores == [0, 3]


@pytest.mark.parametrize("command", ["battle moon bough", "Attack  MOON bough until decided"])
def test_one_command_attacks_until_the_space_falls(table, command):
    trial = table({"moon": 6}, {"bough": 3}).play(command, dice=[6, 1, 1, 5, 5, 6, 6, 1, 5, 5])
    assert (trial.match.phase, trial.moves) == ("advance", ["advance 3", "advance 4"])


def test_a_battle_rolls_fewer_dice_as_owls_fall_and_ends_when_one_is_left(table):
    trial = table({"moon": 4, "marsh": 2}, {"bough": 3}).play("battle moon bough", dice=[1, 1, 1, 6, 6, 1, 6, 6])
    assert (trial.space("moon"), trial.match.seat) == (("evil", 1, 0), 0)


def test_a_battle_never_risks_the_owls_that_it_is_told_to_keep(table):
    trial = table({"moon": 6}, {"bough": 3}).play("battle moon bough keep 3", dice=[1, 1, 1, 6, 6, 1, 6, 6])
    assert trial.space("moon") == ("evil", 3, 0)


def test_an_attack_without_a_number_is_one_roll_of_the_most_dice(table):
    trial = table({"moon": 6}, {"bough": 3}).play("attack moon bough", dice=[1, 1, 1, 6, 6])
    assert trial.space("moon") == ("evil", 4, 0)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("attack mon bough 1", "Did you mean moon"),
        ("attack moon", "Name two spaces"),
        ("attack bough moon 1", "You play Evil, which doesn't hold bough"),
        ("attack moon crown 1", "not adjacent to crown, only to bough, stars and wind"),
        ("attack moon wind 1", "already holds wind"),
        ("attack moon bough 3", "at most 2 dice"),
        ("attack moon stars 1", "Type: take moon stars"),
        ("take moon bough", "defended by 2 owls"),
        ("take wind forge", "One owl must stay behind"),
        ("take moon stars 3", "Advance 1 to 2 owls"),
        ("battle moon bough keep 3", "keep 1 to 2"),
        ("battle moon bough keep ²", "battle FROM TO keep N"),
        ("spy", "from your team's turn 4, in round 5"),
        ("net", "Yours is the spy"),
        ("fly moon wind 4", "moon has 3 owls"),
    ],
)
def test_a_wrong_move_is_told_why(table, text, reason):
    with pytest.raises(tw.Refusal, match=reason):
        table({"moon": 3, "wind": 1}, {"bough": 2}).play(text)


def house_rule(attacker_loses, defender_loses):
    class Hooks:
        @tw.hook
        def combat(self, attacker, defender):
            return tw.Toll(0, attacker_loses), tw.Toll(0, defender_loses)

    return [tw.HouseRule(name="fixed-tolls", summary="", hooks=Hooks())]


@pytest.mark.parametrize(
    ("tolls", "moon", "bough"),
    [
        ((2, 9), ("evil", 1, 0), ("evil", 1, 0)),
        ((9, 9), ("evil", 1, 0), (None, 0, 0)),
        ((-1, -1), ("evil", 4, 0), ("good", 3, 0)),
    ],
)
def test_the_combat_hook_decides_the_losses_within_the_owls_that_are_there(table, tolls, moon, bough):
    trial = table({"moon": 4}, {"bough": 3}, house_rules=house_rule(*tolls)).play("attack moon bough 3")
    assert (trial.space("moon"), trial.space("bough")) == (moon, bough)
