"""Mail to a player. What didn't go is kept for the organiser, until it is mended or old."""

import hashlib
import logging
import re
from datetime import timedelta
from enum import Enum, auto

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone

from turnwright_web.common import log, smtp
from turnwright_web.common.address import caution, site_url
from turnwright_web.common.models import MailFailure, Site

from ..models import Player

logger = logging.getLogger(__name__)

TRY_AGAIN_AFTER = timedelta(minutes=5)
MOST_TRIES = 12
SHOWN_FOR = timedelta(days=7)
SERVER_SHOWN_FOR = timedelta(days=1)


class Outcome(Enum):
    SENT = auto()
    DROPPED = auto()
    TRY_AGAIN = auto()


def send(player: Player, subject: str, lines: list[str], *, key: str) -> Outcome:
    """`key` tells this message from others to the player, so that its tries can be counted.

    It raises `smtp.ServerUnusable` if no other message could go either.
    """
    if not (settings.MAIL_CONFIGURED and player.email):
        return Outcome.DROPPED
    footer = filter(None, [f"{Site.current().name}, {site_url()}", caution(site_url())])
    body = "\n".join([f"Hello {player},", "", *lines, "", *footer])
    try:
        smtp.send(EmailMessage(" ".join(subject.split()), body, to=[player.email]))
    except smtp.NotTaken as refusal:
        return Outcome.DROPPED if _note_refusal(player, key, refusal).given_up else Outcome.TRY_AGAIN
    except smtp.ServerUnusable as failure:
        _note_unusable_server(str(failure))
        raise
    _note_delivery(player)
    return Outcome.SENT


def _note_unusable_server(cause: str) -> None:
    logger.warning("The mail server %s.", cause)
    MailFailure.objects.filter(player=None).delete()
    MailFailure.objects.create(cause=cause)


def _note_refusal(player: Player, message: str, refusal: smtp.NotTaken) -> MailFailure:
    """Counts a try at one message, and gives the message up if it is refused for good or has had all its tries."""
    failure = MailFailure.objects.get_or_create(player=player, address=_digest(player.email), message=message)[0]
    failure.tries += 1
    failure.given_up = refusal.for_good or failure.tries >= MOST_TRIES
    # Replies often quote the address, which must go when a player's name is removed.
    failure.cause = re.sub(re.escape(player.email), "their address", str(refusal), flags=re.IGNORECASE)
    failure.at = timezone.now()
    failure.save()
    if failure.given_up:
        log.write(None, "mail", f"Gave up a message to {log.mention(player)}: {failure.cause}", player=player)
    if isinstance(refusal, smtp.NoReply):
        _note_unusable_server(refusal.trouble)
    else:
        MailFailure.objects.filter(player=None).delete()  # It answered.
    MailFailure.objects.filter(at__lt=timezone.now() - SHOWN_FOR).delete()
    return failure


def _note_delivery(player: Player) -> None:
    """The server works, and so does this address."""
    mended = MailFailure.objects.filter(player=player) | MailFailure.objects.filter(player=None)
    if mended.exists():  # Looking first spares SQLite's write lock.
        mended.delete()


def server_failure() -> str:
    """What was wrong with the mail server when it was last tried, if that was lately."""
    failure = MailFailure.objects.filter(player=None, at__gt=timezone.now() - SERVER_SHOWN_FOR).last()
    return failure.cause if failure else ""


def given_up() -> list[MailFailure]:
    """The latest for each player whose address is still the one that failed."""
    recent = MailFailure.objects.filter(given_up=True, at__gt=timezone.now() - SHOWN_FOR).select_related("player")
    unmended = [row for row in recent.order_by("at") if row.player and row.address == _digest(row.player.email)]
    return list({row.player_id: row for row in unmended}.values())


def _digest(address: str) -> str:
    return hashlib.sha256(address.encode()).hexdigest()
