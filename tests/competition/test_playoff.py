import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.competition.seasons import A, B, C, D, drawn, finished, quick, scored, walkover
from turnwright import Refusal
from turnwright_web.competition import Ranking, Scoring, TieAtCut, advancing, playoff_round, playoff_seeds


def bracket(count, *rules, **limits):
    draft = playoff_round(range(1, count + 1), *rules, **limits)
    return [sum(table, ()) for table in draft.tables], draft.byes


def test_the_best_seeds_meet_the_worst():
    assert bracket(8, 2, 1) == ([(1, 8), (2, 7), (3, 6), (4, 5)], ())
    assert bracket(8, 4, 2) == ([(1, 4, 5, 8), (2, 3, 6, 7)], ())
    assert bracket(8, 4, 1) == ([(1, 4, 5, 8), (2, 3, 6, 7)], ())


def test_top_seeds_get_the_byes_in_the_first_round():
    assert bracket(6, 2, 1) == ([(3, 6), (4, 5)], (1, 2))
    assert bracket(6, 4, 2) == ([(3, 4, 5, 6)], (1, 2))


def test_a_playoff_that_would_leave_too_few_for_the_final_is_refused_at_once():
    with pytest.raises(Refusal, match="final would have 3"):
        bracket(5, 4, 2, smallest=4)


@quick
@given(st.integers(2, 40), st.integers(2, 8), st.data())
def test_every_playoff_reaches_a_final_at_tables_that_suit_the_game(count, size, data):
    advance, smallest = data.draw(st.integers(1, size - 1)), data.draw(st.integers(2, size))
    try:
        tables, byes = bracket(count, size, advance, smallest=smallest)
    except Refusal:
        assert smallest > 2
        return
    while True:
        assert sorted(sum(tables, byes)) == list(range(1, count + 1))
        assert all(smallest <= len(table) <= size for table in tables)
        if count <= size:
            break
        assert all(len(table) > advance for table in tables)
        count = len(byes) + advance * len(tables)
        tables, byes = bracket(count, size, advance, smallest=smallest)
    assert (len(tables), byes) == (1, ())


def test_a_tie_at_the_cut_needs_a_decision():
    table = Ranking(Scoring(), [A, B, C, D], [finished(A, D), drawn(B, C)]).players([[A, B, C, D]])
    assert playoff_seeds(table, 3) == [A, B, C]
    assert playoff_seeds(table, 2, [C]) == [A, C]
    for decision in [], [D], [B, C]:
        with pytest.raises(TieAtCut) as tie:
            playoff_seeds(table, 2, decision)
        assert (tie.value.players, tie.value.places) == ((B, C), 1)


def test_a_tie_across_the_line_goes_to_the_higher_seed_or_is_replayed():
    result = scored({D: 9, C: 5, B: 5, A: 1})
    assert advancing(result, [A, B, C, D], 2) == [D, B]
    assert advancing(result, [A, B, C, D], 2, replay_ties=True) is None
    assert advancing(result, [A, B, C, D], 3, replay_ties=True) == [D, B, C]


def test_a_no_show_never_advances():
    assert advancing(walkover(B, A), [A, B], 2) == [B]
