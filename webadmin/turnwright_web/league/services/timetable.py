"""When rounds start and are due, and which one a season has reached."""

from datetime import datetime, timedelta
from itertools import pairwise

from django.db.models import Count, Min, Q
from django.utils import timezone

from turnwright.host import Refusal
from turnwright_web.common import log
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.permissions import require

from ..actors import By
from ..models import Result, Round, Season
from . import rounds, schedules
from .results import EARLIEST_YEAR, LATEST_YEAR

LONGEST_CLOCK_MINUTES = 24 * 60


@atomic_change()
def set_times(round: Round, *, starts_at: datetime | None, due_at: datetime | None, by: By) -> None:
    """They are for people to read. Nothing is forfeited when a round is overdue."""
    require(by, "league.change_season", "set a round's times")
    round = rounds.lock(round)
    if any(moment and not EARLIEST_YEAR <= moment.year <= LATEST_YEAR for moment in (starts_at, due_at)):
        raise Refusal(f"Give times in the years {EARLIEST_YEAR} to {LATEST_YEAR}.")
    if starts_at and due_at and due_at <= starts_at:
        raise Refusal("Results must be due after the round starts.")
    before = _times(round)
    round.starts_at, round.due_at = starts_at, due_at
    round.save(update_fields=["starts_at", "due_at"])
    if (after := _times(round)) != before:
        log.write(
            by, "times", f"Set the times of round {round.number}", before=before, after=after, season=round.season
        )


def start_clock(round: Round, minutes: int, *, by: By) -> None:
    if not 0 < minutes <= LONGEST_CLOCK_MINUTES:
        raise Refusal(f"Give the round from 1 to {LONGEST_CLOCK_MINUTES} minutes. For longer, set its times.")
    now = timezone.now().replace(microsecond=0)
    set_times(round, starts_at=now, due_at=now + timedelta(minutes=minutes), by=by)


def current_round(season: Season) -> Round | None:
    """The latest published round that has begun, or the next one once all its tables have results.

    A round begins at its start time, or else when it is published, unless that was ahead of its turn. It has also
    begun once most of it is played. So one late result doesn't hold a season back, nor one early game move it on.
    """
    is_played = Q(tables__results__status__in=[Result.Status.CONFIRMED, Result.Status.PENDING])
    counted = season.rounds.annotate(
        size=Count("tables", distinct=True),
        played=Count("tables__results", is_played),
        first_result_at=Min("tables__results__entered_at"),
    )
    published = list(counted.exclude(published_at=None).order_by("number"))
    reached, can_be_ahead = 0, schedules.is_offered(season)
    for index, (previous, round) in enumerate(pairwise(published), 1):
        is_ahead = can_be_ahead and not (previous.first_result_at and previous.first_result_at < round.published_at)
        is_called = round.starts_at <= timezone.now() if round.starts_at else not is_ahead
        if is_called or 2 * round.played > round.size:
            reached = index
    unfinished = [round for round in published[reached:] if round.played < round.size and not season.is_closed]
    return next(iter(unfinished or reversed(published)), None)


def _times(round: Round) -> dict[str, str]:
    moments = {"starts": round.starts_at, "due": round.due_at}
    return {name: f"{at.astimezone(round.season.zone):%Y-%m-%d %H:%M}" if at else "" for name, at in moments.items()}
