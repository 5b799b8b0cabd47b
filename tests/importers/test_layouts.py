"""Sheets as different clubs keep them."""

import re
from datetime import date

import pytest

from tests.importers.sheets import finishes, question, reading, skips, workbook
from turnwright_web.importers.reading.plays import Unclear

D = "2026-02-18"
SHEETS = {
    "home and away": (f"Date,Home,Away,Home Score,Away Score\n{D},Ada,Bo,1,2", "Bo > Ada"),
    "scores in another order": (f"Date,HomeTeam,AwayGoals,HomeGoals,AwayTeam\n{D},Ada,1,2,Bo", "Ada > Bo"),
    "winner and loser": (f"Date,Loser,Winner\n{D},Ada,Bo", "Bo > Ada"),
    "winner with the lower score": (f"Date,Winner,Winner Score,Loser,Loser Score\n{D},Ada,1,Bo,9", "Ada > Bo"),
    "doubles": (f"Date,Winner 1,Winner 2,Loser 1,Loser 2\n{D},Ada,Bo,Cy,Dee", "Ada/Bo > Cy/Dee"),
    "one winner, several losers": (f"Date,Winner,Loser 1,Loser 2\n{D},Ada,Bo,Cy", "Ada > Bo = Cy"),
    "a list of losers": (f'Date,Winner,Losers\n{D},Ada,"Bo, Cy"', "Ada > Bo = Cy"),
    "teams in columns": (
        f"Date,Team 1 Player 1,Team 1 Player 2,Team 2 Player 1,Team 2 Player 2,Team 1 Score,Team 2 Score\n"
        f"{D},A1,A2,B1,B2,3,10",
        "B1/B2 > A1/A2",
    ),
    "chess": (
        f"Date,White,Black,Result\n{D},Ada,Bo,0-1\n{D},Ada,Cy,½-½\n{D},Bo,Cy,1/2-1/2",
        "Bo > Ada; Ada = Cy; Bo = Cy",
    ),
    "pairs of winners and losers": (f'Date,Winners,Losers\n{D},"Ada, Bo","Cy, Dee"', "Ada/Bo > Cy/Dee"),
    "surnames first, between semicolons": (
        f"{D};Lee, Ada;Ray, Bo\n{D};Ray, Bo;Fox, Cy",
        "Lee, Ada > Ray, Bo; Ray, Bo > Fox, Cy",
    ),
    "opponents without rows of their own": (
        "Match,Player,Opponent,Result\n1,Ada,Bo,W\n1,Cy,Dee,L",
        "Ada > Bo; Dee > Cy",
    ),
    "opponents with rows of their own": ("Match,Player,Opponent,Result\n1,Ada,Bo,L\n1,Bo,Ada,W", "Bo > Ada"),
    "scores that rise by chance": (
        "Ada,Bo\n41,38\n44,47\n52,45\n50,55\n61,53\n58,64",
        "Ada > Bo; Bo > Ada; Ada > Bo; Bo > Ada; Ada > Bo; Bo > Ada",
    ),
    "scores that count up around an absence": (
        "Ada,Bo,Cy\n10,5,7\n11,20,3\n,4,9\n12,3,1\n13,30,2",
        "Ada > Cy > Bo; Bo > Ada > Cy; Cy > Bo; Ada > Bo > Cy; Bo > Ada > Cy",
    ),
    "a diary": (f"Date,Player,Opponent,Result\n{D},Ada,Bo,L\n{D},Ada,Cy,W", "Bo > Ada; Ada > Cy"),
    "repeated headings": (f"Date,Name,Points,Name,Points\n{D},Ada,1,Bo,2", "Bo > Ada"),
    "repeated headings, numbered by a program": (f"Date,Name,Score,Name.1,Score.1\n{D},Ada,1,Bo,2", "Bo > Ada"),
    "short headings": (f"Date,P1,P1 Faction,P1 VP,P2,P2 Faction,P2 VP\n{D},Ada,Elves,1,Bo,Orcs,2", "Bo > Ada"),
    "lettered sides": (f"date,player_a,player_b,score_a,score_b\n{D},Ada,Bo,1,2", "Bo > Ada"),
    "German": ("Datum;Spiel;Spieler 1;Punkte 1;Spieler 2;Punkte 2\n18. März 2026;Go;Ada;1,5;Bo;2", "Bo > Ada"),
    "a winner breaks the tie": (f"Date,Player 1,Score 1,Player 2,Score 2,Winner\n{D},Ada,5,Bo,5,bo", "Bo > Ada"),
    "only a winner": (
        f"Date,Player 1,Player 2,Player 3,Winner\n{D},Ada,Bo,Cy,Cy\n{D},Ada,Bo,,Draw",
        "Cy > Ada = Bo; Ada = Bo",
    ),
    "a list of players": (f'Date,Game,Players,Winner\n{D},Go,"Ada, Bo, Cy",Bo', "Bo > Ada = Cy"),
    "lists of players and scores": (f'Date,Players,Scores\n{D},"Ada; Bo; Cy","1; 3; 2"', "Bo > Cy > Ada"),
    "places beside names": (f"Date,Player1,Place1,Player2,Place2\n{D},Ada,2,Bo,1", "Bo > Ada"),
    "spare seats with noughts": (
        f"Date,Player1,Score1,Player2,Score2,Player3,Score3\n{D},Ada,172,Bo,172.0,-,0",
        "Ada = Bo",
    ),
    "ordinal headings": (f"Date,1st,2nd,3rd,Notes\n{D},Ada,Bo=Cy,,fun\n{D},Bo,Ada,Cy,", "Ada > Bo = Cy; Bo > Ada > Cy"),
    "numbered headings": (f"Date,1,2,3\n{D},Ada,Bo,Cy", "Ada > Bo > Cy"),
    "places as headings": (f"Date,First place,Second place,Third place\n{D},Ada,Bo,Cy", "Ada > Bo > Cy"),
    "names and scores without a header": (f"{D},Ada,1,Bo,2\n{D},Bo,1,Cy,7", "Bo > Ada; Cy > Bo"),
    "a note straight after the names": (
        f"{D},Ada,Bo,Cy,Dee\n{D},Bo,Ada,we ran out of time\n{D},Cy,Ada,,rematch\n{D},Dee,Cy,Bo,Eli",
        "Ada > Bo > Cy > Dee; Bo > Ada; Cy > Ada; Dee > Cy > Bo > Eli",
    ),
    "guests": (f"{D},Guest,Ada,?,Guest 2", "? > Ada > ? > ?"),
    "an ampersand between players": (
        f"{D},Ada & Bo,Cy & Dee\n{D},Ada & Cy,Bo & Dee",
        "Ada/Bo > Cy/Dee; Ada/Cy > Bo/Dee",
    ),
    "an ampersand in a name": (f"Date,Winner,Loser\n{D},Brighton & Hove,Lewes", "Brighton & Hove > Lewes"),
    "player columns among others": (
        f"Game #,Date,Players,Ada,Bo,Ed,Total,Avg,Winner\n1,{D},2,3,3,,6,3,Bo\n2,{D},2,-,0,-1,-1,0,Bo",
        "Bo > Ada; Bo > Ed",
    ),
    "player columns and nothing else": ("Ada,Bo\n10,20\n30,5", "Bo > Ada; Ada > Bo"),
    "players named after colours": (f"Date,White,Green,Bo\n{D},10,30,20", "Green > Bo > White"),
    "player columns called scores": (f"Date,Ada's score,Bo's score,Winner\n{D},10,20,Bo", "Bo > Ada"),
    "player columns with letters": (f"Date,Ada,Bo,Cy\n{D},W,L,\n{D},L,L,W", "Ada > Bo; Cy > Ada = Bo"),
    "rows sorted by player": ("match,name,score\n1,Ada,5\n2,Ada,1\n1,Bo,3\n2,Bo,8", "Ada > Bo; Bo > Ada"),
    "numbers that restart each night": (
        f"Date,Game,Player,Score\n{D},1,Ada,5\n{D},1,Bo,3\n2026-02-19,1,Cy,1\n2026-02-19,1,Dee,2",
        "Ada > Bo; Dee > Cy",
    ),
    "merged cells": (f"Game ID,Date,Player,Score\n1,{D},Ada,5\n,,Bo,3\n2,{D},Ada,1\n,,Bo,2", "Ada > Bo; Bo > Ada"),
    "rounds and tables": (
        "ID,Round,Table,Player,Rank\n1,1,1,Ada,1\n2,1,1,Bo,2\n3,1,2,Cy,2\n4,1,2,Dee,1\n5,2,1,Ada,2\n6,2,1,Dee,1",
        "Ada > Bo; Dee > Cy; Dee > Ada",
    ),
    "two tables told apart by places": (
        f"Date,Player,Place\n{D},Ada,1st\n{D},Bo,2nd\n{D},Cy,1st\n{D},Dee,2nd",
        "Ada > Bo; Cy > Dee",
    ),
    "two games told apart by players": (
        f"Date,Player,Score\n{D},Ada,1\n{D},Bo,2\n{D},Bo,3\n{D},Ada,4",
        "Bo > Ada; Ada > Bo",
    ),
    "a winner's tick": ("play_id,player,score,won\n1,Ada,9,\n1,Bo,3,x\n1,Cy,5,", "Bo > Ada > Cy"),
    "teams by label": (
        "game_id,player,team,result\n1,Ada,red,W\n1,Bo,blue,L\n1,Cy,red,W\n1,Dee,blue,L",
        "Ada/Cy > Bo/Dee",
    ),
    "clubs are not teams": ("game_id,player,team,place\n1,Ada,York,1\n1,Bo,Hull,2\n1,Cy,York,3", "Ada > Bo > Cy"),
    "both players' rows name the other": ("game_id,player,opponent,score\n1,Ada,Bo,1\n1,Bo,Ada,2", "Bo > Ada"),
    "many kinds of points": (
        "game_id,player_id,player_name,bird_points,egg_points,total,first_player\n1,7,Ada,9,1,10,Bo\n1,8,Bo,2,20,22,Bo",
        "Bo > Ada",
    ),
    "a column for draws": (f"Date,Winner,Loser,Draw\n{D},Ada,Bo,TRUE\n{D},Ada,Bo,FALSE", "Ada = Bo; Ada > Bo"),
    "names that are also headings": (f"Date,Max,Nick,Noah,Ida\n{D},50,40,30,20", "Max > Nick > Noah > Ida"),
    "a column for the best score": (f"Date,Ada,Bo,Max\n{D},50,40,50\n{D},5,40,40", "Ada > Bo; Bo > Ada"),
    "players known by number": ("game_id,player,score\n1,101,5\n1,102,9", "102 > 101"),
    "notes among the names of larger games": (
        f"{D},Ada,Bo,,late start\n{D},Bo,Ada,,cake\n{D},Cy,Bo,,quick\n{D},Cy,Dee,Eli,Bo,Ada",
        "Ada > Bo; Bo > Ada; Cy > Bo; Cy > Dee > Eli > Bo > Ada",
    ),
    "rows prepared for later": (f"Date,Ada,Bo,Late\n{D},10,20,TRUE\n" + ",0,0,FALSE\n" * 300, "Bo > Ada"),
    "first names that are headings, without a header": (
        f"{D},Max,Nick,Noah,Ida\n{D},Ida,Max",
        "Max > Nick > Noah > Ida; Ida > Max",
    ),
    "a host after the names": (
        f"{D},Ada,Bo,,Bo\n{D},Bo,Cy,,Ada\n{D},Cy,Bo,Ada,Cy",
        "Ada > Bo; Bo > Cy; Cy > Bo > Ada",
    ),
    "scores and other columns for each player": (f"date,AdaCorp,AdaScore,BoCorp,BoScore\n{D},Ice,9,Ore,12", "Bo > Ada"),
    "pairs with commas": (f'Date,Team 1,Team 2,Winner\n{D},"Ada, Bo","Cy, Dee",2', "Cy/Dee > Ada/Bo"),
    "surnames first": (f'Date,White,Black,Result\n{D},"Ray, Uma","Ray, Bo",0-1', "Ray, Bo > Ray, Uma"),
    "a result that agrees with the order": (f"Date,First,Second,Result\n{D},Ada,Bo,3-1", "Ada > Bo"),
    "chess results beside the winner": (
        f"Date,Winner,Loser,Result\n{D},Ada,Bo,0\n{D},Ada,Bo,½-½",
        "Ada > Bo; Ada = Bo",
    ),
    "a missing place": ("game_id,player,place,score\n1,Ada,,9\n1,Bo,2,5\n1,Cy,3,1", "Ada > Bo > Cy"),
}


