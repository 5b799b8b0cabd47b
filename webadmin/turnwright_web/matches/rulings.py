"""What an organiser can do to an unfinished match. Only rewinding needs the game's plugin."""

from collections.abc import Sequence

from turnwright.core import records
from turnwright.core.errors import Refusal, StaleMove
from turnwright.referee.referee import Referee
from turnwright_web.league import entries
from turnwright_web.league.roles import By, Role, require
from turnwright_web.league.services import log

from . import bots, loading, playing, saving
from .loading import MatchId
from .models import Match


def _ruled_on(match_id: MatchId, by: By, to: str, reason: str, version: int | None) -> tuple[Match, str]:
    require(by, Role.ORGANISER, to)
    match = loading.get(match_id)
    if version is not None and version != match.version:
        raise StaleMove(f"Match {match.pk} has moved on to version {match.version}. Look at it again first.")
    playing.require_running(match)
    return match, entries.checked_text(reason, "reason", needed_to=to)


def rewind(match_id: MatchId, to: int, *, by: By, reason: str, version: int | None = None) -> Match:
    """Goes back to an earlier version. Later rolls are new ones, so nobody knows what is coming."""
    match, reason = _ruled_on(match_id, by, "rewind a match", reason, version)
    referee = Referee.rebuild(loading.header(match), match.seed, loading.entries(match), rewind_to=to)
    text, before = f"Rewound match {match.pk}", {"version": match.version}

    def write() -> None:
        log.write(by, "rewind", text, reason=reason, before=before, after={"version": to}, season=match.season)

    saving.save(match, referee, write)
    return bots.carry_on(match, local=False)


def adjudicate(
    match_id: MatchId,
    places: Sequence[int],
    *,
    by: By,
    reason: str,
    scores: Sequence[int | None] | None = None,
    teams: Sequence[int] | None = None,
    version: int | None = None,
) -> Match:
    """Ends the match with a place for each seat, and perhaps a score and a team number."""
    match, reason = _ruled_on(match_id, by, "adjudicate a match", reason, version)
    seats = len(match.seating)
    scores, teams = scores or [None] * seats, teams or range(seats)
    if not len(places) == len(scores) == len(teams) == seats or not all(1 <= place <= seats for place in places):
        raise Refusal(f"Give each of the {seats} seats a place from 1 to {seats}.")
    if len(set(zip(teams, places, strict=True))) != len(set(teams)):
        raise Refusal("Team-mates share a place. Give them the same one, or put them in different teams.")
    if len(set(teams)) < 2:
        raise Refusal("A result needs at least two sides. Put the players in different teams, or void the match.")
    outcome = records.result_of(saving.ADJUDICATED, [-place for place in places], scores, teams, [""] * seats)
    ruling = records.ruling_entry(loading.entries(match, since=match.version - 1)[-1], outcome)
    saving.close(match, Match.Status.FINISHED, outcome)
    match.version, match.snapshot = ruling["version"], ""
    with saving.writing(match):
        saving.append(match, [ruling])
        saving.settle(match)
        text = f"Adjudicated match {match.pk}"
        log.write(by, "adjudicate", text, reason=reason, season=match.season, result=match.result)
    return match


def void(match_id: MatchId, *, by: By, reason: str) -> Match:
    """The match counts for nothing, and its table is open again. Its secrets stay secret."""
    require(by, Role.ORGANISER, "void a match")
    return call_off(match_id, by, entries.checked_text(reason, "reason", needed_to="void a match"))


def call_off(match_id: MatchId, by: By, reason: str) -> Match:
    """Voids a match for a caller that has made its own checks."""

    def attempt() -> Match:
        match = loading.get(match_id)
        if match.is_over:
            way_out = " Void its result instead." if match.result_id else ""
            raise Refusal(f"Match {match.pk} is already {match.status}.{way_out}")
        saving.close(match, Match.Status.VOID)
        with saving.writing(match):
            log.write(by, "void-match", f"Voided match {match.pk}", reason=reason, season=match.season)
        return match

    return saving.retrying(attempt)


def restart_clock(match_id: MatchId, *, by: By, reason: str) -> Match:
    """Gives whoever must act the season's full time again."""
    match, reason = _ruled_on(match_id, by, "restart a clock", reason, None)
    saving.start_turn(match)
    with saving.writing(match):
        log.write(by, "restart-clock", f"Restarted the clock of match {match.pk}", reason=reason, season=match.season)
    return match


def recheck(match_id: MatchId) -> Match:
    """Tries a running match against the installed plugins, and notes or clears its problem."""
    match = loading.get(match_id)
    if match.status == Match.Status.RUNNING:
        try:
            referee = loading.referee(match)
            if match.problem or referee.snapshot() != match.snapshot:
                saving.save(match, referee)
        except Refusal:
            return loading.get(match_id)
    return match
