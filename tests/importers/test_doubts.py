"""Files that could be misread: each gives the right results, or a question."""

import json
import shlex
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.importers.sheets import SAMPLES, bring, doubtful, finishes, question, reading, sample, skips
from tests.importers.test_apps import WON, bgstats
from tests.league import helpers as h
from tests.league.command_line import league
from tests.league.test_plugins import offered  # noqa: F401
from turnwright import Refusal
from turnwright.league import FileReader, FileResult, FileSide
from turnwright_web.importers.reading.plays import Guest, Unclear
from turnwright_web.importers.reading.roster import read_roster
from turnwright_web.importers.services.exporting import export
from turnwright_web.league.models import Result

D = "2026-02-18"
READ = {
    "ladder-half-point.csv": "bo > ada; cy > bo; ada = cy; ada > dee; bo > dee",
    "round-number-column.csv": "Ada > Cy > Bo > Dee; Cy > Ada > Dee > Bo; Cy > Bo > Dee > Ada; Ada > Cy = Dee > Bo",
    "bgstats-unflagged-coop.json": "Ada > Bo = Cy",
    "score-in-one-column.csv": "Owls > Foxes; Hares = Stags; Hares > Foxes; Owls > Stags",
    "plus-separated.csv": "A > B; B > A; C > B > A",
    "swiss.trf": "Ada > Cy; Bo = Dee; Ada > Bo; Cy > Dee",
    "old-workbook.xls": "Bo > Ada",
    "games.pgn": "Ada > Bo; Bo = Cy",
}
FIRST_OFFERS = {
    "ladder-no-header.csv": ("Column D", ["bo", "cy", "ada cy", "ada", "bo"]),
    "numeric-headings.csv": ("total", ["2", "1", "3"]),
    "set-scores.csv": ("satz1, satz2 and tiebreak", ["Ada", "Dee", "Dee"]),
    "doubles-winners-first.csv": ("--side WO,WD --side LO,LD", ["ada bo", "cy ada", "dee eli"]),
    "slash-in-club-name.csv": ("hgoal and vgoal", ["Owls", "Owls", "Owls Foxes"]),
}


@pytest.mark.parametrize("name", READ)
def test_a_file_that_one_reading_accounts_for_needs_no_flag(name):
    assert "; ".join(finishes(doubtful(name))) == READ[name]


@pytest.mark.django_db
@pytest.mark.parametrize("name", FIRST_OFFERS)
def test_the_flags_that_a_question_offers_first_give_the_right_winners(name):
    named, winners = FIRST_OFFERS[name]
    asked = question(doubtful(name))
    assert named in asked
    flags = next(line for line in asked.splitlines() if line.startswith("  --"))
    league("import", str(SAMPLES / "doubtful" / name), *shlex.split(flags))
    stored = [result.participants.filter(place=1) for result in Result.objects.order_by("id")]
    assert [" ".join(one.name for one in first) for first in stored] == winners


def test_fixtures_have_no_results_and_no_reading_is_offered():
    asked = question(doubtful("fixtures-no-results.csv"), date_order="dmy")
    assert "no results" in asked and "finishing-order" not in asked


def test_sets_are_not_offered_as_a_finishing_order():
    assert "finishing-order" not in question(doubtful("set-scores.csv"))


def test_sides_that_share_a_cell_are_refused_for_that():
    assert "Several sides share each cell of SIDES" in question(doubtful("sides-and-ranks.txt"))


def test_one_column_can_be_given_for_both_scores():
    assert finishes(doubtful("score-in-one-column.csv"), columns={"score": ["FT"]})[2] == "Hares > Foxes"


def test_among_chess_results_nil_all_is_a_double_forfeit_and_elsewhere_a_draw():
    def absent(contents):
        return [[side.members[0] for side in play.sides if side.forfeit] for play in reading(contents).plays]

    assert absent(doubtful("chess-double-forfeit.csv")) == [[], ["Cy", "Dee"], [], [], ["Dee"], ["Bo", "Cy"]]
    assert absent(f"Date,Home,Away,Result\n{D},Ada,Bo,0-0\n{D},Ada,Cy,1-0") == [[], []]


def test_a_rare_slash_between_strangers_is_part_of_a_name_unless_told_otherwise():
    def losers(**choices):
        found = reading(doubtful("slash-in-club-name.csv"), columns={"score": ["hgoal", "vgoal"]}, **choices)
        return found.plays[0].sides[1].members

    assert (losers(), losers(slash="team")) == (("North / Vale",), ("North", "Vale"))


