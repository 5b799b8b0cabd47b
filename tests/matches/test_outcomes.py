"""What a match gives the league, and what its pages say when that changes or fails."""

from datetime import timedelta

import pytest
from django.utils import timezone

import turnwright as tw
from tests.api.helpers import Caller
from tests.league import helpers as league
from tests.league.pages import agreement, text
from tests.matches.helpers import start, stored, wait, work
from tests.support.toy import Hooks, Turn, toy_with
from turnwright.cli import screen
from turnwright.referee import position
from turnwright.referee.results import result_now
from turnwright.referee.verify import verify_record
from turnwright_web.common.site import admin_url
from turnwright_web.league.services import enrolments, removals, results, seasons, seating, tables
from turnwright_web.matches.services import playing, reading, rulings

DAY = timedelta(days=1)


def season(names="Ada Bo", **settings):
    return league.season(names, games=[seasons.Terms("toy")], **settings)


def adjudication(match, **fields):
    return admin_url("matches_adjudicate", match), {
        "reason": "Agreed",
        "version": stored(match).version,
        **fields,
    }


def test_adjudication_knows_the_teams_of_two_against_two_warcraft(admin_client, ada):
    match = start("Ada Bo Cy Di", game="warcraft", options={"teams": "true"})
    teams = [role.team for role in rulings.roles_of(stored(match))]
    admin_client.post(*adjudication(match, **{f"place_{at}": 1 + (team != teams[0]) for at, team in enumerate(teams)}))
    assert [(side.place, len(side.members)) for side in stored(match).result.sides] == [(1, 2), (2, 2)]


def test_team_mates_cannot_be_given_different_places(admin_client, ada):
    match = start("Ada Bo Cy Di", options={"teams": True})
    refused = admin_client.post(*adjudication(match, place_0=1, place_1=2, place_2=3, place_3=2))
    assert "Team-mates share a place" in text(refused) and "Ada, with Cy" in text(refused)


def test_the_adjudication_form_keeps_secret_teams_secret(admin_client, ada, install):
    class Traitors(Hooks):
        @tw.hook
        def roles(self, match):
            return [tw.Role("", hand[0] % 2) for hand in match.state.hands]

    install(toy_with(hooks=Traitors()))
    assert ", with " not in text(admin_client.get(adjudication(start("Ada Bo Cy Di"))[0]))


def test_without_its_plugin_a_match_is_adjudicated_by_the_teams_that_are_typed(admin_client, ada, install):
    match = start("Ada Bo Cy")
    install()
    admin_client.post(*adjudication(match, place_0=1, place_1=1, place_2=2, team_0=1, team_1=1))
    assert stored(match).result.summary == "1. Ada / Bo, 2. Cy"


def test_adjudicated_places_that_contradict_the_scores_are_queried(admin_client, ada):
    match = start()
    url, data = adjudication(match, place_0=1, score_0=2, place_1=2, score_1=9)
    asked = admin_client.post(url, data)
    assert "The places don't follow the scores" in text(asked) and stored(match).status == "running"
    admin_client.post(url, data | agreement(asked))
    assert stored(match).result.summary == "1. Ada (2), 2. Bo (9)"


def test_a_matchs_pages_say_what_became_of_its_result(admin_client, ada, bo):
    match = start()
    playing.resign(match, bo)
    pages = [f"/matches/{match}/", admin_url("matches_match_change", match), admin_url("matches_match_changelist")]
    results.dispute(stored(match).result, by=bo, reason="A slip")
    assert reading.show(match)["result_note"] is None
    league.correct(stored(match).result, "Bo#1 Ada#2")
    for page in pages:
        assert "orrected to: 1. Bo, 2. Ada" in text(admin_client.get(page))
        assert "Won by Ada" not in text(admin_client.get(page))
    results.void(stored(match).result, by=None, reason="Never mind")
    for page in pages:
        assert "voided" in text(admin_client.get(page))
    assert "voided" in reading.matches(ada)["matches"][0]["result_note"]


