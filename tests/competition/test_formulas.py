from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.competition.seasons import A, B, C, D, E, drawn, finished, held, quick, scored, walkover
from turnwright import Refusal
from turnwright_web.competition import Column, Ranking, Result, Scoring, Side, decimals_needed, registry
from turnwright_web.competition.columns import POINTS, ready_made, split_tiebreaks, tiebreak_column
from turnwright_web.competition.formulas import FormulaError, Level, parse

SQUARES = "100 * (score >= 18) if top(score) >= 18 else 100 * score**2 / table(score**2)"
GAMES = [scored({A: 10, B: 8, C: 8, D: 6}), scored({B: 5, A: 3}), scored({A: 7, C: 7, D: 1})]


def ranked(columns, results, players=(A, B, C, D), rules=None, **season):
    ranking = Ranking(Scoring(columns=columns, **rules or {}), players, results, **season)
    return ranking.players([players]), ranking.warnings


def values(formula, results=GAMES, **more):
    return {row.player: row.columns["X"] for row in ranked([Column("X", formula)], results, **more)[0]}


def points(formula, results, players, **season):
    return {row.player: row.points for row in ranked([], results, players, {"points_formula": formula}, **season)[0]}


@pytest.mark.parametrize(
    ("formula", "of_a", "of_c"),
    [
        ("sum(place)", 1 + 2 + 1, 2 + 1),
        ("sum(sides)", 9, 7),
        ("100 * sum(won) + 10 * sum(drew) + sum(lost)", 111, 11),
        ("sum(beaten)", 3 + 0 + 1, 1 + 1),
        ("sum(points)", 4, 1),
        ("mean(score / top(score))", Fraction(13, 15), Fraction(9, 10)),
        ("sum(table(score))", 32 + 8 + 15, 32 + 15),
        ("sum(table(score == top(score)))", 1 + 1 + 2, 1 + 2),
        ("best(2, score)", 17, 15),
        ("total / played", Fraction(4, 3), Fraction(1, 2)),
        ("opponents(played)", 2, Fraction(3 + 2 + 2 + 3 + 2, 5)),
        ("opponents(opponents(1))", 1, 1),
        ("sum(1 < place <= 2)", 1, 1),
        ("sum(won or drew) + 10 * sum(score > 5 and not won)", 12, 21),
        ("sum(score if won else -1)", 8, -2),
        ("sum(10 ** (4 - place))", 2100, 1100),
        ("2 ** -played", Fraction(1, 8), Fraction(1, 4)),
        ("min(played, 2.5, 9) + max(abs(-1), 0)", Fraction(7, 2), 3),
        ("round(total / 8) + round(-total / 3, 1)", Fraction(-3, 10), Fraction(-3, 10)),
        ("sqrt(total)", 2, 1),
        ("total / (played - 3) + 0 ** -1", 0, -1),
        ("wins + score_for", 21, 15),
        ("0.1 + 0.2 == 0.3", 1, 1),
    ],
)
def test_what_a_formula_gives(formula, of_a, of_c):
    given = values(formula)
    assert (given[A], given[C]) == (of_a, of_c)


def test_a_table_of_three_adds_its_own_mean_to_its_total():
    share = "sum(100 * score * sides / (4 * table(score)))"
    assert values(share, [scored({A: 10, B: 9, C: 5})])[A] == Fraction(1000, 32)


def test_sum_of_squares_shares_a_hundred_unless_someone_has_eighteen():
    def earned(*centres):
        return points(SQUARES, [scored(dict(enumerate(centres)))], range(7))

    assert earned(5, 4, 5, 5, 4, 5, 4)[0] == Fraction(2500, 148)
    assert sorted(earned(18, 16, 0, 0, 0, 0, 0).values()) == [0] * 6 + [100]


def test_a_bye_is_a_round_but_no_result_and_no_opponent():
    season = {"results": [finished(A, B, round=1)], "rounds": [held(1, (A, B)), held(2, byes=(A,), requested=(B,))]}
    assert values("100 * rounds + 10 * played + opponents(total)", **season) == {A: 210, B: 116, C: 0, D: 0}


def test_with_a_points_formula_a_bye_is_a_win_unless_that_takes_a_score():
    rounds = [held(1, byes=(A,))]
    assert points("2 * won + drew", [], [A], rounds=rounds) == {A: 2}
    assert points("score + 5", [], [A], rounds=rounds) == {A: 0}


