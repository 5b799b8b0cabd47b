"""Every installed game keeps its promises, and the kit catches a game that doesn't."""

import random
from dataclasses import dataclass, replace

import pytest

import turnwright as tw
from tests.support.toy import TOY, Answer, Hooks, Turn, toy_with
from turnwright.core import plugins
from turnwright.testing import ConformanceError, check_game

TABLES = [(game.id, seats) for game, _ in plugins.games() for seats in range(game.min_players, game.max_players + 1)]


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_every_installed_game_conforms_at_every_player_count(game, seats):
    assert check_game(game, seats, matches=1) > 0


def test_the_game_that_the_faults_are_planted_in_is_sound():
    assert check_game(TOY, matches=5) > 100


class ViewShowsAllHands(Hooks):
    @tw.hook
    def view(self, match, seat):
        return {"hands": [list(hand) for hand in match.state.hands]}


class ScoreCountsTheHand(Hooks):
    @tw.hook
    def scoring(self, match):
        return [sum(hand) // 5 for hand in match.state.hands]


class EventTellsTheHand(Turn):
    def play(self, match, seat, move):
        super().play(match, seat, move)
        match.tell(f"The hand is {match.state.hands[seat]}.")


class ErrorTellsTheHand(Turn):
    def explain(self, match, seat, words):
        return f"Beware of {match.state.hands}."


class AskedOnlyWithACard(Answer):
    secret = False


class RollsItsOwn(Turn):
    def play(self, match, seat, move):
        super().play(match, seat, move)
        match.state.points[seat] += move == "roll" and random.random() < 0.5


class RollsFromItsOwnGenerator(Turn):
    stream = random.Random(1)

    def play(self, match, seat, move):
        super().play(match, seat, move)
        match.state.points[seat] += self.stream.random() < 0.5


class ThirdStepRaises(Turn):
    def play(self, match, seat, move):
        super().play(match, seat, move)
        match.state.points[match.state.steps] += 0


@dataclass(frozen=True)
class Wait:
    turns: int

    def __str__(self):
        return "wait"


class TwoMovesOneText(Turn):
    def moves(self, match, seat):
        return [*super().moves(match, seat), Wait(1), Wait(2)]


class NoText(Turn):
    def moves(self, match, seat):
        return [*super().moves(match, seat), object()]


class NeverEnds(Turn):
    def moves(self, match, seat):
        return ["left", "right"]

    def play(self, match, seat, move):
        match.again()


def with_phases(*phases):
    return toy_with(phases=[Turn(), Answer(), *phases])


@pytest.mark.parametrize(
    ("game", "fault"),
    [
        (toy_with(hooks=ViewShowsAllHands()), "leak"),
        (toy_with(hooks=ScoreCountsTheHand()), "leak"),
        (with_phases(EventTellsTheHand()), "leak"),
        (with_phases(ErrorTellsTheHand()), "leak"),
        (with_phases(AskedOnlyWithACard()), "leak"),
        (with_phases(RollsItsOwn()), "global random"),
        (with_phases(RollsFromItsOwnGenerator()), "disagreement"),
        (toy_with(copy=lambda state: replace(state, points=list(state.points))), "shared copy"),
        (toy_with(copy=lambda state: replace(state, hands=[list(hand) for hand in state.hands])), "shared copy"),
        (with_phases(ThirdStepRaises()), "move raises"),
        (with_phases(TwoMovesOneText()), "move text"),
        (with_phases(NoText()), "move text"),
        (with_phases(NeverEnds()), "never ends"),
    ],
)
def test_a_planted_fault_is_caught_with_a_seed_that_shows_it_and_a_remedy(game, fault):
    with pytest.raises(ConformanceError, match=r"seed \d+(.|\n)*What to change: \w") as caught:
        check_game(game)
    found = caught.value
    assert found.fault == fault
    assert len(str(found).splitlines()[1]) < 200
    if fault != "disagreement":
        with pytest.raises(ConformanceError) as again:
            check_game(game, found.seats, seed=found.seed, matches=1)
        assert again.value.fault == fault
