"""A game of another kind, written against the public interface alone: sealed bids, then tricks from hidden hands."""

import re
import runpy
from random import Random

import pytest

import turnwright as tw
from tests.support.plugins import EXAMPLES, add_plugin
from turnwright.core.chance import FastChance
from turnwright.testing import Trial, bot_matches, check_game

GAME = runpy.run_path(str(EXAMPLES / "sealed-tricks/turnwright_sealed_tricks.py"))["SEALED_TRICKS"]
HANDS = ["5h", "9h", "2c", "7h", "3c", "9d", "2s", "9c", "4d"]
FIRST_HAND = ["9h", "7h", "2s", "9c", "2c", "3c", "4d", "5h", "9d"]


def bid(*bids):
    """Three seats with the hands above, and spades as trumps."""
    return Trial(GAME, 3, picks=[*HANDS, "8s"]).play(*(f"bid {tricks}" for tricks in bids))


def cards_in(text):
    return set(re.findall(r"\b[2-9][cdhs]\b", text))


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_the_game_conforms(seats):
    assert check_game(GAME, seats, matches=1) == seats * (5 + 19)


def test_bids_stay_sealed_until_the_last_is_in():
    trial = bid(2, 0)
    assert trial.view(1)["bids"] == ["sealed", 0, None]
    assert trial.view()["bids"] == ["sealed", "sealed", None]
    assert trial.play("bid 1").view()["bids"] == [2, 0, 1]
    assert trial.events()[-1] == "The bids are opened: P0 2, P1 0, P2 1."


def test_a_player_follows_suit_if_they_can():
    trial = bid(1, 1, 1).play("9h")
    assert trial.moves == ["7h"]
    with pytest.raises(tw.Refusal, match="You must follow hearts"):
        trial.play("9d")
    assert trial.play("7h").moves == ["9c", "4d", "2s"]


@pytest.mark.parametrize(("last", "taker"), [("2s", 2), ("9c", 0)])
def test_the_lowest_trump_beats_the_suit_led_and_no_other_suit_does(last, taker):
    trial = bid(1, 1, 1).play("9h", "7h", last)
    assert (trial.view()["tricks"][taker], trial.match.seat) == (1, taker)


def test_a_trick_scores_one_and_an_exact_bid_five_more():
    assert bid(0, 1, 1).play(*FIRST_HAND).match.scores == [5, 6, 2]


def test_the_next_hand_is_larger_and_begins_a_seat_on():
    trial = bid(0, 1, 1).play(*FIRST_HAND)
    assert (trial.match.seat, len(trial.view(1)["hand"]), trial.view()["bids"]) == (1, 4, [None] * 3)


def test_a_redeal_gives_nobody_a_card_that_was_seen_or_a_suit_that_they_lack():
    match, dealt = bid(1, 1, 1).play("9h", "7h", "2s").match, set()
    for seed in range(50):
        mine, second, third = (player.hand for player in match.imagine(0, FastChance(Random(seed))).state.players)
        assert mine == ["2c", "5h"]
        assert len({*mine, *second, *third, "9h", "7h", "2s", "8s"}) == 10
        dealt.update(card[1] for card in third)
    assert dealt == {"c", "d", "s"}


def test_advice_beats_random_play_over_five_hands():
    played = list(bot_matches(GAME, ["bot:greedy", "bot:random", "bot:random"], 40))
    assert {(outcome.reason, match.round) for outcome, match in played} == {("last hand played", 5)}
    assert sum(outcome.ranks[0] == 1 for outcome, _ in played) >= 24


def test_the_command_shows_no_hand_and_no_sealed_bid_to_another_player_or_a_spectator(cli):
    seats = ["--seat", "Ada", "--seat", "Bo", "--seat", "Cy"]
    match = add_plugin(cli, "sealed-tricks").json("new", "sealed-tricks", *seats, "--seed", 1)["match"]
    cli("move", match, "bid 2", "--as", "Ada")
    ada, bo = (cli.json("show", match, "--as", name) for name in ("Ada", "Bo"))
    assert "Ada: bid 2" in cli("log", match, "--as", "Ada")
    assert (ada["view"]["bids"][0], bo["view"]["bids"][0]) == (2, "sealed")
    turned_up = {ada["view"]["turned_up"]}

    for acting, may_see in ((["--as", "Bo"], turned_up | set(bo["view"]["hand"])), ([], turned_up)):
        shown, log = cli("show", match, *acting), cli("log", match, *acting, "--json")
        assert cards_in(shown) == may_see
        assert re.search(r"bid sealed +0 +Ada", shown)
        assert "Ada: bid" not in shown + log
        assert cards_in(log) == set()
    errors = [cli.refused("move", match, ada["view"]["hand"][0], "--as", name) for name in ("Bo", "Cy")]
    assert cards_in(" ".join(errors)) <= {ada["view"]["hand"][0]}

    cli("play", match, input="bid 0\nbid 1\n")
    assert "Ada 2, Bo 0, Cy 1" in cli("log", match)
    assert cards_in(cli.refused("move", match, "nonsense", "--as", "Ada")) == set(ada["view"]["hand"])
    assert cards_in(cli.refused("move", match, "nonsense", "--as", "Bo")) == set()
