"""Bots' turns: quick ones within a person's request, the rest in the caller's process or on the task queue."""

import math
import time
from contextlib import suppress

from django_tasks import task

from turnwright.host import Referee, Refusal, Unplayable

from ..models import Match
from . import loading, saving

QUICK_BOTS = ("bot:random", "bot:greedy")
SECONDS_IN_A_REQUEST = 0.1
SECONDS_BETWEEN_SAVES = 1.0
MOVES_BETWEEN_SAVES = 500


def reply_quickly(referee: Referee) -> None:
    """A bot that fails here stays due, so that the person's own move is still saved."""
    with suppress(Refusal):
        _think(referee, SECONDS_IN_A_REQUEST, quick_only=True)


def _think(referee: Referee, seconds: float, *, quick_only: bool = False) -> None:
    until = time.monotonic() + seconds
    for _ in range(MOVES_BETWEEN_SAVES):
        bot = None if referee.to_act is None else referee.bot_in(referee.to_act)
        if bot is None or (quick_only and bot not in QUICK_BOTS):
            return
        referee.play_bots(1)
        if time.monotonic() > until:
            return


def play(match_id: int, slices: float = math.inf) -> Match:
    """Bots move until a person must, saving about once a second. Returns the match as it then stands."""
    match = loading.get(match_id)
    while match.bot_due and slices > 0:
        _play_slice(match)
        match, slices = loading.get(match_id), slices - 1
    return match


def _play_slice(match: Match) -> None:
    referee = loading.referee(match)
    try:
        _think(referee, SECONDS_BETWEEN_SAVES)
        with suppress(saving.Overtaken):
            saving.save(match, referee)
    except Refusal as refusal:
        problem = f"A bot could not move. {refusal}"
        loading.note_problem(loading.get(match.pk), problem)
        raise Unplayable(f"Match {match.pk} can't go on. {problem} An organiser can settle it in the admin.") from None


@task
def take_turns(match_id: int) -> None:
    """One slice, and then to the back of the queue, so that one long match doesn't hold up the others."""
    with suppress(Refusal):  # The match has gone, or now says what is wrong with it.
        if play(match_id, slices=1).bot_due:
            take_turns.enqueue(match_id)


def carry_on(match: Match, *, local: bool) -> Match:
    """After a change: at a terminal the bots move now, and on a server they are queued."""
    if match.bot_due and local:
        return play(match.pk)
    if match.bot_due:
        take_turns.enqueue(match.pk)
    return match


def carry_on_after_change(match: Match, *, local: bool) -> Match:
    """As `carry_on`, for a reply to someone whose change is saved. A bot's failure is told as the match's problem."""
    try:
        return carry_on(match, local=local)
    except Unplayable:
        return loading.get(match.pk)
