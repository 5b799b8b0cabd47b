from decimal import Decimal
from fractions import Fraction

import pytest

from turnwright_web.competition import (
    format_number,
    normalise_places,
    outcomes,
    places_contradict_scores,
    plain_number,
)


def test_equal_scores_share_a_place_however_they_are_written():
    assert normalise_places([-172, Decimal("-172.0"), 0, 8]) == [1, 1, 3, 4]


@pytest.mark.parametrize("written", [[1, 1, 3], [1, 1, 2], [Decimal("1.5"), Decimal("1.5"), 3]])
def test_every_way_of_writing_a_tie_means_the_same(written):
    assert normalise_places(written) == [1, 1, 3]


def test_first_alone_wins_shared_first_draws_and_the_rest_lose():
    assert outcomes([2, 1, 2]) == ["loss", "win", "loss"]
    assert outcomes([1, 3, 1]) == ["draw", "loss", "draw"]


def test_places_may_break_a_tie_but_not_overturn_scores():
    assert not places_contradict_scores([1, 2, 3], [5, 5, None])
    assert places_contradict_scores([1, 2], [4, 5])
    assert places_contradict_scores([1, 1], [4, 5])
    assert not places_contradict_scores([1, 2], [4, 5], lowest_wins=True)


@pytest.mark.parametrize(
    ("number", "shown"),
    [(100, "100"), (Fraction(167, 6), "27.83"), (Decimal("-3.50"), "-3.5"), (Fraction(-1, 999), "0")],
)
def test_numbers_show_at_most_two_decimals(number, shown):
    assert format_number(number) == shown


def test_whole_numbers_stay_whole_in_json():
    assert [repr(plain_number(n)) for n in (Decimal("8.00"), Fraction(7, 2))] == ["8", "3.5"]
