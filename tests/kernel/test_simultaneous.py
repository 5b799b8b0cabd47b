import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import turnwright as tw
from tests.kernel.test_referee import NAMES, moves_of, resumed, start
from tests.support.small_games import AUCTION, Bid, Hooks
from turnwright.core import records
from turnwright.core.errors import OutOfTurn
from turnwright.referee import naming
from turnwright.referee.verify import verify_record
from turnwright.testing import ConformanceError, Trial, bot_matches, check_game


@pytest.fixture(autouse=True)
def auction(install):
    install(AUCTION)


def seen_by(referee, seat):
    names = NAMES[: referee.rules.seats]
    return referee.show(seat, names), [event["text"] for event in naming.visible_events(referee.appended, seat, names)]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0)])
def test_seats_choose_in_any_order_and_their_moves_are_played_in_the_scheduled_one(order):
    referee = start(None, None, None, game=AUCTION)
    for seat in order:
        assert "bid 6" in seen_by(referee, seat)[0]["moves"]
        referee.command(seat, f"bid {seat + 1}")
    shown, events = seen_by(referee, None)
    assert events[-3:] == ["Ada: bid 1.", "Bo: bid 2.", "Cy: bid 3."]
    assert (shown["view"], shown["waiting_for"]) == ({"coins": [5, 4, 3]}, NAMES[:3])


@pytest.mark.parametrize("viewer", [0, None])
def test_nobody_else_can_tell_what_was_chosen(viewer):
    low, high = start(game=AUCTION), start(game=AUCTION)
    low.command(1, "bid 0")
    high.command(1, "bid 6")
    assert seen_by(low, viewer) == seen_by(high, viewer)
    assert seen_by(low, viewer)[1] == ["Bo has chosen."]
    assert "bid 6" in seen_by(high, 1)[1][-1]


def test_a_seat_chooses_once_and_may_take_it_back_until_all_have_chosen():
    referee = start(game=AUCTION)
    referee.command(1, "bid 2")
    assert seen_by(referee, 1)[0]["moves"] == []
    with pytest.raises(OutOfTurn):
        referee.command(1, "bid 3")
    referee.undo(1, referee.appended)
    referee.command(1, "bid 3")
    referee.command(0, "bid 1")
    assert referee.position.match.state.coins == [5, 3]
    with pytest.raises(tw.Refusal, match="Undo stops"):
        referee.undo_target(0)


@pytest.mark.parametrize("snapshot", [None, ""], ids=["from the snapshot", "from the log"])
def test_a_held_choice_survives_a_restart(snapshot):
    referee = start(game=AUCTION)
    referee.command(1, "bid 4")
    later = resumed(referee, snapshot)
    later.command(0, "bid 1")
    assert later.position.match.state.coins == [5, 2]


def test_a_record_of_choices_out_of_order_verifies():
    referee = start(game=AUCTION)
    for _ in range(3):
        referee.command(1, "bid 2")
        referee.command(0, "bid 1")
    verify_record(json.loads(json.dumps(records.record_of(referee.header, NAMES[:2], referee.appended, referee.seed))))
    assert [seat["rank"] for seat in referee.result["seats"]] == [2, 1]


def test_a_seat_with_one_move_is_not_waited_for():
    referee = start(game=AUCTION)
    referee.command(0, "bid 6")
    referee.command(1, "bid 0")
    assert referee.waiting == [1]


def test_bots_choose_before_people_are_waited_for():
    referee = start(None, "bot:greedy", game=AUCTION)
    referee.play_bots()
    assert (referee.waiting, len(moves_of(referee))) == ([0], 1)


def test_a_bot_learns_nothing_from_being_asked_last():
    def imagined_after(bid):
        match = Trial(AUCTION).play(bid).match
        twin = tw.Decision(match, 1, Random(1)).imagine()
        twin.play("bid 0")
        return twin.state

    assert imagined_after("bid 0") == imagined_after("bid 6")


@pytest.mark.parametrize(("bot", "matches"), [("bot:greedy", 600), ("bot:search:4", 150)])
def test_the_seats_are_even_between_bots(bot, matches):
    wins = Counter(outcome.ranks for outcome, _ in bot_matches(AUCTION, [bot, bot], matches))
    first, second = wins[1, 2], wins[2, 1]
    assert first + second > matches / 5 and abs(first - second) < 2.5 * (first + second) ** 0.5


def test_the_outcome_waits_for_every_choice():
    class FirstToSpend(Hooks):
        @tw.hook
        def outcome(self, match, scores):
            coins = match.state.coins
            return tw.Outcome(tw.ranks_by([-left for left in coins]), "spent") if 0 in coins else None

    assert Trial(replace(AUCTION, hooks=FirstToSpend("bid"))).play("bid 6", "bid 6").match.outcome.ranks == (1, 1)


class Grab(Bid):
    def moves(self, match, seat):
        return [f"take {lot}" for lot in range(4) if lot not in match.state.coins]

    def play(self, match, seat, move):
        match.state.coins[seat] = int(move.split()[1])


def test_a_seat_whose_choice_has_become_illegal_is_asked_again():
    trial = Trial(replace(AUCTION, phases=[Grab()])).play("take 1", "take 1")
    assert (trial.match.round, trial.match.seat, trial.moves) == (1, 1, ["take 0", "take 2", "take 3"])


def test_seats_that_go_again_choose_together():
    class Twice(Grab):
        def play(self, match, seat, move):
            if match.detail is None:
                match.again("second")

    match = Trial(replace(AUCTION, phases=[Twice()])).play("take 1", "take 1").match
    assert (match.round, match.waiting, match.detail) == (1, [0, 1], "second")


def test_check_passes_sealed_bids_that_have_no_redeal_and_no_combat():
    assert check_game(AUCTION, matches=4) > 20


def test_check_catches_a_simultaneous_phase_whose_moves_rule_each_other_out():
    with pytest.raises(ConformanceError, match=r"one seat's move made 'take .' illegal"):
        check_game(replace(AUCTION, phases=[Grab()]))
