"""Every page of the league's admin: who may open it, what it costs, and how its forms refuse."""

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.league import helpers as h
from tests.league.pages import agreement, correction_data, result_data, scores, text
from turnwright_web.common.models import Action
from turnwright_web.league.admin_site import LEAST_ROLES, url_of
from turnwright_web.league.models import Game, Player, Result, Season
from turnwright_web.league.roles import Role
from turnwright_web.league.services import enrolments, merges, playoffs, ratings, results, rounds, seasons, seating

pytestmark = pytest.mark.django_db

NASTY = "<script>%s{0}"
FOR_PLAYERS = {
    *("ratings", "round", "round_print", "player_changelist", "player_change"),
    *("season_changelist", "season_change", "season_games"),
    *("result_changelist", "result_add", "result_change", "result_confirm", "result_dispute", "result_void"),
}


def busy_season(size, name):
    """A season with some of everything, and each page's address in it."""
    names = [f"{NASTY}{name}{n}" for n in range(size)]
    season = h.season(" ".join(names), name=NASTY + name, format="swiss", games=[seasons.Terms("homestead")])
    for _ in range(size // 5):
        h.play(h.pair(season))
    round = h.pair(season)
    for first, second in h.seated(round)[: size // 4]:
        result = h.record(f"{first}=1 {second}=0", season, by=h.player(first), note=NASTY)
    for player in map(h.player, names[: size // 4]):
        adjustment = enrolments.adjust(season, player, 1, by=None, reason=NASTY)
        enrolments.request_bye(season, player, 50, by=None)
        merges.merge(h.player(f"{player} again"), player, by=None)
    ratings.catch_up()
    subjects = {
        ("season_terms", "season_switch", "season_game_remove"): season.games.get(),
        ("game",): Game.objects.first(),
        ("season",): season,
        ("result",): result,
        ("round",): round,
        ("player",): player,
        ("entry",): season.enrolments.first(),
        ("bye",): season.byes.last(),
        ("adjustment",): adjustment,
        ("login",): User.objects.first(),
    }
    reverse("admin:index")
    pages = {"index": url_of("index")}
    for page in (name.removeprefix("league_") for name in LEAST_ROLES if name.startswith("league_")):
        subject = next((row for prefixes, row in subjects.items() if page.startswith(prefixes)), None)
        pages[page] = url_of(f"league_{page}") or url_of(f"league_{page}", subject.pk)
    return pages


def test_every_page_opens_and_keeps_names_as_text(organiser):
    for name, url in busy_season(5, "a").items():
        response = organiser.get(url)
        assert response.status_code in (200, 405), name
        assert b"<script>" not in response.content, name


def test_no_form_breaks_on_an_empty_or_senseless_request(organiser):
    junk = dict.fromkeys(["q", "page", "season", "table", "game", "version", "player", "online", "chosen"], "\0²-1")
    for name, url in busy_season(5, "a").items():
        assert organiser.get(url, junk).status_code < 500, name
        assert organiser.post(url, junk).status_code < 500, name
        for wrong in ("x", "9" * 30, "²"):
            assert (
                organiser.get("/".join(wrong if part.isdigit() else part for part in url.split("/"))).status_code < 500
            )


def test_query_counts_do_not_grow_with_rows(organiser):
    def counts(pages):
        found = {}
        for name, url in pages.items():
            with CaptureQueriesContext(connection) as queries:
                organiser.get(url)
            found[name] = len(queries)
        return found

    few = counts(busy_season(5, "a"))
    Season.objects.update(closed_at="2026-01-01T00:00Z")
    many = counts(busy_season(21, "b"))
    assert {name: (few[name], count) for name, count in many.items() if count > few[name]} == {}


def test_pairing_and_recording_take_as_many_queries_for_many_players_as_for_few():
    def counts(size):
        season = h.season(" ".join(f"P{size}-{n}" for n in range(size)), name=str(size), format="swiss")
        h.play(h.pair(season))
        ratings.catch_up()
        with CaptureQueriesContext(connection) as queries:
            first, second = h.pair(season).tables.first().players
            h.record(f"{first}=1 {second}=0", season)
            ratings.catch_up()
        return len(queries)

    assert counts(4) == counts(30)


@pytest.mark.parametrize("role", [Role.STRANGER, Role.PLAYER, Role.SCOREKEEPER])
def test_each_role_opens_only_its_own_pages_and_changes_nothing_else(client, role):
    h.login("Olive", "Organiser")
    pages = busy_season(5, "a")
    if role:
        client.force_login(h.login("Visitor", role.label))
    allowed = {"index", *FOR_PLAYERS, *(["result_correct"] * (role is Role.SCOREKEEPER))} if role else set()
    actions = Action.objects.count()
    for name, url in pages.items():
        if name not in allowed:
            for response in (client.get(url), client.post(url)):
                assert response.status_code == 403 if role else response.url.startswith("/admin/login/"), name
        elif role is Role.SCOREKEEPER and name.startswith("result"):
            assert client.get(url).status_code in (200, 405), name
        else:
            assert client.get(url).status_code in (200, 403, 405), name
            client.post(url, {"reason": "Because", "game": "Go"})
    assert Action.objects.count() == actions


def test_players_see_neither_drafts_nor_addresses(client):
    draft = rounds.pair(h.season("A B", format="swiss"), by=None).round
    Player.objects.update(email="secret@example.org")
    client.force_login(h.login("A"))
    assert client.get(url_of("league_round", draft.pk)).status_code == 404
    assert client.get(url_of("league_result_add"), {"table": draft.tables.get().pk}).status_code == 404
    assert "secret@" not in text(client.get(url_of("league_player_change", h.player("B").pk)))
    assert client.get(url_of("league_player_changelist"), {"email__startswith": "s"}).status_code == 400


def test_the_first_visitor_is_not_made_an_organiser(client):
    assert client.get("/admin/").url.startswith("/admin/login/")
    assert (
        client.post("/admin/welcome/guess/", {"name": "Eve", "password": "x" * 9, "again": "x" * 9}).status_code == 404
    )
    assert not User.objects.exists()


def test_a_player_signs_in_reports_and_an_opponent_confirms(client):
    season, user = h.season("Ada Bo"), h.login("Ada")
    user.set_password("seven silver meeples")
    user.save()
    assert client.post("/admin/login/", {"username": "ada", "password": "seven silver meeples"}).status_code == 302
    client.post(url_of("league_result_add"), result_data(*scores(Ada=2, Bo=1), season=season.pk))
    assert ">Confirm<" not in text(client.get("/admin/"))
    client.force_login(h.login("Bo"))
    assert ">Confirm<" in text(client.get("/admin/"))
    assert h.points(season)["Ada"] == 0
    client.post(url_of("league_result_confirm", Result.objects.get().pk))
    assert h.points(season)["Ada"] == 3


@pytest.mark.parametrize(
    ("people", "facts", "reason"),
    [
        (scores(Ada=17, ADA=2), {}, "Ada is at the table twice"),
        (scores(Ada=17, Bo="lots"), {}, "A score must be a number"),
        (scores(Ada=17, Bo=2), {"day": "1999-12-31"}, "1999-12-31 is outside Winter"),
        (scores(Ada=17, Bob=2), {}, "Did you mean Bo?"),
        (scores(Cy=17, Dee=2), {}, "already has a result"),
        ([*scores(Ada=17), {"score": 2}], {}, "Give a name"),
        ([*scores(Ada=17, Bo=1), {"name": "Eli", "score": 2, "kind": "new"}], {}, "has no table of"),
        (
            [{"name": "Ada", "score": 17, "team": "a"}, {"name": "Bo", "score": 1, "team": "A"}],
            {},
            "more than one score",
        ),
        (
            [{"name": "Ada", "score": 17, "team": "a"}, {"name": "Bo", "finish": "forfeit", "team": "a"}],
            {},
            "only if all its members are",
        ),
    ],
)
def test_a_bad_result_is_refused_on_the_form_which_keeps_what_was_typed(organiser, people, facts, reason):
    season = h.season("Ada Bo Cy Dee", format="swiss")
    seasons.update(season, by=None, starts_on=season.created_at.date().replace(year=2000, day=1))
    h.arranged(season, "Ada Bo", "Cy Dee")
    h.record("Cy=1 Dee=0", season)
    shown = text(
        organiser.post(url_of("league_result_add"), result_data(*people, season=season.pk, note="Hi", **facts))
    )
    assert reason in shown
    assert 'value="17"' in shown
    assert 'value="Hi"' in shown
    assert (Result.objects.count(), Player.objects.count()) == (1, 5)


def test_the_form_asks_before_saving_places_that_contradict_scores(organiser):
    h.season("A B")
    data = result_data({"name": "A", "score": 1, "place": 1}, {"name": "B", "score": 9, "place": 2})
    asked = organiser.post(url_of("league_result_add"), data)
    assert "The places don't follow the scores" in text(asked)
    data |= agreement(asked)
    organiser.post(url_of("league_result_add"), data | {"people-1-score": 99})
    assert not Result.objects.exists()
    organiser.post(url_of("league_result_add"), data)
    assert Result.objects.get().summary == "1. A (1), 2. B (9)"


def test_a_form_sent_twice_makes_one_result_and_two_forms_make_two(organiser):
    h.season("A B")
    for nonce in ("first", "first", "second"):
        organiser.post(url_of("league_result_add"), result_data(*scores(A=1, B=0), nonce=nonce))
    assert Result.objects.count() == 2


def test_two_organisers_do_not_overwrite_each_other_silently(organiser):
    result = h.record("A=2 B=1")
    results.correct(result, h.entry("A=3 B=1"), by=h.login("Pat", Role.ORGANISER), reason="Theirs")
    url, data = url_of("league_result_correct", result.pk), result_data(*scores(A=17, B=1), reason="Mine", version=1)
    refused = organiser.post(url, data)
    assert "Pat changed this result while you had it open. It now reads: 1. A (3), 2. B (1)." in text(refused)
    assert 'value="17"' in text(refused)
    assert results.get(result.pk).summary == "1. A (3), 2. B (1)"
    organiser.post(url, data | {"version": refused.context["form"]["version"].value()})
    assert results.get(result.pk).summary == "1. A (17), 2. B (1)"


@pytest.mark.parametrize("typed", ["A/?=2.5 B=1 C!", "A#2=9 B#1=1", "A#1 B#1 C#3"])
def test_a_correction_form_sent_back_untouched_changes_nothing(organiser, typed):
    result = h.record(typed, game="Go", note="Close")
    url = url_of("league_result_correct", result.pk)
    data = correction_data(organiser, url)
    if (asked := organiser.post(url, data)).context:
        organiser.post(url, data | agreement(asked))
    saved = results.get(result.pk)
    assert (saved.version, saved.played_at, saved.game, saved.note) == (2, result.played_at, "Go", "Close")
    assert Action.objects.first().before == Action.objects.first().after


def test_recording_an_online_table_offers_to_void_its_match(organiser):
    table = h.pair(h.season("A B", format="swiss", online=True, games=[seasons.Terms("warrior-owls")])).tables.get()
    url, data = f"{url_of('league_result_add')}?table={table.pk}", result_data(*scores(A=1, B=0))
    asked = organiser.post(url, data)
    assert "Saving this result voids that match" in text(asked)
    assert table.matches.get().status == "running"
    organiser.post(url, data | agreement(asked))
    assert (table.matches.get().status, table.results.count()) == ("void", 1)


def test_pair_the_round_sent_twice_makes_four_tables_even_after_publishing(organiser):
    season = h.season("A B C D E F G H I", format="round-robin")
    data = {"number": 1, "team_size": 1, "here": [h.player(name).pk for name in "ABCDEFGH"]}
    first, second = (organiser.post(url_of("league_season_pair", season.pk), data).url for _ in range(2))
    organiser.post(f"{first}publish/")
    assert first == second == organiser.post(url_of("league_season_pair", season.pk), data).url
    assert sorted("".join(h.pairs(season.rounds.get()))) == list("ABCDEFGH")
    assert len(h.pairs(season.rounds.get())) == 4


def test_a_draft_is_edited_with_ticks_and_shows_its_flags(organiser):
    season = h.season("A B C D", format="swiss")
    h.play(h.arranged(season, "A B", "C D"))
    draft = rounds.pair(season, by=None).round
    ticked = {"player": [h.player("B").pk, h.player("C").pk]}
    shown = text(organiser.post(url_of("league_round_edit", draft.pk), {**ticked, "swap": ""}, follow=True))
    assert "Rematch: " in shown
    organiser.post(url_of("league_round_edit", draft.pk), {**ticked, "move": "", "to": seating.ABSENT})
    assert "has 1 player" in text(organiser.post(url_of("league_round_publish", draft.pk)))


def test_a_tie_at_the_cut_is_decided_on_the_play_off_form(organiser):
    season = h.season("A B C")
    h.record("A=1 B=0 C=0", season)
    url, data = url_of("league_season_playoff", season.pk), {"cut": 2, "table_size": 2, "advance": 1, "ties": "seed"}
    assert "Who goes through" in text(organiser.post(url, data))
    organiser.post(url, data | {"chosen": [h.player("C").pk], "reason": "A coin"})
    assert [entry.player.name for entry in playoffs.seeds(season)] == ["A", "C"]


def test_season_settings_and_game_options_are_real_forms(organiser):
    season = h.season(games=[seasons.Terms("homestead")])
    url = url_of("league_season_settings", season.pk)
    data = {
        field.html_name: field.value() or "0" * field.field.required for field in organiser.get(url).context["form"]
    }
    data |= {"place_points": "5, 3, 2, 1\r\n5 2,5 1\r\n3,1", "tiebreak_3": "wins", "move_deadline": "36"}
    organiser.post(url, data)
    season.refresh_from_db()
    assert season.place_points == [[5, 3, 2, 1], [5, 2.5, 1], [3, 1]]
    assert (season.tiebreaks, season.move_deadline.total_seconds()) == (["wins"], 36 * 3600)
    url = url_of("league_season_terms", season.games.get().pk)
    data = {field.html_name: field.value() or "" for field in organiser.get(url).context["form"]}
    data.pop("house_rules", None)
    organiser.post(url, data | {"option-map": "desert"})
    assert seasons.terms(season).options == {"map": "desert"}


def test_deleting_a_player_who_has_results_is_refused_on_the_form(organiser):
    h.record("A=1 B=0")
    assert "A has 1 result, so can't be deleted" in text(
        organiser.post(url_of("league_player_delete", h.player("A").pk))
    )


def test_results_are_found_by_player_alias_game_and_state(organiser):
    first, second = h.record("Ada=1 Bo=0", game="Go"), h.record("Zoë=1 Bo=0", game="Chess", by=h.player("Bo"))
    merges.merge(h.player("Countess"), h.player("Ada"), by=None)

    def found(**query):
        return list(organiser.get(url_of("league_result_changelist"), query).context["cl"].result_list)

    assert found(q="bo") == [second, first]
    assert found(q="countess") == found(q="bo go") == found(game="Go") == [first]
    assert found(q="ZOË") == found(state="unsettled") == [second]


def test_the_home_page_shows_what_needs_attention(organiser):
    assert "Your first three steps" in text(organiser.get("/admin/"))
    season = h.season("A B C D", format="swiss")
    assert "Pair round 1" in text(organiser.get("/admin/"))
    h.arranged(season, "A B", "C D")
    h.record("A=1 B=0", season, by=h.player("A"))
    shown = text(organiser.get("/admin/"))
    assert "Your first three steps" not in shown
    assert all(part in shown for part in ("Results to confirm", "1. A (1), 2. B (0)", "Unplayed tables", "C · D"))


def test_tables_outside_the_seasons_sizes_are_flagged_and_published_only_when_confirmed(organiser):
    season = h.season("A B C D E F G", format="swiss", smallest_table=3, largest_table=4)
    draft = rounds.pair(season, by=None).round
    large, small = sorted(draft.tables.all(), key=lambda table: -len(table.players))
    enrolments.request_bye(season, small.players[0], 1, by=None)
    enrolments.enrol(season, [h.player("Late")], by=None)
    seating.move(draft, [h.player("Late")], large.number, by=None)
    url = url_of("league_round_publish", draft.pk)
    for shown in (organiser.get(url_of("league_round", draft.pk)), asked := organiser.post(url)):
        assert f"Table {small.number} has 2 players, but Winter is played at tables of 3 to 4." in text(shown)
        assert f"Table {large.number} has 5 players" in text(shown)
    assert seasons.rounds_published(season) == 0
    organiser.post(url, agreement(asked))
    assert seasons.rounds_published(season) == 1


def test_moving_a_latecomer_into_a_full_published_table_is_confirmed(organiser):
    season = h.season("A B C D", format="swiss", smallest_table=3, largest_table=4)
    round = h.pair(season)
    enrolments.enrol(season, [h.player("Late")], by=None)
    url, data = url_of("league_round_edit", round.pk), {"move": "", "to": 1, "player": h.player("Late").pk}
    asked = organiser.post(url, data)
    assert "Table 1 has 5 players" in text(asked) and h.pairs(round) == ["ABCD"]
    organiser.post(url, data | agreement(asked))
    assert h.pairs(round) == ["ABCDLate"]


@pytest.mark.parametrize("page", ["season_entrants", "player_add"])
def test_a_name_that_is_pasted_twice_is_pointed_out(organiser, page):
    url = url_of(f"league_{page}", *[h.season().pk] * (page == "season_entrants"))
    assert "Sam is in the list twice" in text(organiser.post(url, {"names": "Sam\nBo\nsam"}, follow=True))


def test_searching_the_log_finds_enrolments_and_swaps_that_name_the_player(organiser):
    season = h.season("Marigold " + " ".join(f"P{number}" for number in range(23)), format="swiss")
    seating.swap(rounds.pair(season, by=None).round, h.player("Marigold"), h.player("P1"), by=None)
    merges.merge(h.player("Marigold"), h.player("Goldie"), by=None)
    for name in ("marigold", "goldie"):
        shown = text(organiser.get(url_of("league_action_changelist"), {"q": name}))
        assert "Enrolled Marigold, P0" in shown and "Swapped Marigold and P1" in shown and "Added P1" not in shown
