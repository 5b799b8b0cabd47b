"""Every route of the admin: who may open it, what it costs, and what it makes of nonsense."""

import re

import pytest
from django.contrib import admin
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver
from django_tasks_db.models import DBTaskResult

from tests.league import helpers as h
from tests.matches.helpers import start
from turnwright_web.cards.services import playtests, sets
from turnwright_web.common.models import Action
from turnwright_web.common.permissions import Role
from turnwright_web.common.site import admin_url
from turnwright_web.importers.services import saving, uploads
from turnwright_web.importers.services.planning import Request
from turnwright_web.league.models import Game, Season
from turnwright_web.league.services import accounts, enrolments, groups, merges, ratings, seasons, sign_ups
from turnwright_web.matches.services import playing

pytestmark = pytest.mark.django_db

NASTY = "<script>%s{0}"
ROLES = [None, Role.CARD_EDITOR, Role.SCOREKEEPER, Role.ORGANISER]


def everyone(status=200):
    return (status,) * 4


def card_editors(status=200):
    return (403, status, 403, status)


def scorekeepers(status=200):
    return (403, 403, status, status)


def organisers(status=200):
    return (403, 403, 403, status)


# A route's name, what fills its address, and the status of a GET for each of ROLES. None of them plays in anything.
ROUTES = {
    "index": ("", everyone()),
    "app_list": ("app", everyone(302)),
    "login": ("", everyone(302)),
    "logout": ("", everyone(405)),
    "password_change": ("", everyone()),
    "password_change_done": ("", everyone()),
    "jsi18n": ("", everyone()),
    "autocomplete": ("", everyone(403)),
    "view_on_site": ("nothing", everyone(404)),
    "welcome": ("link", everyone()),
    "league_ratings": ("", everyone()),
    "league_settings": ("", organisers()),
    "league_login_add": ("", organisers()),
    "league_login_link": ("link", organisers()),
    "league_login": ("login", organisers()),
    "league_action_changelist": ("", organisers()),
    "league_player_changelist": ("", everyone()),
    "league_player_add": ("", organisers()),
    "league_player_change": ("player", everyone()),
    "league_player_history": ("player", organisers(302)),
    "league_player_edit": ("player", organisers()),
    "league_player_merge": ("player", organisers()),
    "league_player_unmerge": ("player", organisers(405)),
    "league_player_remove_name": ("player", organisers()),
    "league_player_delete": ("player", organisers()),
    "league_result_changelist": ("", everyone()),
    "league_result_add": ("", everyone()),
    "league_result_change": ("result", everyone()),
    "league_result_history": ("result", organisers(302)),
    "league_result_correct": ("result", scorekeepers()),
    "league_result_confirm": ("result", scorekeepers(405)),
    "league_result_dispute": ("result", scorekeepers()),
    "league_result_void": ("result", scorekeepers()),
    "league_season_changelist": ("", everyone()),
    "league_season_add": ("", organisers()),
    "league_season_add_file": ("", organisers()),
    "league_season_next": ("season", organisers()),
    "league_season_table": ("season", organisers()),
    "league_season_rules": ("season", organisers()),
    "league_season_rules_apply": ("season", organisers()),
    "league_season_schedule": ("season", organisers()),
    "league_season_place": ("season", organisers(405)),
    "league_group": ("group", organisers()),
    "league_entry_table": ("entry", organisers()),
    "league_season_change": ("season", everyone()),
    "league_season_history": ("season", organisers(302)),
    "league_season_games": ("season", everyone()),
    "league_season_settings": ("season", organisers()),
    "league_season_close": ("season", organisers()),
    "league_season_reopen": ("season", organisers()),
    "league_season_delete": ("season", organisers()),
    "league_season_entrants": ("season", organisers()),
    "league_season_sign_ups": ("season", organisers()),
    "league_season_sign_ups_act": ("season", organisers(405)),
    "league_season_poster": ("season", organisers()),
    "league_season_projector": ("season", everyone()),
    "league_season_text": ("season", everyone()),
    "league_season_pair": ("season", organisers()),
    "league_season_playoff": ("season", organisers()),
    "league_season_playoff_reseed": ("season", organisers()),
    "league_season_playoff_keep_seeds": ("season", organisers()),
    "league_season_playoff_tables": ("season", organisers()),
    "league_season_playoff_cancel": ("season", organisers()),
    "league_season_terms": ("terms", organisers()),
    "league_season_switch": ("terms", organisers()),
    "league_season_game_remove": ("terms", organisers(405)),
    "league_game_scores": ("game", organisers()),
    "league_entry_withdraw": ("entry", organisers()),
    "league_entry_return": ("entry", organisers(405)),
    "league_entry_bye": ("entry", organisers()),
    "league_entry_adjust": ("entry", organisers()),
    "league_bye_cancel": ("bye", organisers(405)),
    "league_adjustment_remove": ("adjustment", organisers(405)),
    "league_round": ("round", everyone()),
    "league_round_print": ("round", everyone()),
    "league_round_text": ("round", everyone()),
    "league_round_times": ("round", organisers()),
    "league_round_clock": ("round", organisers(405)),
    "league_round_edit": ("round", organisers(405)),
    "league_round_publish": ("round", organisers(405)),
    "matches_match_changelist": ("", organisers()),
    "matches_match_change": ("match", organisers()),
    "matches_record": ("finished match", organisers()),
    "matches_rewind": ("match", organisers()),
    "matches_adjudicate": ("match", organisers()),
    "matches_void": ("match", organisers()),
    "matches_clock": ("match", organisers()),
    "matches_try_again": ("match", organisers()),
    "matches_result": ("match", organisers()),
    "games": ("", organisers()),
    "league_player_devices": ("player", organisers()),
    "backups": ("", organisers()),
    "backups_download": ("", organisers(405)),
    "cards_cardset_changelist": ("", card_editors()),
    "cards_cardset_add": ("", card_editors()),
    "cards_cardset_change": ("cards", card_editors()),
    "cards_cardset_delete": ("cards", card_editors()),
    "cards_rename": ("cards", card_editors()),
    "cards_act": ("cards", card_editors(405)),
    "cards_publish": ("cards", card_editors()),
    "cards_export": ("cards", card_editors()),
    "cards_new_playtest": ("cards", card_editors()),
    "cards_playtest": ("playtest", card_editors()),
    "cards_new_entry": ("section", card_editors()),
    "cards_entry": ("card", card_editors()),
    "cards_stock": ("stock", card_editors()),
    "cards_stock_entry": ("stock card", card_editors()),
    "cards_compare": ("", everyone()),
    "importers_upload": ("", organisers()),
    "importers_roster": ("", organisers()),
    "importers_preview": ("upload", organisers()),
    "importers_progress": ("upload", organisers(302)),
    "importers_undo": ("import", organisers()),
    "importers_export": ("", organisers()),
    "django_tasks_database_dbtaskresult_changelist": ("", organisers()),
    "django_tasks_database_dbtaskresult_add": ("", everyone(403)),
    "django_tasks_database_dbtaskresult_change": ("task", organisers()),
    "django_tasks_database_dbtaskresult_delete": ("task", everyone(403)),
    "django_tasks_database_dbtaskresult_history": ("task", organisers()),
}


