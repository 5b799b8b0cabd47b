"""Mail through a real SMTP server that accepts, refuses and hangs, and what the organiser is told."""

import socket
import threading

import pytest

from tests.matches.helpers import start, wait
from tests.support.mail_server import HANG, PASSWORD, mail_server
from tests.support.processes import free_port
from turnwright_web.common import log
from turnwright_web.common.models import Action
from turnwright_web.hosting import checks
from turnwright_web.league.services import mailing, players
from turnwright_web.matches.services import mail

ADA, BO = "ada@example.org", "bo@example.org"

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")


@pytest.fixture
def postbox(ada, bo, cy, settings):
    """Mail is due to Ada and to Bo, and Ada's goes first."""
    with mail_server(settings) as postbox:
        players.update(ada, by=None, email=ADA)
        players.update(bo, by=None, email=BO)
        start("Bo Cy")
        start("Ada Cy")
        yield postbox


def send(minutes_later=0):
    wait(minutes=minutes_later)
    mail.send_due.call()


def told():
    return [finding.text for finding in checks.findings() if "mail" in finding.text.lower()]


def test_accepted_mail_goes_once_even_if_the_server_is_rude_at_parting(postbox):
    postbox.replies["QUIT", None] = "500 Go away"
    send()
    send(minutes_later=5)
    assert (postbox.delivered, told()) == ([ADA, BO], [])


@pytest.mark.parametrize("stage", ["RCPT", "DATA"])
def test_a_message_refused_for_good_is_given_up_and_shown_and_blocks_nobody(postbox, organiser, stage):
    postbox.replies[stage, ADA] = f"554 <b>No</b> mail for {ADA.upper()}"
    send()
    assert postbox.delivered == [BO]
    page = organiser.get("/admin/").text
    assert "Mail to Ada was given up" in page and "554 &lt;b&gt;No&lt;/b&gt; mail for their address" in page
    [line] = log.read(Action.objects.filter(verb="mail"))
    assert line.text == "Gave up a message to Ada: 554 <b>No</b> mail for their address"
    postbox.replies.clear()
    send(minutes_later=5)
    assert postbox.delivered == [BO]


def test_a_refused_sender_gives_each_message_up(postbox, settings):
    postbox.replies["MAIL", settings.DEFAULT_FROM_EMAIL] = "554 Unknown sender"
    send()
    wait(minutes=5)
    assert not mail.due().exists()
    assert ["554 Unknown sender" in text and "TURNWRIGHT_MAIL_FROM" in text for text in told()] == [True, True]


def test_a_refusal_in_place_of_the_greeting_gives_each_message_up(postbox, settings):
    def turn_away_twice():
        for _ in range(2):
            with listener.accept()[0] as visitor:
                visitor.sendall(b"554 No service here\r\n")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        settings.EMAIL_PORT = listener.getsockname()[1]
        threading.Thread(target=turn_away_twice, daemon=True).start()
        send()
    assert ["given up" in text and "554 No service here" in text for text in told()] == [True, True]


def test_correcting_the_address_ends_the_notice(postbox, ada):
    postbox.replies["RCPT", ADA] = "550 No such user"
    send()
    assert len(told()) == 1
    players.update(ada, by=None, email="ada@example.com")
    assert told() == []


def test_an_address_that_cannot_be_written_is_given_up(postbox, ada):
    type(ada).objects.filter(pk=ada.pk).update(email="ada@example.org\nBcc: eve@example.org")
    send()
    assert postbox.delivered == [BO]
    assert "an address can't be used" in told()[0]


@pytest.mark.parametrize("stage", ["RCPT", "DATA"])
def test_a_message_refused_for_now_goes_later_and_blocks_nobody(postbox, stage):
    postbox.replies[stage, ADA] = "451 Try later"
    send()
    postbox.replies.clear()
    send(minutes_later=4)
    assert (postbox.delivered, told()) == ([BO], [])
    send(minutes_later=1)
    assert (postbox.delivered, told()) == ([BO, ADA], [])


def test_a_message_that_is_always_put_off_is_given_up_at_the_limit(postbox):
    postbox.replies["RCPT", ADA] = "451 Try later"
    for _ in range(mailing.MOST_TRIES):
        assert told() == []
        send(minutes_later=5)
    assert "Mail to Ada was given up after 12 tries" in told()[0]
    wait(minutes=5)
    assert not mail.due().exists()


def test_a_server_that_hangs_on_a_message_is_shown_and_still_takes_the_others(postbox, settings):
    settings.EMAIL_TIMEOUT = 1
    postbox.replies["DATA", ADA] = HANG
    send()
    assert postbox.delivered == [BO]
    send(minutes_later=5)
    assert "The mail server didn't answer in time" in told()[0]
    postbox.replies.clear()
    send(minutes_later=5)
    assert (postbox.delivered, told()) == ([BO, ADA], [])


@pytest.mark.parametrize(
    ("fault", "words"),
    [("silent", "didn't answer in time"), ("absent", "can't be reached"), ("password", "user name or password (535")],
)
def test_an_unusable_server_is_shown_and_all_mail_waits_for_it(postbox, settings, fault, words):
    port = settings.EMAIL_PORT
    with socket.create_server(("127.0.0.1", 0)) as silent:
        if fault == "password":
            settings.EMAIL_HOST_PASSWORD = "barley"
        else:
            settings.EMAIL_PORT = silent.getsockname()[1] if fault == "silent" else free_port()
            settings.EMAIL_TIMEOUT = 0.2
        send()
    [text] = told()
    assert words in text and "TURNWRIGHT_MAIL_URL" in text and "barley" not in text
    assert not mail.due().exists() and postbox.sign_ins <= 1
    settings.EMAIL_PORT, settings.EMAIL_HOST_PASSWORD, settings.EMAIL_TIMEOUT = port, PASSWORD, 60
    send(minutes_later=5)
    assert (postbox.delivered, told()) == ([ADA, BO], [])