@pytest.mark.parametrize(
    ("sheet", "finish"),
    [
        (f"Date,Away,Home,Result\n{D},Ada,Bo,H", "Bo > Ada"),
        (f"Date,Player A,Player B,Result\n{D},Ada,Bo,A", "Ada > Bo"),
        (f"Date,White,Black,Result\n{D},Ada,Bo,B", "Bo > Ada"),
        (f"Date,First player,Second player,Result\n{D},Ada,Bo,0-1", "Bo > Ada"),
        (f"Date,Player 1,Player 2,Score\n{D},Ada,Bo,6-0 4-6 5-7", "Bo > Ada"),
    ],
)
def test_a_result_cell_is_read_by_its_sheets_sides(sheet, finish):
    assert finishes(sheet) == [finish]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (f"{D},Ada,Bo,Cy\n{D},Bo,Ada,draw\n{D},Cy,Bo,Ada", "looks like a result"),
        (f"Date,Winner,Loser\n{D},Ada,19:30\n{D},Ada,Bo\n{D},Bo,Cy", "looks like a time"),
        (f"Date,Winner,Loser\n{D},Ada,Score", "looks like a heading"),
        (f"Date,Winner,Loser\n{D},Ada,nobody else turned up", "looks like a sentence"),
        (f"Date,Winner,Loser,Ending\n{D},Ada,Bo,draw\n{D},Ada,Bo,mate", "“Ending” may hold results"),
        (f"Date,Home,Away,Result,Full time\n{D},Ada,Bo,1-0,1-3", "“Full time” may hold results"),
        (f"Date,Player 1,Player 2,Result\n{D},Ada,Bo,2\n{D},Ada,Bo,1\n{D},Ada,Bo,0", "points or the winning side"),
        (f"Date,Player 1,Player 2,Winner\n{D},Ada,Bo,1\n{D},Ada,Bo,0", "has “0”"),
        (f"Date,Player 1,Player 2,Winner\n{D},Ada,Bo,1\n{D},Ada,Bo,3", "has “3”"),
        ("1;Player A;Player B;Hits A;Hits B\n1;Ada;Bo;3;10\n2;Ada;Bo;10;8", "which columns hold the scores"),
        (f"{D},Ada,4:18,Dee,47,2\n{D},Dee,10:18,Ada,45,1", "Column C may hold"),
        ("19:11,Bo,Ada,won\n19:12,Bo,Ada,lost\n19:13,Ada,Bo,won", "“won” in row 1"),
        (f"Date,Winner,Loser\n{D},[Ada|Bo],[Cy|Dee]", "a list of names"),
        (f'Date,Winner,Loser\n{D},"Ada, Bo, Eli","Cy, Dee, Fay"', "a list of names"),
        (f"Date,Black,White,Result\n{D},Ada,Bo,1-0", "of Black first, or that of White"),
        (f"{D},Ada,Bo,white\n{D},Bo,Ada,black", "Column D may not hold players"),
        (f"{D},Ada,Bo,Bo\n{D},Bo,Ada,Bo", "could be the winner"),
        (f"{D},Ada,Bo,0,31\n{D},Bo,Ada,1,44", "a result and something else"),
        (f"Date,P1,P2,P3,P4,Result\n{D},Ada,Bo,Cy,Dee,W", "between two sides"),
        (f"Date,P1,P2,P3,P4,Score 1,Score 2\n{D},Ada,Bo,Cy,Dee,3,10", "team-mates"),
        (f"Date,Ada,Bo,Ada total,Bo total\n{D},10,20,10,20\n{D},5,1,15,21", "“Ada” and “Bo” may hold"),
        (f"Date,Player,Opponent,Result\n{D},Ada,Bo,W\n{D},Bo,Ada,L", "count twice"),
        (f"Date,Ada,Bo,Bonus\n{D},40,31,99", "“Bonus” may hold"),
        ("Try1,Try2,Try3\n6,7,5\n4,7,7", "look like headings"),
        (f"Date,Wer,Holz,Stein\n{D},Ada,14,7\n{D},Bo,30,15", "“Wer” may hold"),
        (f"date,ground,lat,long\n{D},Mill Lane,48.1,4.2\n2026-02-25,The Rec,48.3,4.1", "“ground” may hold"),
        (f"{D},Ada 10,Bo 6\n{D},Bo 10,Cy 7", "a name and a score in each cell"),
        ("Ada,Bo,Cy,Dee\nCy,Dee,Ada,Bo\nAda,Cy", "or two pairs"),
        (f"Date,First,Second,Result\n{D},Ada,Bo,0-1", "the winners would differ"),
        (f"Date,Tafel,Player,Score\n{D},a,Ada,1\n{D},a,Bo,2\n{D},b,Cy,3\n{D},b,Dee,4", "“Tafel” would part"),
        ("Ada,Bo\n2,-2\n5,-5\n9,-9\n12,-12\n10,-10\n14,-14\n19,-19\n17,-17", "running totals"),
        ("Ada,Bo\n" + "".join(f"{n * 3},{n * n}\n" for n in range(1, 7)), "running totals"),
        ("Game,Ada,Bo\nGo,1,0\nAzul,2,1\nGo,3,2\nGo,5,3\nAzul,6,5", "running totals"),
        (f"Date,Player 1,Player 2,Points\n{D},Ada,Bo,2\n{D},Ada,Cy,1", "points or the winning side"),
        ("Bo,Ada,Cy\n5,10,7\n20,11,3\n3,12,1\n30,13,2", "“Ada” may hold"),
        ("Player,Opponent,Result\nAda,Bo,W\nBo,Ada,L\nAda,Cy,L\nCy,Ada,W\nAda,Dee,W", "count twice"),
    ],
)
def test_a_doubtful_reading_is_a_question(sheet, cause):
    with pytest.raises(Unclear, match=cause):
        reading(sheet)