def test_moves_that_a_rewind_took_back_are_marked(admin_client, ada, capsys):
    match = start()
    playing.move(match, ada, "step"), playing.move(match, ada, "step")
    rulings.rewind(match, 1, by=None, reason="A slip")
    events = reading.log(match)["events"]
    assert [(event["version"], event["undone"]) for event in events] == [(1, False), (2, True), (3, False)]
    assert reading.events(stored(match), until=2)[-1]["undone"]
    for page in (f"/matches/{match}/", admin_url("matches_match_change", match)):
        assert text(admin_client.get(page)).count("<s>Ada: step.</s>") == 1
    screen.print_log(events)
    assert "2  (Taken back) Ada: step." in capsys.readouterr().out


@pytest.mark.parametrize(("before", "after"), [(None, DAY), (9 * DAY, DAY), (DAY, 3 * DAY), (DAY, None)])
def test_a_new_time_for_a_move_applies_to_running_turns_from_now(ada, before, after):
    winter = season(move_deadline=before)
    match = start(season="Winter")
    wait(hours=20)
    seasons.update(winter, by=None, move_deadline=after)
    deadline = stored(match).deadline_at
    assert (deadline and round((deadline - timezone.now()) / timedelta(hours=1))) == (after and after.days * 24)
    wait(days=2)
    work()
    assert stored(match).status == ("finished" if after == DAY else "running")


def test_a_new_reminder_moves_no_deadline(ada):
    winter = season(move_deadline=DAY)
    match = start(season="Winter")
    deadline = stored(match).deadline_at
    seasons.update(winter, by=None, reminder_before=DAY / 4)
    assert (stored(match).deadline_at, stored(match).remind_at) == (deadline, deadline - DAY / 4)


@pytest.mark.parametrize(
    ("expiry", "words"), [("forfeit", "ran out of time"), ("bot", "ran out of time; a bot took over")]
)
def test_a_player_who_ran_out_of_time_is_not_shown_as_resigned(client, ada, expiry, words):
    season("Ada Bo Cy", move_deadline=DAY, on_expiry=expiry)
    match = start("Ada Bo Cy", season="Winter")
    wait(days=2)
    work()
    for shown in (text(client.get(f"/matches/{match}/")), str(screen.heading(reading.show(match)))):
        assert f"({words})" in shown and "resigned" not in shown


def challenged_table():
    winter = season(format="swiss", move_deadline=DAY)
    table = league.pair(winter).tables.get()
    return table, Caller("Ada").post("matches/", {"game": "toy", "seats": ["Ada", "Bo"], "season": "Winter"})


def test_a_table_in_person_goes_online_and_under_the_clock_only_when_all_accept(ada, bo):
    table, challenge = challenged_table()
    wait(days=5)
    work()
    table.refresh_from_db()
    assert (stored(challenge["match"]).status, table.online, table.results.count()) == ("challenge", False, 0)
    assert "Time for a move: 24 hours, and then the late player forfeits" in str(challenge["board"])
    accepted = playing.answer_challenge(challenge["match"], bo, accepts=True)
    table.refresh_from_db()
    assert accepted["deadline"] and table.online


@pytest.mark.parametrize(
    "change",
    [
        lambda table: league.record("Bo=1 Ada=0", table.round.season, by=league.player("Bo")),
        lambda table: tables.set_online(table, True, by=None),
        lambda table: seating.swap(table.round, *table.players, by=None),
        lambda table: removals.remove_name(league.player("Bo"), by=None),
    ],
)
def test_an_open_challenge_gives_way_to_anything_else_that_happens_to_its_table(ada, change):
    table, challenge = challenged_table()
    change(table)
    assert stored(challenge["match"]).status == "void"


def with_roles(team):
    class Roles(Hooks):
        @tw.hook
        def roles(self, match):
            return [tw.Role(f"Role {seat}", team) for seat in range(match.seats)]

    return toy_with(hooks=Roles(), round_limit=1)


def play_to_a_draw(ada, bo, **request):
    match = start(**request)
    playing.move(match, ada, "end"), playing.move(match, bo, "end")
    return match


