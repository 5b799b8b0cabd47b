"""The commands that set up a season by its own rules, pair it and show its table."""

import pytest

from tests.league.command_line import league
from turnwright import Refusal
from turnwright_web.league.models import Player, Round, Season

pytestmark = pytest.mark.django_db


def rules(name="S"):
    return league(f"rules {name} --json")["rules"]


def tables(low, high=None):
    return {"smallest_table": low, "largest_table": high or low}


def test_every_preset_is_listed_with_its_source_and_makes_a_season():
    presets = league("presets --json")["presets"]
    assert len(presets) >= 8 and all(preset["summary"] and preset["source"] for preset in presets)
    for preset in presets:
        assert league(f"new-season {preset['name']} --preset {preset['name']} --json") == {"season": preset["name"]}


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--preset catan --rounds 4", {"planned_rounds": 4, "format": "heats", "draw": "listed", **tables(3, 4)}),
        ("--preset divisions --points 2,1,0", {"place_points": [], "win_points": 2}),
        ("--preset diplomacy --place-points 3,2,1", {"points_formula": "", **tables(7)}),
        ("--preset card-swiss --place-points 5,3,2,1", tables(4)),
        ("--preset squads --points-formula beaten", {"place_points": [], "points_formula": "beaten"}),
        ("--preset chess --rank-by A=played", {"tiebreaks": []}),
        ("--preset chess --rank-by A=played --tiebreak wins", {"tiebreaks": ["wins"]}),
        ("--preset divisions --format swiss", {"games_each": None}),
        ("--preset divisions --format double-round-robin", {"games_each": 4}),
        ("--preset divisions --table-size 2", {"games_each": None}),
        ("--preset catan --format round-robin", {"planned_rounds": None}),
        ("--preset catan --format round-robin --rounds 2", {"planned_rounds": 2}),
        ("--preset catan --format swiss --groups none", {"planned_rounds": 3, "grouping": ""}),
        ("--preset lasting-teams --team-size 3", tables(6)),
        ("--preset lasting-teams --team-size 1", {"lasting_teams": False}),
        ("--preset chess --team-size 2", tables(4)),
        ("--team-size 2", tables(4)),
        ("--team-size 2 --place-points 3,2,1", tables(6)),
        ("--games-each 4", {"format": "round-robin", **tables(4)}),
        ("--best-of 3 --bye-points 0,5 --draw Rating", {"best_of": 3, "bye_points": 0.5, "draw": "rating"}),
    ],
)
def test_flags_override_only_what_they_name_or_make_meaningless(flags, expected):
    league(f"new-season S {flags}")
    made = rules()
    assert {setting: made[setting] for setting in expected} == expected