@pytest.mark.parametrize(
    ("sheet", "flags", "first"),
    [
        (f"Date,Ada,Bo,Bonus\n{D},40,31,99", "--score-columns Ada,Bo ", "1. Ada (40), 2. Bo (31)"),
        (f"Date,Winner,Loser,Ending\n{D},Ada,Bo,draw\n{D},Ada,Bo,mate", "--column Ending=outcome", "1. Ada, 1. Bo"),
        ("Ada,Bo,Cy,Dee\nCy,Dee,Ada,Bo", "--side A,B --side C,D", "1. Ada / Bo, 2. Cy / Dee"),
        (
            f"Date,Home,Away,x,y\n{D},Ada,Bo,1,2\n{D},Ada,Cy,,\n{D},Bo,Cy,,",
            "--score-columns x,y",
            "1. Bo (2), 2. Ada (1)",
        ),
        (f"Date,Player,Score,Draw\n{D},Ada,3,yes\n{D},Bo,2,yes", "--column Draw=drawn", "1. Ada (3), 1. Bo (2)"),
        (f"Date,Home,Away,Result\n{D},Ada,Bo,2\n{D},Ada,Cy,1\n{D},Bo,Cy,X", "Result=outcome", "1. Bo, 2. Ada"),
        (f"Date,Winner,Loser,Referee\n{D},Ada,Bo,Cy\n{D},Cy,Ada,Bo", "columns Winner,Loser ", "1. Ada, 2. Bo"),
        (f"Date,P1,P2,Score 1,Score 2\n{D},Ada,Bo,4-6,3-6", "D=outcome --column E=outcome", "1. Bo (2), 2. Ada (0)"),
        (f"Date,Us,Them,For,Against\n{D},Owls,Foxes,1,3", "For,Against", "1. Foxes (3), 2. Owls (1)"),
        ("1,Ada,Bo,3,5,20\n2,Bo,Cy,7,1,25", "--score-columns D,E", "1. Bo (5), 2. Ada (3)"),
        (f"{D},Ada,Bo,0.\n{D},Bo,Cy,1.\n{D},Ada,Cy,.5", "--column D=outcome", "1. Bo, 2. Ada"),
        (f"Date,Winner,Loser,Draw,Weight\n{D},Ada|Bo,Cy|Dee,0,1", "finishing-order", "1. Ada|Bo, 2. Cy|Dee"),
        (f"Date,Host,Guest,HG,AG\n{D},Owls,Foxes,1,3", "Host,Guest", "1. Foxes (3), 2. Owls (1)"),
    ],
)
def test_the_first_reading_that_is_offered_is_the_likeliest(sheet, flags, first):
    offered_flags, first_result = question(sheet).splitlines()[3:5]
    assert flags in offered_flags and first_result.endswith(first)


@pytest.mark.parametrize(
    ("sheet", "result"),
    [
        (f"{D},Ada,Bo,Cy\n{D},Bo,Ada,Dee\n{D},Ada,Bo,Eli", "1. Ada, 2. Bo, 3. Cy"),
        (f"Date,Winner,Runner-up,Score\n{D},Ada,Bo,3-5", "1. Ada, 2. Bo"),
        ("Bo,Ada,Cy\n5,10,7\n20,11,3\n3,12,1\n30,13,2", "1. Ada (10), 2. Cy (7), 3. Bo (5)"),
        (f"date,AdaCorp,AdaScore,BoCorp,BoScore\n{D},Ice,9,Ore,12\n{D},Ore,3,Ice,1", "1. Bo (12), 2. Ada (9)"),
    ],
)
def test_a_less_likely_reading_is_offered_too(sheet, result):
    assert result in question(sheet)


