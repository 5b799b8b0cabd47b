import itertools
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from tests.support.connect_four import CONNECT_FOUR, Drop, Hooks
from turnwright import Decision, Refusal, hook
from turnwright.bots import search as searching
from turnwright.bots.hints import hint
from turnwright.bots.search import Budget, read_budget, search
from turnwright.bots.solver import Solver
from turnwright.bots.tree import Playouts
from turnwright.core.rules import rules_for
from turnwright.core.snapshots import save_match
from turnwright.referee.referee import Referee
from turnwright.testing import Trial, bot_matches, random_positions

GAMES = ["warrior-owls", "tree-hunters", "vankor-wars", "homestead", "warcraft"]


class DropAndRoll(Drop):
    def play(self, match, seat, move):
        match.chance.roll()
        super().play(match, seat, move)


class WithEstimate(Hooks):
    @hook
    def evaluate(self, match, seat):
        return 0.5


WITH_DICE = replace(CONNECT_FOUR, phases=[DropAndRoll()])
WITH_ESTIMATE = replace(CONNECT_FOUR, hooks=WithEstimate())


@pytest.fixture
def tic_tac_toe(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "fixtures" / "plugins" / "tic-tac-toe")
    from turnwright_tic_tac_toe import GAME

    return GAME


def searched(match, budget, wanted=1):
    return search(Decision(match, match.seat, Random(1)), budget, wanted)


@pytest.fixture
def iterations(monkeypatch):
    """Grows by one with each iteration."""
    made, value_of, iterate = [], Playouts.value_of, Solver.iterate
    monkeypatch.setattr(Solver, "iterate", lambda solver: made.append(1) or iterate(solver))
    monkeypatch.setattr(Playouts, "value_of", lambda *given: made.append(1) or value_of(*given))
    return made


@pytest.mark.parametrize(
    ("played", "best"),
    [
        pytest.param("a1 a2 b1 b2", {"c1"}, id="wins"),
        pytest.param("a1 b2 b1", {"c1"}, id="blocks"),
        pytest.param("a1 b2 c3", {"b1", "a2", "c2", "b3"}, id="sees a fork coming"),
    ],
)
def test_search_plays_a_game_that_gives_no_advice(tic_tac_toe, played, best):
    ((move, _),) = searched(Trial(tic_tac_toe).play(*played.split()).match, Budget(600))
    assert move in best


def after(match, move):
    twin = match.copy()
    twin.play(move)
    return twin


def winning_moves(match):
    return [move for move in match.moves if after(match, move).evaluate(match.seat) == 1]


@pytest.mark.parametrize("game", [CONNECT_FOUR, WITH_DICE, WITH_ESTIMATE], ids=["plain", "dice", "estimate"])
def test_search_takes_every_win_and_makes_every_forced_block_without_advice(game):
    wins = blocks = 0
    for match in random_positions(game, matches=25):
        right = winning_moves(match)
        wins += bool(right)
        if not right and len(match.moves) > 1:
            right = [move for move in match.moves if not winning_moves(after(match, move))]
            blocks += len(right) == 1
        if len(right) == 1:
            assert searched(match, Budget(8))[0][0] == right[0]
    assert wins >= 30 and blocks >= 30


def test_search_proves_a_win_three_moves_away():
    ((move, chance),) = searched(Trial(CONNECT_FOUR).play(*"3344").match, Budget(400))
    assert move in ("2", "5") and chance == 1


def test_search_beats_greedy(tic_tac_toe):
    ranks = [outcome.ranks for outcome, _ in bot_matches(tic_tac_toe, ["bot:search:150", "bot:greedy"], 12)]
    assert ranks.count((1, 2)) >= 10 and (2, 1) not in ranks


def test_chances_are_best_first_and_a_sure_win_is_1(tic_tac_toe):
    found = searched(Trial(tic_tac_toe).play("a1", "a2", "b1", "b2").match, Budget(200), wanted=3)
    assert found[0] == ("c1", pytest.approx(1)) and found[0][1] > found[1][1] >= found[2][1]


@pytest.mark.parametrize("game", GAMES)
def test_search_sees_no_secret_and_touches_neither_the_match_nor_its_dice(game):
    match = next(itertools.islice(random_positions(game), 9, None))
    twin = Decision(match, match.seat, Random(2)).imagine()
    before, match.chance = save_match(match), None
    assert searched(match, Budget(4), wanted=2) == searched(twin, Budget(4), wanted=2)
    assert save_match(match) == before


def test_search_plays_for_a_team_at_a_large_table():
    ((outcome, match),) = bot_matches("warrior-owls", ["bot:search:2"] * 7, 1, options={"round-limit": 3})
    assert len(set(zip(match.state.teams, outcome.ranks, strict=True))) == 2


@pytest.mark.parametrize("budget", [20, 200])
@pytest.mark.parametrize("game", [CONNECT_FOUR, WITH_DICE], ids=["solver", "sampling"])
def test_a_budget_in_iterations_is_kept_to_within_one_sweep(game, iterations, budget):
    searched(Trial(game).match, Budget(budget))
    assert budget <= len(iterations) <= budget + 2


@pytest.mark.parametrize("game", [CONNECT_FOUR, WITH_DICE], ids=["solver", "sampling"])
def test_a_budget_in_seconds_is_kept_by_the_clock(game, iterations, monkeypatch):
    monkeypatch.setattr(searching, "monotonic", lambda: len(iterations) / 100)
    searched(Trial(game).match, read_budget("1.5s"))
    assert 150 <= len(iterations) <= 153


@pytest.mark.parametrize("setting", ["0", "-5", "1.5", "0s", "61s", "many", "100001", "nans", "²", "9" * 5000, "5:5"])
def test_a_bad_budget_is_refused(setting):
    with pytest.raises(Refusal, match="as in bot:search:200"):
        read_budget(setting)


def test_a_hint_gives_the_seat_to_act_a_few_legal_moves_and_changes_nothing():
    referee = Referee.start(rules_for("warrior-owls", 2), [None, None], seed=1)
    before, hints = referee.snapshot(), hint(referee, 0)["hints"]
    assert len({each["move"] for each in hints} & set(referee.show(0, ["A", "B"])["moves"])) == 3
    assert all(0 <= each["chance"] <= 1 for each in hints) and referee.snapshot() == before
    with pytest.raises(Refusal, match="must act first"):
        hint(referee, 1)
