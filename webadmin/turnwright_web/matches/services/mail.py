"""Mail that tells a player of a challenge, their turn or a near deadline. It holds nothing of the position."""

from datetime import datetime, timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import Q
from django.utils import timezone
from django_tasks import task

from turnwright_web.common import smtp
from turnwright_web.common.address import caution, site_url
from turnwright_web.common.models import Site
from turnwright_web.league.models import Player, Season

from ..models import Match, MatchQuerySet, Seat
from . import mail_failures, reading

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
            if _settle(match, reminder):
                Match.objects.filter(pk=match.pk, **claim).update(**sent)
        except smtp.ServerUnusable as failure:
            mail_failures.note_unusable_server(str(failure))
            _postpone_all(later)
            return


def _postpone_all(later: datetime) -> None:
    """Asking again for each message would only repeat the wait, or a wrong password until the account is locked."""
    due().filter(mail_at__lte=timezone.now()).update(mail_at=later)
    due().filter(remind_at__lte=timezone.now()).update(remind_at=later)


def _settle(match: Match, reminder: bool) -> bool:
    """Tries to tell whoever must act. False if that should be tried again."""
    seat = match.seating[match.to_act or 0]
    if not (settings.MAIL_CONFIGURED and seat.player and seat.player.email):
        return True
    which = f"match {match.pk}, version {match.version}{', reminder' if reminder else ''}"
    try:
        smtp.send(_compose(match, seat, seat.player, reminder))
    except smtp.NotTaken as refusal:
        return mail_failures.note_refusal(seat.player, which, refusal).given_up
    mail_failures.note_delivery(seat.player)
    Seat.objects.filter(pk=seat.pk).update(mailed=True)
    return True


def _compose(match: Match, seat: Seat, player: Player, reminder: bool) -> EmailMessage:
    others = ", ".join(name for number, name in enumerate(match.names) if number != seat.number)
    challenge = match.status == Match.Status.CHALLENGE
    news = "You are challenged" if challenge else "Reminder: your turn" if reminder else "Your turn"
    lines = [f"Hello {seat.player},", "", f"{news} in match {match.pk} of {match.title}, with {others}."]
    if match.deadline_at and match.season:
        penalty = "a bot takes over your seat" if match.season.on_expiry == Season.Expiry.BOT else "you forfeit"
        lines.append(f"Move by {reading.deadline_text(match)}, or {penalty}.")
    lines += ["", f"    turnwright play {match.pk}", "", f"{Site.current().name}, {site_url()}"]
    lines += filter(None, [caution(site_url())])
    subject = " ".join(f"{news}: {match.title}, match {match.pk}".split())
    return EmailMessage(subject, "\n".join(lines), to=[player.email])