def test_scores_are_not_offered_as_a_finishing_order():
    assert "finishing-order" not in question(f"Date,P1,P2,P3,P4,Score 1,Score 2\n{D},Ada,Bo,Cy,Dee,3,10")


def test_choosing_the_winners_column_leaves_the_players_in_doubt():
    with pytest.raises(Unclear, match="Column B may not hold players"):
        reading(f"{D},Azul,Ada,Bo,Ada\n{D},Azul,Bo,Cy,Cy\n{D},Azul,Cy,Ada,Ada", columns={"winner": ["E"]})


@pytest.mark.parametrize(
    ("sheet", "choices", "finish"),
    [
        (f"{D},Ada,Bo,45", {"layout": "finishing-order"}, "Ada > Bo"),
        (f"{D},19:00,Ada,Bo", {"columns": {"player": ["C", "D"]}}, "Ada > Bo"),
        (f"{D},Ada,Bo,2", {"columns": {"winner": ["D"]}}, "Bo > Ada"),
        (f"Date,Player,Verdict,Score\n{D},Ada,W,1\n{D},Bo,L,2", {"columns": {"outcome": ["C"]}}, "Ada > Bo"),
        (
            f"Date,Player,Score,Draw\n{D},Ada,3,yes\n{D},Bo,3,yes\n{D},Cy,1,no",
            {"columns": {"drawn": ["Draw"]}},
            "Ada = Bo > Cy",
        ),
    ],
)
def test_a_choice_settles_the_reading(sheet, choices, finish):
    assert finishes(sheet, **choices) == [finish]


def test_a_sheet_of_one_column_is_refused_for_that():
    with pytest.raises(Refusal, match="No row has more than one cell"):
        reading("2\nAda\nBo\n1\nCy\nBo")


def test_a_time_may_be_written_as_in_a_file_name():
    (play,) = reading("Timestamp,Winner,Loser\n2026-02-18_22-24-26,Ada,Bo").plays
    assert str(play.played) == "2026-02-18 22:24:26"


def test_a_draw_among_three_must_say_between_whom():
    sheet = f"Date,1st,2nd,3rd,Draw\n{D},Ada,Bo,Cy,yes\n{D},Bo,Ada,,yes"
    assert finishes(sheet) == ["Bo = Ada"]
    assert skips(sheet) == {"row 2": "it is marked as a draw, but doesn't say between whom"}


def scored(first, second):
    return [first[0], first[1], second[0], second[1]]


def verdict(first, second, words):
    return [first[0], second[0], words[first[1] < second[1]]]


def in_order(first, second):
    return [name for name, _ in sorted([first, second], key=lambda one: -one[1])]


NAMES = ["Ada", "Bo", "Cy", "Dee"]
LAYOUTS = {
    "Player 1,Score 1,Player 2,Score 2": lambda n, a, b: [scored(a, b)],
    "Home,Away,FT": lambda n, a, b: [[a[0], b[0], f"{a[1]}-{b[1]}"]],
    "Home,Score,Away": lambda n, a, b: [[a[0], f"{a[1]}:{b[1]}", b[0]]],
    "White,Black,Result": lambda n, a, b: [verdict(a, b, "10")],
    "Player,Opponent,Result": lambda n, a, b: [verdict(a, b, "WL")],
    "Player 1,Player 2,Outcome": lambda n, a, b: [verdict(a, b, ["won", "lost"])],
    "Player 1,Player 2,Result": lambda n, a, b: [verdict(a, b, "12")],
    "Player 1,Player 2,Winner": lambda n, a, b: [[a[0], b[0], in_order(a, b)[0]]],
    "Winner,Loser": lambda n, a, b: [in_order(a, b)],
    "Match,Player,Score": lambda n, a, b: [[n, *a], [n, *b]],
    "Player,Place": lambda n, a, b: [[name, place] for place, name in enumerate(in_order(a, b), 1)],
    "First,Second,Result": lambda n, a, b: [verdict(a, b, ["1-0", "0-1"])],
    "Players,Scores": lambda n, a, b: [[f"{a[0]}+{b[0]}", f"{a[1]}+{b[1]}"]],
    "Ada,Bo,Cy,Dee": lambda n, a, b: [[dict([a, b]).get(name, "") for name in NAMES]],
}
STRAYS = {
    "Notes": lambda n: ["", "a very close game indeed"][n % 2],
    "Table": lambda n: n % 2 + 1,
    "Time": lambda n: f"19:{10 + n}",
    "Minutes": lambda n: 40 + n * 7 % 9,
    "Venue": lambda n: "Library",
    "Bonus": lambda n: 50 + n % 3,
}
FOOTERS = [[], ["Total", 31, 17], ["Kept by the club secretary"], ["", "", "Total", 31]]
games = st.tuples(st.permutations(NAMES), st.lists(st.integers(3, 30), min_size=2, max_size=2, unique=True))


