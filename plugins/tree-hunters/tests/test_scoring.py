"""Predator and prey, the first player, and the end."""

import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

import turnwright as tw
from turnwright.testing import Trial
from turnwright_tree_hunters import GAME
from turnwright_tree_hunters.options import wait_for_new_moon

# Named by offense and defense.
O8_D2, O6_D1, O4_D2, O4_D1 = "small in medium in large", "medium in large", "small stands in large", "small in medium"
O2_D8, O1_D4, O0_D0 = "nest", "medium on small upright", "small flat"


def first_scores(trial):
    return trial.jump("score", 0).match.scores[0]


def test_everyone_opens_with_the_large_on_the_medium_on_the_small():
    players = Trial("tree-hunters", 5).view()["players"]
    assert [player["arrangement"] for player in players] == ["small upright, medium on small, large on medium"] * 5


def test_two_to_eight_play_and_three_unless_someone_says():
    assert Trial("tree-hunters", 8, options={"first-player": 8}).play("pass").match.seat == 0
    assert GAME.usual_players == 3
    for seats in (1, 9):
        with pytest.raises(tw.Refusal, match="2 to 8 players"):
            Trial("tree-hunters", seats)


def test_ruling_3_a_turn_scores_before_it_moves(table):
    trial = table(O0_D0, O0_D0).play("medium in large")
    assert trial.state.points == [0, 0]
    assert trial.play("pass").state.points == [6, 0]
    assert (trial.match.phase, trial.match.seat) == ("move", 0)


def test_ruling_3_offense_that_only_equals_the_preys_defense_scores_nothing(table):
    assert first_scores(table(O4_D2, O1_D4, O0_D0)) == 0
    assert first_scores(table("small in large", O1_D4, O0_D0)) == 1


def test_ruling_3_a_predator_whose_offense_only_equals_your_defense_does_not_stop_you(table):
    assert first_scores(table(O8_D2, O1_D4, O2_D8)) == 4
    assert first_scores(table(O6_D1, O1_D4, O2_D8)) == 0


def test_ruling_3_a_predator_stops_you_even_when_it_is_itself_stopped(table):
    trial = table(O8_D2, O6_D1, O4_D1)
    assert first_scores(trial) == 0
    assert trial.events()[-1] == "P0 would score 7, but P2 stops that with offense 4 against defense 2."
    assert trial.jump("score", 2).state.points[2] == 0


def test_ruling_6_the_prey_is_the_next_seat_and_play_passes_to_it(table):
    trial = table(O8_D2, O1_D4, O0_D0, O2_D8)
    assert first_scores(trial) == 4
    assert [(seat["predator"], seat["prey"]) for seat in trial.view()["players"]] == [(3, 1), (0, 2), (1, 3), (2, 0)]
    trial = Trial("tree-hunters", 4, options={"first-player": 3})
    assert [trial.match.seat] + [trial.play("pass").match.seat for _ in range(4)] == [2, 3, 0, 1, 2]


def test_ruling_6_with_two_players_the_opponent_is_both(table):
    assert first_scores(table(O8_D2, O1_D4)) == 4
    assert first_scores(table(O8_D2, O4_D1)) == 0


def test_ruling_7_reaching_8_wins_at_once(table):
    trial = table(O8_D2, O1_D4, O0_D0)
    trial.state.points[:] = [4, 7, 2]
    assert trial.jump("score", 0).match.outcome == ((1, 2, 3), "target reached")
    assert trial.match.scores == [8, 7, 2]


@pytest.mark.parametrize(("target", "is_over"), [(4, True), (5, False)])
def test_ruling_7_the_target_is_an_option(table, target, is_over):
    trial = table(O8_D2, O1_D4, options={"target": target}).jump("score", 0)
    assert (trial.match.outcome is not None) == is_over


def test_worked_example_the_most_that_one_turn_can_score_is_8(table):
    assert first_scores(table(O8_D2, O0_D0, O0_D0)) == 8
    assert max(ratings.offense for ratings in table().match.tables.ratings) == 8


