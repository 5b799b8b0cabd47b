"""What became of mail that didn't go. It is kept for the organiser until it is mended or old."""

import hashlib
import logging
import re
from datetime import timedelta

from django.utils import timezone

from turnwright_web.common import log, smtp
from turnwright_web.common.models import MailFailure
from turnwright_web.league.models import Player

logger = logging.getLogger(__name__)

MOST_TRIES = 12
SHOWN_FOR = timedelta(days=7)
SERVER_SHOWN_FOR = timedelta(days=1)


def note_unusable_server(cause: str) -> None:
    logger.warning("The mail server %s.", cause)
    MailFailure.objects.filter(player=None).delete()
    MailFailure.objects.create(cause=cause)


def note_refusal(player: Player, message: str, refusal: smtp.NotTaken) -> MailFailure:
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
        note_unusable_server(refusal.trouble)
    else:
        MailFailure.objects.filter(player=None).delete()  # It answered.
    MailFailure.objects.filter(at__lt=timezone.now() - SHOWN_FOR).delete()
    return failure


def note_delivery(player: Player) -> None:
    """The server works, and so does this address."""
    mended = MailFailure.objects.filter(player=player) | MailFailure.objects.filter(player=None)
    if mended.exists():  # Looking first spares SQLite's write lock.
        mended.delete()


def of_the_server() -> str:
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
