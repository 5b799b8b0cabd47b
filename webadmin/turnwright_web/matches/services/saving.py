"""Writes one change to a match as one short transaction. The referee and the bots run before it begins."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import wraps
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from turnwright.host import Json, Referee, StaleMove, records
from turnwright_web.common.locking import atomic_change

from ..models import Match, Seat, Step
from . import loading, outcomes, replays

ATTEMPTS = 5
# Someone who moved this recently is probably at their terminal, and needs no mail unless they wander off.
STILL_PLAYING = timedelta(minutes=5)
_CHANGING = (
    *("status", "version", "revision", "to_act", "also_to_act", "problem", "undo_asker", "moved_at", "finished_at"),
    *("bot_due", "deadline_at", "paused_for", "remind_at", "mail_at", "outcome_text", "snapshot", "has_player_move"),
)

P = ParamSpec("P")
T = TypeVar("T")


class Overtaken(StaleMove):
    """Another change to the match was saved after this one read it."""


def retrying(change: Callable[P, T]) -> Callable[P, T]:
    """Decorates a change, which must read the match afresh, so that it runs until no other overtakes it."""

    @wraps(change)
    def retried(*args: P.args, **kwargs: P.kwargs) -> T:
        for _ in range(ATTEMPTS - 1):
            with suppress(Overtaken):
                return change(*args, **kwargs)
        return change(*args, **kwargs)

    return retried


@contextmanager
def writing(match: Match) -> Iterator[None]:
    """Saves the match's fields, unless it has changed since it was read, and whatever else the block writes."""
    # An ordinary move touches its own match alone, so it needn't wait for the league.
    with atomic_change() if match.is_over else transaction.atomic():
        unchanged = Match.objects.filter(pk=match.pk, revision=match.revision)
        match.revision += 1
        if not unchanged.update(**{name: getattr(match, name) for name in _CHANGING}):
            raise Overtaken(f"Match {match.pk} changed just now. Look at it again, then try once more.")
        yield
        if match.status == Match.Status.FINISHED:
            replays.prepare_if_long(match)


def save(match: Match, referee: Referee, *also: Callable[[], object]) -> None:
    """Saves what the referee did, on the last move the league's result, and whatever `also` writes."""
    added, had_request = referee.appended, match.undo_asker is not None
    follow(match, referee)
    with writing(match):
        append(match, added)
        if had_request and added:
            match.seats.update(agrees_to_undo=False)
        if match.status == Match.Status.FINISHED:
            outcomes.settle(match)
        for write in also:
            write()
    referee.appended = []


def follow(match: Match, referee: Referee) -> None:
    """Brings the match's fields up to date with its referee, without saving them."""
    moved = any(entry["kind"] in ("start", "move", "rewind") for entry in referee.appended)
    # One person's secret choice gives those who have yet to choose no more time.
    same_question = referee.choices_held >= len(referee.appended) > 0 and not match.bot_due
    new_turn = ((moved or match.to_act != referee.to_act) and not same_question) or bool(match.problem)
    match.snapshot, match.version, match.problem = referee.snapshot(), referee.version, ""
    match.to_act, match.bot_due = referee.to_act, referee.bot_to_act
    match.also_to_act = [seat for seat in referee.waiting if seat != referee.to_act]
    match.has_player_move |= any(entry.get("by") in ("player", "plan") for entry in referee.appended)
    if referee.appended:
        match.undo_asker = None
    if referee.result:
        close(match, Match.Status.FINISHED, referee.result)
    elif new_turn:
        start_turn(match)


def close(match: Match, status: Match.Status, outcome: Json | None = None) -> None:
    match.status, match.outcome_text = status, json.dumps(outcome) if outcome else ""
    match.to_act = match.undo_asker = match.deadline_at = match.remind_at = match.mail_at = None
    match.also_to_act, match.bot_due, match.problem = [], False, ""
    match.moved_at = match.finished_at = timezone.now()


def start_turn(match: Match) -> None:
    """Sets the clock and the mail for whoever must act now."""
    now, last_move = timezone.now(), match.moved_at
    match.moved_at, match.paused_for = now, timedelta(0)
    match.deadline_at = match.remind_at = match.mail_at = None
    if match.to_act is None or match.bot_due:
        return
    season = match.season
    if season and season.move_deadline and match.status == Match.Status.RUNNING:
        match.deadline_at = now + season.move_deadline
        set_reminder(match)
    if settings.MAIL_CONFIGURED and (season or len(match.people) > 1):
        live = match.seating[match.to_act].mailed and now - last_move < STILL_PLAYING
        match.mail_at = now + STILL_PLAYING if live else now


def set_reminder(match: Match) -> None:
    before = match.season.reminder_before if match.season else None
    match.remind_at = match.deadline_at - before if match.deadline_at and before else None


def append(match: Match, added: list[Json]) -> None:
    compact = json.JSONEncoder(separators=(",", ":")).encode
    Step.objects.bulk_create(Step(match=match, version=entry["version"], entry=compact(entry)) for entry in added)
    if any(entry["kind"] in ("resign", "stand-in", "rewind") for entry in added):
        _note_who_left(match)


def _note_who_left(match: Match) -> None:
    left = {
        entry["seat"]: entry.get("reason", Seat.Left.REPLACED)
        for entry in records.standing_entries(loading.entries(match))
        if entry["kind"] in ("resign", "stand-in")
    }
    for seat in match.seating:
        if seat.left != left.get(seat.number, ""):
            seat.left = left.get(seat.number, "")
            seat.save(update_fields=["left"])
