"""Mail that tells a player of a challenge, their turn or a near deadline. It holds nothing of the position."""

import logging
import smtplib
from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.db.models import Q
from django.utils import timezone
from django_tasks import task

from turnwright_web.common.address import site_url
from turnwright_web.common.models import Site
from turnwright_web.league.models import Season

from ..models import Match, MatchQuerySet, Seat
from . import reading

logger = logging.getLogger(__name__)

TRY_AGAIN_AFTER = timedelta(minutes=5)
MAILS_IN_A_TASK = 20


def due() -> MatchQuerySet:
    now = timezone.now()
    return Match.objects.unfinished().filter(Q(mail_at__lte=now) | Q(remind_at__lte=now), problem="")


@task(queue_name="mail")
def send_due() -> None:
    for match in due().for_listing()[:MAILS_IN_A_TASK]:
        reminder = match.remind_at is not None and match.remind_at <= timezone.now()
        sent = {"mail_at": None, **({"remind_at": None} if reminder else {})}
        # Claimed for a while and not for good, so that mail which a killed worker didn't send goes later.
        later = timezone.now() + TRY_AGAIN_AFTER
        claim = {field: later for field in sent if getattr(match, field)}
        if not Match.objects.filter(pk=match.pk, mail_at=match.mail_at, remind_at=match.remind_at).update(**claim):
            continue
        try:
            _send(match, reminder)
        except smtplib.SMTPRecipientsRefused:
            logger.warning("The mail server refuses the address of the player who must act in match %s.", match.pk)
        except OSError as error:
            logger.warning("Mail could not be sent (%s). It will be tried again in five minutes.", error)
            # A server that is down would cost every other mail its timeout too, while bots wait.
            due().filter(mail_at__lte=timezone.now()).update(mail_at=later)
            due().filter(remind_at__lte=timezone.now()).update(remind_at=later)
            return
        Match.objects.filter(pk=match.pk, **claim).update(**sent)


def _send(match: Match, reminder: bool) -> None:
    seat = match.seating[match.to_act or 0]
    if not (settings.MAIL_CONFIGURED and seat.player and seat.player.email):
        return
    others = ", ".join(name for number, name in enumerate(match.names) if number != seat.number)
    challenge = match.status == Match.Status.CHALLENGE
    news = "You are challenged" if challenge else "Reminder: your turn" if reminder else "Your turn"
    lines = [f"Hello {seat.player},", "", f"{news} in match {match.pk} of {match.title}, with {others}."]
    if match.deadline_at and match.season:
        penalty = "a bot takes over your seat" if match.season.on_expiry == Season.Expiry.BOT else "you forfeit"
        lines.append(f"Move by {reading.deadline_text(match)}, or {penalty}.")
    lines += ["", f"    turnwright play {match.pk}", "", f"{Site.current().name}, {site_url()}"]
    subject = " ".join(f"{news}: {match.title}, match {match.pk}".split())
    send_mail(subject, "\n".join(lines), None, [seat.player.email])
    Seat.objects.filter(pk=seat.pk).update(mailed=True)
