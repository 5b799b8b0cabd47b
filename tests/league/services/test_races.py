"""Two changes to one player, table or result end as if they had come in turn."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from tests.league import helpers as h
from turnwright import Refusal
from turnwright.referee.stores import NewMatch
from turnwright_web.importers.services import saving
from turnwright_web.importers.services.planning import Request
from turnwright_web.league.models import Enrolment, Result, Table
from turnwright_web.league.services import (
    enrolments,
    merges,
    players,
    removals,
    results,
    rounds,
    seasons,
    seating,
    tables,
)
from turnwright_web.matches.models import Match
from turnwright_web.matches.services import playing, starting

pytestmark = pytest.mark.django_db(transaction=True)


def race(first, second):
    """Starts `second` while `first` is done but not committed. Returns what `second` gave, or its refusal."""
    has_ended = threading.Event()

    def run_second():
        try:
            return second()
        except Refusal as refusal:
            return refusal
        finally:
            has_ended.set()
            connection.close()

    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        first()
        outcome = pool.submit(run_second)
        has_ended.wait(0.4)  # It should be waiting for us. If it isn't, let it finish and do its harm.
    return outcome.result()


def merge_rob():
    rob, robert = h.player("Rob"), h.player("Robert")
    return lambda: merges.merge(rob, robert, by=None)


@pytest.mark.parametrize("merge_first", [True, False])
def test_a_win_that_is_recorded_during_a_merge_goes_to_the_keeper(merge_first):
    season = h.season("Rob Robert Bo")
    entry, merge = h.entry("Rob=1 Bo=0", season), merge_rob()
    race(*[merge, lambda: results.record(entry, by=None)][:: 1 if merge_first else -1])
    assert h.points(season) == {"Robert": 3, "Bo": 0}
    assert h.elo() == {"Robert": 1516, "Bo": 1484}


@pytest.mark.parametrize("merge_first", [True, False])
def test_a_challenge_that_is_made_during_a_merge_goes_to_the_keeper(merge_first):
    bo, merge = h.player("Bo"), merge_rob()
    request = NewMatch(game="tree-hunters", seats=["Bo", "Rob"])
    race(*[merge, lambda: starting.new(request, bo)][:: 1 if merge_first else -1])
    assert Match.objects.get().names == ["Bo", "Robert"]


def test_enrolling_and_adjusting_during_a_merge_reach_the_keeper():
    season, rob = h.season("Bo"), h.player("Rob")

    def enrol_and_adjust():
        enrolments.enrol(season, [rob], by=None)
        enrolments.adjust(season, rob, 2, by=None, reason="Hosted")

    race(merge_rob(), enrol_and_adjust)
    assert h.points(season) == {"Robert": 2, "Bo": 0}


def test_a_result_between_two_players_stops_their_merge():
    entry = h.entry("Rob=1 Robert=0")
    assert "shared a table" in str(race(lambda: results.record(entry, by=None), merge_rob()))


def test_removing_the_name_of_someone_who_has_just_been_merged_is_refused():
    rob = h.player("Rob")
    assert "already been merged" in str(race(merge_rob(), lambda: removals.remove_name(rob, by=None)))


def test_a_result_for_someone_who_has_just_been_deleted_is_refused():
    entry, jon = h.entry("Jon=1 Bo=0"), h.player("Jon")
    refusal = race(lambda: removals.delete(jon, by=None), lambda: results.record(entry, by=None))
    assert (str(refusal), Result.objects.count()) == ("Jon has been deleted.", 0)


def test_two_people_adding_one_name_make_one_player():
    _, is_new = race(lambda: players.get_or_create("Sam", by=None), lambda: players.get_or_create("sam", by=None))
    assert not is_new


def test_of_two_results_for_one_table_the_second_is_refused():
    season = h.season("A B", format="swiss")
    table = h.pair(season).tables.get()
    first, second = (h.entry(typed, season, table=table) for typed in ("A=1 B=0", "B=1 A=0"))
    refusal = race(lambda: results.record(first, by=None), lambda: results.record(second, by=None))
    assert "already has a result" in str(refusal)


def test_a_result_for_a_round_that_has_just_been_taken_back_is_refused():
    season = h.season("A B", format="swiss")
    round = h.pair(season)
    entry = h.entry("A=1 B=0", season, table=Table.objects.select_related("round").get())
    refusal = race(lambda: rounds.unpublish(round, by=None), lambda: results.record(entry, by=None))
    assert "still a draft" in str(refusal)


def test_a_table_that_has_just_gone_is_not_brought_back_by_going_online():
    round = h.pair(h.season("A B C D", format="swiss", games=[seasons.Terms("tree-hunters")]))
    table = round.tables.first()
    seated = table.players
    race(lambda: seating.move(round, seated, seating.ABSENT, by=None), lambda: tables.set_online(table, True, by=None))
    assert (round.tables.count(), Match.objects.count()) == (1, 0)


def test_a_challenge_is_not_accepted_at_a_table_that_has_just_been_given_a_result():
    season = h.season("A B", format="swiss", games=[seasons.Terms("tree-hunters")])
    h.pair(season)
    b = h.player("B")
    match = starting.new(NewMatch(game="tree-hunters", seats=["A", "B"], season="Winter"), h.player("A"))["match"]
    refusal = race(lambda: h.record("A=1 B=0", season), lambda: playing.answer_challenge(match, b, accepts=True))
    assert "is void" in str(refusal)
    assert not Table.objects.get().online


def test_a_confirmation_does_not_bury_a_dispute_that_came_first():
    report = h.record("A=3 B=2 C=1", by=h.player("A"))
    b, c = h.player("B"), h.player("C")
    refusal = race(lambda: results.dispute(report, by=b, reason="No"), lambda: results.confirm(report, by=c))
    assert "is disputed" in str(refusal)


def test_a_result_that_has_just_moved_into_a_closed_season_is_not_voided():
    season, result = h.season("A B"), h.record("A=1 B=0")

    def move_and_close():
        results.correct(result, h.entry("A=1 B=0", season), by=None, reason="It counted")
        seasons.close(season, by=None)

    assert "is closed" in str(race(move_and_close, lambda: results.void(result, by=None, reason="No")))


def test_a_merge_in_the_middle_of_an_import_reaches_all_of_it():
    season, merge = h.season("Robert"), merge_rob()

    def merge_once(written, total):
        if not written:
            merge()

    sheet = b"Date,Game,Rob,Bo\n2026-01-05,Go,8,3\n2026-01-06,Go,9,3\n"
    saving.run("sheet.csv", sheet, Request(season=season), by=None, progress=merge_once)
    assert h.points(season) == {"Robert": 6, "Bo": 0}
    assert Enrolment.objects.count() == 2
