"""What happens when a player's time for a move runs out."""

from contextlib import suppress

from django.utils import timezone
from django_tasks import task

from turnwright.core.errors import Refusal
from turnwright_web.league.models import Season
from turnwright_web.league.services import log

from . import bots, loading, saving
from .models import Match, Seat


@task
def expire(match_id: int) -> None:
    """Does nothing if the player has moved meanwhile, or if it isn't their fault that they can't."""
    with suppress(saving.Overtaken):
        match = loading.get(match_id)
        if match.deadline_at and match.deadline_at <= timezone.now() and not match.problem:
            try:
                _expire(match)
            except saving.Overtaken:
                raise
            except Refusal as refusal:
                match = loading.get(match_id)
                loading.note_problem(match, match.problem or f"The deadline could not be applied. {refusal}")


def _expire(match: Match) -> None:
    season = match.season
    assert match.to_act is not None
    # The season may have become more lenient since this turn began.
    match.deadline_at = match.moved_at + season.move_deadline if season and season.move_deadline else None
    if season is None or match.deadline_at is None or match.deadline_at > timezone.now():
        with saving.writing(match):
            return
    referee, seat = loading.referee(match), match.seating[match.to_act]
    if season.on_expiry == Season.Expiry.BOT:
        referee.stand_in(seat.number)
    else:
        referee.resign(seat.number, Seat.Left.FORFEITED.value)
    text = f"{log.mention(seat.player_id or 0)} ran out of time in match {match.pk}"
    saving.save(match, referee, lambda: log.write(None, "deadline", text, season=season, player=seat.player))
    bots.carry_on(match, local=False)