@pytest.mark.parametrize(
    ("typed", "column"),
    [
        ("Seconds=sum(place==2)", ("Seconds", "sum(place==2)", False)),
        (" Low place = mean(place) : Lowest", ("Low place", "mean(place)", True)),
        ("A:lowest=played>=2", ("A:lowest", "played>=2", False)),
        ("mean place", ("Mean place", "mean(place)", True)),
        ("Games played:lowest", ("Games played", "played", True)),
    ],
)
def test_a_column_is_split_at_its_first_equals_sign_or_is_ready_made(typed, column):
    league("new-season S --rank-by", typed)
    assert [tuple(one.values()) for one in rules()["columns"]] == [column]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("new-season T --rank-by sum(place==2)", "has no label"),
        ("new-season T --rank-by sum(place<=2)", "has no label"),
        ("new-season T --rank-by =total", "has no label"),
        ("new-season T --rank-by A=scor", "“A” can't be read"),
        ("new-season T --rank-by A\x1b=total", "control characters"),
        ("new-season T --preset katan", "Did you mean catan"),
        ("new-season T --preset catan --rules x.toml", "only one of them"),
        ("new-season T --rules /dev/null", "isn't a rules file"),
        ("new-season T --preset diplomacy --game homestead", "tables of 7. Choose others with --table-size"),
        ("new-season T --points 3,1,0 --points-formula 1", "only one of them"),
        ("new-season T --game Go --weight Chess=2", "Name each with --game"),
        ("new-season T --team-size 99999999999999999999", "can't seat two teams"),
        ("enrol S New --group G", "--groups"),
        ("enrol S New --tier 2", "--group"),
        ("enrol S New --table -1", "from 1 to"),
        ("pair S --all", "one round at a time"),
        ("next-season S T --up 1", "no divisions"),
        ("next-season S T --prefer A", "no divisions"),
        ("reopen S --reason Why", "isn't closed"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(line, reason):
    league("new-season S")
    league("enrol S A B")
    with pytest.raises(Refusal, match=reason):
        league(line)
    assert (Player.objects.count(), Season.objects.count(), Round.objects.count()) == (2, 1, 0)


def test_a_rules_file_makes_the_same_season_and_flags_change_its_games(tmp_path):
    file = tmp_path / "rules.toml"
    league("new-season S --preset chess --game homestead --game Go --option map=desert --weight go=1.5")
    league("rules S", file)
    assert league("rules S") == file.read_text(encoding="utf-8")
    league("new-season T --rules", file)
    assert rules("T") == rules() and rules()["games"][1]["weight"] == 1.5
    league("new-season U --game homestead --option round-limit=9 --rules", file)
    assert [game["options"] for game in rules("U")["games"]] == [{"map": "desert", "round-limit": 9}]


def test_a_rules_files_version_may_be_in_quotes(tmp_path):
    (tmp_path / "rules.toml").write_text('turnwright_rules = "1"\nformat = "swiss"\n')
    league("new-season S --rules", tmp_path / "rules.toml")
    assert rules()["format"] == "swiss"


def test_enrolling_again_with_a_group_moves_the_whole_team_and_says_so():
    league("new-season S --team-size 2 --groups divisions")
    assert "Enrolled A/B and C/D in S, in Top (tier 1)." in league("enrol S A/B C/D --group Top")
    assert league("enrol S D --group Low --tier 3") == "Moved C/D to Low (tier 3).\n"
    assert league("enrol S D/C --group low") == "They are all in S already, in Low (tier 3).\n"
    assert league("enrol S C --group Low --tier 2") == "Low has moved from tier 3 to tier 2.\n"
    assert league("withdraw S A/B --json") == {"withdrawn": "A/B"}
    assert league("withdraw S C --remove --json") == {"removed": "C/D"}
    assert [row["player"] for row in league("standings S --json")["standings"]] == ["A/B"]


def test_without_teams_a_slash_is_part_of_a_new_name():
    league("new-season S")
    assert "AC/DC was taken as one player's name" in league("enrol S AC/DC")
    assert Player.objects.get().name == "AC/DC"


def test_a_fixed_player_sits_at_their_table():
    league("new-season S --format swiss")
    league("enrol S A B C")
    league("enrol S D --table 9")
    paired = league("pair S --json")
    assert "D" in paired["tables"][paired["table_numbers"].index(9)]


def test_a_schedule_that_is_only_shown_keeps_one_draft_and_is_then_published_as_shown():
    league("new-season S --games-each 4 --draw random")
    league("enrol S A B C D E F G")
    said = league("pair S --all")
    assert "Nothing was published. Round 1 is kept as a draft, and the later rounds weren't kept." in said
    assert said.count("Waiting for their turn") == 7 and "Sitting out" not in said
    assert [round.is_published for round in Round.objects.all()] == [False]
    shown = league("pair S --all --json")["rounds"]
    assert league("pair S --json") == shown[0] and (shown[0]["byes"], len(shown[0]["waiting"])) == ([], 3)
    published = league("pair S --all --publish --json")["rounds"]
    assert published == [{**round, "published": True} for round in shown]
    assert "Published" not in league("pair S --all --publish")


def words(text):
    return [" ".join(line.split()) for line in text.splitlines() if line.strip("─ ")]


def test_a_plain_season_is_shown_by_its_points_and_tiebreaks():
    league("new-season S --tiebreak score-difference")
    league("enrol S A B")
    league("record --season S A=3 B=1")
    league("close S")
    assert words(league("standings S")) == [
        *("S", "# Player Pts Pl W-D-L Diff Decided", "1 A 3 1 1-0-0 2 Points", "2 B 0 1 0-0-1 -2 Points"),
        "Champion: A",
    ]


def test_divisions_are_separate_tables_with_the_unranked_last():
    league("new-season S --groups divisions --table-size 2-3 --minimum-games 1 --rank-by", "Victory points=sum(score)")
    league("enrol S A B C --group Top")
    league("enrol S D --group Low")
    league("record --season S B=1 C=2")
    assert words(league("standings S")) == [
        *("S: Top (tier 1)", "# Player Pl VP Decided", "1 C 1 2 VP", "2 B 1 1 VP", "- A 0 0 Too few games"),
        *("S: Low (tier 2)", "# Player Pl VP Decided", "- D 0 0 Too few games"),
        "VP: Victory points. Games needed for a rank: 1.",
    ]


def test_columns_that_do_not_fit_the_terminal_continue_below_with_no_figure_folded(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    columns = [f"--rank-by=Many words {letter}={1000001 + number}" for number, letter in enumerate("abcdefghijk")]
    league("new-season S --groups squads", *columns)
    league("enrol S --group Reds", "Alexandra Montgomery-Smythe")
    league("record --season S --guest B B=0", "Alexandra Montgomery-Smythe=1")
    shown = league("standings S")
    assert max(map(len, shown.splitlines())) <= 80 and "S, continued" in shown and "Squads" in shown
    assert [shown.count(str(1000001 + number)) for number in range(11)] == [2] * 11


def test_a_tie_at_the_line_between_divisions_is_settled_by_prefer():
    league("new-season S --groups divisions")
    league("enrol S A B --group Top")
    league("enrol S C D --group Low")
    league("record --season S A=1 B=0")
    with pytest.raises(Refusal, match=r"C and D are level.*--prefer NAME"):
        league("next-season S T")
    assert league("next-season S T --prefer D --json")["moves"] == [
        {"player": "B", "from": "Top", "to": "Low"},
        {"player": "D", "from": "Low", "to": "Top"},
    ]
    assert league("next-season S U --up 0 --down 0 --json")["moves"] == []