def busy_league(size, name):
    """A league with some of everything, and the address of each route in it."""
    names = [f"{NASTY}{name}{n}" for n in range(size)]
    season = h.season(" ".join(names), name=NASTY + name, format="swiss", games=[seasons.Terms("homestead")])
    seasons.update(season, by=None, grouping="squads")
    for number in range(size // 2):
        groups.place(season, [h.player(names[number])], f"{NASTY}{number}", by=None)
    for _ in range(size // 5):
        h.play(h.pair(season))
    round = h.pair(season)
    for first, second in h.seated(round)[: size // 4]:
        result = h.record(f"{first}=1 {second}=0", season, by=h.player(first), note=NASTY)
    for player in map(h.player, names[: size // 4]):
        adjustment = enrolments.adjust(season, player, 1, by=None, reason=NASTY)
        enrolments.request_bye(season, player, 50, by=None)
        merges.merge(h.player(f"{player} again"), player, by=None)
    link = sign_ups.link_of(season, by=None)
    for number, typed in enumerate([*names[: size // 2], *(f"{name}x" for name in names[size // 2 :])]):
        sign_ups.ask(link.code, typed, f"{season.pk:x}{number:x}", "browser")
    match, finished = (start(" ".join(names[:2]), game="tree-hunters") for _ in range(2))
    playing.resign(finished, h.player(names[0]))
    cards, login = sets.draft("homestead", NASTY + name, by=None), h.login(names[-1])
    sheet = f"Date,Game,Ada,Bo\n2026-01-{size:02},Go,{size},3\n".encode()
    arguments = {
        "": [],
        "app": ["league"],
        "nothing": [0, 0],
        "link": [accounts.invite(f"Newcomer {name}", [], by=None).split("/")[-2]],
        "login": [login.pk],
        "player": [player.pk],
        "result": [result.pk],
        "season": [season.pk],
        "terms": [season.games.get().pk],
        "game": [Game.objects.first().pk],
        "entry": [season.enrolments.first().pk],
        "group": [season.groups.first().pk],
        "bye": [season.byes.last().pk],
        "adjustment": [adjustment.pk],
        "round": [round.pk],
        "match": [match],
        "finished match": [finished],
        "cards": [cards.pk],
        "playtest": [playtests.start(cards, None, matches=1, by=None).pk],
        "section": [cards.pk, "units"],
        "card": [cards.pk, "units", "horse"],
        "stock": ["homestead"],
        "stock card": ["homestead", "units", "horse"],
        "upload": [uploads.store(NASTY, sheet, login, None).pk],
        "import": [saving.run(NASTY, sheet, Request(), by=None).record.pk],
        "task": [DBTaskResult.objects.first().pk],
    }
    ratings.catch_up()
    addresses = {route: admin_url(route, *arguments[subject]) for route, (subject, _) in ROUTES.items()}
    addresses["cards_compare"] += "?game=homestead"
    return addresses


def route_names(patterns):
    for pattern in patterns:
        yield from route_names(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern.name]


def test_the_table_has_every_route():
    assert get_resolver().url_patterns  # Loading them registers the ModelAdmins.
    assert set(route_names(admin.site.get_urls())) - {None} == set(ROUTES)


@pytest.mark.parametrize("role", ROLES)
def test_each_role_gets_one_status_from_each_route_and_no_link_to_what_it_may_not_open(client, role):
    addresses = busy_league(5, "a")
    client.force_login(h.login("Visitor", role))
    expected = {route: statuses[ROLES.index(role)] for route, (_, statuses) in ROUTES.items()}
    responses = {route: client.get(address) for route, address in addresses.items()}
    assert {route: response.status_code for route, response in responses.items()} == expected

    forbidden = {addresses[route] for route in ROUTES if expected[route] == 403}
    pages = {route: reply.text for route, reply in responses.items() if "text/html" in reply["Content-Type"]}
    for route, page in pages.items():
        assert "<script>%s" not in page, route
        assert set(re.findall(r'(?:href|action)="([^"?]+)', page)) & forbidden == set(), route

    logged = Action.objects.count()
    refused = {address: client.post(address, {"reason": "Because"}).status_code for address in forbidden}
    assert {address for address, status in refused.items() if status != 403} <= {addresses["autocomplete"]}
    assert Action.objects.count() == logged


def test_a_stranger_is_sent_to_sign_in_from_every_route(client):
    for route, address in busy_league(5, "a").items():
        if route not in ("login", "logout", "welcome"):
            assert client.get(address).url.startswith("/admin/login/"), route
            assert client.post(address).url.startswith("/admin/login/"), route


def test_no_route_breaks_on_a_senseless_request(organiser):
    fields = "q page season table game version player online chosen preset group up remove add text column-0-label"
    junk = dict.fromkeys(fields.split(), "\0²-1")
    for route, address in busy_league(5, "a").items():
        if route.startswith("django_tasks") or route in ("logout", "view_on_site"):
            continue
        with transaction.atomic():
            assert organiser.get(address, junk).status_code < 500, route
            assert organiser.post(address, junk).status_code < 500, route
            transaction.set_rollback(True)
        for wrong in ("x", "9" * 30, "²") if re.search(r"/\d+/", address) else ():
            assert organiser.get(re.sub(r"/\d+/", f"/{wrong}/", address)).status_code in (404, 405), route


def test_query_counts_do_not_grow_with_rows(organiser):
    def counts(addresses):
        found = {}
        for route, address in addresses.items():
            with CaptureQueriesContext(connection) as queries:
                organiser.get(address)
            found[route] = len(queries)
        return found

    few = counts(busy_league(5, "a"))
    Season.objects.update(closed_at="2026-01-01T00:00Z")
    many = counts(busy_league(21, "b"))
    assert {route: (few[route], count) for route, count in many.items() if count > few[route]} == {}
