from collections import Counter
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.competition.seasons import (
    SYSTEM,
    A,
    B,
    C,
    D,
    E,
    F,
    finished,
    flag_kinds,
    held,
    play_season,
    quick,
    request_for,
    seated,
    walkover,
)
from turnwright import Refusal
from turnwright_web.competition import (
    Flag,
    Round,
    explain,
    table_sizes,
)


def pair_round(players, rounds=(), results=(), **rules):
    return SYSTEM["swiss" if "points" in rules else "open"].pair(request_for(players, rounds, results, **rules))


def all_play_all(cycles):
    return SYSTEM["round-robin" if cycles == 1 else "double-round-robin"]


@pytest.mark.parametrize(
    ("players", "smallest", "largest", "sizes"),
    [(14, 3, 4, [4, 4, 3, 3]), (9, 3, 4, [3, 3, 3]), (30, 4, 4, [4] * 7), (5, 3, 4, [4]), (2, 3, 4, [])],
)
def test_awkward_numbers_are_seated_evenly(players, smallest, largest, sizes):
    assert table_sizes(players, smallest, largest) == sizes


@quick
@given(st.integers(0, 40), st.integers(2, 8), st.integers(0, 6))
def test_nobody_rests_who_could_have_been_seated(players, smallest, slack):
    sizes = table_sizes(players, smallest, smallest + slack)
    possible = [n for n in range(players + 1) if any(t * smallest <= n <= t * (smallest + slack) for t in range(21))]
    assert sum(sizes) == max(possible)
    assert all(smallest <= size <= smallest + slack for size in sizes)


def test_a_rematch_is_avoided_even_if_the_leader_must_meet_the_last():
    rounds = [held(1, (A, B), (C, D)), held(2, (A, C), (B, D))]
    points = {A: 2, B: 1, C: 1, D: 0}
    draft = pair_round([A, B, C, D], rounds, points=points)
    assert seated(draft) == {frozenset({A, D}), frozenset({B, C})}
    flags = explain(draft.tables, draft.byes, rounds, points=points)
    assert [(flag.kind, flag.players) for flag in flags] == [("floated", (A,))]


def test_a_player_who_has_won_by_forfeit_does_not_get_the_bye():
    rounds = [held(1, (A, B), (C, D), (E, F))]
    draft = pair_round([A, B, C, D, E], rounds, [walkover(E, F, 1)], points={A: 2, B: 2, C: 2, D: 1, E: 1})
    assert draft.byes == (D,)


def test_the_top_half_meets_the_bottom_half_in_the_first_round():
    draft = pair_round(range(8), points={})
    assert [(first, second) for (first,), (second,) in draft.tables] == [(0, 4), (5, 1), (2, 6), (7, 3)]


def test_too_few_players_for_a_table_are_refused():
    with pytest.raises(Refusal, match="needs 3 players, and only 2"):
        pair_round([A, B], sizes=(3, 4))
    with pytest.raises(Refusal, match="whole teams of 2"):
        pair_round(range(6), sizes=(3, 3), team_size=2)


def test_an_edited_draft_is_explained():
    rounds = [held(1, ((A, B), (C, D)), byes=(E,))]
    assert explain([((A, B), (C, F))], [E, D], rounds) == (
        Flag("rematch", (A, C), 0, "met in round 1"),
        Flag("rematch", (B, C), 0, "met in round 1"),
        Flag("repeat-partner", (A, B), 0, "partners in round 1"),
        Flag("second-bye", (E,), None, "has already had 1 bye"),
        Flag("bye", (D,), None, "sits out for the first time"),
    )


def test_games_played_outside_rounds_count_as_meetings():
    assert frozenset({A, C}) not in seated(pair_round([A, B, C, D], results=[finished(A, C)]))


def partitions(players, sizes):
    if not players:
        yield []
    for size in set(sizes):
        later = list(sizes)
        later.remove(size)
        for others in combinations(players[1:], size - 1):
            for rest in partitions([p for p in players[1:] if p not in others], later):
                yield [(players[0], *others), *rest]


def repeats(tables, rounds):
    met = Counter(frozenset(pair) for r in rounds for table in r.tables for pair in combinations(sum(table, ()), 2))
    return sum(met[frozenset(pair)] ** 2 for table in tables for pair in combinations(table, 2))


@quick
@given(st.integers(4, 9), st.sampled_from([(2, 2), (3, 4), (2, 3), (4, 4)]), st.integers(0, 99))
def test_no_seating_has_fewer_repeats_and_byes_go_round(count, sizes, seed):
    byes = Counter(dict.fromkeys(range(count), 0))
    for draft, rounds, _, _ in play_season(count, 5, seed, sizes=sizes):
        tables = seated(draft)
        playing = sorted(player for table in tables for player in table)
        assert sorted([*playing, *draft.byes]) == list(range(count))
        best = min(repeats(other, rounds) for other in partitions(playing, [len(table) for table in tables]))
        assert repeats(tables, rounds) == best
        byes.update(draft.byes)
        assert max(byes.values()) - min(byes.values()) <= 1


@quick
@given(st.integers(0, 999))
def test_second_round_opponents_are_as_close_in_points_as_they_can_be(seed):
    *_, (draft, rounds, _, points) = play_season(8, 2, seed)

    def gaps(tables):
        return sum((points[one] - points[other]) ** 2 for one, other in tables)

    assert gaps(seated(draft)) == min(gaps(t) for t in partitions(range(8), [2] * 4) if not repeats(t, rounds))


