from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tests.competition.seasons import SYSTEM, request_for, seated
from tests.competition.tallies import after, everyone_in, games, opponents, seats, swapped, tables_of
from turnwright import Refusal
from turnwright_web.competition import unevenness

HEATS = SYSTEM["heats"]


def heats(count, sizes=(4, 4), planned_rounds=3, **rules):
    return request_for(range(count), sizes=sizes, planned_rounds=planned_rounds, **rules)


@pytest.mark.parametrize(
    ("count", "sizes"),
    [*((count, (4, 4)) for count in (16, 20, 24, 26, 28, 300)), (15, (3, 4)), (18, (3, 4)), (49, (7, 7))],
)
def test_nobody_repeats_an_opponent_or_a_seat_in_three_heats(count, sizes):
    request = heats(count, sizes)
    drafts = HEATS.schedule(request)
    assert [everyone_in(draft) for draft in drafts] == [list(range(count))] * 3
    assert set(opponents(drafts).values()) == set(seats(drafts).values()) == {1}
    assert unevenness(request, drafts) == []


def test_short_tables_and_byes_are_shared_out():
    drafts = HEATS.schedule(heats(18, (3, 4)))
    assert sorted(side for table in tables_of(drafts) if len(table) == 3 for (side,) in table) == list(range(18))
    drafts = HEATS.schedule(heats(27, planned_rounds=4))
    assert list(Counter(player for draft in drafts for player in draft.byes).values()) == [1] * 12


def test_repeats_that_cannot_be_avoided_are_few_and_are_reported():
    request = heats(14, (7, 7))
    drafts = HEATS.schedule(request)
    # Three heats at two tables offer eight itineraries, so six pairs of the fourteen must share one.
    assert Counter(opponents(drafts).values())[3] == 6
    assert set(seats(drafts).values()) == {1}
    assert unevenness(request, drafts) == ["Any two players meet as opponents between 0 and 3 times."]


def test_heats_report_even_repeats_too():
    request = heats(9, (3, 3), 5)
    assert unevenness(request, HEATS.schedule(request)) == ["Any two players meet as opponents between 1 and 2 times."]


@pytest.mark.parametrize("squads", [4, 5, 6, 8, 12])
def test_squad_mates_never_meet_and_everyone_has_every_seat(squads):
    apart = {player: player % squads for player in range(4 * squads)}
    drafts = HEATS.schedule(heats(4 * squads, planned_rounds=4, apart=apart))
    assert all(apart[one] != apart[other] for one, other in opponents(drafts))
    assert set(opponents(drafts).values()) == {1}
    assert list(seats(drafts).values()) == [1] * 16 * squads


def test_the_draw_decides_the_tables_and_the_ids_do_not():
    draw = Random(1).sample(range(100, 124), 24)
    plain, drawn = HEATS.schedule(heats(24)), HEATS.schedule(replace(heats(24), entrants=draw, present=sorted(draw)))
    assert [tuple((draw[player],) for (player,) in table) for table in tables_of(plain)] == tables_of(drawn)
    assert drawn[0].tables[0] == tuple((player,) for player in draw[:4])


def test_heats_of_no_set_number_can_be_paired_but_not_scheduled():
    request, drafts = heats(24, planned_rounds=None), []
    with pytest.raises(Refusal, match="number of rounds"):
        HEATS.schedule(request)
    for _ in range(3):
        drafts.append(HEATS.pair(request))
        request = after(request, drafts[-1])
    assert set(opponents(drafts).values()) == set(seats(drafts).values()) == {1}


def test_heats_mix_whoever_turns_up():
    request, drafts = heats(36, (3, 4)), []
    for number in range(3):
        request = replace(request, present=Random(number).sample(range(36), 29))
        drafts.append(HEATS.pair(request))
        assert everyone_in(drafts[-1]) == sorted(request.present)
        request = after(request, drafts[-1])
    assert set(opponents(drafts).values()) == set(seats(drafts).values()) == {1}


def test_heats_make_up_for_an_edit_and_then_keep_to_the_new_plan():
    request = heats(24)
    first = swapped(HEATS.pair(request), 0, 23)
    request = after(request, first)
    rest = HEATS.schedule(request)
    assert set(opponents([first, *rest]).values()) == set(seats([first, *rest]).values()) == {1}
    assert HEATS.schedule(after(request, rest[0])) == rest[1:]


def test_too_many_heats_are_paired_only_one_at_a_time():
    request = heats(400, planned_rounds=26)
    with pytest.raises(Refusal, match="At most 25 heats"):
        HEATS.schedule(request)
    assert len(seated(HEATS.pair(request))) == 100


def test_heats_at_tables_of_two_share_the_first_seat():
    drafts = HEATS.schedule(heats(9, (2, 2), 9))
    assert set(games(drafts).values()) == {8}
    assert set(opponents(drafts).values()) == {1}
    assert set(seats(drafts).values()) == {4}
