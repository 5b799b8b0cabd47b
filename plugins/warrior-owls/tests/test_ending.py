import pytest

import turnwright as tw

EVIL_WINS, GOOD_WINS = (1, 2), (2, 1)


def test_the_match_goes_on_at_six_owls_and_ends_at_five(table):
    trial = table({"moon": 6}, {"bough": 4}, specks={"moon": 1}, alive=(15, 7))
    assert trial.play("attack moon bough 1", dice=[6, 1, 1]).match.outcome is None
    assert trial.play("attack moon bough 1", dice=[6, 1, 1]).match.outcome == (
        EVIL_WINS,
        "Good down to 5 owls or fewer",
    )


def test_the_last_conquest_is_finished_first_and_its_specks_count(table):
    trial = table({"attic": 5}, {"crown": 1, "nest": 5}, specks={"crown": 3, "nest": 2}, alive=(15, 6))
    assert trial.play("attack attic crown 1", dice=[6, 1]).match.outcome is None
    assert (trial.play("advance 1").match.outcome.ranks, trial.match.scores) == (EVIL_WINS, [3, 2])


def test_a_tactic_can_end_the_match(table):
    trial = table({"moon": 6}, {"bough": 4, "crown": 5}, alive=(15, 9), round=5).play("spy")
    assert trial.match.outcome == (GOOD_WINS, "Good down to 5 owls or fewer")


@pytest.mark.parametrize(
    ("specks", "alive", "dice", "ranks"),
    [
        pytest.param({"moon": 1}, (6, 15), [1, 1, 6, 6], EVIL_WINS, id="one Speck wins for the depleted team"),
        pytest.param({"moon": 2, "bough": 3}, (15, 6), [6, 6, 1, 1], GOOD_WINS, id="more Specks"),
        pytest.param({"moon": 2, "bough": 2}, (15, 6), [6, 6, 1, 1], EVIL_WINS, id="then more owls"),
        pytest.param({"moon": 2, "bough": 2}, (6, 6), [6, 1, 5, 5], GOOD_WINS, id="then Good"),
    ],
)
def test_who_wins(table, specks, alive, dice, ranks):
    trial = table({"moon": 6}, {"bough": 6}, specks=specks, alive=alive).play("attack moon bough 2", dice=dice)
    assert trial.match.outcome.ranks == ranks


@pytest.mark.parametrize(
    ("specks", "alive", "ranks"),
    [({"moon": 1}, (9, 15), EVIL_WINS), ({}, (15, 14), EVIL_WINS), ({}, (15, 15), GOOD_WINS)],
)
def test_the_round_limit_is_scored_the_same_way(table, specks, alive, ranks):
    trial = table({"moon": 6}, {"bough": 6}, specks=specks, alive=alive, options={"round-limit": 2})
    assert trial.play("end", "end").match.outcome == (ranks, "round limit")


@pytest.mark.parametrize(
    ("alive", "dice", "event", "reason", "tie_break"),
    [
        (
            (15, 6),
            [6, 6, 1, 1],
            "The Specks are level, so Evil wins with more owls, 15 to 4.",
            "Good down to 5 owls or fewer",
            "; Specks level, so more owls win",
        ),
        (
            (6, 6),
            [6, 1, 5, 5],
            "The Specks are level and so are the owls, so Good wins.",
            "Evil down to 5 owls or fewer",
            "; Specks and owls level, so Good wins",
        ),
    ],
)
@pytest.mark.parametrize("version", [1, 2])
def test_a_level_ending_says_what_broke_the_tie(table, version, alive, dice, event, reason, tie_break):
    trial = table({"moon": 6}, {"bough": 6}, specks={"moon": 2, "bough": 2}, alive=alive, rules_version=version)
    trial.play("attack moon bough 2", dice=dice)
    assert trial.events()[-1] == event
    assert trial.match.outcome.reason == (reason if version == 1 else reason + tie_break)


def test_a_level_ending_at_the_round_limit_says_once_what_broke_the_tie(table):
    trial = table({"moon": 6}, {"bough": 6}, specks={}, alive=(12, 14), options={"round-limit": 2}).play("end", "end")
    assert trial.events()[-2] == "P1 ends Good's turn."
    assert trial.events()[-1] == "The Specks are level, so Good wins with more owls, 14 to 12."


def test_a_scoring_bonus_can_change_the_winner(table):
    class Bonus:
        @tw.hook(wrapper=True)
        def scoring(self, match):
            evil, good = yield
            return [evil + 2, good]

    rules = [tw.HouseRule(name="bonus", summary="", hooks=Bonus())]
    trial = table({"moon": 6}, {"crown": 6}, options={"round-limit": 2}, house_rules=rules).play("end", "end")
    assert (trial.match.scores, trial.match.outcome.ranks) == ([2, 1], EVIL_WINS)
