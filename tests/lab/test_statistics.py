import math
from collections import Counter
from random import Random

import pytest

from turnwright.lab.statistics import holm, paired_difference, wilson

WIN, LOSS, ABSENT = (1, 1), (0, 1), (0, 0)


# From Newcombe, "Two-sided confidence intervals for the single proportion" (1998).
@pytest.mark.parametrize(
    ("wins", "tries", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))]
)
def test_intervals_are_wilsons(wins, tries, interval):
    assert wilson(wins, tries) == pytest.approx(interval, abs=5e-5)


def test_on_wins_and_losses_the_paired_test_is_mcnemars():
    found = paired_difference({(WIN, WIN): 101, (WIN, LOSS): 40, (LOSS, WIN): 20, (LOSS, LOSS): 39})
    chi_squared = (abs(40 - 20) - 1) ** 2 / (40 + 20)
    assert (found.before, found.after) == (0.705, 0.605)
    assert found.p_value == pytest.approx(math.erfc(math.sqrt(chi_squared / 2)))


def test_a_few_seeds_that_all_change_prove_nothing():
    assert paired_difference({(LOSS, WIN): 4}).p_value > 0.05


def test_a_role_that_only_one_set_has_is_not_compared():
    assert paired_difference({(ABSENT, WIN): 50, (ABSENT, LOSS): 5}) is None


def test_sets_that_play_alike_raise_about_one_false_alarm_in_twenty():
    stream = Random(1)

    def run():
        return Counter(tuple(stream.choices([WIN, LOSS, LOSS, ABSENT], k=2)) for _ in range(200))

    assert 10 <= sum(paired_difference(run()).p_value < 0.05 for _ in range(600)) <= 36


def test_holm_asks_most_of_the_smallest_p_value_and_stops_at_the_first_failure():
    assert holm([0.04, 0.012, 0.016, 0.03], 0.05) == [False, True, True, False]
