"""Loads a stored match, its entries and its referee."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from django.db.models import F

from turnwright.host import Forbidden, Json, NotFound, Referee, Unplayable
from turnwright_web.common.parsing import parse_int
from turnwright_web.league.models import Player

from ..models import Match, PinnedContent, Seat, Step

MatchId = int | str


def number_of(match_id: MatchId) -> int:
    """Zero, which no match has, for what isn't a match's number."""
    return parse_int(str(match_id).strip().removeprefix("#")) or 0


def get(match_id: MatchId) -> Match:
    """The match with its season, seats and players, in one query."""
    rows = Seat.objects.filter(match=number_of(match_id)).select_related("player", "match__season")
    # Every move comes here, and Django is slow to compile an ORDER BY for so many columns.
    seats = sorted(rows.order_by(), key=lambda seat: seat.number)
    if not seats:
        raise NotFound(f"There is no match {str(match_id)[:40]!r}.", remedy="list-matches")
    match = seats[0].match
    match.seating = seats
    return match


def seat_of(match: Match, player: Player) -> Seat:
    for seat in match.seating:
        if seat.player_id == player.pk:
            return seat
    raise Forbidden(f"{player} has no seat in match {match.pk}. Its players are {', '.join(match.names)}.")


def entries(match: Match, since: int = -1) -> list[Json]:
    """No further than the match's version as it was read, so that the two agree while others play on."""
    last = match.version
    steps = Step.objects.filter(match=match, version__gt=max(-1, min(since, last)), version__lte=last)
    return [json.loads(entry) for entry in steps.order_by("version").values_list("entry", flat=True)]


@lru_cache(maxsize=32)
def _content(digest: str) -> Json | None:
    content: Json | None = json.loads(PinnedContent.objects.get(pk=digest).data)
    return content


def header(match: Match) -> Json:
    return {**match.header, "content": _content(match.content_id)}


def resume(match: Match) -> Referee:
    return Referee.resume(header(match), match.seed, match.snapshot, lambda: entries(match), subject(match))


def subject(match: Match) -> str:
    """The watchdog's name for the match, which every referee of it needs. A halted match is refused."""
    if match.halted:
        raise Unplayable(match.halted)
    return f"match {match.pk}"


def referee(match: Match) -> Referee:
    """As `resume`, and a failure is noted on the match."""
    with noting_problems(match):
        return resume(match)


@contextmanager
def noting_problems(match: Match) -> Iterator[None]:
    """A running match that the plugins can't continue says so from then on, to players and to organisers."""
    try:
        yield
    except Unplayable as error:
        if match.status != Match.Status.RUNNING:
            raise
        good = error.last_good_version
        problem = str(error) + ("" if good is None else f" It replays as far as version {good}.")
        note_problem(match, problem)
        remedy = "mend the plugin and try again" if match.halted else "restore the plugin"
        way_out = f"An organiser can {remedy}, or rewind, adjudicate or void the match in the admin."
        raise Unplayable(f"Match {match.pk} can't go on. {problem} {way_out}", good) from error


def note_problem(match: Match, problem: str) -> None:
    if problem != match.problem:
        unchanged = Match.objects.filter(pk=match.pk, revision=match.revision)
        match.revision += unchanged.update(problem=problem, revision=F("revision") + 1)
        match.problem = problem