@pytest.mark.parametrize(
    ("births", "first"),
    [
        # The new moon of the solar eclipse of 8 April 2024 was at 18:21 UTC, and that of 11 August 1999 at 11:08.
        ("2024-04-08T18:30,2024-04-05,1999-08-10", 2),
        ("2024-04-08T18:10,2024-04-05,1999-08-10", 0),
        ("2024-04-08 20:10+02:00; 2024-04-05; 1999-08-10", 0),
        ("2024-04-08T18:10-02:00, 2024-04-08, 1999-08-10t23:00z,", 1),
        ("2024-04-09,1999-08-10,1999-08-10", 1),
    ],
)
def test_ruling_8_the_birth_nearest_before_a_new_moon_goes_first(births, first):
    assert Trial("tree-hunters", 3, options={"births": births}).match.seat == first


def test_ruling_8_the_wait_runs_to_the_true_new_moon():
    wait = wait_for_new_moon(datetime(2024, 4, 5, 18, 21, tzinfo=UTC))
    assert abs(wait - timedelta(days=3)) < timedelta(minutes=1)


@pytest.mark.parametrize(
    "new_moon",  # As PyEphem 4.2.1 has them.
    [
        "1800-06-22T07:54:56Z",
        "1900-06-27T01:27:18Z",
        "2000-06-02T12:13:56Z",
        "2100-06-07T23:30:58Z",
        "2200-06-12T15:28:47Z",
    ],
)
@pytest.mark.parametrize("wait", [timedelta(minutes=2), timedelta(days=29)])
def test_ruling_8_the_next_new_moon_is_found_in_every_century(new_moon, wait):
    assert abs(wait_for_new_moon(datetime.fromisoformat(new_moon) - wait) - wait) < timedelta(seconds=90)


def test_ruling_8_the_seat_is_kept_and_the_instants_are_not():
    options = Trial("tree-hunters", options={"births": "2024-04-09,2024-04-05"}).match.options
    assert (options["births"], options["first-player"]) == ("", 2)
    assert Trial("tree-hunters", options=options).match.seat == 1


def test_ruling_8_without_births_the_first_player_is_random_and_no_ephemeris_loads():
    assert Trial("tree-hunters", 5, picks=[3]).match.seat == 3
    code = "import sys; from turnwright.testing import Trial; Trial('tree-hunters'); print('astronomy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"births": "1990-05-17"}, "1 date for 2 seats"),
        ({"births": "1990-05-17,01/02/1990"}, "'01/02/1990' can't be read"),
        ({"births": "1990-05-17 08:30+02:00, 1990-02-30"}, "'1990-02-30' can't be read"),
        ({"births": "1990-05-17,0001-01-01T00:00+05:00"}, "years from 1800"),
        ({"births": "1990-05-17,1991-05-17", "first-player": 1}, "only one of them"),
        ({"first-player": 3}, "from 1 to 2"),
        ({"target": 0}, "from 1 to 1000"),
    ],
)
def test_bad_options_are_refused_with_the_way_out(options, reason):
    with pytest.raises(tw.Refusal, match=reason):
        Trial("tree-hunters", options=options)


def test_ruling_9_nothing_exceeds_the_nests_defense(table):
    assert first_scores(table(O8_D2, O2_D8, O0_D0)) == 0


@pytest.mark.parametrize(("points", "ranks"), [([1, 3, 0], (2, 1, 3)), ([2, 0, 2], (1, 3, 1)), ([0, 0, 0], (1, 1, 1))])
def test_ruling_9_at_the_round_limit_the_higher_score_wins_and_equal_scores_share(table, points, ranks):
    trial = table(O2_D8, O2_D8, O2_D8, options={"round-limit": 2})
    trial.state.points[:] = points
    assert trial.play(*["pass"] * 6).match.outcome == (ranks, "round limit")


class TiesToTheAttacker:
    @tw.hook(wrapper=True)
    def combat(self):
        attack, defense = yield
        return attack, defense._replace(losses=1) if attack.total == defense.total > 0 else defense


def test_both_comparisons_go_through_the_combat_hook(table):
    rule = tw.HouseRule(name="ties", summary="Ties go to the attacker.", hooks=TiesToTheAttacker())
    assert first_scores(table(O4_D2, O1_D4, O0_D0, house_rules=[rule])) == 1
    assert first_scores(table(O8_D2, O1_D4, O2_D8, house_rules=[rule])) == 0
