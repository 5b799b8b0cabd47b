"""The physical model, and the ratings that fall out of it."""

from itertools import permutations

import pytest

import turnwright as tw
from turnwright.testing import Trial
from turnwright_tree_hunters.arrangements import Contact, Pose

SIZES = ("small", "medium", "large")


@pytest.fixture
def ratings(table):
    def rate(words, lone=False, cards=None):
        player = table(words, options={"lone-pieces": lone}, cards=cards).view()["players"][0]
        return player["offense"], player["defense"]

    return rate


def every_arrangement(**options):
    return Trial("tree-hunters", options=options).match.tables


@pytest.mark.parametrize(("top", "middle", "bottom"), list(permutations(SIZES)))
def test_three_stacked_upright_in_any_order_rate_2_and_8(ratings, top, middle, bottom):
    words = f"{top} on {middle} on {bottom} upright"
    assert ratings(words) == ratings(words, lone=True) == (2, 8)


@pytest.mark.parametrize(("top", "bottom", "apart"), list(permutations(SIZES)))
def test_two_stacked_and_one_upright_apart_rate_1_and_4_to_6(ratings, top, bottom, apart):
    words = f"{top} on {bottom} upright, {apart} upright"
    assert ratings(words) == (1, {"large": 4, "medium": 5, "small": 6}[apart])
    assert ratings(words, lone=True) == (1, 7)


@pytest.mark.parametrize(
    ("words", "plain", "lone"),
    [
        ("small upright, medium upright, large upright", (0, 0), (0, 6)),
        ("small flat, medium flat, large flat", (0, 0), (6, 0)),
        ("small in medium in large", (8, 2), (8, 2)),
        ("small in medium", (4, 1), (7, 1)),
        ("small in large", (5, 1), (7, 1)),
        ("medium in large", (6, 1), (7, 1)),
    ],
)
def test_pieces_apart_and_flat_nests_rate_as_published(ratings, words, plain, lone):
    assert (ratings(words), ratings(words, lone=True)) == (plain, lone)


def test_worked_example_a_small_standing_in_the_flat_large_has_offense_4_and_defense_2(ratings):
    assert ratings("small stands in large") == (4, 2)
    assert ratings("small stands in large", lone=True) == (6, 2)


def test_worked_example_two_nested_pieces_are_a_unit_and_two_side_by_side_are_not(ratings):
    assert ratings("medium on small upright") == (1, 4)
    assert ratings("medium upright, small upright") == (0, 0)


def test_ruling_1_a_lone_piece_counts_only_under_the_house_option(ratings):
    assert ratings("medium on small upright, large flat") == (1, 4)
    assert ratings("medium on small upright, large flat", lone=True) == (4, 4)


def test_ruling_2_each_further_piece_adds_1_to_both_and_a_poised_one_no_pips(ratings):
    assert ratings("small leans on large flat") == (4, 1)
    assert ratings("small leans on large upright") == (1, 4)


def test_ruling_2_unity_is_transitive(ratings):
    assert ratings("small leans on medium leans on large flat") == (5, 2)
    assert ratings("small stands in large, medium leans on large") == (5, 3)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("small leans on both, medium flat, large flat", (7, 2)),
        ("small leans on both, medium upright, large flat", (5, 4)),
        ("large leans on both, small upright, medium upright", (2, 5)),
    ],
)
def test_a_piece_that_leans_on_both_others_unites_all_three(ratings, words, expected):
    assert ratings(words) == ratings(words, lone=True) == expected


def test_no_pair_but_the_small_and_the_large_fits_standing_in_a_mouth():
    standing = {
        (piece, *placed.supports)
        for arrangement in every_arrangement().arrangements
        for piece, placed in enumerate(arrangement)
        if (placed.pose, placed.contact) == (Pose.UPRIGHT, Contact.IN)
    }
    assert standing == {(0, 2)}


def test_a_piece_is_poised_exactly_when_it_leans_and_something_is_always_on_the_table():
    for arrangement in every_arrangement().arrangements:
        assert all((placed.pose is Pose.POISED) == (placed.contact is Contact.LEANING) for placed in arrangement)
        assert any(not placed.supports for placed in arrangement)


def test_the_model_finds_as_many_arrangements_as_a_count_by_kind():
    apart, pairs = 2**3, 6 + 3 + 1  # Stacked, nested flat, and the small standing in the large.
    pair_and_one_apart = (pairs + 6 * 2) * 2
    pair_and_one_leaning = 3 * 2 + 3 + 3 + 1  # Only a smaller piece on a larger leaves both to lean on.
    two_leaning, all_together = 3 * 2 * 3, 6 + 1
    counted = apart + pair_and_one_apart + pair_and_one_leaning + two_leaning + all_together
    leaning_on_both = 3 * 2 * 2 + 3 + 6 * 2  # The others lie apart, or the smaller is on the larger, or one leans.
    assert (counted, leaning_on_both) == (90, 27)
    assert len(set(every_arrangement().arrangements)) == counted + leaning_on_both


@pytest.mark.parametrize("lone", [False, True])
def test_offense_and_defense_never_add_up_to_more_than_10(lone):
    assert max(map(sum, every_arrangement(**{"lone-pieces": lone}).ratings)) == 10


def test_every_arrangement_can_be_reached_from_the_nest():
    trial = Trial("tree-hunters")
    moves = trial.match.tables.moves
    assert len(tw.distances(trial.state.arrangements[:1], lambda at: [move.result for move in moves[at]])) == 117


def test_the_pyramids_measurements_and_pips_drive_the_model(ratings):
    assert ratings("nest", cards="[pyramids.large]\npips = 5") == (2, 10)
    assert ratings("small stands in medium", cards="[pyramids.small]\nheight = 25") == (3, 2)


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("[pyramids.small]\nbase = 30", "pyramids.small: make it narrower"),
        ("[pyramids.large]\nremove = true", "pyramids.large: the game needs exactly"),
        ("[pyramids.huge]\npips = 4\nbase = 40\nheight = 70", "pyramids.huge: the game needs exactly"),
    ],
)
def test_a_set_that_is_not_one_nest_is_refused(cards, reason):
    with pytest.raises(tw.Refusal, match=reason):
        Trial("tree-hunters", cards=cards)
