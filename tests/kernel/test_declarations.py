"""What a game may declare: no combat, that the lowest score wins, that everyone can lose, and its rules version."""

import json
from dataclasses import replace

import pytest

import turnwright as tw
from tests.kernel.test_referee import NAMES, ranks, resumed, start
from tests.support.small_games import GOLF, LEAK, Hooks, Stroke
from tests.support.toy import TOY, Answer, Turn, toy_with
from turnwright import lab
from turnwright.cli.screen import print_result
from turnwright.core import records
from turnwright.core.errors import Unplayable
from turnwright.lab.playing import play_span
from turnwright.lab.summary import summarise
from turnwright.referee import naming
from turnwright.referee.verify import verify_record
from turnwright.testing import ConformanceError, Trial, bot_matches, check_game


@pytest.fixture(autouse=True)
def games(install):
    install(TOY, GOLF, LEAK)


def verify(referee):
    names = NAMES[: referee.rules.seats]
    verify_record(json.loads(json.dumps(records.record_of(referee.header, names, referee.appended, referee.seed))))


@pytest.mark.parametrize("game", [GOLF, LEAK])
def test_check_passes_a_game_that_is_rightly_declared(game):
    assert check_game(game) > 0


def test_check_names_the_missing_hook_of_a_game_that_fights():
    class Brawl(Stroke):
        def play(self, match, seat, move):
            match.combat(tw.Force(0), tw.Force(1))

    with pytest.raises(ConformanceError, match="has no combat hook"):
        check_game(replace(GOLF, phases=[Brawl()]))


@pytest.mark.parametrize("bot", ["bot:greedy", "bot:search:60"])
def test_bots_play_for_the_lowest_score(bot):
    for outcome, match in bot_matches(GOLF, [bot, "bot:random"], 5):
        assert outcome.ranks[0] == 1
        assert bot != "bot:greedy" or match.scores[0] == 3


def test_the_lowest_score_ranks_first_at_the_round_limit():
    assert Trial(GOLF).play(*["hack", "putt"] * 3).match.outcome == ((2, 1), "round limit")


@pytest.mark.parametrize("declared", [True, False])
def test_check_catches_a_game_won_by_the_other_score_than_it_declares(declared):
    class Contrary(Hooks):
        @tw.hook
        def outcome(self, match, scores):
            merits = [score if declared else -score for score in scores]
            return tw.Outcome(tw.ranks_by(merits), "holed") if match.out_of_rounds else None

    with pytest.raises(ConformanceError, match=f"Declare lowest_wins={not declared}"):
        check_game(replace(GOLF, hooks=Contrary("stroke"), lowest_wins=declared))


@pytest.mark.parametrize(
    ("declared", "message"), [({"lowest_wins": "yes"}, "Give True or False"), ({"usual_players": 9}, "from 2 to 3")]
)
def test_check_catches_a_declaration_of_the_wrong_kind(declared, message):
    with pytest.raises(tw.Refusal, match=message):
        check_game(replace(GOLF, **declared))


def test_check_catches_a_game_that_everyone_loses_undeclared():
    with pytest.raises(ConformanceError, match="everyone_can_lose=True"):
        check_game(replace(LEAK, everyone_can_lose=False))


@pytest.mark.parametrize(
    ("seats", "moves", "verdict"),
    [
        (1, "scuttle", "(sunk). Ada loses."),
        (1, "rest rest rest", "(round limit). Ada loses."),
        (2, "bail scuttle", "Everyone loses."),
        (2, "bail bail bail bail", "Ada and Bo win."),
    ],
)
def test_a_game_can_beat_everyone(capsys, seats, moves, verdict):
    referee = start(*[None] * seats, game=LEAK)
    for move in moves.split():
        referee.command(referee.to_act, move)
    print_result(naming.named_result(referee.result, NAMES[:seats]))
    assert verdict in capsys.readouterr().out
    verify(referee)


def test_nobody_wins_a_cooperative_game_by_resigning():
    referee = start(game=LEAK)
    referee.resign(0)
    assert referee.result is None
    referee.resign(1)
    assert ranks(referee) == [2, 2]
    verify(referee)


def test_bots_do_not_take_a_shared_loss_for_a_win():
    assert {outcome.reason for outcome, _ in bot_matches(LEAK, ["bot:greedy"] * 2, 10)} == {"dry"}


def test_the_lab_counts_a_shared_loss_as_neither_a_win_nor_a_draw():
    plan = lab.make_plan("leak", 40, ["bot:random"] * 2, seed=1)
    summary = summarise(plan, play_span(plan, range(40)))
    won = summary["endings"]["dry"]
    assert summary["draws"] == 0 and won < 40
    assert [seat["wins"] for seat in summary["seats"]] == [won, won]


class TurnWithoutPeeking(Turn):
    def moves(self, match, seat):
        return [move for move in super().moves(match, seat) if move != "peek" or match.rules_version == 1]


VERSION_2 = toy_with(phases=[TurnWithoutPeeking(), Answer()], rules_version=2)


def test_a_running_match_keeps_the_rules_that_it_began_with(install):
    old = start()
    old.command(0, "peek")
    install(VERSION_2)
    assert "peek" in resumed(old).show(0, NAMES[:2])["moves"]
    assert "peek" not in start(game=VERSION_2).show(0, NAMES[:2])["moves"]


def test_a_match_is_not_played_on_under_older_rules_than_its_own():
    with pytest.raises(Unplayable, match="needs rules version 2 of Toy, and 1 is installed"):
        resumed(start(game=VERSION_2))