def test_a_no_show_earns_nothing_from_a_formula_and_spoils_nobodys_share():
    result = Result((Side((A,), 1, 6), Side((B,), 2, 2), Side((C,), 3, forfeit=True)))
    assert points("1 + score / table(score)", [result], [A, B, C]) == {A: 1.75, B: 1.25, C: 0}
    assert ranked([Column("X", "sum(score)")], [result])[1] == []
    assert values("sum(present) + 10 * sum(sides)", [result])[A] == 32


def test_nobody_takes_first_place_at_a_table_of_no_shows():
    result = Result((Side((A,), 1, forfeit=True), Side((B,), 1, forfeit=True)))
    assert values("sum(place == 1) + sum(drew)", [result])[A] == 0


def test_a_result_without_a_needed_score_is_left_out_of_that_column_with_a_warning():
    columns = [Column("Mean", "mean(score)"), Column("Won", "sum(won or score > 99)")]
    table, warnings = ranked(columns, [scored({A: 4, B: 2}), finished(A, B)], (A, B))
    assert table[0].columns == {"Mean": 4, "Won": 2}
    assert warnings[0] == "1 result is left out of “Mean”, for lack of a score that its formula can use."


def test_a_result_without_a_needed_score_earns_no_points_with_a_warning():
    table, warnings = ranked([], [finished(A, B), walkover(A, B)], (A, B), {"points_formula": "score"})
    assert [row.points for row in table] == [0, 0]
    assert warnings == ["2 results are left out of the points, for lack of a score that its formula can use."]


def test_a_games_weight_multiplies_plain_points_and_is_a_formulas_to_use():
    results = [finished(A, B)._replace(weight=Decimal("1.5")), drawn(A, B)]
    assert values("total", results)[A] == 5.5
    assert points("won * weight + drew", results, [A, B]) == {A: 2.5, B: 1}


def test_only_the_results_that_count_are_summed():
    assert values("sum(score) + 100 * played", rules={"best_of": 1})[A] == 310


def test_the_lowest_comes_first_but_not_for_having_nothing_to_count():
    results = [scored({A: 5, B: 9}), finished(C, A)]
    table, _ = ranked([Column("Strokes", "mean(score)", lowest=True)], results)
    assert [(row.player, row.rank) for row in table] == [(A, 1), (B, 2), (C, 3), (D, 3)]


def test_each_row_names_the_column_that_decided_it():
    table, _ = ranked([Column("Played", "played"), Column("Score", "sum(score)")], GAMES)
    assert [(row.player, row.decided_by) for row in table] == [(A, "Played"), (C, "Score"), (B, "Score"), (D, "Score")]


def test_head_to_head_in_a_formula_is_among_those_still_level():
    columns = [Column("Played", "played"), Column("X", "2 * head_to_head")]
    table, _ = ranked(columns, GAMES)
    assert {row.player: row.columns["X"] for row in table} == {A: 0, C: 5, B: 3, D: 0}


def test_those_below_the_minimum_are_listed_last_without_a_rank():
    table, _ = ranked([Column("X", "mean(won)")], GAMES, rules={"minimum_games": 3})
    assert [(row.player, row.rank, row.decided_by) for row in table[:2]] == [(A, 1, "X"), (B, None, "minimum")]


def test_each_division_is_ranked_from_one():
    table = Ranking(Scoring(), [A, B, C, D], [finished(B, A), drawn(C, D)]).players([[C, D], [A, B]])
    assert [(row.player, row.rank) for row in table] == [(C, 1), (D, 1), (B, 1), (A, 2)]


def test_a_squad_pools_its_members_results():
    scoring = Scoring(columns=[POINTS, Column("Place", "mean(place)", lowest=True)])
    results = [finished(A, C, E), finished(D, B), finished(E, A, D)]
    table = Ranking(scoring, [A, B, C, D, E], results).squads({7: [A, B], 8: [C, D]})
    assert [(row.player, row.points, row.columns["Place"], row.decided_by) for row in table] == [
        (7, 3, Fraction(5, 3), "Place"),
        (8, 3, 2, "Place"),
    ]


def test_a_value_too_large_to_show_ranks_last_with_a_warning():
    table, warnings = ranked([Column("X", "sum(score) ** 20")], [scored({A: 10**12, B: 2})], (A, B))
    assert [(row.player, row.columns["X"]) for row in table] == [(B, 2**20), (A, 0)]
    assert "too large" in warnings[0]