def test_first_seats_stay_balanced_through_a_swiss():
    balance = Counter()
    for draft, *_ in play_season(24, 8):
        for (first,), (second,) in draft.tables:
            balance.update({first: 1, second: -1})
        assert max(map(abs, balance.values())) <= 2


def test_first_seats_go_round_a_larger_table():
    assert len({draft.tables[0][0] for draft, *_ in play_season(4, 4, sizes=(4, 4))}) == 4


def test_a_large_field_looks_further_when_all_its_neighbours_are_rematches():
    count = 140
    rounds = [held(n, (0, n)) for n in range(1, count - 1)]
    draft = pair_round(range(count), rounds, points={player: count - player for player in range(count)})
    assert frozenset({0, count - 1}) in seated(draft)
    assert "rematch" not in flag_kinds(draft, rounds)


def test_thirty_players_at_tables_of_four_each_rest_once_in_fifteen_rounds():
    season = list(play_season(30, 15, sizes=(4, 4)))
    drafts = [draft for draft, *_ in season]
    assert {len(draft.tables) for draft in drafts} == {7}
    assert sorted(player for draft in drafts for player in draft.byes) == list(range(30))
    assert not any("rematch" in flag_kinds(*drafted) for drafted in season[:5])


@pytest.mark.parametrize(("count", "size", "rounds"), [(9, 3, 4), (16, 4, 5), (25, 5, 6), (32, 4, 8), (64, 8, 9)])
def test_open_play_finds_a_perfect_schedule_where_one_is_known(count, size, rounds):
    for draft, published, results, _ in play_season(count, rounds, swiss=False, sizes=(size, size)):
        assert flag_kinds(draft, published, results) == set()


@pytest.mark.parametrize(("count", "size", "rounds", "swiss"), [(8, 2, 7, False), (13, 2, 6, True), (12, 3, 3, True)])
def test_teams_have_new_partners_every_round(count, size, rounds, swiss):
    for draft, *past in play_season(count, rounds, swiss=swiss, sizes=(2 * size, 2 * size), team_size=size):
        assert {tuple(map(len, table)) for table in draft.tables} == {(size, size)}
        assert "repeat-partner" not in flag_kinds(draft, *past)


def test_the_same_season_gets_the_same_draft():
    assert list(play_season(14, 4, sizes=(3, 4))) == list(play_season(14, 4, sizes=(3, 4)))


def round_robin(present_in, entrants, cycles=1, **rules):
    rounds = []
    while True:
        try:
            draft = all_play_all(cycles).pair(request_for(entrants, rounds, present=present_in(len(rounds)), **rules))
        except Refusal as refusal:
            assert "all met" in str(refusal)
            if len(present_in(len(rounds))) == len(present_in(99)):
                return rounds
            draft = Round(0)
        rounds.append(Round(len(rounds) + 1, draft.tables, draft.byes))


@pytest.mark.parametrize("cycles", [1, 2])
@pytest.mark.parametrize("count", range(2, 13))
def test_a_round_robin_takes_the_fewest_rounds_with_even_seats(count, cycles):
    rounds = round_robin(lambda _: range(count), range(count), cycles=cycles)
    games = [(first, second) for held in rounds for (first,), (second,) in held.tables]
    assert len(rounds) == cycles * (count - 1 + count % 2)
    assert len(set(games)) == len(games) == cycles * count * (count - 1) // 2
    assert set(Counter(map(frozenset, games)).values()) == {cycles}
    for player in range(count):
        assert abs(sum((first == player) - (second == player) for first, second in games)) <= cycles % 2


@quick
@given(st.lists(st.sets(st.integers(0, 6), min_size=2), max_size=6), st.integers(1, 2))
def test_a_round_robin_makes_up_for_absences_without_a_rematch(nights, cycles):
    rounds = round_robin(lambda n: nights[n] if n < len(nights) else range(7), range(7), cycles=cycles)
    games = Counter(frozenset(table) for held in rounds for table in held.tables)
    assert list(games.values()) == [cycles] * 21


def test_a_round_robin_at_larger_tables_ends_when_all_have_met():
    assert len(round_robin(lambda _: range(9), range(9), sizes=(3, 3))) == 4


@quick
@given(st.integers(4, 9), st.integers(1, 2), st.lists(st.sets(st.integers(0, 8), max_size=2), max_size=4))
def test_absences_leave_everyone_in_a_round_robin_with_as_many_byes(count, cycles, absences):
    def present_in(held):
        return set(range(count)) - (absences[held] if held < len(absences) else set())

    byes = Counter(player for held in round_robin(present_in, range(count), cycles=cycles) for player in held.byes)
    assert len({byes[player] for player in range(count)}) == 1
    assert bool(byes) == bool(count % 2)


@pytest.mark.parametrize("cycles", [1, 2])
@pytest.mark.parametrize("count", range(4, 10))
def test_in_a_round_robin_a_bye_stands_in_for_a_game_against_someone_who_left(count, cycles):
    for leaver, after in product(range(count), range(count - 1)):
        rounds, staying = [], set(range(count)) - {leaver}
        while not all_play_all(cycles).is_complete(request_for(range(count), rounds, withdrawn=[leaver])):
            gone = [leaver] if len(rounds) >= after else []
            draft = all_play_all(cycles).pair(request_for(range(count), rounds, withdrawn=gone))
            rounds.append(Round(len(rounds) + 1, draft.tables, draft.byes))
        chances = Counter(player for held in rounds for player in sum(sum(held.tables, ()), held.byes))
        assert len({chances[player] for player in staying}) == 1
