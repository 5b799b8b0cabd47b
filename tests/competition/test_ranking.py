from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.competition.seasons import A, B, C, D, E, drawn, finished, held, quick, scored, walkover
from turnwright import Refusal
from turnwright_web.competition import Ranking, Result, Scoring, Side, rank_changes

HALF = Fraction(1, 2)
BY_PLACE = {4: (5, 3, 2, 1), 3: (5, 3, 1)}
TIEBREAKS = ["score-difference", "score-for", "wins", "head-to-head", "buchholz", "buchholz-cut1", "sonneborn-berger"]


def standings(scoring, players, results, **season):
    return Ranking(scoring, players, results, **season).players([players])


def tiebreaks(row):
    return {name: value for name, value in row.columns.items() if name != "points"}


def rows(scoring, players, results, **season):
    return {row.player: row for row in standings(scoring, players, results, **season)}


def points(scoring, players, results, **season):
    return {player: row.points for player, row in rows(scoring, players, results, **season).items()}


def chess(*tiebreaks):
    return Scoring(1, HALF, 0, requested_bye=HALF, tiebreaks=tiebreaks)


def test_two_rounds_scored_by_place():
    results = [scored({A: 40, B: 30, C: 30, D: 10}), scored({D: 9, A: 6, B: 0})]
    table = standings(Scoring(place_points=BY_PLACE), [A, B, C, D], results)
    assert [(r.player, r.points, r.wins, r.draws, r.losses, r.score_for, r.score_against) for r in table] == [
        (A, 8, 1, 0, 1, 46, Fraction(70, 3) + Fraction(9, 2)),
        (D, 6, 1, 0, 1, 19, Fraction(100, 3) + 3),
        (B, Fraction(7, 2), 0, 0, 2, 30, Fraction(80, 3) + Fraction(15, 2)),
        (C, Fraction(5, 2), 0, 0, 1, 30, Fraction(80, 3)),
    ]


def test_a_table_size_without_points_borrows_the_nearest():
    scoring = Scoring(place_points=BY_PLACE)
    assert scoring.points_for([1, 2]) == [5, 3]
    assert scoring.points_for([1, 2, 3, 4, 5]) == [5, 3, 2, 1, 0]


def test_given_places_outrank_scores():
    assert points(Scoring(), [A, B], [Result((Side((A,), 2, 50), Side((B,), 1, 48)))]) == {B: 3, A: 0}


def test_team_mates_share_a_result_and_are_not_opponents():
    table = rows(chess("buchholz", "head-to-head"), [A, B, C, D], [scored({(A, B): 7, (C, D): 2})])
    for player in A, B:
        assert (table[player].points, table[player].score_against) == (1, 2)
        assert tiebreaks(table[player]) == {"buchholz": 0, "head-to-head": 0}


def test_a_guest_takes_a_place_but_has_no_row():
    table = rows(Scoring(place_points=BY_PLACE), [A, B], [scored({None: 9, A: 5, B: 1})])
    assert [(row.player, row.points, row.score_against) for row in table.values()] == [(A, 3, 5), (B, 1, 7)]


def test_a_no_show_earns_nothing_even_where_losing_does():
    assert points(Scoring(3, 2, 1), [A, B], [walkover(A, B)]) == {A: 3, B: 0}


def test_nobody_wins_when_nobody_turns_up():
    table = standings(Scoring(), [A, B], [Result((Side((A,), 1, forfeit=True), Side((B,), 1, forfeit=True)))])
    assert [(row.points, row.losses) for row in table] == [(0, 1), (0, 1)]


def test_each_kind_of_unplayed_round_has_its_own_points():
    scoring = Scoring(requested_bye=1, missed=Decimal("0.25"))
    rounds = [held(1, (A, 9), byes=(B,), requested=(C,))]
    earned = points(scoring, [A, B, C, D, E], [], rounds=rounds, withdrawn={E: 1})
    assert earned == {B: 3, C: 1, D: Fraction(1, 4), A: 0, E: 0}


def test_a_bye_scored_by_place_is_worth_first_place():
    assert points(Scoring(place_points=BY_PLACE), [A], [], rounds=[held(1, byes=(A,))]) == {A: 5}


def test_adjustments_add_up_and_can_change_the_order():
    before = standings(Scoring(), [A, B], [finished(A, B)])
    after = standings(Scoring(), [A, B], [finished(A, B)], adjustments=[(A, -2), (A, Decimal("-1.5"))])
    assert (after[1].points, after[1].adjustment) == (-HALF, Fraction(-7, 2))
    assert rank_changes(before, after) == [(B, 2, 1), (A, 1, 2)]


