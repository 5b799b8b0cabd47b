"""What lets a season's online match finish: plans, routine answers and simultaneous choices."""

from datetime import timedelta

import pytest

import turnwright as tw
from tests.league import helpers as league
from tests.matches.helpers import start, stored, wait, work
from tests.support.small_games import AUCTION, GOLF, LEAK
from tests.support.toy import Hooks, toy_with
from turnwright.host import StaleMove
from turnwright_web.league.services import players, score_order, seasons
from turnwright_web.matches.services import playing, reading, rulings
from turnwright_web.matches.views import describe_state

DAY = timedelta(days=1)


class WithRoutine(Hooks):
    @tw.hook
    def standing_answers(self):
        passing = super().standing_answers()[0]
        return [tw.StandingAnswer("pass", passing.help, passing.choose, routine=True)]


@pytest.fixture(autouse=True)
def games(ada, bo, install):
    install(toy_with(hooks=WithRoutine()), AUCTION, GOLF, LEAK)


def season(**settings):
    return league.season("Ada Bo", games=[seasons.Terms(game) for game in ("toy", "auction", "leak")], **settings)


def answers_on(match, player):
    return [answer["name"] for answer in reading.show(match, player)["answers"] if answer["on"]]


def test_routine_answers_start_on_only_in_a_season_and_say_so(ada, bo):
    season()
    friendly, match = start(), start(season="Winter")
    assert (answers_on(friendly, bo), reading.show(friendly, bo)["messages"]) == ([], [])
    assert "these standing answers start on: pass" in reading.show(match, bo)["messages"][0]
    assert playing.move(match, ada, "challenge")["to_act"] == "Ada"
    assert playing.set_answers(match, bo, {"pass": False})["messages"] == []
    assert playing.move(match, ada, "challenge")["to_act"] == "Bo"


def test_a_rewind_keeps_standing_answers_and_stops_plans(ada, bo):
    season()
    match = start(season="Winter")
    playing.move(match, ada, "step")
    playing.plan(match, bo, ["end"])
    rulings.rewind(match, 0, by=None, reason="A slip")
    assert answers_on(match, bo) == ["pass"]
    assert "Your plan stopped" in reading.show(match, bo)["messages"][0]


def test_planning_neither_restarts_the_clock_nor_makes_a_move_stale(ada, bo):
    season(move_deadline=DAY)
    match = start(season="Winter")
    deadline = stored(match).deadline_at
    assert playing.plan(match, bo, ["step", "end"])["planned"] == ["step", "end"]
    assert stored(match).deadline_at == deadline
    assert playing.move(match, ada, "end", expect=0)["to_act"] == "Ada"


def test_a_plan_that_is_sent_twice_plays_once(ada):
    match = start()
    for _ in range(2):
        assert playing.plan(match, ada, ["step"], key="once")["version"] == 1


def test_nobody_is_guessed_at_as_the_planner(store):
    with pytest.raises(tw.Refusal, match="Say who plans, Ada or Bo"):
        store.plan(start(), ["end"])


def test_everyone_who_has_yet_to_choose_is_waited_for(ada, bo):
    match = start(game="auction")
    assert describe_state(stored(match)) == "Ada and Bo to act"
    assert [reading.matches(player)["matches"][0]["to_act"] for player in (ada, bo)] == ["Ada", "Bo"]


def test_another_seats_secret_choice_does_not_make_mine_stale_but_a_new_round_does(ada, bo):
    match = start(game="auction")
    playing.move(match, bo, "bid 1", expect=0)
    assert playing.move(match, ada, "bid 2", expect=0)["view"] == {"coins": [4, 5]}
    playing.move(match, bo, "bid 1", expect=2)
    for version in (0, 1, 4):
        with pytest.raises(StaleMove):
            playing.move(match, ada, "bid 2", expect=version)


def test_one_seats_choice_gives_the_other_no_more_time(ada, bo):
    season(move_deadline=DAY)
    match = start(game="auction", season="Winter")
    wait(hours=23)
    playing.move(match, ada, "bid 1")
    wait(hours=1)
    work()
    assert stored(match).result.summary == "1. Ada, 2. Bo (forfeit)"


def test_two_who_miss_the_same_deadline_both_forfeit(ada):
    winter = season(move_deadline=DAY)
    match = start(game="auction", season="Winter")
    wait(days=1)
    work()
    assert (league.points(winter), describe_state(stored(match))) == ({"Ada": 0, "Bo": 0}, "Everyone lost")


def test_everyone_who_must_choose_is_mailed(ada, bo, settings, mailoutbox):
    settings.MAIL_CONFIGURED = True
    for player in (ada, bo):
        players.update(player, by=None, email=f"{player.key}@example.org")
    start(game="auction")
    work()
    assert sorted(message.to[0] for message in mailoutbox) == ["ada@example.org", "bo@example.org"]


def test_results_follow_a_game_that_the_lowest_score_wins(ada, bo):
    assert score_order.lowest_wins("golf", None) and score_order.lowest_games() == {"golf": "Golf"}
    match = start(game="golf")
    playing.plan(match, bo, ["putt"] * 3)
    assert playing.plan(match, ada, ["hack"] * 3)["result_note"] is None
    result = stored(match).result
    assert result.lowest_wins and result.summary.startswith("1. Bo")


def test_a_match_that_everyone_lost_gives_nobody_a_draw(ada):
    winter = season()
    match = start(game="leak", season="Winter")
    shown = playing.move(match, ada, "scuttle")
    assert "nothing to rank" in shown["result_note"] and not any(league.points(winter).values())


def test_rivals_who_all_lost_are_not_ranked(ada):
    shown = playing.move(start(game="leak", options={"together": False}), ada, "scuttle")
    assert "Everyone lost, so there is nothing to rank" in shown["result_note"]
