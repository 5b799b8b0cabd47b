"""Formulas, groups and lasting teams, in exports and imports."""

import csv
import io
import json
from functools import cache

import pytest
from openpyxl import load_workbook

from tests.importers.sheets import bring
from tests.importers.test_exporting import another_site
from tests.league import helpers as h
from tests.league.command_line import league
from tests.league.test_plugins import by_entry, offered, tiebreak  # noqa: F401
from turnwright import Refusal
from turnwright_web.importers.services import saving
from turnwright_web.importers.services.exporting import export
from turnwright_web.league.models import Enrolment, Group, Player, Season
from turnwright_web.league.services import groups, seasons

pytestmark = pytest.mark.django_db


def play(paired, size=1):
    """At each table, the last seat wins."""
    for table in paired["tables"]:
        sides = ["/".join(table[at : at + size]) for at in range(0, len(table), size)]
        league("record --season S", *(f"{side}={score}" for score, side in enumerate(sides, 1)))


def divisions():
    league("new-season S --preset divisions --draw random --game Go --weight Go=2 --minimum-games 1")
    league("enrol S A B C D E --group Top")
    league("enrol S F G H I --group Low --tier 3")
    league("enrol S F --table 7")
    play(league("pair S --publish --json"))


def squads():
    league("new-season S --groups squads --points-formula 2*beaten --rank-by @Low=mean(place):lowest --tiebreak wins")
    league("enrol S A B --group =Reds")
    league("enrol S C D --group Blues")
    league("record --season S --places A C B D")
    league("close S")


def team_playoff():
    league("new-season S --preset lasting-teams --game Bridge")
    league("enrol S A/B C/D E/F")
    play(league("pair S --publish --json"), 2)
    league("playoff S --cut 3")
    for _ in range(2):
        play(league("pair S --publish --json"), 2)


def shown():
    entries = Enrolment.objects.values_list("player__name", "team", "group__tier", "fixed_table", "draw_position")
    return league("standings S --json"), league("rules S --json"), list(entries)


@cache
def exported(make):
    with another_site():
        make()
        return export("json")


@pytest.mark.parametrize("make", [divisions, squads, team_playoff])
def test_json_brings_back_the_same_rules_tables_and_final_places(make):
    with another_site():
        make()
        before, contents = shown(), export("json")
    assert bring(contents).summary["skipped"] == []
    assert shown() == before and export("json") == contents


def test_waiting_for_a_turn_is_still_no_bye_after_an_import():
    bring(exported(divisions))
    assert list(seasons.get("S").byes.values_list("kind", flat=True)) == ["waiting"]


def test_a_season_whose_plugin_is_missing_comes_back_and_ranks_as_before_once_it_is_installed(offered):  # noqa: F811
    offered["tiebreaks"] = plugin = tiebreak("entry", by_entry)
    with another_site():
        league("new-season S --rank-by Late=2*entry --tiebreak entry")
        league("enrol S A B")
        before = shown()
        offered.clear()
        contents = export("json")
    bring(contents)
    assert export("json") == contents
    offered["tiebreaks"] = plugin
    assert shown() == before


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("enrolments.0.team", None, "lasting team"),
        ("enrolments.0.team", 2, "lasting team"),
        ("enrolments.1.withdrawn_after", 1, "lasting team"),
        ("enrolments.1.playoff_seed", 9, "lasting team"),
        ("enrolments.0.group", "Nowhere", "isn't among its groups"),
        ("enrolments.0.fixed_table", -1, "fixed_table"),
        ("playoff.advance", 0, "advance"),
        ("playoff", None, "play-off"),
        ("rounds.0.tables.0.seats.0.0", "Nobody", "isn't enrolled"),
        ("games.0.weight", -1, "weight"),
        ("settings.format", "swi\x00ss", "no plugin could"),
        ("settings.team_size", 0, "lasting team"),
        ("settings.columns", [{"label": "\x1b[2J", "formula": "total"}], "control"),
        ("settings.columns", [{"label": "A", "formula": "total"}] * 2, "Two columns"),
    ],
)
def test_a_damaged_export_is_refused_whole(path, value, reason):
    document = json.loads(exported(team_playoff))
    *steps, last = (int(step) if step.isdecimal() else step for step in path.split("."))
    part = document["seasons"][0]
    for step in steps:
        part = part[step]
    part[last] = value
    with pytest.raises(Refusal, match=reason):
        bring(json.dumps(document))
    assert not Season.everything.exists() and not Player.everything.exists()


def sheet():
    return list(csv.DictReader(io.StringIO(export("csv", only_standings=True).decode("utf-8-sig"))))