def test_only_the_best_results_count_for_points_and_score_tiebreaks():
    results = [scored({A: 1, B: 0}), scored({A: 9, B: 0}), scored({A: 5, B: 0}), scored({A: 20, B: 30})]
    row = rows(Scoring(best_of=2, tiebreaks=["score-for"]), [A, B], results)[A]
    assert (row.points, row.played, row.dropped, tiebreaks(row)) == (6, 4, 2, {"score-for": 14})


def test_tiebreaks_apply_in_the_order_given_and_each_row_says_which_decided_it():
    results = [scored({A: 2, C: 0}), scored({B: 5, D: 4})]
    for order, winner in (["score-difference", "score-for"], A), (["wins", "score-for", "score-difference"], B):
        first = standings(Scoring(tiebreaks=order), [A, B, C, D], results)[0]
        assert (first.player, first.decided_by) == (winner, "score-difference" if winner == A else "score-for")


def test_ranks_are_shared_when_nothing_separates_players():
    table = standings(Scoring(tiebreaks=list(TIEBREAKS)), [B, A, C], [scored({A: 4, B: 4, C: 1})])
    assert [(row.rank, row.player, row.decided_by) for row in table] == [
        (1, B, "level"),
        (1, A, "level"),
        (3, C, "points"),
    ]


def test_sums_that_floats_would_split_are_level():
    results = [scored({A: Decimal("0.1"), C: 0}), scored({A: Decimal("0.2"), C: 0})]
    results += [scored({B: Decimal("0.15"), C: 0})] * 2
    assert [row.rank for row in standings(Scoring(tiebreaks=["score-for"]), [A, B, C], results)] == [1, 1, 3]


def test_score_tiebreaks_turn_round_for_lowest_wins_and_skip_results_without_scores():
    results = [scored({A: 30, C: 90}, lowest_wins=True), scored({B: 10, D: 90}, lowest_wins=True), finished(C, D)]
    table = rows(Scoring(tiebreaks=["score-for", "score-difference"]), [A, B, C, D], results)
    assert list(table) == [B, A, C, D]
    assert (table[B].score_for, tiebreaks(table[B])) == (10, {"score-for": -10, "score-difference": 80})


def test_a_side_without_a_score_leaves_the_scores_of_the_others_counting():
    table = rows(Scoring(), [A, B, C], [scored({A: 10, B: 4, C: None}), scored({C: 7, A: None})])
    assert [(table[who].score_for, table[who].score_against) for who in (A, B, C)] == [
        (10, 4),
        (4, 10),
        (0, 0),
    ]


def test_head_to_head_counts_only_games_among_the_tied():
    results = [finished(C, B, A), finished(A, D), finished(B, D), finished(C, D), finished(A, E), finished(B, E)]
    table = rows(Scoring(tiebreaks=["head-to-head"]), [A, B, C, D, E], results)
    assert [(player, tiebreaks(table[player])["head-to-head"]) for player in list(table)[:3]] == [
        (C, 2),
        (B, 1),
        (A, 0),
    ]


def test_a_withdrawn_opponents_later_rounds_count_as_draws():
    rounds = [held(1, (A, B)), held(2, (A, C)), held(3, (A, D), (C, E))]
    results = [finished(A, B, round=1), finished(A, C, round=2), finished(A, D, round=3)]
    table = rows(chess("buchholz"), [A, B, C, D, E], results, rounds=rounds, withdrawn={B: 2})
    assert table[A].columns["buchholz"] == 1


def test_skipping_the_last_rounds_counts_as_withdrawing():
    pairs = [[(1, 5), (2, 3), (4, 6)], [(1, 2), (3, 4), (5, 6)], [(1, 4), (2, 3)]]
    rounds = [held(number, *tables) for number, tables in enumerate(pairs, 1)]
    results = [(drawn if n == 2 else finished)(*pair, round=n) for n, tables in enumerate(pairs, 1) for pair in tables]
    assert rows(chess("buchholz"), range(1, 7), results, rounds=rounds)[1].columns["buchholz"] == 5


@pytest.mark.parametrize(
    ("last_round", "last_results", "strength"),
    [
        (held(3, (B, C)), [finished(C, B, round=3)], 0),
        (held(3, (B, C)), [], 0),
        (held(3, (B, C)), [walkover(C, B, round=3)], HALF),
        (held(3, requested=(B,)), [], 1),
    ],
    ids=["a game", "a table still to play", "a no-show", "a requested bye"],
)
def test_a_missed_round_is_a_draw_only_if_the_player_never_came_back(last_round, last_results, strength):
    rounds = [held(1, (A, B)), held(2, (A, C)), last_round._replace(tables=(*last_round.tables, ((A,), (D,))))]
    table = rows(chess("buchholz"), [A, B, C, D], [finished(A, B, round=1), *last_results], rounds=rounds)
    assert table[A].columns["buchholz"] == strength


