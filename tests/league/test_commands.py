"""The `league` commands. Most run in this process, where they cost no start-up."""

import pytest
from typer.testing import CliRunner

from tests.league import helpers as h
from tests.league.command_line import league
from turnwright import Refusal
from turnwright.cli import build_app
from turnwright_web.league.models import Enrolment, Player, Result, Season
from turnwright_web.league.services import rounds, seasons, seating

pytestmark = pytest.mark.django_db


def test_a_swiss_round_from_the_real_command_line(cli):
    cli("league", "new-season", "Winter", "--game", "Go", "--format", "swiss", "--tiebreak", "score-difference")
    cli("league", "enrol", "winter", "Ada", "[bold]Bo", "Cy")
    paired = cli.json("league", "pair", "Winter", "--publish")
    seated = {"tables": [["Ada", "[bold]Bo"]], "table_numbers": [1], "byes": ["Cy"], "waiting": [], "teams": []}
    assert paired == {"round": 1, **seated, "published": True}
    assert "Did you mean Ada?" in cli.refused("league", "record", "Adda=3", "[bold]Bo=1", "--season", "Winter")
    assert cli.json("league", "record", " ada =3", "[bold]Bo=1", "--season", "Winter") == {"result": 1}
    first = cli.json("league", "standings", "Winter")["standings"][0]
    promised = {"rank": 1, "player": "Ada", "played": 1, "wins": 1, "draws": 0, "losses": 0, "points": 3}
    assert first | promised | {"score_for": 3, "score_against": 1, "tiebreaks": {"score-difference": 2}} == first
    assert "[bold]Bo" in cli("league", "standings", "Winter")


@pytest.mark.parametrize(
    ("line", "summary"),
    [
        ("Ada=-3 Bo=2,5", "1. Bo (2.5), 2. Ada (-3)"),
        ("Ada/Bo=3 Cy/Dee=1", "1. Ada / Bo (3), 2. Cy / Dee (1)"),
        ("--places Cy Ada~Bo Dee", "1. Cy, 2. Ada, 2. Bo, 4. Dee"),
        ("--places Cy,Ada/Bo", "1. Cy, 2. Ada / Bo"),
        ("--places Ada=1 Bo=9", "1. Ada (1), 2. Bo (9)"),
        ("Ada=3 Bo=1 --lowest-wins", "1. Bo (1), 2. Ada (3)"),
        ("Ada --forfeit Bo", "1. Ada, 2. Bo (forfeit)"),
        ("Ada=0 Bo=0 --forfeit ada", "1. Bo (0), 2. Ada (forfeit)"),
        ("Ada=9 Bo=0 --resigned Ada", "1. Bo (0), 2. Ada (9)"),
        ("AC/DC=1 Ada=0", "1. AC/DC (1), 2. Ada (0)"),
        ("AC/DC/Ada=1 Bo/Cy=0", "1. AC/DC / Ada (1), 2. Bo / Cy (0)"),
        ("--places Bo/x=y,J,R~Ada", "1. Bo / x=y, 2. J,R, 2. Ada"),
        ("x=y=3 J,R=-1,5", "1. x=y (3), 2. J,R (-1.5)"),
        ("--places Ada=3,5,Bo=2 Cy=1", "1. Ada (3.5), 2. Bo (2), 3. Cy (1)"),
        ("Cy/Dee --forfeit AC/DC/Ada", "1. Cy / Dee, 2. AC/DC / Ada (forfeit)"),
        ("--forfeit Ada --forfeit Bo", "1. Ada (forfeit), 1. Bo (forfeit)"),
        ("Ada/a=b=1 Bo=0 --guest a=b", "1. Ada / a=b (1), 2. Bo (0)"),
        ("Ada=1 Jo=2 --guest jo", "1. Jo (2), 2. Ada (1)"),
        ("Ada=1 Eli=2 --new-player Eli", "1. Eli (2), 2. Ada (1)"),
    ],
)
def test_record_reads_scores_teams_places_and_marks(line, summary):
    h.season("Ada Bo Cy Dee AC/DC x=y J,R")
    assert Result.objects.get(pk=league(f"record --season Winter --json {line}")["result"]).summary == summary
    assert not Player.objects.filter(name="Jo")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("record New=1 Bo=x", "The score of Bo must be a number"),
        ("record New Bo", "--places"),
        ("record New=1 new=2", "twice"),
        ("record Jo=1 jo=2 Bo=3 --guest Jo", "twice"),
        ("record New==1 Bo=2", "more than one '='"),
        ("record New=1,Bo=2 Cy=3", "more than one '='"),
        ("record New=1,250 Bo=2", "thousands or decimals"),
        ("record New=1/2 Bo=2", "must be a number"),
        ("record", "at least two sides"),
        ("record New=1 =2", "needs a name"),
        ("record New=1 Bo=2 --guest Jo", "isn't in the result"),
        ("record New=1 Bo=2 --date 31/01/2027", "isn't a date"),
        ("record New=1 Bo=2 --date 0001-01-01", "can't be right"),
        ("record New=1 Bo=2 --season Wintr", "Did you mean Winter"),
        ("record New=1 Bo=2 --season Winter", "--new-player"),
        ("enrol Winter New bot:random", "for bots"),
        ("withdraw Winter New", "isn't enrolled"),
        ("pair Winter", "A table needs 2 players"),
        ("new-season S --points 3,1", "three numbers"),
        ("new-season S --points 3,1,0 --place-points 2,1", "only one of them"),
        ("new-season S --table-size big", "--table-size"),
        ("new-season S --option map=town", "Name it with --game"),
        ("new-season S --game homestead --option mop=town", "Did you mean map"),
        ("new-season S --game homestead --house-rule none", "no house rule"),
        ("new-season S --game homestead --cards none", "no homestead card set"),
        ("ratings --model glicko", "openskill or elo"),
        ("ratings --game homestaed", "Did you mean homestead"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(line, reason):
    h.season("Bo")
    with pytest.raises(Refusal, match=reason):
        league(line)
    assert (Player.objects.count(), Season.objects.count(), Result.objects.count()) == (1, 1, 0)


def test_outside_a_season_a_new_name_creates_the_player_and_says_so():
    assert "Created the player Ada." in league("record Ada=1 Bo=0 --game Go --date 2026-01-31")
    assert league("ratings --game go --model elo --json") == {
        "ratings": [{"player": "Ada", "rating": 1516, "played": 1}, {"player": "Bo", "rating": 1484, "played": 1}]
    }


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("--places A=1 B=2 C=0", "don't follow the scores"),
        ("A=1 B=2 C=3 --date 2199-01-01", "hasn't come yet"),
        ("A/B=1 C=0 --forfeit B", "so A ranked last too"),
        ("A=1 B=2 D=3", "D withdrew from Winter"),
        ("A=1 B=2", "no points by place for 2 sides, so they earn 5, 3"),
        ("A=1 B=2 C=3 --game Carcasonne", "Did you mean Carcassonne?"),
    ],
)
def test_a_likely_slip_is_recorded_with_a_warning(line, warning):
    h.season("A B C D", place_points=[[5, 3, 1]])
    league("withdraw Winter D")
    assert league("record --season Winter A=1 B=2 C=3 --game Carcassonne").startswith("Recorded")
    assert warning in " ".join(league(f"record --season Winter {line}").split())
    assert Result.objects.count() == 2


