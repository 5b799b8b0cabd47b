"""A round's times, and which round is the current one."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.league import helpers as h
from tests.league.pages import form_data, words
from tests.members.helpers import phone_of
from turnwright.host import Refusal
from turnwright_web.common.site import admin_url
from turnwright_web.league.services import rounds, schedules, timetable

pytestmark = pytest.mark.django_db
SIX = "Ada Bo Cy Dee Eli Fay"


def current(season):
    return timetable.current_round(season).number


def finish(round, how_many):
    for table in round.tables.all()[:how_many]:
        h.record("{}=1 {}=0".format(*table.players), round.season, table=table)


def test_a_result_that_never_came_does_not_keep_anyone_at_last_rounds_table(client):
    winter = h.season(SIX, format="swiss")
    h.arranged(winter, "Ada Bo", "Cy Dee", "Eli Fay")
    h.arranged(winter, "Ada Cy", "Bo Eli", "Dee Fay")
    rounds.pair(winter, by=None, again=True)
    assert current(winter) == 2
    mine = phone_of(h.player("Ada")).read()
    assert mine.index("Against Cy") < mine.index("Also to play or report") < mine.index("Round 1, table")
    assert "Winter: round 2" in " ".join(words(client.get("/")).replace(" :", ":").split())


def test_a_schedule_moves_on_with_its_results_and_not_with_one_early_or_late_game():
    winter = h.season(SIX, format="round-robin")
    schedules.pair_all(winter, by=None, publish=True)
    first, second, _, _, last = winter.rounds.all()
    finish(last, 1)
    finish(first, 2)
    assert current(winter) == 1
    finish(second, 2)
    assert current(winter) == 2
    h.record("{}=1 {}=0".format(*second.tables.last().players), winter)
    assert current(winter) == 3


def test_a_round_that_is_published_ahead_becomes_current_at_its_start_even_on_a_cached_page(client, monkeypatch):
    winter, tomorrow = h.season(SIX, format="swiss"), timezone.now() + timedelta(days=1)
    h.pair(winter)
    timetable.set_times(h.pair(winter, again=True), starts_at=tomorrow, due_at=None, by=None)
    pages = ["/", "/players/", f"/seasons/{winter.pk}/"]
    assert ["round 1" in client.get(page).text.lower() for page in pages] == [True] * 3
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    assert ["round 2" in client.get(page).text.lower() for page in pages] == [True] * 3


def test_times_are_typed_and_shown_in_the_seasons_zone_and_outlast_pairing_afresh(organiser):
    winter = h.season(SIX, format="swiss", timezone="Europe/Berlin")
    url = admin_url("league_round_times", rounds.pair(winter, by=None).round.pk)
    organiser.post(url, form_data(organiser, url) | {"starts_at": "2030-07-01T19:30", "due_at": "2030-07-01T21:00"})
    assert 'value="2030-07-01T19:30"' in organiser.get(url).text
    round = h.pair(winter, again=True)
    assert round.starts_at == datetime(2030, 7, 1, 17, 30, tzinfo=UTC)
    for page in (phone_of(h.player("Ada")).read(), words(organiser.get(admin_url("league_round_print", round.pk)))):
        assert "Starts Mon 1 Jul, 19:30 CEST. Results due Mon 1 Jul, 21:00 CEST." in page


@pytest.mark.parametrize(
    ("starts", "cause"),
    [("2030-07-02T10:00", "due after the round starts"), ("0001-01-01T00:00", "years"), ("2030-03-31T02:30", "exist")],
)
def test_impossible_times_are_refused_on_the_form(organiser, starts, cause):
    round = h.pair(h.season(SIX, format="swiss", timezone="Europe/Berlin"))
    url = admin_url("league_round_times", round.pk)
    assert cause in words(organiser.post(url, {"starts_at": starts, "due_at": "2030-07-01T21:00"}))
    round.refresh_from_db()
    assert round.due_at is None


def test_the_clock_starts_now_and_a_form_from_before_does_not_undo_it(organiser):
    round = h.pair(h.season(SIX, format="swiss"))
    stale = form_data(organiser, url := admin_url("league_round_times", round.pk))
    organiser.post(admin_url("league_round_clock", round.pk), {"minutes": "45"})
    organiser.post(url, stale)
    round.refresh_from_db()
    assert round.due_at - round.starts_at == timedelta(minutes=45)
    with pytest.raises(Refusal, match="from 1 to 1440 minutes"):
        timetable.start_clock(round, 0, by=None)
