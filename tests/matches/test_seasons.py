"""Matches of a season: inherited terms, online tables, deadlines and mail."""

from datetime import date, timedelta

import pytest

from tests.league import helpers as league
from tests.matches.helpers import finish, start, stored, texts, wait, work
from turnwright.core.errors import Refusal
from turnwright_web.league.services import enrolments, groups, players, results, rounds, seasons, tables
from turnwright_web.matches.models import Match
from turnwright_web.matches.services import playing, reading, rulings

DAY = timedelta(days=1)


def season(entrants="Ada Bo", options=None, **settings):
    return league.season(entrants, games=[seasons.Terms("toy", options or {"target": 2})], **settings)


def online_match(entrants="Ada Bo", **settings):
    size = len(entrants.split())
    made = season(entrants, format="swiss", online=True, smallest_table=size, largest_table=size, **settings)
    league.pair(made)
    return Match.objects.get()


def test_a_match_inherits_its_seasons_terms_and_counts_in_its_table(ada):
    winter = season()
    match = start(season="winter", options={"Target": "2"})
    assert finish(match)["result"]["seats"][0]["score"] == 2
    assert league.points(winter) == {"Ada": 3, "Bo": 0}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"options": {"target": "3"}}, "fixes the option target at '2'"),
        ({"options": {"round-limit": "9"}}, "fixes the option round-limit"),
        ({"house_rules": ["luck"]}, "doesn't play with the house rule"),
        ({"seed": 0}, "chosen seed"),
        ({"seats": "Ada Boo"}, "isn't enrolled in Winter. Did you mean Bo"),
        ({"seats": ""}, "Say who plays"),
    ],
)
def test_flags_that_conflict_with_the_season_are_refused(ada, changes, message):
    season()
    with pytest.raises(Refusal, match=message):
        start(season="Winter", **changes)


def test_a_match_cannot_start_after_its_season_has_ended(ada):
    season(ends_on=date(2020, 1, 1))
    with pytest.raises(Refusal, match="outside Winter"):
        start(season="Winter")


def test_publishing_starts_each_tables_match_which_settles_it(ada):
    winter = season("Ada Bo Cy Di", format="swiss", online=True)
    round = league.pair(winter)
    assert [match.names for match in Match.objects.order_by("table__number")] == league.seated(round)
    for match in Match.objects.all():
        finish(match.pk)
    assert not tables.unplayed(winter).exists()
    assert sorted(league.points(winter).values()) == [0, 0, 3, 3]


def test_players_start_their_own_table_once_and_sit_as_they_were_paired(ada, bo):
    [paired] = league.seated(league.pair(season(format="swiss")))
    challenge = start(" ".join(reversed(paired)), by=ada, season="Winter")
    match = stored(playing.answer_challenge(challenge, bo, accepts=True)["match"])
    assert (match.names, match.status, match.table.online) == (paired, "running", True)
    with pytest.raises(Refusal, match=f"is already being played: match {match.pk}.$") as refused:
        start(season="Winter")
    assert refused.value.remedy == f"carry-on {match.pk}"
    finish(match.pk)
    with pytest.raises(Refusal, match="already has a result"):
        start(season="Winter")


def test_drafted_teams_take_the_seats_that_the_game_puts_together(ada):
    match = online_match("Ada Bo Cy Di", options={"teams": True}, team_size=2)
    drafted = {frozenset(player.name for player in side) for side in match.table.sides}
    assert {frozenset(match.names[0::2]), frozenset(match.names[1::2])} == drafted


def test_a_round_of_teams_is_not_published_for_a_game_without_them(ada):
    with pytest.raises(Refusal, match="has teams, but Toy doesn't"):
        online_match("Ada Bo Cy Di", team_size=2)
    assert not Match.objects.exists()


def test_recording_a_result_for_an_online_table_can_void_its_match(ada):
    match = online_match()
    with pytest.raises(results.MatchRunning):
        league.record("Ada=1 Bo=0", match.season)
    results.record(league.entry("Ada=1 Bo=0", match.season), by=None, void_match=True)
    assert stored(match.pk).status == "void"


def test_a_round_can_be_taken_back_until_someone_moves(ada):
    round = online_match().table.round
    rounds.unpublish(round, by=None)
    rounds.publish(round, by=None)
    match = Match.objects.unfinished().get()
    playing.move(match.pk, match.seating[0].player, "step")
    with pytest.raises(Refusal):
        rounds.unpublish(round, by=None)


def test_a_season_closes_only_once_its_matches_are_over(ada):
    winter = season()
    running, challenge = start(season="Winter"), start(season="Winter", by=ada)
    with pytest.raises(Refusal, match="1 running match"):
        seasons.close(winter, by=None)
    finish(running)
    seasons.close(winter, by=None)
    assert stored(challenge).status == "void"
    with pytest.raises(Refusal, match="closed"):
        start(season="Winter")


