"""What holds in every system: groups apart, seats in turn and the draw. And a Swiss that looks ahead."""

from itertools import combinations

import pytest

from tests.competition.seasons import SYSTEM, play_season, request_for, seated
from tests.competition.tallies import after, opponents, seats, tables_of
from turnwright_web.competition import Flag, explain, unevenness


def together(drafts, apart):
    return sum(apart[a] == apart[b] for table in tables_of(drafts) for a, b in combinations(sum(table, ()), 2))


def paired(name, request, rounds):
    drafts = []
    for _ in range(rounds):
        drafts.append(SYSTEM[name].pair(request))
        request = after(request, drafts[-1])
    return drafts


@pytest.mark.parametrize("name", SYSTEM)
@pytest.mark.parametrize(("size", "team_size"), [(2, 1), (3, 1), (4, 2)])
def test_those_of_one_group_never_share_a_table(name, size, team_size):
    apart = {player: player // 2 for player in range(8 if size != 3 else 6)}
    request = request_for(apart, sizes=(size, size), team_size=team_size, apart=apart, planned_rounds=2)
    assert together(paired(name, request, 2), apart) == 0


@pytest.mark.parametrize("name", ["swiss", "open", "heats"])
def test_keeping_groups_apart_outweighs_rematches(name):
    apart = {0: 0, 1: 0, 2: 1, 3: 1}
    drafts = paired(name, request_for(apart, apart=apart, planned_rounds=6), 6)
    assert opponents(drafts) == {frozenset({a, b}): 3 for a in (0, 1) for b in (2, 3)}


def test_a_group_too_large_to_keep_apart_is_spread_and_flagged():
    apart = {player: max(player, 2) for player in range(8)}
    request = request_for(range(8), sizes=(4, 4), apart=apart, planned_rounds=1)
    [draft] = SYSTEM["heats"].schedule(request)
    assert together([draft], apart) == together([SYSTEM["swiss"].pair(request)], apart) == 1
    assert unevenness(request, [draft]) == ["Two players who are meant to be kept apart share a table once."]
    assert explain([((0,), (5,), (2,))], [], apart=apart) == (
        Flag("same-group", (0, 2), 0, "are meant to be kept apart"),
    )


def test_in_a_round_robin_those_kept_apart_are_owed_no_game():
    apart = {player: player // 4 for player in range(8)}
    drafts = SYSTEM["round-robin"].schedule(request_for(apart, apart=apart))
    assert opponents(drafts) == {frozenset({a, b}): 1 for a in range(4) for b in range(4, 8)}
    assert len(drafts) == 4


@pytest.mark.parametrize("swiss", [True, False])
@pytest.mark.parametrize("size", [3, 4, 5, 7])
def test_every_seat_goes_round_a_table(size, swiss):
    drafts = [draft for draft, *_ in play_season(size, size, swiss=swiss, sizes=(size, size))]
    assert list(seats(drafts).values()) == [1] * size * size


@pytest.mark.parametrize("name", SYSTEM)
def test_another_draw_gives_other_tables(name):
    draws = range(9), [4, 8, 1, 7, 0, 3, 2, 6, 5]
    one, other = (SYSTEM[name].pair(request_for(draw, sizes=(3, 3), planned_rounds=3)) for draw in draws)
    assert seated(one) != seated(other)


@pytest.mark.parametrize(("count", "rounds"), [(8, 7), (6, 5), (10, 9), (7, 7), (12, 10)])
def test_a_swiss_that_knows_its_rounds_never_runs_into_a_rematch(count, rounds):
    for seed in range(6):
        drafts = [draft for draft, *_ in play_season(count, rounds, seed, planned_rounds=rounds)]
        byes = [player for draft in drafts for player in draft.byes]
        assert set(opponents(drafts).values()) == {1}
        assert len(set(byes)) == len(byes)
