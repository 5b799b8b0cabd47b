"""What may move, and how people say it."""

from contextlib import suppress

import pytest

import turnwright as tw
from turnwright_tree_hunters.arrangements import FLAT
from turnwright_tree_hunters.commands import read_arrangement
from turnwright_tree_hunters.moves import in_words


def arrangement(trial):
    return trial.view()["players"][0]["arrangement"]


def test_ruling_4_only_one_piece_that_is_not_poised_moves(table):
    trial = table("small upright, medium upright, large upright")
    assert not any(" and " in move for move in trial.moves)
    with pytest.raises(tw.Refusal, match="Only one piece that isn't poised may move"):
        trial.play("large flat and medium in large")


def test_ruling_4_poised_pieces_move_free_and_are_placed_in_any_order(table):
    trial = table("large leans on medium on small upright")
    assert "large flat and medium in large" in trial.moves
    assert "medium flat and large upright" not in trial.moves  # Listed once, from the ground up and largest first.
    assert arrangement(trial.play("medium flat and large upright")) == "large upright, medium flat, small upright"


@pytest.mark.parametrize(("version", "arrangements"), [(1, 90), (2, 117)])
def test_ruling_4_with_two_poised_every_arrangement_is_one_move_away(table, version, arrangements):
    assert len(table("small leans on medium leans on large", rules_version=version).moves) == arrangements


@pytest.mark.parametrize(
    "typed", ["small leans on both", "s against both others", "small leans on large and medium", "lean s on m, l"]
)
def test_a_piece_may_lean_on_both_others(table, typed):
    trial = table("small upright").play(typed)
    assert arrangement(trial) == "large flat, medium flat, small leans on both"
    assert trial.view()["players"][0]["pieces"]["small"]["supports"] == ["medium", "large"]


def test_under_version_1_a_piece_leans_on_one_other_only(table):
    trial = table("small upright", rules_version=1)
    assert "small leans on large" in trial.moves and "small leans on both" not in trial.moves
    with pytest.raises(tw.Refusal, match="rules version 1"):
        trial.play("small leans on both")


def test_a_piece_that_leans_on_both_moves_free_with_one_of_them_but_not_with_both(table):
    assert "large upright and small on large" in table("small leans on both").moves
    with pytest.raises(tw.Refusal, match="lift the medium and the large"):
        table("small leans on both").play("large upright and medium upright")


def test_ruling_4_a_piece_is_free_only_if_it_was_poised_when_the_move_began(table):
    with pytest.raises(tw.Refusal, match="lift the medium and the large"):
        table("nest").play("large leans on small and medium flat")


def test_ruling_4_passing_is_legal(table):
    trial = table("nest").play("pass")
    assert arrangement(trial) == "small upright, medium on small, large on medium"
    assert trial.match.seat == 1


def test_ruling_5_a_covered_piece_cannot_move(table):
    assert table("nest").moves == ["pass", "large flat", "large leans on medium", "large upright"]


def test_ruling_5_a_piece_cannot_move_from_under_one_that_rests_on_it(table):
    trial = table("tree")
    assert {move.split()[0] for move in trial.moves} == {"pass", "small"}
    with pytest.raises(tw.Refusal, match="because you have small on medium"):
        trial.play("medium flat")


def test_ruling_5_a_piece_that_is_leaned_on_moves_when_the_leaning_one_is_lifted_with_it(table):
    trial = table("small leans on large upright").play("large flat")
    assert arrangement(trial) == "large flat, medium flat, small leans on large"


def test_ruling_5_an_inner_flat_piece_slides_out_and_an_outer_cannot_leave_without_it(table):
    assert {move.split()[0] for move in table("small in medium in large").moves} == {"pass", "small"}
    assert "medium upright" in table("medium in large").moves
    with pytest.raises(tw.Refusal, match="because you have small in medium"):
        table("small in medium").play("medium in large")


def test_ruling_5_nothing_slides_under_an_unmoved_piece(table):
    with pytest.raises(tw.Refusal, match="lift the small and the large"):
        table("small upright").play("small on large upright")


def test_ruling_5_a_move_never_touches_another_players_pieces(table):
    before = table("small leans on medium leans on large", "tree")
    for move in before.match.tables.moves[before.state.arrangements[0]]:
        after = before.match.copy()
        after.play(move)
        assert after.state.arrangements == [move.result, before.state.arrangements[1]]


def test_every_move_and_every_arrangement_reads_back_as_what_it_names(table):
    tables = table().match.tables
    for before, moves in zip(tables.arrangements, tables.moves, strict=True):
        assert read_arrangement(in_words(before).split(), (FLAT, FLAT, FLAT)) == before
        for move in moves[1:]:
            assert read_arrangement(move.text.split(), before) == tables.arrangements[move.result]


@pytest.mark.parametrize(
    "typed",
    [
        "medium in large and large flat",
        "L flat, M in L",
        "l flat m in l",
        "lay the large flat, then slide the medium into the large.",
        "medium inside large flat; small upright",
        "move large down and put medium in large",
    ],
)
def test_a_move_may_be_typed_in_the_words_that_a_person_would_guess(table, typed):
    trial = table("large leans on medium on small upright").play(typed)
    assert arrangement(trial) == "large flat, small upright, medium in large"


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        ("s in m in l", "large flat, medium in large, small in medium"),
        ("small on medium on large", "large upright, medium on large, small on medium"),
    ],
)
def test_a_whole_stack_or_nest_may_be_named_without_saying_how_its_foot_lies(table, typed, result):
    assert arrangement(table("large leans on medium leans on small upright").play(typed)) == result


@pytest.mark.parametrize("typed", ["lean large on medium", "large against medium", "large poised on medium"])
def test_leaning_has_several_names(table, typed):
    assert arrangement(table("nest").play(typed)).endswith("large leans on medium")


@pytest.mark.parametrize(
    ("start", "typed", "reason"),
    [
        ("nest", "large poised", "can't be poised alone"),
        ("nest", "large leans on small", "inside another piece"),
        ("nest", "large leans on both", "inside another piece"),
        ("small leans on large", "large leans on both", "hold each other up"),
        ("small flat", "small on both", "Name a piece and one place"),
        ("nest", "large on small", "Only one piece can be directly on the small"),
        ("nest", "large in medium", "must lie flat"),
        ("nest", "large on large", "hold each other up"),
        ("nest", "large upside down", "Name a piece and one place"),
        ("nest", "large flat and large upright", "Name a piece and one place"),
        ("nest", "large on", "Name a piece and one place"),
        ("small flat", "large in small", "too wide"),
        ("small flat", "medium stands in large", "too tall"),
        ("small flat", "small on large", "Only upright pieces stack"),
        ("small stands in large", "medium on small", "no room above"),
    ],
)
def test_a_wrong_move_is_refused_with_its_reason(table, start, typed, reason):
    with pytest.raises(tw.Refusal, match=reason):
        table(start).play(typed)


def test_an_impossible_arrangement_is_not_split_at_its_comma_and_half_played(table):
    trial = table("nest")
    with suppress(tw.Refusal):
        trial.play("large flat, medium in large")
    assert (trial.match.seat, arrangement(trial)) == (0, "small upright, medium on small, large on medium")


def test_the_example_turn_in_the_rules_plays_as_written(table):
    trial = table("large leans on medium on small upright", "medium on small upright", "small flat").jump("score", 0)
    trial.play("large flat and medium in large")
    assert trial.events()[-2].endswith("offense 6, defense 1.")
    trial.play("pass", "pass")
    assert trial.state.points[0] == 2
