"""Rounds and results, told through real mail and chat servers that accept, refuse and hang."""

from datetime import timedelta

import httpx
import pytest
from django.db import transaction
from django.db.models import F

from tests.league import helpers as h
from tests.matches.helpers import work
from tests.support.mail_server import HANG, mail_server
from tests.support.processes import Server, eventually
from turnwright_web.hosting import checks
from turnwright_web.league.services import mailing, players, results, rounds, schedules, seasons, seating
from turnwright_web.news import chat as posting
from turnwright_web.news import tasks
from turnwright_web.news.models import Item

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")


@pytest.fixture
def winter(db):
    """Ada, Bo and Cy want mail. Dee has an address, but didn't ask for any."""
    season = h.season("Ada Bo Cy Dee", format="round-robin", games=[seasons.Terms("Go")])
    for name in ("Ada", "Bo", "Cy", "Dee"):
        players.set_mail(h.player(name), f"{name}@example.org", wants_mail=name != "Dee", by=None)
    return season


@pytest.fixture
def postbox(settings):
    with mail_server(settings) as postbox:
        yield postbox


@pytest.fixture
def chat(add_chat):
    return add_chat()


def send(**later):
    Item.objects.update(**{time: F(time) - timedelta(**later) for time in ("due_at", "changed_at")})
    tasks.sweep()
    work()


def new_mail(postbox):
    """Each message since the last look, by its reader: the subject and the first line after the greeting."""
    found = {one["To"].split("@")[0]: (one["Subject"], one.get_content().splitlines()[2]) for one in postbox.messages}
    assert len(found) == len(postbox.messages)
    postbox.messages.clear()
    return found


def findings():
    return [finding.text for finding in checks.findings() if "chat" in finding.text or "Mail" in finding.text]


def test_those_who_asked_are_mailed_their_table_once(winter, postbox):
    rounds.pair(winter, by=None)
    send()
    assert new_mail(postbox) == {}
    rounds.publish(h.arranged(winter, "Ada Bo", "Cy Dee"), by=None)
    send()
    assert "/me/account/" in postbox.messages[0].get_content()
    assert new_mail(postbox) == {
        "Ada": ("Winter, round 1: Go", "Round 1: Table 1, seat 1, against Bo."),
        "Bo": ("Winter, round 1: Go", "Round 1: Table 1, seat 2, against Ada."),
        "Cy": ("Winter, round 1: Go", "Round 1: Table 2, seat 1, against Dee."),
    }
    send(minutes=10)
    assert new_mail(postbox) == {}


def test_reseating_tells_only_those_whom_it_moves(winter, postbox, chat):
    round = h.arranged(winter, "Ada Bo", "Cy Dee")
    send()
    postbox.messages.clear()
    seating.swap(round, h.player("Cy"), h.player("Dee"), by=None)
    send()
    assert new_mail(postbox) == {"Cy": ("Changed: Winter, round 1: Go", "Round 1: Table 2, seat 2, against Dee.")}
    assert chat.posts[1:] == ["Changed: Winter, round 1: Go\nTable 1: Ada v Bo\nTable 2: Dee v Cy"]


def test_a_round_that_is_taken_back_is_retracted_only_if_it_was_told(winter, postbox, chat):
    rounds.unpublish(h.pair(winter), by=None)
    send()
    assert (new_mail(postbox), chat.posts) == ({}, [])
    round = h.pair(winter)
    send()
    postbox.messages.clear()
    rounds.unpublish(round, by=None)
    rounds.discard(round, by=None)
    send()
    assert new_mail(postbox)["Ada"] == ("Taken back: Winter, round 1", "Its pairings no longer stand.")
    assert chat.posts[1:] == ["Taken back: Winter, round 1\nIts pairings no longer stand."]


def test_a_whole_schedule_is_one_message_and_its_preview_is_none(winter, postbox, chat):
    schedules.pair_all(winter, by=None, publish=False)
    assert not Item.objects.exists()
    schedules.pair_all(winter, by=None, publish=True)
    send()
    assert [one.get_content().count("against") for one in postbox.messages] == [3, 3, 3]
    [post] = chat.posts
    assert post.endswith("The schedule is published up to round 3.")


