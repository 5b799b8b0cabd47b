from dataclasses import replace

import pytest

from tests.competition.seasons import SYSTEM, request_for
from tests.competition.tallies import after, everyone_in, games, opponents, over_all_pairs, partners, seats, swapped
from turnwright import Refusal
from turnwright_web.competition import unevenness

ONCE, TWICE = SYSTEM["round-robin"], SYSTEM["double-round-robin"]


def field(count, size, **rules):
    return request_for(range(count), sizes=(size, size), **rules)


def play_out(request, system=ONCE):
    for _ in range(60):
        if system.is_complete(request):
            assert system.schedule(request) == []
            return request.rounds
        request = after(request, system.pair(request))
    pytest.fail("The round robin never ends.")


@pytest.mark.parametrize(("system", "games_each"), [(ONCE, 4), (ONCE, None), (TWICE, None)])
def test_seven_at_tables_of_four_meet_twice_and_take_each_seat_once(system, games_each):
    drafts = system.schedule(field(7, 4, games_each=games_each))
    assert list(opponents(drafts).values()) == [2] * 21
    assert list(seats(drafts).values()) == [1] * 28
    assert [(len(draft.waiting), draft.byes) for draft in drafts] == [(3, ())] * 7


@pytest.mark.parametrize(
    ("count", "size", "games_each", "meetings", "rounds"),
    [
        (7, 3, None, 1, 7),
        (9, 3, None, 1, 4),
        (13, 4, None, 1, 13),
        (16, 4, None, 1, 5),
        (5, 4, None, 3, 5),
        (6, 3, 5, 2, 10),
        (8, 4, 7, 3, 7),
        (11, 5, None, 2, 11),
        (21, 5, None, 1, 21),
        (25, 5, None, 1, 6),
        (15, 3, None, 1, 7),
        (7, 4, 12, 6, 21),
    ],
)
def test_a_known_design_has_everyone_meet_equally_often(count, size, games_each, meetings, rounds):
    request = field(count, size, games_each=games_each)
    drafts = ONCE.schedule(request)
    assert over_all_pairs(opponents(drafts), range(count)) == {meetings}
    assert [everyone_in(draft) for draft in drafts] == [list(range(count))] * rounds
    assert max(seats(drafts).values()) == -(-games(drafts)[0] // size)
    assert unevenness(request, drafts) == []


def test_without_a_design_everyone_still_meets_and_the_unevenness_is_told():
    drafts = ONCE.schedule(field(8, 4))
    assert set(games(drafts).values()) == {3}
    assert over_all_pairs(opponents(drafts), range(8)) == {1, 2, 3}
    assert unevenness(field(8, 4), drafts) == ["Any two players meet as opponents between 1 and 3 times."]


def test_a_schedule_cut_short_is_reported_as_uneven():
    request = field(7, 4, planned_rounds=3)
    drafts = ONCE.schedule(request)
    played = [games(drafts[:3])[player] for player in range(7)]
    assert len(drafts) == 7
    assert f"Players have between {min(played)} and {max(played)} games each." in unevenness(request, drafts[:3])


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        (field(7, 4, games_each=5), "Give each player 4 or 8 games"),
        (field(7, 4, games_each=0), "Give each player 4 games"),
        (field(3, 4), "needs 4 players, and only 3"),
        (field(6, 2, games_each=3), "tables of two"),
        (field(100, 4), "at most 25 games each"),
        (field(101, 2), "at most 100 players"),
    ],
)
def test_a_schedule_that_cannot_exist_is_refused(request_, reason):
    with pytest.raises(Refusal, match=reason):
        ONCE.schedule(request_)


@pytest.mark.parametrize(("count", "rounds"), [(4, 3), (5, 5), (8, 7), (9, 9), (12, 11), (13, 13), (16, 15)])
def test_rotating_partners_are_together_once_and_opposed_twice(count, rounds):
    request = field(count, 4, team_size=2)
    drafts = ONCE.schedule(request)
    assert len(drafts) == rounds
    assert over_all_pairs(partners(drafts), range(count)) == {1}
    assert over_all_pairs(opponents(drafts), range(count)) == {2}
    assert unevenness(request, drafts) == []


@pytest.mark.parametrize(("count", "games_each"), [(6, 6), (7, 8), (10, 10)])
def test_awkward_numbers_of_partners_are_as_even_as_equal_games_allow(count, games_each):
    drafts = ONCE.schedule(field(count, 4, team_size=2))
    assert set(games(drafts).values()) == {games_each}
    assert over_all_pairs(partners(drafts), range(count)) == {1, 2}
    assert over_all_pairs(opponents(drafts), range(count)) == {2, 3}
    assert all(draft.waiting and not draft.byes for draft in drafts)


@pytest.mark.parametrize("with_results", [False, True])
@pytest.mark.parametrize(
    ("name", "request_"),
    [
        ("round-robin", field(7, 2)),
        ("double-round-robin", field(6, 2, apart={0: 1, 3: 1})),
        ("round-robin", field(7, 4)),
        ("round-robin", field(13, 3, games_each=3)),
        ("round-robin", field(6, 4, team_size=2)),
        ("heats", field(22, 4, planned_rounds=4)),
    ],
)
def test_pairing_round_by_round_follows_the_schedule(name, request_, with_results):
    system = SYSTEM[name]
    drafts = system.schedule(request_)
    for index, draft in enumerate(drafts):
        assert system.pair(request_) == draft
        assert system.schedule(request_) == drafts[index:]
        assert not (system.is_complete and system.is_complete(request_))
        request_ = after(request_, draft, with_results)
    assert system.schedule(request_) == []
    assert system.is_complete is None or system.is_complete(request_)


def test_a_design_survives_an_absence():
    request = field(9, 3, present=range(8))
    first = ONCE.pair(request)
    assert everyone_in(first) == list(range(8))
    assert over_all_pairs(opponents(play_out(after(request, first, present=range(9)))), range(9)) == {1}


def test_games_that_all_need_the_absent_are_refused():
    request = field(5, 4, present=range(4))
    with pytest.raises(Refusal, match="needs someone who is absent"):
        ONCE.pair(after(request, ONCE.pair(request)))


def test_an_edited_design_still_gives_everyone_their_games():
    request = field(7, 4, games_each=4)
    request = after(request, ONCE.pair(request))
    second = ONCE.pair(request)
    rounds = play_out(after(request, swapped(second, second.waiting[0], second.tables[0][0][0])))
    assert list(games(rounds).values()) == [4] * 7


@pytest.mark.parametrize(
    ("change", "staying"), [({"withdrawn": [0]}, range(1, 9)), ({"entrants": range(10)}, range(10))]
)
def test_everyone_meets_after_a_withdrawal_or_a_late_entry(change, staying):
    request = field(9, 3)
    request = replace(after(request, ONCE.pair(request)), present=staying, **change)
    assert 0 not in over_all_pairs(opponents(play_out(request)), staying)