def test_seats_without_a_team_play_alone(ada, bo, install):
    install(with_roles(None))
    winter = season()
    play_to_a_draw(ada, bo, season="Winter")
    assert league.points(winter) == {"Ada": 1, "Bo": 1}


def test_a_record_in_which_seats_without_a_team_were_one_side_still_verifies(ada, bo, install, monkeypatch):
    install(with_roles(None))
    with monkeypatch.context() as as_released:
        as_released.setattr(result_now, "__kwdefaults__", {"as_first_released": True})
        record = reading.export(play_to_a_draw(ada, bo))
    assert [seat["side"] for seat in record["result"]["seats"]] == [0, 0]
    verify_record(record)


def test_a_match_of_one_side_tells_the_organiser_why_it_has_no_result(admin_client, ada, bo, install):
    install(with_roles(0))
    season()
    match = play_to_a_draw(ada, bo, season="Winter")
    assert f"Match {match} finished, but gave the league no result." in text(admin_client.get(admin_url("index")))
    for page in (admin_url("matches_match_change", match), admin_url("league_action_changelist")):
        assert "Everyone was on one side" in text(admin_client.get(page))
    rulings.void(match, by=None, reason="Nothing to rank")
    assert "no result" not in text(admin_client.get(admin_url("index")))


def test_a_result_that_the_league_refuses_keeps_the_last_move_and_can_be_recorded_later(admin_client, ada, bo):
    winter = season()
    match = start(season="Winter")
    enrolments.unenrol(winter, bo, by=None)
    assert "Bo isn't enrolled in Winter" in playing.resign(match, bo)["result_note"]
    assert "Bo" not in stored(match).no_result_reason
    enrolments.enrol(winter, [bo], by=None)
    admin_client.post(admin_url("matches_result", match), {"reason": "Bo is back", "version": 0})
    assert league.points(winter) == {"Ada": 3, "Bo": 0}


def failing_after_a_step(part):
    def fail(match):
        if match.state.steps:
            raise ZeroDivisionError("a secret")

    class Failing(Hooks):
        @tw.hook
        def view(self, match, seat):
            return (part == "view" and fail(match)) or {}

        @tw.hook
        def draw(self, match, seat):
            return (part == "draw" and fail(match)) or None

    class FailingTurn(Turn):
        def prompt(self, match, seat):
            return (part == "prompt" and fail(match)) or ""

        def describe(self, match, seat, move):
            return (part == "describe" and fail(match)) or ""

        def play(self, match, seat, move):
            super().play(match, seat, move)
            return part == "play" and fail(match)

    return toy_with(hooks=Failing(), phases=[FailingTurn()])


@pytest.fixture
def server_log(caplog, monkeypatch):
    monkeypatch.setattr(position.logger, "propagate", True)
    return caplog


@pytest.mark.parametrize("part", ["view", "draw", "prompt", "describe"])
def test_a_plugin_that_fails_after_a_move_is_logged_and_the_move_is_reported_as_saved(ada, install, server_log, part):
    install(failing_after_a_step(part))
    match = start()
    reply = Caller("Ada").move(match, "step")
    assert reply["version"] == stored(match).version == 1
    assert reply["messages"][0].startswith("That was saved. The board can't be drawn.")
    assert "a secret" not in str(reply) and "changed" not in str(reply["messages"])
    assert "ZeroDivisionError: a secret" in server_log.text


def test_a_plugin_that_fails_in_a_move_changes_nothing_and_says_so(ada, install, server_log):
    install(failing_after_a_step("play"))
    match = start()
    refusal = Caller("Ada").refused("POST", f"matches/{match}/moves/", {"move": "step", "version": 0})
    assert refusal["message"].endswith("Nothing was changed.") and stored(match).version == 0
    assert "ZeroDivisionError: a secret" in server_log.text


def test_nobody_forfeits_a_turn_that_the_plugin_cannot_show_them(ada, install):
    install(failing_after_a_step("prompt"))
    season(move_deadline=DAY)
    match = start(season="Winter")
    playing.move(match, ada, "step")
    wait(days=2)
    work()
    assert stored(match).status == "running" and "failed with ZeroDivisionError" in stored(match).problem
