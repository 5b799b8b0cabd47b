import math
from dataclasses import dataclass

import pytest

import turnwright as tw
from turnwright.kit.words import merged_events


def test_moves_of_different_kinds_differ_even_with_one_text():
    @dataclass(frozen=True)
    class Jump(tw.Move):
        to: int

    assert str(Jump("jump 3", 3)) == "jump 3"
    assert Jump("jump 3", 3) == Jump("jump 3", 3) != tw.Move("jump 3")


@pytest.mark.parametrize(("first", "order"), [(0, (0, 1, 2)), (2, (2, 0, 1)), (3, (0, 1, 2))])
def test_clockwise_goes_once_round_the_table(first, order):
    assert tw.clockwise(first, 3) == order


def test_a_lead_of_one_spread_is_worth_odds_of_e_to_1_however_large_the_prospects():
    leader, other = tw.win_chances([1e6 + 4, 1e6], 4)
    assert (leader / other, leader + other) == pytest.approx((math.e, 1))


def test_a_mask_holds_each_space_once():
    assert tw.spaces_in(tw.mask_of([200, 3, 0, 3])) == [0, 3, 200]
    with pytest.raises(ValueError, match="negative mask"):
        tw.spaces_in(~1)


def test_without_takes_away_one_at_most():
    assert (tw.without((1, 2, 1), 1), tw.without((1, 2), 3)) == ((2, 1), (1, 2))


@pytest.mark.parametrize(
    ("sentence", "twice"),
    [
        ("Ada moves a worker from g3 to f2.", "Ada moves 2 workers from g3 to f2."),
        ("Ada trains a melee unit.", "Ada trains 2 melee units."),
        ("Ada buys a torch.", "Ada buys a torch. (2 times)"),
        ("Ada puts an owl at moon and an owl in hall.", "Ada puts an owl at moon and an owl in hall. (2 times)"),
        ("Ada passes.", "Ada passes. (2 times)"),
    ],
)
def test_a_repeated_event_is_counted(sentence, twice):
    assert merged_events([sentence, sentence, "Bo passes.", sentence]) == [twice, "Bo passes.", sentence]


def test_the_steps_of_one_journey_read_as_one_sentence():
    steps = ["A → B moves a1 → a2.", "A → B moves a2 → b2.", "A → B moves b2 → b3.", "A → B ends the turn."]
    assert merged_events(steps) == ["A → B moves a1 → a2 → b2 → b3.", "A → B ends the turn."]


@pytest.mark.parametrize("then", ["Bo moves a2 → a3.", "Ada moves c1 → c2.", "Ada moves a22 → a23."])
def test_a_step_that_goes_on_from_elsewhere_or_is_anothers_stands_alone(then):
    assert merged_events(["Ada moves a1 → a2.", then]) == ["Ada moves a1 → a2.", then]
