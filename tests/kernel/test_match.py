from random import Random

import pytest

import turnwright as tw
from tests.support.toy import TOY, Hooks, Turn, toy_with
from turnwright.bots.simple import choose_at_random
from turnwright.core.bots import Decision, play_out
from turnwright.core.chance import FastChance
from turnwright.core.host_match import HostMatch
from turnwright.core.rules import Rules
from turnwright.testing import Trial, bot_matches


def test_a_pushed_decision_comes_before_the_phase_goes_on_and_the_turn_stays():
    trial = Trial(TOY).play("challenge")
    match = trial.match
    assert (match.phase, match.seat, match.turn, match.detail) == ("answer", 1, 0, ("from", 0))
    trial.play("pass")
    assert (match.phase, match.seat) == ("turn", 0)


def test_a_single_move_is_still_asked_when_its_list_is_secret():
    trial = Trial(TOY, picks=[1, 1, 1, 1]).play("challenge")
    assert (trial.match.seat, trial.moves) == (1, ["pass"])


class OnlyEnds(Turn):
    def moves(self, match, seat):
        return ["end"] if seat == 0 else ["end", "roll"] if seat == 2 else []


def test_a_single_public_move_plays_itself_and_no_move_is_skipped():
    assert Trial(toy_with(phases=[OnlyEnds()]), 3).match.seat == 2


def test_forced_moves_are_counted_and_declined_chances_are_not():
    class ChallengesOnce(Turn):
        def moves(self, match, seat):
            return ["end", "roll"] if seat == 0 else ["challenge"]

        def play(self, match, seat, move):
            if move == "challenge":
                match.push("answer", 0)

    rules = Rules(toy_with(phases=[ChallengesOnce(), TOY.phases[1]]), 2)
    match = HostMatch(rules, FastChance(Random(1))).begin()
    play_out(match, [lambda decision: decision.moves[0]] * 2, Random(1))
    assert (match.decisions, match.forced) == (10, 5)


def test_the_round_limit_ends_the_match_and_ranks_by_score():
    trial = Trial(TOY, 3, options={"round-limit": 1}).play("end", "roll", "end", "end", dice=[6])
    assert trial.match.outcome == ((2, 1, 2), "round limit")


def test_an_eliminated_seat_loses_the_rest_of_its_round():
    trial = Trial(TOY, 3)
    trial.match.eliminate(1)
    assert trial.play("end").match.seat == 2


def test_ending_the_round_drops_its_schedule():
    trial = Trial(TOY, 3)
    trial.match.end_round()
    trial.play("end")
    assert (trial.match.round, trial.match.seat) == (2, 0)


def test_a_loop_of_automatic_steps_is_stopped():
    class Spin(tw.Automatic):
        name = "turn"

        def run(self, match, seat):
            match.again()

    with pytest.raises(tw.Refusal, match="never ends"):
        Trial(toy_with(phases=[Spin()]))


def test_what_a_bot_imagines_does_not_depend_on_other_hands_or_the_real_dice():
    imagined = []
    for rival_hand, seed in (([1, 2], 1), ([8, 9], 2)):
        match = Trial(TOY, picks=[3, 4, *rival_hand], seed=seed).match
        twin = Decision(match, 0, Random(5), choose_at_random).imagine()
        imagined.append((twin.state.hands, twin.chance.dice(8)))
    assert imagined[0] == imagined[1]
    assert imagined[0][0][0] == [3, 4]


def test_the_greedy_bot_beats_the_random_one():
    ranks = [outcome.ranks for outcome, _ in bot_matches(TOY, ["bot:random", "bot:greedy"], 40)]
    assert ranks.count((2, 1)) > 2 * ranks.count((1, 2))


@pytest.mark.parametrize("missing", ["setup", "turn_phases", "scoring", "view"])
def test_a_game_without_a_required_hook_is_refused_by_name(missing):
    lacking = type("Lacking", (Hooks,), {missing: None})
    with pytest.raises(tw.Refusal, match=f"no {missing} hook"):
        Rules(toy_with(hooks=lacking()), 2)


@pytest.mark.parametrize(
    ("seats", "options", "message"),
    [
        (1, {}, "takes 2 to 4 players, not 1"),
        (5, {}, "takes 2 to 4 players, not 5"),
        (2, {"targt": 3}, "Did you mean target"),
        (2, {"target": "many"}, "a whole number from 1 to 99"),
        (2, {"target": "²"}, "a whole number"),
        (2, {"target": "9" * 5000}, "at most 500 characters"),
        (2, {"round-limit": 0}, "from 1 to 10000"),
        (2, {"teams": "perhaps"}, "true or false"),
    ],
)
def test_a_bad_setup_names_its_cause(seats, options, message):
    with pytest.raises(tw.Refusal, match=message):
        Rules(TOY, seats, options)


def test_options_are_read_as_people_type_them():
    assert Rules(TOY, 2, {" Round_Limit ": " 7 ", "TEAMS": "Yes"}).options == {
        "round-limit": 7,
        "target": 5,
        "teams": True,
    }