@pytest.mark.parametrize("kind", SHEETS)
def test_a_sheet_is_read_as_its_keeper_meant(kind):
    contents, expected = SHEETS[kind]
    assert ("; ".join(finishes(contents)), skips(contents)) == (expected, {})


QUESTIONS = {
    "day or month": (
        "Date,Winner,Loser\n3/4/2026,Ada,Bo",
        "3/4/2026.*--date-order",
        {"date_order": "dmy"},
    ),
    "which of two scores": (
        "game_id,player,score,points\n1,Ada,50,0\n1,Bo,40,1",
        "score and points.*--score-columns",
        {"columns": {"score": ["SCORE"]}},
    ),
    "which of many numbers": (
        f"Date,HomeTeam,AwayTeam,FTHG,FTAG,FTR,HS,AS\n{D},Ada,Bo,2,1,H,3,9",
        "FTHG, FTAG, HS and AS.*--score-columns FTHG,FTAG",
        {"columns": {"score": ["FTHG", "E"]}},
    ),
    "seats or places": (
        f"Date,Player 1,Player 2\n{D},Ada,Bo",
        "--layout finishing-order",
        {"layout": "finishing-order"},
    ),
    "places or points": (f"Date,Ada,Bo\n{D},1,2\n{D},2,1", "--lowest-wins", {"lowest_wins": True}),
    "thousands or decimals": (f'Date,Ada,Bo\n{D},"1,250",900', "1,250.*--decimal", {"decimal": "point"}),
    "a seat or a place": (
        "game_id,player,position,score\n1,Ada,2,9\n1,Bo,1,5\n2,Ada,1,7\n2,Bo,2,3",
        "position.*--column",
        {"columns": {"ignore": ["position"]}},
    ),
    "which rows are one game": (
        "Evening out,Player,Score\na,Ada,2\na,Bo,1",
        "--column A=id",
        {"columns": {"id": ["A"]}},
    ),
    "where the names are": (
        "game_id,Hero,Wood,Stone,Score\n1,Ada,1,2,3\n1,Bo,1,1,2",
        "Hero.*--player-columns",
        {"columns": {"player": ["Hero"]}},
    ),
    "which sheet": (
        workbook(
            Old=[["Date", "Winner", "Loser"], [D, "Bo", "Ada"]], New=[["Date", "Winner", "Loser"], [D, "Ada", "Bo"]]
        ),
        "“Old” and “New”.*--sheet",
        {"sheet": "new"},
    ),
}


