"""Exports of BG Stats and BoardGameGeek."""

import json

import pytest

from tests.importers.sheets import finishes, reading, skips

NAMES = ["Ada", "Bo", "Cy", "Dee"]


def bgstats(*scores, game=None, names=NAMES, **play):
    return json.dumps(
        {
            "games": [{"id": 1, "name": "Go", **(game or {})}],
            "players": [{"id": index, "name": name} for index, name in enumerate(names)],
            "plays": [
                {
                    "gameRefId": 1,
                    "playDate": "2026-03-01 10:00:00",
                    "playerScores": [{"playerRefId": index, **score} for index, score in enumerate(scores)],
                    **play,
                }
            ],
        }
    )


WON = {"winner": True}


@pytest.mark.parametrize(
    ("export", "finish"),
    [
        (bgstats({"score": "5"}, {"score": "7"}), "Bo > Ada"),
        (bgstats({"score": "5"}, {"score": 7}, game={"highestWins": False}), "Ada > Bo"),
        (bgstats({"rank": 3, "score": "9"}, {"rank": 2, "score": "1"}, {"rank": 1}), "Cy > Bo > Ada"),
        (bgstats({"rank": 1}, {"rank": 2, **WON}, {"rank": 3}), "Bo > Ada > Cy"),
        (bgstats({"score": None}, {"score": "-4"}, WON), "Cy > Bo > Ada"),
        (bgstats({"score": "9", **WON}, {"score": "7", **WON}, {"score": "8"}), "Ada = Bo > Cy"),
        (bgstats({"score": "10+5+"}, {"score": "12"}), "Ada > Bo"),
        (bgstats(WON, {}, WON, {}, usesTeams=True), "Ada/Cy > Bo/Dee"),
        (
            bgstats({"team": 0, "score": "3"}, {"team": 1, "score": "8"}, {"team": 0}, {}, usesTeams=1),
            "Bo > Ada/Cy > Dee",
        ),
        (bgstats(WON, {}, names=["Ada", "ada"]), "Ada > ada (2)"),
    ],
)
def test_a_bg_stats_play_is_ranked_by_winner_then_rank_then_score(export, finish):
    assert finishes(export) == [finish]


@pytest.mark.parametrize(
    ("export", "why"),
    [
        (bgstats(WON), "solo"),
        (bgstats(), "no players"),
        (bgstats({"score": ""}, {"score": None}), "no winner and no scores"),
        (bgstats(WON, WON, usesTeams=True), "co-operative"),
        (bgstats(WON, {"playerRefId": 9}), "isn't in the file"),
        (bgstats(WON, {"playerRefId": 0}), "listed 2 times"),
        (bgstats(WON, {}, playDate="soon"), "not a date"),
    ],
)
def test_a_bg_stats_play_that_is_no_contest_is_skipped(export, why):
    ((where, reason),) = skips(export).items()
    assert where.startswith("play 1 (Go") and why in reason


def bgg(*plays):
    def play(number, players, facts=""):
        listed = "".join(
            '<player username="{}" name="{}" score="{}" win="{}"/>'.format(*p.split(",")) for p in players.split()
        )
        return f'<play id="{number}" date="2026-05-09" {facts}><item name="Go"/><players>{listed}</players></play>'

    return f'<?xml version="1.0"?><plays>{"".join(play(*one) for one in plays)}</plays>'


def test_a_username_is_one_person_and_two_usernames_are_two():
    export = bgg((2, "ada1,Ada,,1 ada2,Ada,,0"), (1, "ADA1,Addy,,0 bo,,,1"))
    assert finishes(export) == ["Ada > Ada (ada2)", "bo > Ada"]


def test_everyone_winning_is_a_draw_only_in_a_game_that_others_lose():
    together = (1, ",Ada,9,1 ,Bo,9,1")
    assert "co-operative" in skips(bgg(together))["play 1 (Go, 2026-05-09)"]
    assert finishes(bgg(together, (2, ",Ada,9,1 ,Bo,3,0"))) == ["Ada = Bo", "Ada > Bo"]


def test_pages_pasted_together_are_read_once_each_and_entered_oldest_first():
    game = ",Ada,,1 ,Bo,,0"
    found = reading(bgg((3, game), (2, game)) + bgg((2, game), (1, game, 'nowinstats="1"')))
    assert ([play.source_id for play in found.plays], found.newest_first) == (["3", "2"], True)
    assert [why for _, why in found.skipped] == [
        "it is listed twice",
        "it is marked as not counting for win statistics",
    ]
