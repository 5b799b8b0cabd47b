"""What the league's routes say."""

from tests.api.helpers import Caller, challenge
from tests.league import helpers as league
from tests.matches import helpers as matches
from turnwright_web.common.permissions import Role
from turnwright_web.league.services import enrolments, players, rounds, seasons

ADA_WINS = {"season": "winter", "sides": [{"players": ["ada"], "score": 7.5}, {"players": ["Bo"], "score": 3}]}


def points(caller, season):
    return {row["player"]: row["points"] for row in caller.get(f"seasons/{season.pk}/standings/")["results"]}


def test_a_report_counts_once_the_opponent_confirms_it(ada, bo):
    season = league.season("Ada Bo")
    report = ada.post("results/", ADA_WINS)
    assert (report["status"], report["awaits_you"], points(ada, season)) == ("pending", False, {"Ada": 0, "Bo": 0})
    assert [row["awaits_you"] for row in bo.get("results/?status=pending")["results"]] == [True]
    assert bo.refused("POST", f"results/{report['id']}/confirm/", {"version": 9})["status"] == 409
    assert bo.post(f"results/{report['id']}/confirm/")["status"] == "confirmed"
    assert points(ada, season) == {"Ada": 3, "Bo": 0}
    assert [(row["player"], row["rating"]) for row in bo.get("ratings/?model=elo")["results"]] == [
        ("Ada", 1516),
        ("Bo", 1484),
    ]


def test_a_scorekeepers_result_counts_at_once(bo):
    season = league.season("Ada Bo")
    Caller("Sam", Role.SCOREKEEPER).post("results/", ADA_WINS)
    assert points(bo, season) == {"Ada": 3, "Bo": 0}


def test_what_is_for_the_organisers_eyes_is_not_shown(ada, bo, stranger):
    players.update(ada.player, by=None, email="ada@example.org")
    result = league.record("Ada=1 Bo=0", note="Seemed tired")
    assert bo.post(f"results/{result.pk}/dispute/", {"reason": "She peeked"})["disputed"]
    shown = str([stranger.get(route) for route in ("players/", f"players/{ada.player.pk}/", "results/")])
    assert not any(private in shown for private in ("example.org", "tired", "peeked"))


def test_pairings_show_published_rounds_with_their_matches_results_and_byes(cy):
    season = league.season("Ada Bo Cy", format="swiss", online=True, games=[seasons.Terms("toy")])
    enrolments.request_bye(season, cy.player, 1, by=None)
    league.pair(season)
    (table,) = cy.get(f"seasons/{season.pk}/pairings/")["results"][0]["tables"]
    assert (sorted(table["sides"]), table["result"]) == ([["Ada"], ["Bo"]], None)
    matches.finish(table["match"])
    rounds.pair(season, by=None)
    (round,) = cy.get(f"seasons/{season.pk}/pairings/")["results"]
    assert (round["byes"], round["tables"][0]["result"]) == (["Cy"], matches.stored(table["match"]).result_id)
    assert cy.get(f"seasons/{season.pk}/pairings/?round=2")["count"] == 0


def test_lists_are_filtered(ada, bo, cy):
    season = league.season("Ada Bo")
    league.record("Ada=1 Bo=0", season, game="Chess")
    league.record("Ada=1 Cy=0", game="Go")
    challenge(ada, bo, season="Winter")
    cy.post("matches/", {"game": "toy", "seats": ["Cy", "Ada"]})
    counts = {
        "results/": 2,
        "results/?game=CHESS": 1,
        f"results/?season={season.pk}": 1,
        f"results/?player={cy.player.pk}": 1,
        f"results/?player={cy.player.pk}&game=chess": 0,
        "players/?name=ADA": 1,
        "players/?search=%25": 0,
        f"players/?season={season.pk}": 2,
        f"seasons/?player={cy.player.pk}": 0,
        "seasons/?name=winter": 1,
        "ratings/?game=go": 2,
        f"matches/?player={ada.player.pk}": 2,
        "matches/?status=challenge": 1,
        f"matches/?season={season.pk}&game=toy": 1,
    }
    assert {route: ada.get(route)["count"] for route in counts} == counts


def test_pages_cover_a_list_once_in_a_fixed_number_of_queries(bo, django_assert_max_num_queries):
    made = [league.record(f"Ada={score} Bo=0").pk for score in range(25)]
    with django_assert_max_num_queries(6):
        first = bo.get("results/?page_size=20")
    second = bo.get(first["next"].partition("/api/v1/")[2])
    assert [row["id"] for row in first["results"] + second["results"]] == made[::-1]
    assert second["next"] is None
