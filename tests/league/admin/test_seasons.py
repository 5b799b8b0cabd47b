"""A season's settings, entrants, rounds and play-off in the admin."""

import pytest

from tests.league import helpers as h
from tests.league.pages import agreement, form_data, text
from turnwright_web.common.site import admin_url
from turnwright_web.league.services import enrolments, playoffs, rounds, seasons, seating

pytestmark = pytest.mark.django_db


def test_pair_the_round_sent_twice_makes_four_tables_even_after_publishing(organiser):
    season = h.season("A B C D E F G H I", format="round-robin")
    data = {"number": 1, "team_size": 1, "here": [h.player(name).pk for name in "ABCDEFGH"]}
    first, second = (organiser.post(admin_url("league_season_pair", season.pk), data).url for _ in range(2))
    organiser.post(f"{first}publish/")
    assert first == second == organiser.post(admin_url("league_season_pair", season.pk), data).url
    assert sorted("".join(h.pairs(season.rounds.get()))) == list("ABCDEFGH")
    assert len(h.pairs(season.rounds.get())) == 4


def test_a_draft_is_edited_with_ticks_and_shows_its_flags(organiser):
    season = h.season("A B C D", format="swiss")
    h.play(h.arranged(season, "A B", "C D"))
    draft = rounds.pair(season, by=None).round
    ticked = {"player": [h.player("B").pk, h.player("C").pk]}
    shown = text(organiser.post(admin_url("league_round_edit", draft.pk), {**ticked, "swap": ""}, follow=True))
    assert "Rematch: " in shown
    organiser.post(admin_url("league_round_edit", draft.pk), {**ticked, "move": "", "to": seating.ABSENT})
    assert "has 1 player" in text(organiser.post(admin_url("league_round_publish", draft.pk)))


def test_a_tie_at_the_cut_is_decided_on_the_play_off_form(organiser):
    season = h.season("A B C")
    h.record("A=1 B=0 C=0", season)
    url, data = admin_url("league_season_playoff", season.pk), {"cut": 2, "table_size": 2, "advance": 1, "ties": "seed"}
    assert "Who goes through" in text(organiser.post(url, data))
    organiser.post(url, data | {"chosen": [h.player("C").pk], "reason": "A coin"})
    assert [entrant.name for entrant in playoffs.seeds(season)] == ["A", "C"]


def test_season_settings_and_game_options_are_real_forms(organiser):
    season = h.season(games=[seasons.Terms("homestead")])
    url = admin_url("league_season_settings", season.pk)
    data = form_data(organiser, url)
    data |= {"place_points": "5, 3, 2, 1\r\n5 2,5 1\r\n3,1", "draw": "rating", "move_deadline": "36"}
    organiser.post(url, data)
    season.refresh_from_db()
    assert season.place_points == [[5, 3, 2, 1], [5, 2.5, 1], [3, 1]]
    assert (season.draw, season.move_deadline.total_seconds()) == ("rating", 36 * 3600)
    url = admin_url("league_season_terms", season.games.get().pk)
    organiser.post(url, form_data(organiser, url) | {"option-map": "desert"})
    assert seasons.terms(season).options == {"map": "desert"}


def test_tables_outside_the_seasons_sizes_are_flagged_and_published_only_when_confirmed(organiser):
    season = h.season("A B C D E F G", format="swiss", smallest_table=3, largest_table=4)
    draft = rounds.pair(season, by=None).round
    large, small = sorted(draft.tables.all(), key=lambda table: -len(table.players))
    enrolments.request_bye(season, small.players[0], 1, by=None)
    enrolments.enrol(season, [h.player("Late")], by=None)
    seating.move(draft, [h.player("Late")], large.number, by=None)
    url = admin_url("league_round_publish", draft.pk)
    for shown in (organiser.get(admin_url("league_round", draft.pk)), asked := organiser.post(url)):
        assert f"Table {small.number} has 2 players, but Winter is played at tables of 3 to 4." in text(shown)
        assert f"Table {large.number} has 5 players" in text(shown)
    assert seasons.rounds_published(season) == 0
    organiser.post(url, agreement(asked))
    assert seasons.rounds_published(season) == 1


def test_moving_a_latecomer_into_a_full_published_table_is_confirmed(organiser):
    season = h.season("A B C D", format="swiss", smallest_table=3, largest_table=4)
    round = h.pair(season)
    enrolments.enrol(season, [h.player("Late")], by=None)
    url, data = admin_url("league_round_edit", round.pk), {"move": "", "to": 1, "player": h.player("Late").pk}
    asked = organiser.post(url, data)
    assert "Table 1 has 5 players" in text(asked) and h.pairs(round) == ["ABCD"]
    organiser.post(url, data | agreement(asked))
    assert h.pairs(round) == ["ABCDLate"]


@pytest.mark.parametrize("page", ["season_entrants", "player_add"])
def test_a_name_that_is_pasted_twice_is_pointed_out(organiser, page):
    url = admin_url(f"league_{page}", *[h.season().pk] * (page == "season_entrants"))
    assert "Sam is in the list twice" in text(organiser.post(url, {"names": "Sam\nBo\nsam"}, follow=True))


def test_a_stale_reseed_form_keeps_anothers_cut(organiser):
    season = h.ranked_season("A B C D E F G H")
    playoffs.start(season, by=None, cut=4)
    address = admin_url("league_season_playoff_reseed", season.pk)
    opened = form_data(organiser, address)
    assert organiser.post(address, {**opened, "cut": 8}).status_code == 302
    assert organiser.post(address, opened).status_code == 302
    assert len(playoffs.seeds(season)) == 8
    assert "Someone else changed this to “8”" in text(organiser.post(address, {**opened, "cut": 2}))