def test_a_plain_seasons_sheet_has_only_the_headings_that_it_always_had():
    h.season("A B", tiebreaks=["wins"])
    assert ",".join(sheet()[0]) == (
        "season,rank,player,played,wins,draws,losses,byes,points,score_for,score_against,adjustment,"
        "tie-break: Wins,decided_by"
    )


def test_sheets_carry_columns_and_squads_and_their_labels_stay_text():
    squads()
    wanted = ("rank", "player", "group", "points", "column: @Low", "final_place")
    assert [[row[key] for key in wanted] for row in sheet()][3:] == [
        ["4", "D", "Blues", "0", "4", "4"],
        ["1", "", "'=Reds", "8", "2", ""],
        ["2", "", "Blues", "4", "3", ""],
    ]
    assert sheet()[0]["decided_by"] == "'@Low"
    book = load_workbook(io.BytesIO(export("xlsx")))
    assert [row[:3] for row in book["Squads"].values] == [
        ("season", "rank", "group"),
        ("S", 1, "=Reds"),
        ("S", 2, "Blues"),
    ]
    assert {cell.data_type for page in book for row in page for cell in row if cell.value} == {"s", "n"}
    (season,) = json.loads(export("json", only_standings=True))["seasons"]
    assert season == {"name": "S", **league("standings S --json")}


def test_sheets_carry_tiers_and_no_rank_below_the_minimum():
    divisions()
    ranks = [(row["group"], row["tier"], row["rank"]) for row in sheet()]
    assert ranks[3:6] == [("Top", "1", "4"), ("Top", "1", ""), ("Low", "3", "1")]


def test_sheets_name_a_team_in_one_row_with_its_final_place():
    bring(exported(team_playoff))
    final = {
        row["player"]: (str(row["rank"]), row["reached"]) for row in league("standings S --json")["classification"]
    }
    assert {row["player"]: (row["final_place"], row["reached"]) for row in sheet()} == final
    assert final.keys() == {"A/B", "C/D", "E/F"}


def skipped(rows, **options):
    outcome = bring(rows, seasons.get("S"), **options)
    return outcome.imported, [row["why"] for row in outcome.summary["skipped"]]


def test_a_sheet_for_lasting_teams_skips_other_sides_and_strangers():
    league("new-season S --team-size 2")
    league("enrol S Ada/Bo Cy/Di")
    rows = """
        Date,Winner,Loser
        2026-01-20,Ada/Bo,Cy/Di
        2026-01-21,Ada/Guest,Cy/Di
        2026-01-22,Ada/Cy,Bo/Di
        2026-01-23,Ada,Cy
        2026-01-24,Ada/Bo,Cy/Eve
    """
    mixed = "each side in S must be a lasting team, and these players' teams are Ada/Bo and Cy/Di"
    stranger = "Eve is in none of the lasting teams of S"
    assert skipped(rows) == (2, [mixed, mixed, stranger])
    assert skipped("Ada\nEve\n", roster=True) == (0, [stranger])
    assert Player.objects.count() == 4


def test_a_sheet_for_divisions_skips_results_across_them():
    league("new-season S --groups divisions")
    league("enrol S Ada Bo --group Top")
    league("enrol S Cy --group Low")
    assert skipped("Date,Winner,Loser\n2026-01-20,Ada,Bo\n2026-01-21,Ada,Cy\n2026-01-22,Cy,Eve\n") == (
        1,
        [
            "people in S play within their division, but Ada is in Top and Cy is in Low",
            "people in S play within their division, but Cy is in Low and Eve is in no division",
        ],
    )


def test_undoing_an_import_keeps_the_whole_of_a_team_that_has_played_since():
    def entered():
        league("new-season S --team-size 2 --groups apart")
        league("enrol S A/B C/D")
        league("enrol S E/F --group Late")

    outcome = bring(exported(entered))
    h.record("A/B=1 C/?=0", seasons.get("S"))
    saving.undo(outcome.record, by=None)
    assert [row["player"] for row in league("standings S --json")["standings"]] == ["A/B", "C/D"]
    assert not Group.objects.exists()


def test_undoing_an_import_takes_a_group_that_only_its_players_were_in():
    season = h.season("Ada", grouping="squads")
    outcome = bring("Bo\nCy\n", season, roster=True)
    groups.place(season, [h.player("Ada"), h.player("Bo")], "Reds", by=None)
    groups.place(season, [h.player("Cy")], "Blues", by=None)
    saving.undo(outcome.record, by=None)
    assert [group.name for group in season.groups.all()] == ["Reds"]