@pytest.mark.parametrize("kind", QUESTIONS)
def test_a_doubt_is_a_question_that_names_the_flag_that_settles_it(kind):
    contents, asked, answer = QUESTIONS[kind]
    with pytest.raises(Unclear) as unclear:
        reading(contents)
    assert re.search(asked, question(contents), re.DOTALL) and "--" not in str(unclear.value)
    assert finishes(contents, **answer)[0] == "Ada > Bo"


def test_each_bad_row_is_skipped_with_its_number_and_reason():
    sheet = f"""
        Date,Player 1,Score 1,Player 2,Score 2
        {D},Ada,1,Bo,2

        {D},Ada,lots,Bo,2
        {D},Ada,1, ADA ,2
        {D},Ada,,Bo,2
        {D},Ada,1,,
        2026-02-30,Ada,1,Bo,2
        ,Ada,1,Bo,2
        Date,Player 1,Score 1,Player 2,Score 2
        {D},Ada,1,BYE,0
        {D},Ada,1,,4
        18 Feb,Ada,1,Bo,2
        Total,,9,,12
    """
    assert finishes(sheet) == ["Bo > Ada"]
    assert skips(sheet) == {
        "row 4": "the score “lots” is not a number",
        "row 5": "Ada is listed 2 times",
        "row 6": "Ada has no score",
        "row 7": "only one player is listed",
        "row 8": "“2026-02-30” is not a date",
        "row 9": "it has no date",
        "row 10": "it repeats the header",
        "row 11": "it is a bye, not a game",
        "row 12": "the score or place “4” has no player",
        "row 13": "the date “18 Feb” has no year",
        "row 14": "it holds totals, not a game",
    }


