"""Mail that tells a player of a challenge, their turn or a near deadline. It holds nothing of the position."""

from datetime import datetime

from django.db.models import Q
from django.utils import timezone
from django_tasks import task

from turnwright_web.common import smtp
from turnwright_web.common.address import site_url
from turnwright_web.league.models import Season
from turnwright_web.league.services import mailing

from ..models import Match, MatchQuerySet, Seat
from . import reading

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
        later = timezone.now() + mailing.TRY_AGAIN_AFTER
        claim = {field: later for field in sent if getattr(match, field)}
        if not Match.objects.filter(pk=match.pk, mail_at=match.mail_at, remind_at=match.remind_at).update(**claim):
            continue
        try:
            settled = [_settle(match, match.seating[number], reminder) for number in match.waiting]
            if all(settled):
                Match.objects.filter(pk=match.pk, **claim).update(**sent)
        except smtp.ServerUnusable:
            _postpone_all(later)
            return


def _postpone_all(later: datetime) -> None:
    """Asking again for each message would only repeat the wait, or a wrong password until the account is locked."""
    due().filter(mail_at__lte=timezone.now()).update(mail_at=later)
    due().filter(remind_at__lte=timezone.now()).update(remind_at=later)


def _settle(match: Match, seat: Seat, reminder: bool) -> bool:
    """Tries to tell someone who must act. False if that should be tried again."""
    if not seat.player:
        return True
    key = f"match {match.pk}, version {match.version}{', reminder' if reminder else ''}"
    outcome = mailing.send(seat.player, *_compose(match, seat, reminder), key=key)
    if outcome is mailing.Outcome.SENT:
        Seat.objects.filter(pk=seat.pk).update(mailed=True)
    return outcome is not mailing.Outcome.TRY_AGAIN


def _compose(match: Match, seat: Seat, reminder: bool) -> tuple[str, list[str]]:
    """The subject and the lines."""
    others = ", ".join(name for number, name in enumerate(match.names) if number != seat.number)
    challenge = match.status == Match.Status.CHALLENGE
    news = "You are challenged" if challenge else "Reminder: your turn" if reminder else "Your turn"
    lines = [f"{news} in match {match.pk} of {match.title}, with {others}."]
    if match.deadline_at and match.season:
        penalty = "a bot takes over your seat" if match.season.on_expiry == Season.Expiry.BOT else "you forfeit"
        lines.append(f"Move by {reading.deadline_text(match)}, or {penalty}.")
    ways = [f"{site_url()}/me/matches/{match.pk}/", "", "Or in a terminal:", "", f"    turnwright play {match.pk}"]
    return f"{news}: {match.title}, match {match.pk}", [*lines, "", *ways]
