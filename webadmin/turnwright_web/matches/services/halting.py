"""Halts a match whose plugin had to be stopped, so that nothing runs it again until an organiser says so."""

from django.db import transaction

from turnwright_web.common import log

from ..models import Match


@transaction.atomic
def halt(match_id: int, why: str) -> None:
    # The revision stays, so that a person's move is still saved when it was the bot's reply that looped.
    match = Match.objects.filter(pk=match_id)
    if match.filter(halted="").update(halted=why):
        match.filter(status=Match.Status.RUNNING).update(problem=why)
        log.write(None, "halt", f"Match {match_id} was halted. {why}", season=match.get().season)