def test_one_bad_row_skips_its_whole_game():
    assert skips("game_id,player,score\n1,Ada,5\n1,Bo,oops\n1,Cy,3\n2,Ada,1\n2,Bo,2") == {
        "rows 2–4": "the score “oops” is not a number"
    }


def test_games_that_cannot_be_told_apart_are_not_guessed():
    rows = "".join(f"{D},{name},{score}\n" for score, name in enumerate(["Ada", "Bo", "Cy", "Ada", "Dee"]))
    assert "no column numbers them" in skips(f"Date,Player,Score\n{rows}")["rows 2–6"]


def test_a_date_written_once_a_night_covers_that_night_but_not_the_totals():
    found = reading(f"Date,Ada,Bo\n{D},10,5\n,20,7\n2026-02-25,5,9\n,1,4\n,36,25")
    assert [play.played for play in found.plays] == [date(2026, 2, 18)] * 2 + [date(2026, 2, 25)] * 2
    assert found.skipped == [("row 6", "it holds totals, not a game")]


def test_a_game_whose_winners_score_least_is_lowest_wins():
    sheet = "game_id,player,score,won\n1,Ada,5,yes\n1,Bo,30,no\n1,Cy,20,no\n2,Bo,1,yes\n2,Cy,9,no"
    assert finishes(sheet) == ["Ada > Cy > Bo", "Bo > Cy"]
    assert "lowest score" in reading(sheet).notes[0]


