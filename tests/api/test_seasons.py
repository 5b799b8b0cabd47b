"""A season's own rules, groups and teams, as the API gives them. Each reply is checked against the schema."""

import pytest
import schemathesis

from tests.league.command_line import league
from turnwright_web.league.rules_file import SharedSettings
from turnwright_web.league.services import seasons


@pytest.fixture
def get(stranger):
    schema = schemathesis.openapi.from_dict(stranger.get("schema/"))

    def checked(route=""):
        reply = stranger.request("GET", f"seasons/{seasons.get('S').pk}/{route}")
        assert reply.status_code == 200
        schema[f"/api/v1/seasons/{{id}}/{route}"]["GET"].validate_response(
            schemathesis.Response(
                200, {"content-type": ["application/json"]}, reply.content, reply.wsgi_request, 0, False
            )
        )
        return reply.json()["results"] if route else reply.json()

    return checked


def test_a_season_gives_its_rules_columns_and_groups(get):
    league("new-season S --groups divisions --game Go --weight Go=2 --rank-by Mean=mean(place):lowest --tiebreak wins")
    league("enrol S A --group Low --tier 2")
    season = get()
    assert set(SharedSettings.model_fields) - set(season) == {"online", "move_deadline", "reminder_before"}
    assert season["columns"] == [
        {"label": "Mean", "formula": "mean(place)", "lowest": True},
        {"label": "Wins", "formula": "wins", "lowest": False},
    ]
    assert (season["groups"], season["games"][0]["weight"]) == ([{"name": "Low", "tier": 2}], 2)


def test_rows_give_teams_groups_columns_and_no_rank_below_the_minimum(get):
    league("new-season S --team-size 2 --groups squads --minimum-games 1 --rank-by Score=sum(score)")
    league("enrol S A/B C/D --group Reds")
    league("enrol S E/F")
    league("record --season S A/B=5 C/D=2")
    rows = get("standings/")
    assert [(row["rank"], row["player"], row["group"], row["columns"]) for row in rows] == [
        (1, "A/B", "Reds", {"Score": 5}),
        (2, "C/D", "Reds", {"Score": 2}),
        (None, "E/F", None, {"Score": 0}),
    ]
    assert [player["name"] for player in rows[0]["players"]] == ["A", "B"]
    (squad,) = get("squads/")
    assert (squad["rank"], squad["group"], squad["players"], squad["columns"]) == (
        1,
        "Reds",
        ["A/B", "C/D"],
        {"Score": 7},
    )


def test_the_classification_follows_the_playoff_once_it_has_a_champion(get):
    league("new-season S --minimum-games 1")
    league("enrol S A B C")
    league("record --season S A=1 B=0")
    league("playoff S")
    league("pair S --publish")
    assert get("classification/") == get("squads/") == []
    league("record --season S A=0 B=1")
    final = [(row["rank"], row["player"], row["reached"]) for row in get("classification/")]
    assert final == [(1, "B", "Champion"), (2, "A", "Final"), (None, "C", "")]


def test_those_who_wait_for_their_turn_have_no_bye(get):
    league("new-season S --games-each 4")
    league("enrol S A B C D E F G")
    waiting = league("pair S --publish --json")["waiting"]
    (round,) = get("pairings/")
    assert (round["byes"], round["waiting"], len(waiting)) == ([], waiting, 3)
