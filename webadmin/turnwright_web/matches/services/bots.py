"""Bots' turns: quick ones within a person's request, the rest in the caller's process or on the task queue."""

import time
from contextlib import suppress
from typing import Any

from django_tasks import task

from turnwright.host import STAND_IN, Referee, Refusal, Unplayable, watch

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
    referee.end_if_abandoned()
    for _ in range(MOVES_BETWEEN_SAVES):
        bot = None if referee.to_act is None else referee.bot_in(referee.to_act)
        if bot is None or (quick_only and bot not in QUICK_BOTS):
            return
        with watch.watcher.plugin(referee.subject, slow=bot not in QUICK_BOTS):
            referee.play_bots(1)
        if time.monotonic() > until:
            return


def play(match_id: int) -> Match:
    """Bots move until a person must, saving about once a second. Returns the match as it then stands."""
    while (match := loading.get(match_id)).bot_due:
        _play_slice(match)
    return match


def _play_slice(match: Match, *, quick_only: bool = False) -> None:
    referee = loading.referee(match)
    try:
        _think(referee, SECONDS_BETWEEN_SAVES, quick_only=quick_only)
        with suppress(saving.Overtaken):
            saving.save(match, referee)
    except Refusal as refusal:
        problem = f"A bot could not move. {refusal}"
        loading.note_problem(loading.get(match.pk), problem)
        raise Unplayable(f"Match {match.pk} can't go on. {problem} An organiser can settle it in the admin.") from None


@task(queue_name="bots")
def take_turns(match_id: int) -> None:
    _take_one_slice(match_id, quick_only=True)


@task(queue_name="search")
def take_slow_turns(match_id: int) -> None:
    _take_one_slice(match_id, quick_only=False)


def _take_one_slice(match_id: int, *, quick_only: bool) -> None:
    """And then the match goes to the back of a queue, so that bots' time is shared between matches."""
    with suppress(Refusal):  # The match has gone, or now says what is wrong with it.
        if (match := loading.get(match_id)).bot_due:
            _play_slice(match, quick_only=quick_only)
            carry_on(loading.get(match_id), local=False)


def task_for(match: Match) -> Any:
    """Bots that think for long have a queue of their own, so that the quick ones never wait for them."""
    bot = match.seating[match.to_act or 0].bot or STAND_IN
    return take_turns if bot in QUICK_BOTS else take_slow_turns


def carry_on(match: Match, *, local: bool) -> Match:
    """After a change: at a terminal the bots move now, and on a server they are queued."""
    if match.bot_due and local:
        return play(match.pk)
    if match.bot_due:
        task_for(match).enqueue(match.pk)
    return match


def carry_on_after_change(match: Match, *, local: bool) -> Match:
    """As `carry_on`, for a reply to someone whose change is saved. A bot's failure is told as the match's problem."""
    try:
        return carry_on(match, local=local)
    except Unplayable:
        return loading.get(match.pk)