def test_in_a_round_robin_a_forfeit_counts_as_a_game():
    results = [walkover(4, 1), drawn(2, 3), finished(1, 2), finished(3, 4), finished(1, 3), finished(2, 4)]
    swiss = chess("sonneborn-berger")
    assert rows(swiss, range(1, 5), results)[4].columns["sonneborn-berger"] == 1
    assert rows(replace(swiss, is_round_robin=True), range(1, 5), results)[4].columns["sonneborn-berger"] == 2


def test_waiting_for_a_turn_is_neither_a_bye_nor_a_missed_round():
    row = rows(Scoring(missed=-1, tiebreaks=["buchholz"]), [A], [], rounds=[held(1, (B, C), waiting=(A,))])[A]
    assert (row.byes, row.columns) == (0, {"points": 0, "buchholz": 0})


def test_a_bye_is_a_dummy_opponent_worth_at_most_a_draw_a_round():
    rounds = [held(1, byes=(A,)), held(2, (A, B)), held(3, (B, C), requested=(A,))]
    row = rows(chess("buchholz", "sonneborn-berger"), [A, B], [finished(A, B, round=2)], rounds=rounds)[A]
    assert (row.points, tiebreaks(row)) == (Fraction(5, 2), {"buchholz": 3, "sonneborn-berger": Fraction(9, 4)})


def test_a_forfeit_is_a_dummy_opponent_worth_at_most_the_scheduled_one():
    results = [walkover(A, B), finished(A, C), drawn(B, C)]
    table = rows(chess("buchholz"), [A, B, C], results)
    assert [tiebreaks(table[player])["buchholz"] for player in (A, B)] == [1, 1]


def test_cut_one_drops_a_round_not_played_by_choice_before_the_weakest_opponent():
    rounds = [held(1, (A, B), (C, D)), held(2, (C, B), (D, E), requested=(A,))]
    results = [finished(A, B, round=1), finished(D, C, round=1), finished(C, B, round=2)]
    table = rows(chess("buchholz", "buchholz-cut1"), [A, B, C, D], results, rounds=rounds)
    assert tiebreaks(table[A]) == {"buchholz": 1, "buchholz-cut1": 0}
    assert tiebreaks(table[C]) == {"buchholz": 1, "buchholz-cut1": 1}


@pytest.mark.parametrize(
    ("rules", "message"),
    [({"place_points": {3: (2, 1)}}, "needs 3"), ({"best_of": 0}, "one")],
)
def test_impossible_rules_are_refused(rules, message):
    with pytest.raises(Refusal, match=message):
        Scoring(**rules)


PLAYERS = range(7)
seasons = st.lists(
    st.dictionaries(st.sampled_from(PLAYERS), st.decimals(-2, 2, places=1), min_size=2, max_size=5).map(scored),
    max_size=12,
)


@quick
@given(seasons)
def test_the_table_agrees_with_a_plain_recount(results):
    scoring = Scoring(place_points=BY_PLACE, tiebreaks=["buchholz", "sonneborn-berger"])
    table = rows(scoring, PLAYERS, results)
    for player, row in table.items():
        earned = against = buchholz = beaten = 0
        for result in results:
            for seat, side in enumerate(result.sides):
                if side.players == (player,):
                    others = [other for other in result.sides if other is not side]
                    faced = [(Fraction(table[other.players[0]].points), other.place - side.place) for other in others]
                    earned += scoring.points_for([other.place for other in result.sides])[seat]
                    against += mean(Fraction(other.score) for other in others)
                    buchholz += mean(theirs for theirs, _ in faced)
                    beaten += mean(theirs * (1 if lead > 0 else HALF if lead == 0 else 0) for theirs, lead in faced)
        assert (row.points, row.score_against, *tiebreaks(row).values()) == (earned, against, buchholz, beaten)


@quick
@given(seasons, st.permutations(list(TIEBREAKS)), st.randoms())
def test_a_rank_is_one_more_than_the_number_of_better_players_in_any_order_of_entry(results, order, random):
    table = rows(Scoring(tiebreaks=order), PLAYERS, results)
    keys = {player: (row.points, *tiebreaks(row).values()) for player, row in table.items()}
    for player, row in table.items():
        assert row.rank == 1 + sum(key > keys[player] for key in keys.values())
    assert rows(Scoring(tiebreaks=order), PLAYERS[::-1], random.sample(results, len(results))) == table
