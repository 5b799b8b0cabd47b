from hypothesis import given
from hypothesis import strategies as st
from openskill.models import BradleyTerryFull
from pytest import approx

from tests.competition.seasons import A, B, C, D, E, finished, quick, replay, scored, walkover
from turnwright_web.competition import Rating, Result, Side, rate


def elos(*results):
    ratings = replay(results)
    return [round(ratings[player].elo, 2) for player in sorted(ratings)]


def test_reversing_an_old_result_changes_every_later_elo():
    assert elos(finished(A, B), finished(B, C)) == [1516, 1500.74, 1483.26]
    assert elos(finished(B, A), finished(B, C)) == [1484, 1531.26, 1484.74]


def test_elo_at_a_larger_table_is_the_mean_of_the_pairwise_changes():
    assert elos(finished(A, B, C)) == [1516, 1500, 1484]


def test_tied_winners_are_rated_equally_and_above_third():
    ratings = replay([scored({A: 9, B: 9, C: 3, D: 2, E: 1})])
    assert ratings[A] == ratings[B]
    skill = {player: rating.mu - 3 * rating.sigma for player, rating in ratings.items()}
    assert skill[B] > skill[C] > skill[D] > skill[E]


def test_forfeits_guests_and_bots_do_not_count():
    assert rate(walkover(A, B), {}) == rate(finished(A, None), {}) == {}
    crowded = Result((Side((None,), 1), Side((A,), 2), Side((B,), 3), Side((C,), 4, forfeit=True)))
    assert rate(crowded, {}) == rate(finished(A, B), {})


def test_a_guest_partner_stands_in_as_a_new_player():
    assert rate(finished((A, None), (C, D)), {})[A] == rate(finished((A, B), (C, D)), {})[A]


rating = st.builds(Rating, st.floats(-20, 80), st.floats(0.5, 9), st.floats(800, 2400))
teams = st.lists(st.tuples(st.lists(rating, min_size=1, max_size=3), st.integers(1, 4)), min_size=2, max_size=6)


@quick
@given(teams)
def test_ratings_are_those_of_the_openskill_library(teams):
    current, sides = {}, []
    for members, place in teams:
        sides.append(Side(tuple(range(len(current), len(current) + len(members))), place))
        current.update(zip(sides[-1].players, members, strict=True))
    ours = rate(Result(tuple(sides)), current)

    model = BradleyTerryFull()
    before = [[model.rating(old.mu, old.sigma) for old in members] for members, _ in teams]
    theirs = [new for side in model.rate(before, ranks=[side.place for side in sides]) for new in side]
    for player, new in enumerate(theirs):
        assert (ours[player].mu, ours[player].sigma) == approx((new.mu, new.sigma), abs=1e-9)
    assert sum(ours[side.players[0]].elo - current[side.players[0]].elo for side in sides) == approx(0, abs=1e-9)