@pytest.mark.parametrize(
    ("formula", "position", "message"),
    [
        ("sum(scroe)", 4, "no name 'scroe'. Did you mean score?"),
        ("Sum(score)", 0, "Did you mean sum?"),
        ("maen(place)", 0, "no function 'maen'. Did you mean mean?"),
        ("1 + buchholtz", 4, "Did you mean buchholz?"),
        ("total + score", 8, "Write sum(score) or mean(score)"),
        ("opponents(points)", 10, "or total for all their points"),
        ("top(total)", 0, "Put it inside sum"),
        ("sum(total)", 4, "belongs to the whole season"),
        ("sum(mean(score))", 4, "belongs to the whole season"),
        ("sum", 0, "needs brackets"),
        ("sum(score", 9, "closing bracket is missing"),
        ("sum(score))", 10, "closes nothing"),
        ("total +", 7, "missing here"),
        ("sum(place = 2)", 10, "Write == instead"),
        ("total^2", 5, "Write ** instead"),
        ("total × 2", 6, "Write * instead"),
        ("total % 2", 6, "can't stand here"),
        ("0,5 * total", 0, "decimals with a point"),
        ("1e999", 1, "can't stand here"),
        ("True", 0, "in digits"),
        ("9" * 16, 0, "15 at most"),
        ("best(played, score)", 5, "best(3, points)"),
        ("best(score)", 0, "best(n, x)"),
        ("max(total)", 0, "can't take 1 number"),
        ("9**9**9", 0, "another power"),
        ("(9**9)**9", 0, "another power"),
        ("9**99", 3, "up to 20"),
        ("9**(9*9)", 4, "up to 20"),
        ("total**0.5", 7, "sqrt(x)"),
        ("sum(2**score)", 7, "such as place"),
        ("(" * 30 + "1" + ")" * 30, 25, "deep at most"),
        ("-" * 300 + "1", 25, "deep at most"),
        ("total.real", 5, "can't stand here"),
        ("total . real", 0, "isn't arithmetic"),
        ("().__class__", 2, "can't stand here"),
        ("__import__('os')", 11, "can't stand here"),
        ("sum(x for x in total)", 3, "isn't arithmetic"),
        ("max(*total, 1)", 4, "isn't arithmetic"),
        ("total is 1", 0, "isn't arithmetic"),
        ("total << 99", 0, "isn't arithmetic"),
        ("total\0", 5, "can't stand here"),
    ],
)
def test_a_bad_formula_is_refused_at_its_place(formula, position, message):
    with pytest.raises(FormulaError) as refusal:
        parse(formula, Level.SEASON)
    assert message in str(refusal.value)
    assert refusal.value.position == position


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("points + 1", "the points that it gives"),
        ("sum(won)", "whole season"),
        ("1+" * 200 + "1", "400"),
        (" ", "empty"),
    ],
)
def test_a_bad_points_formula_is_refused(formula, message):
    with pytest.raises(Refusal, match=message):
        parse(formula, Level.POINTS)


WORDS = "sum( mean( best(2, opponents( table( top( round( sqrt( max( ) ) ) , score place total played wins 0 2 1.5 . "
WORDS += "+ - * / ** == < and or not if else lambda"


@settings(quick, max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join) | st.text(max_size=8))
def test_any_text_is_refused_or_gives_a_table_and_an_explanation(text):
    try:
        parse(text, Level.SEASON)
    except Refusal:
        return
    assert len(values(text, [*GAMES, walkover(A, B)])) == 4
    assert Column("X", text).explanation.endswith(".")


def test_a_column_explains_itself():
    assert Column("Seconds", "sum(place==2)").explanation == "The number of second places."
    assert Column("X", "best(2, score / top(score))", lowest=True).explanation == (
        "The sum over their best 2 results of (their score ÷ (the table's greatest of their score)). "
        "The lowest comes first."
    )


def test_every_ready_made_column_and_every_presets_can_be_worked_out():
    presets = [Column(**one) for preset in registry.presets().values() for one in preset.rules.get("columns", ())]
    for column in (*ready_made(), *presets):
        assert ranked([column], GAMES)[1] == []
        assert column.formula in [known.formula for known in ready_made()]


def test_points_and_tiebreaks_are_kept_as_earlier_seasons_keep_them():
    wins, share = tiebreak_column("wins"), Column("Share", "mean(score)")
    assert split_tiebreaks([Column("Points", "total"), Column("Wins", "wins")]) == ([], ["wins"])
    assert split_tiebreaks([wins, share, tiebreak_column("buchholz")]) == ([wins, share], ["buchholz"])


def test_a_column_shows_enough_decimals_to_tell_its_values_apart():
    assert decimals_needed([1, Fraction(1, 3), Fraction(2, 6)]) == 2
    assert decimals_needed([Fraction(5467, 10000), Fraction(55, 100)]) == 3