def test_new_season_takes_points_by_place_and_gives_each_game_its_own_options():
    league("new-season S --place-points 5,3,2,1 --place-points 5,3,1 --timezone europe/oslo")
    season = seasons.get("S")
    assert (season.smallest_table, season.largest_table, season.timezone) == (3, 4, "Europe/Oslo")
    league("new-season T --game homestead --game warrior-owls --game Go --option map=desert --option round-limit=9")
    options = dict(seasons.get("T").games.values_list("game", "options"))
    assert options == {"homestead": {"map": "desert", "round-limit": 9}, "warrior-owls": {"round-limit": 9}, "Go": {}}


def test_a_card_file_becomes_the_seasons_published_set(tmp_path):
    cards = tmp_path / "cards.toml"
    assert CliRunner().invoke(build_app(), ["cards", "homestead", "--output", str(cards)]).exit_code == 0
    league("new-season S --game homestead --cards", str(cards))
    assert seasons.terms(seasons.get("S")).card_set.is_published
    league("new-season T --game homestead --cards", "s cards")
    assert seasons.terms(seasons.get("T")).card_set.name == "S cards"


def test_pair_keeps_a_drafts_absences_and_warns_of_what_is_unplayed():
    season = h.season("A B C D E", format="swiss")
    assert league("pair Winter --absent E --json")["tables"] == league("pair Winter --publish --json")["tables"]
    h.record("A=1 C=0", season)
    assert "Round 1, table 2 has no result yet" in league("pair Winter")


def test_a_round_of_more_than_a_thousand_players_is_listed():
    season = h.season(format="swiss")
    crowd = Player.objects.bulk_create(Player(name=f"P{n}", key=f"p{n}") for n in range(1002))
    Enrolment.objects.bulk_create(Enrolment(season=season, player=player) for player in crowd)
    assert len(league("pair Winter --json")["tables"]) == 501


def test_organiser_prints_a_link_that_sets_a_password(client):
    link = league("organiser Olive --json")["link"]
    path = link[link.index("/admin/") :]
    assert client.post(path, {"password": "seven silver meeples", "again": "seven silver meeples"}).url == "/admin/"
    assert client.get("/admin/league/settings/").status_code == 200
    assert client.get(path).status_code == 404


def test_enrolling_one_name_twice_says_so():
    league("new-season Winter")
    assert "Sam is in the list twice" in league("enrol Winter Sam Bo sam")


def test_which_score_wins_is_remembered_until_a_flag_says_otherwise():
    league("record Ada=100 Bo=20 --game Hearts --lowest-wins")
    assert "1. Ada (5), 2. Bo (60)" in league("record Ada=5 Bo=60 --game Hearts")
    overruled = league("record Ada=5 Bo=60 --game Hearts --highest-wins")
    assert "1. Bo (60), 2. Ada (5)" in overruled and "the lowest won the last result" in overruled


def test_a_draft_with_an_odd_table_is_published_only_with_any_size():
    season = h.season("A B C D", format="swiss")
    draft = rounds.pair(season, by=None).round
    seating.move(draft, draft.tables.last().players, 1, by=None)
    with pytest.raises(Refusal, match=r"Table 1 has 4 players.*add --any-size"):
        league("pair Winter --publish")
    assert league("pair Winter --publish --any-size --json")["published"]