@settings(max_examples=250, derandomize=True)
@given(
    st.lists(games, min_size=2, max_size=6),
    st.sampled_from(list(LAYOUTS)),
    st.dictionaries(st.sampled_from(list(STRAYS)), st.booleans(), max_size=2),
    st.sampled_from(FOOTERS),
    st.booleans(),
)
def test_known_results_in_any_layout_are_read_rightly_or_asked_about(played, layout, strays, footer, has_header):
    def line(first, middle, stray):
        before, after = ([stray(name) for name in strays if strays[name] == side] for side in (True, False))
        return [first, *before, *middle, *after]

    rows, expected = [line("Date", layout.split(","), str)] * has_header, []
    for number, (names, scores) in enumerate(played, 1):
        first, second = zip(names, scores, strict=False)
        expected.append(" > ".join(in_order(first, second)))
        day = date(2026, 2, 1) + timedelta(number)
        cells = LAYOUTS[layout](number, first, second)
        rows += [line(day, middle, lambda name, number=number: STRAYS[name](number)) for middle in cells]
    try:
        found = finishes("\n".join(",".join(map(str, row)) for row in [*rows, footer]))
    except Unclear:
        return
    assert found == expected or (not has_header and found == [])


def test_a_bg_stats_npc_is_a_bot():
    document = json.loads(bgstats(WON, {}))
    document["players"][1]["metaData"] = '{"isNpc":1}'
    assert reading(json.dumps(document)).plays[0].sides[1].members == (Guest("Bo", bot=True),)


def test_a_page_of_plays_says_that_others_are_missing():
    page = sample("bgg-plays.xml").replace(b'total="', b'total="25')
    assert "pages are missing" in reading(page).notes[0]


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("1. Uma Ray\n- Bo Lee", [("Uma Ray", ""), ("Bo Lee", "")]),
        ("Uma Ray +44 20 7946 0000 uma@example.org\nBo, 555-0100", [("Uma Ray", "uma@example.org"), ("Bo", "")]),
        ("Ray, Uma <uma@example.org>", [("Ray, Uma", "uma@example.org")]),
        ("Name,Email\nUma,none", [("Uma", "")]),
        ("Email\nUma uma@example.org", [("Uma", "uma@example.org")]),
    ],
)
def test_a_roster_keeps_only_names_and_addresses(text, people):
    assert [person[1:] for person in read_roster(text.encode()).people] == people


@pytest.mark.django_db
def test_a_tournament_report_comes_out_as_it_went_in():
    season = h.season()
    bring(doubtful("swiss.trf"), season)
    report = export("trf", season)
    lines = [line for line in report.decode().splitlines() if line.startswith("001")]
    assert {line[14:47].strip(): line[80:84] for line in lines} == {
        "Ada": " 2.0",
        "Cy": " 1.0",
        "Bo": " 0.5",
        "Dee": " 0.5",
    }
    assert sorted(finishes(report)) == sorted(READ["swiss.trf"].split("; "))
    h.record("Ada=3 Bo=2 Cy=1", season)
    with pytest.raises(Refusal, match="between two players"):
        export("trf", season)


def test_a_report_whose_lines_disagree_skips_that_game():
    report = doubtful("swiss.trf").replace(b"1 b 0", b"1 b 1")
    assert skips(report) == {"game 1 (round 1)": "its two players' lines disagree"}


def test_an_unfinished_game_and_tags_in_a_comment_are_no_results():
    games = '[White "Ada"]\n[Black "Bo"]\n[Result "*"]\n\n1. e4 {\n[White "Cy"] [Black "Bo"] [Result "1-0"]} *'
    assert (finishes(games), skips(games)) == ([], {"game 1": "it has no result"})


def test_a_plugin_adds_a_kind_of_file(offered):  # noqa: F811
    def read(text):
        winner, loser = text.split(" beat ")
        yield FileResult("line 1", [FileSide((winner,), place=1), FileSide((loser,), place=2)])

    offered["file_readers"] = [FileReader("beats", "who beat whom", lambda start: " beat " in start, read)]
    assert finishes("Bo beat Ada") == ["Bo > Ada"]
    with pytest.raises(Refusal, match="“beats” failed"):
        reading("Bo beat Ada beat Cy")
