"""What happens when a player's time for a move runs out."""

from contextlib import suppress
from datetime import datetime

from django_tasks import task

from turnwright.host import Refusal
from turnwright_web.common import log
from turnwright_web.league.models import Season

from ..models import Match
from . import bots, clocks, loading, saving


def follow_season(season: Season, *, restart: bool) -> None:
    """Gives unfinished matches the season's new clock. With `restart`, running turns get its full time from now."""

    @saving.retrying
    def follow(pk: int) -> None:
        match = loading.get(pk)
        if restart and match.status == Match.Status.RUNNING:
            saving.start_turn(match)
        saving.set_reminder(match)
        # Saved even if nothing differs, so that a move which is being made under the old clock starts again.
        with saving.writing(match):
            pass

    for pk in Match.objects.unfinished().filter(season=season).values_list("pk", flat=True):
        follow(pk)


@task
def expire(match_id: int) -> None:
    """Does nothing if the player has moved meanwhile, or if it isn't their fault that they can't."""
    now = clocks.beat()  # The laptop may have slept since this was queued.
    match = loading.get(match_id)
    if match.deadline_at and match.deadline_at <= now and not match.problem:
        try:
            with suppress(saving.Overtaken):
                _expire(match, now)
        except Refusal as refusal:
            match = loading.get(match_id)
            loading.note_problem(match, match.problem or f"The deadline could not be applied. {refusal}")


def _expire(match: Match, now: datetime) -> None:
    season = match.season
    # A released version left running turns as they were when a season became more lenient.
    allowed = season.move_deadline if season else None
    match.deadline_at = match.moved_at + match.paused_for + allowed if allowed else None
    if season is None or match.deadline_at is None or match.deadline_at > now:
        with saving.writing(match):
            return
    referee, late = loading.referee(match), [seat for seat in match.people if seat.number in match.waiting]
    for seat in late:
        referee.show(seat.number, match.names)  # Refuses if the plugin can't show them their turn: not their fault.
    leave = referee.stand_in if season.on_expiry == Season.Expiry.BOT else referee.forfeit
    leave(*(seat.number for seat in late))
    referee.end_if_abandoned()

    def write_log() -> None:
        for seat in late:
            text = f"{log.mention(seat.player_id or 0)} ran out of time in match {match.pk}"
            log.write(None, "deadline", text, season=season, player=seat.player)

    saving.save(match, referee, write_log)
    bots.carry_on(match, local=False)