def test_a_column_of_games_without_a_header_is_not_a_player():
    rows = [f"{D},{game},{order}" for game in ("Go", "Azul", "Root") for order in ("Ada,Bo,Cy", "Bo,Ada", "Cy,Ada")]
    assert [(play.game, len(play.sides)) for play in reading("\n".join(rows)).plays[2:4]] == [("Go", 2), ("Azul", 3)]


def test_notes_among_headerless_rows_are_not_players():
    sheet = ",1/20/2026,Ada,Bo,Cy\nSecond week\nBring snacks\n,2/13/2026,Cy,Ada\n,2/13/2026,Bo,Ada"
    assert finishes(sheet) == ["Ada > Bo > Cy", "Cy > Ada", "Bo > Ada"]
    assert list(skips(sheet)) == ["row 2", "row 3"]


def test_a_summary_sheet_is_passed_over():
    book = workbook(Table=[["Player", "Wins", "Points"], ["Ada", 1, 3]], Log=[["Date", "Ada", "Bo"], [D, 1.234, 7]])
    found = reading(book)
    assert ([side.score for side in found.plays[0].sides], found.facts["Sheets not read"]) == ([7, 1.234], "“Table”")


def test_row_numbers_in_a_workbook_are_those_on_screen():
    rows = [[], [], [None, "Date", "Ada", "Bo"], [None, D, 10, 20], [None, D, 10]]
    assert skips(workbook(Log=rows), columns={"score": ["C", "D"]}) == {"row 5": "only one player is listed"}


def test_of_several_scores_the_one_that_agrees_with_the_places_is_taken_with_a_note():
    found = reading("game_id,player,points,vp,place\n1,Ada,3,60,1\n1,Bo,9,50,2\n1,Cy,1,40,3")
    assert [side.score for side in found.plays[0].sides] == [60, 50, 40]
    assert "those of vp" in found.notes[0]


def test_a_second_block_with_other_players_is_not_credited_to_the_first():
    sheet = f"Date,Ada,Bo\n{D},10,20\nDate,Cy,Ada\n{D},10,20"
    assert (finishes(sheet), finishes(sheet, header_row=3)) == (["Bo > Ada"], ["Ada > Cy"])
    assert "header row 3" in skips(sheet)["rows 3–4"]


def test_a_date_in_a_score_cell_is_not_a_subtraction():
    assert skips(f"Date,Ada,Bo\n{D},10+5,20\n{D},9,7\n{D},2026-01-03,20") == {
        "row 4": "the score “2026-01-03” is not a number"
    }


def test_a_stray_date_in_a_note_is_not_the_date_column_nor_a_sheet_of_results():
    assert finishes(f",{D},Ada,Bo\nSaved 2026-05-20\n,{D},Bo,Ada\n,{D},Ada,Bo") == ["Ada > Bo", "Bo > Ada", "Ada > Bo"]
    about = [["From the club"], ["Saved 2026-05-20"]]
    assert finishes(workbook(Log=[["Date", "Winner", "Loser"], [D, "Ada", "Bo"]], About=about)) == ["Ada > Bo"]


def test_a_workbooks_results_are_found_past_empty_sheets_and_fixtures():
    heading = ["Date", "Home", "Away", "Home score", "Away score"]
    unplayed = [[D, "Ada", "Cy"]] * 90
    book = workbook(Blank=[], Fixtures=[heading, *unplayed], Played=[heading, *unplayed, [D, "Ada", "Bo", 1, 2]])
    assert finishes(book) == ["Bo > Ada"]


def test_scores_may_begin_far_down_a_sheet():
    assert finishes(f"{D},Ada,Bo,,\n" * 201 + f"{D},Ada,Bo,3,4") == ["Bo > Ada"]


def test_choices_pick_the_sheet_that_they_fit():
    book = workbook(Prizes=[["Ada", "Bo"], [5, 3]], Log=[["Wer", "Wen", "hg", "ag"], ["Ada", "Bo", 1, 2]])
    assert finishes(book, columns={"player": ["Wer", "Wen"], "score": ["hg", "ag"]}) == ["Bo > Ada"]
