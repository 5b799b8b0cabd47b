"""Stops the matches' clocks while no server is running, since nobody can move then."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from ..models import Heartbeat, Match

SECONDS_BETWEEN_BEATS = 2
LONGEST_SILENCE = timedelta(seconds=3 * SECONDS_BETWEEN_BEATS)


def last_heartbeat() -> datetime | None:
    """When a server last ran with a database that it could write to."""
    return Heartbeat.objects.values_list("at", flat=True).first()


@transaction.atomic
def beat() -> datetime:
    """Notes that players can move now, and gives back to each running turn any time in which they couldn't."""
    heartbeat, is_first = Heartbeat.objects.select_for_update().get_or_create(pk=1)
    last, now = heartbeat.at, timezone.now()
    if is_first or now - last > LONGEST_SILENCE:
        for pk, turn_began in Match.objects.exclude(deadline_at=None).values_list("pk", "moved_at"):
            # A turn can begin during the silence, by a command on the league's own machine.
            lost = now - (turn_began if is_first else max(last, turn_began))
            shifted = {name: F(name) + lost for name in ("deadline_at", "remind_at", "paused_for")}
            Match.objects.filter(pk=pk, moved_at=turn_began).update(**shifted, revision=F("revision") + 1)
    heartbeat.at = now
    heartbeat.save()
    return now