def test_a_report_is_mailed_to_the_opponent_and_announced_once_it_counts(winter, postbox, chat):
    h.arranged(winter, "Ada Bo", "Cy Dee")
    send()
    postbox.messages.clear()
    report = h.record("Ada=10 Bo=5", winter, by=h.player("Ada"))
    results.confirm(h.record("Cy=1 Dee=2", winter, by=h.player("Dee")), by=h.player("Cy"))
    send()
    assert new_mail(postbox) == {"Bo": ("A result awaits you", "Ada reports:")}
    results.confirm(report, by=h.player("Bo"))
    send()
    results.dispute(report, by=h.player("Bo"), reason="A private reason")
    send()
    h.correct(report, "Ada=5 Bo=10")
    send()
    results.void(report, by=None, reason="Another")
    send()
    assert chat.posts[1:] == [
        "Winter, round 1, table 2, Go: 1st Dee (2), 2nd Cy (1)",
        "Winter, round 1, table 1, Go: 1st Ada (10), 2nd Bo (5)",
        "Changed: Winter, round 1, table 1, Go: 1st Bo (10), 2nd Ada (5)",
        "Void: Winter, round 1, table 1, Go: 1st Bo (10), 2nd Ada (5)",
    ]
    assert new_mail(postbox) == {}


def test_history_stale_news_and_changes_that_were_rolled_back_are_not_told(winter, postbox, chat):
    h.record("Ada=1 Bo=0", played=winter.created_at - timedelta(days=15))
    with transaction.atomic():
        h.record("Ada=1 Bo=0")
        transaction.set_rollback(True)
    send()
    h.pair(winter)
    send(hours=25)
    assert (new_mail(postbox), chat.posts) == ({}, [])
    send(days=60)
    assert not Item.objects.exists()


def test_someone_who_stops_their_mail_gets_none_that_was_waiting(winter, postbox):
    h.pair(winter)
    players.set_mail(h.player("Ada"), "Ada@example.org", wants_mail=False, by=None)
    send()
    assert set(new_mail(postbox)) == {"Bo", "Cy"}


def test_mail_that_is_refused_or_hangs_holds_up_nobody_elses(winter, postbox, settings):
    settings.EMAIL_TIMEOUT = 1
    postbox.replies |= {("RCPT", "Ada@example.org"): "554 No", ("DATA", "Bo@example.org"): HANG}
    h.pair(winter)
    send()
    assert set(new_mail(postbox)) == {"Cy"}
    postbox.replies.clear()
    settings.EMAIL_TIMEOUT = 60
    send(minutes=5)
    assert set(new_mail(postbox)) == {"Bo"}
    assert ["Mail to Ada was given up" in text for text in findings()] == [True]


@pytest.mark.parametrize("status", [500, None])
def test_a_chat_that_refuses_or_hangs_is_shown_and_retried_and_another_is_told_once(winter, add_chat, status):
    broken, working = add_chat(), add_chat()
    broken.status = status
    h.record("Ada=1 Bo=0", game="Go")
    h.record("Cy=1 Dee=0", game="Go")
    send()
    [finding] = findings()
    assert "Address 1 refused a message or didn't answer" in finding and "secrettoken" not in finding
    assert (broken.asked, len(working.posts)) == (1, 2)
    broken.status = 200
    broken.closing.set()
    send(minutes=5)
    assert broken.posts == working.posts == ["Go: 1st Ada (1), 2nd Bo (0)", "Go: 1st Cy (1), 2nd Dee (0)"]
    assert findings() == []


def test_a_post_is_given_up_after_its_tries(winter, chat):
    chat.status = 404
    h.record("Ada=1 Bo=0")
    for _ in range(mailing.MOST_TRIES + 2):
        send(minutes=5)
    assert chat.asked == mailing.MOST_TRIES


def test_an_address_that_apprise_cannot_use_is_found_by_check_and_not_shown(settings):
    settings.CHAT_URLS = ["nonsense://secret"]
    with pytest.raises(posting.NotPosted, match=r"^Its address isn't one that Apprise can use$"):
        posting.check_addresses()


def test_names_cannot_mention_anyone_and_a_long_round_is_posted_whole(db, chat):
    crowd = [f"Player-{number}-{'x' * 80}" for number in range(60)]
    h.pair(h.season(" ".join(["@channel", "<!here>", *crowd]), format="swiss"))
    send()
    posted = "".join(chat.posts)
    assert len(chat.posts) > 1 and all(name in posted for name in crowd)
    assert "@\u200bchannel" in posted and "<" not in posted


def test_a_server_posts_what_a_command_did_and_serves_while_the_chat_hangs(make_cli, chat, settings):
    cli = make_cli("club")
    cli("league", "record", "Ada=3", "Bo=1", "--game", "Go", "--new-player", "Ada", "--new-player", "Bo")
    chat.status = None
    cli.env["TURNWRIGHT_CHAT_URL"] = settings.CHAT_URLS[0] + "?rto=60"
    with Server(cli) as server:
        eventually(lambda: chat.asked)
        assert "Ada" in httpx.get(server.url, timeout=60).text
        assert (chat.asked, chat.posts) == (1, [])