def test_a_missed_deadline_forfeits_and_is_not_rated(ada):
    match = online_match(move_deadline=DAY)
    late, other = match.names
    wait(hours=23)
    work()
    assert stored(match.pk).status == "running"
    wait(hours=1)
    work()
    assert stored(match.pk).result.summary == f"1. {other}, 2. {late} (forfeit)"
    assert (league.points(match.season), league.elo()) == ({other: 3, late: 0}, {})


def test_a_bot_takes_over_where_the_season_says_so(ada):
    match = online_match(move_deadline=DAY, on_expiry="bot", options={"target": 99})
    late, other = match.names
    wait(days=1)
    work()
    assert reading.show(match.pk)["to_act"] == other
    assert f"{late} runs out of time, and a bot takes over." in texts(reading.log(match.pk))
    with pytest.raises(Refusal, match="A bot plays the seat"):
        playing.move(match.pk, players.get(late), "roll")


def test_only_a_move_restarts_the_clock(ada):
    match = online_match("Ada Bo Cy", move_deadline=DAY)
    first, _, third = (seat.player for seat in match.seating)
    playing.move(match.pk, first, "step")
    deadline = stored(match.pk).deadline_at
    assert deadline > match.deadline_at
    playing.undo(match.pk, first)
    playing.set_answers(match.pk, first, {"pass": True})
    playing.resign(match.pk, third)
    assert stored(match.pk).deadline_at == deadline


@pytest.mark.parametrize("allowed", [None, 3 * DAY])
def test_a_season_that_has_become_more_lenient_forfeits_nobody(ada, allowed):
    match = online_match(move_deadline=DAY)
    seasons.update(match.season, by=None, move_deadline=allowed)
    wait(days=2)
    work()
    assert stored(match.pk).status == "running"


def test_an_organiser_can_restart_the_clock(ada):
    match = online_match(move_deadline=DAY)
    wait(days=1)
    rulings.restart_clock(match.pk, by=None, reason="The server was down")
    work()
    assert stored(match.pk).status == "running"


@pytest.fixture
def mailed(ada, bo, settings, mailoutbox):
    settings.MAIL_CONFIGURED = True
    for player in (ada, bo):
        players.update(player, by=None, email=f"{player.key}@example.org")

    def since_last_time():
        work()
        sent, mailoutbox[:] = list(mailoutbox), []
        return [(message.to[0].split("@")[0], message.subject.split(": Toy")[0]) for message in sent]

    return since_last_time


def test_your_turn_and_the_reminder_are_each_mailed_once(mailed):
    match = online_match(move_deadline=DAY, reminder_before=timedelta(hours=4))
    first = match.seating[0].player.key
    assert (mailed(), mailed()) == ([(first, "Your turn")], [])
    wait(hours=20)
    assert (mailed(), mailed()) == ([(first, "Reminder: your turn")], [])


def test_players_who_are_at_their_terminals_get_no_mail_for_each_move(mailed, ada, bo):
    match = start(by=ada)
    assert mailed() == [("bo", "You are challenged")]
    playing.move(match, bo, "accept")
    assert mailed() == [("ada", "Your turn")]
    playing.move(match, ada, "end")
    assert mailed() == []
    wait(minutes=5)
    assert mailed() == [("bo", "Your turn")]


def test_mail_holds_the_deadline_and_names_as_plain_text(mailed, bo, mailoutbox):
    season(move_deadline=DAY, timezone="Asia/Tokyo")
    match = start(season="Winter")
    players.update(bo, by=None, name="<script>Bo")
    work()
    [message] = mailoutbox
    assert message.content_subtype == "plain"
    assert all(part in message.body for part in ("with <script>Bo.", "JST, or you forfeit", f"turnwright play {match}"))


def test_a_match_across_divisions_is_refused_at_its_start(ada, bo, cy):
    winter = season("Ada Bo Cy", grouping="divisions")
    groups.place(winter, [ada, bo], "Top", by=None)
    groups.place(winter, [cy], "Low", by=None)
    with pytest.raises(Refusal, match="Ada is in Top and Cy is in Low"):
        start("Ada Cy", season="Winter")
    assert not Match.objects.exists()
    finish(start("Ada Bo", season="Winter"))
    assert league.points(winter)["Ada"] == 3


def test_a_match_must_deal_the_lasting_teams_as_its_sides(ada, bo, cy):
    winter = season("", {"target": 2, "teams": True}, team_size=2, largest_table=4)
    enrolments.enrol_teams(winter, [[ada, bo], [cy, league.player("Di")]], by=None)
    for seats, dealt in ("Ada Bo Cy Di", "Ada/Cy against Bo/Di"), ("Ada Cy", "Ada against Cy"):
        with pytest.raises(Refusal, match=f"must be one of them: Ada/Bo, Cy/Di.*would be {dealt}"):
            start(seats, season="Winter")
    assert not Match.objects.exists()
    assert stored(start("Ada Cy Bo Di", season="Winter")).status == "running"
