"""What an organiser can do to an unfinished match. Only rewinding needs the game's plugin."""

from collections.abc import Sequence
from contextlib import suppress

from turnwright.host import Referee, Refusal, records, teams_of
from turnwright.host import Role as GameRole
from turnwright_web.common import log
from turnwright_web.common.forms import EditConflict
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.parsing import checked_text
from turnwright_web.common.permissions import require
from turnwright_web.league.actors import By, own_game_mark, require_impartial

from ..models import Match
from . import bots, loading, outcomes, playing, saving
from .loading import MatchId


def _ruled_on(match_id: MatchId, by: By, to: str, reason: str, version: int | None) -> tuple[Match, str]:
    require(by, "matches.change_match", to)
    match = loading.get(match_id)
    require_impartial(by, "matches.change_match", match.players, to)
    if version is not None and version != match.version:
        raise EditConflict(
            f"Match {match.pk} has moved on to version {match.version}. Look at it again.", match.version
        )
    playing.require_running(match)
    return match, checked_text(reason, "reason", needed_to=to)


def rewind(match_id: MatchId, to: int, *, by: By, reason: str, version: int | None = None) -> Match:
    """Goes back to an earlier version. Later rolls are new ones, so nobody knows what is coming."""
    match, reason = _ruled_on(match_id, by, "rewind a match", reason, version)
    match.halted = ""
    header, entries = loading.header(match), loading.entries(match)
    referee = Referee.rebuild(header, match.seed, entries, to, loading.subject(match), match.snapshot)
    text, before = f"Rewound match {match.pk}{own_game_mark(by, match.players)}", {"version": match.version}
    with atomic_change():
        saving.save(match, referee)
        match.save(update_fields=["halted"])
        log.write(by, "rewind", text, reason=reason, before=before, after={"version": to}, season=match.season)
    return bots.carry_on(match, local=False)


def adjudicate(
    match_id: MatchId,
    places: Sequence[int],
    *,
    by: By,
    reason: str,
    scores: Sequence[int | None] | None = None,
    teams: Sequence[int | None] | None = None,
    version: int | None = None,
) -> Match:
    """Ends the match with a place and perhaps a score for each seat. `teams` are for when the game can't say."""
    match, reason = _ruled_on(match_id, by, "adjudicate a match", reason, version)
    seats = len(match.seating)
    roles = roles_of(match) or [GameRole("", team) for team in teams or [None] * seats]
    scores, teams = scores or [None] * seats, teams_of(roles)
    if not len(places) == len(scores) == len(teams) == seats or not all(1 <= place <= seats for place in places):
        raise Refusal(f"Give each of the {seats} seats a place from 1 to {seats}.")
    if len(set(zip(teams, places, strict=True))) != len(set(teams)):
        raise Refusal("Team-mates share a place. Give them the same one.")
    if len(set(teams)) < 2:
        raise Refusal("A result needs at least two sides. Everyone is on one, so void the match instead.")
    outcome = records.result_of(
        outcomes.ADJUDICATED, [-place for place in places], scores, teams, [role.name for role in roles]
    )
    ruling = records.ruling_entry(loading.entries(match, since=match.version - 1)[-1], outcome)
    saving.close(match, Match.Status.FINISHED, outcome)
    match.version, match.snapshot = ruling["version"], ""
    with saving.writing(match):
        saving.append(match, [ruling])
        outcomes.record(match)
        text = f"Adjudicated match {match.pk}{own_game_mark(by, match.players)}"
        log.write(by, "adjudicate", text, reason=reason, season=match.season, result=match.result)
    return match


def roles_of(match: Match) -> Sequence[GameRole] | None:
    """Each seat's faction and team, or None if the installed plugins can't say."""
    with suppress(Refusal):
        return loading.resume(match).roles()
    return None


def known_team_mates(match: Match) -> list[list[str]]:
    """The names of each seat's team-mates, as far as a spectator knows them."""
    with suppress(Refusal):
        if (referee := loading.resume(match)).teams_are_public():
            teams, seats = teams_of(referee.roles()), range(len(match.names))
            return [[match.names[at] for at in seats if at != seat and teams[at] == teams[seat]] for seat in seats]
    return [[] for _ in match.names]


@atomic_change()
def record_result(match_id: MatchId, *, by: By, reason: str) -> Match:
    """Offers the league a finished match's result again, once what stood in its way has been mended."""
    match = loading.get(match_id)
    require(by, "matches.change_match", "record a match's result")
    if match.status != Match.Status.FINISHED or not match.no_result_reason:
        raise Refusal(f"Match {match.pk} isn't waiting for its result to be recorded.")
    reason = checked_text(reason, "reason", needed_to="record a match's result")
    outcomes.record(match)
    text = f"Recorded the result of match {match.pk}"
    log.write(by, "record", text, reason=reason, season=match.season, result=match.result)
    return match


def void(match_id: MatchId, *, by: By, reason: str) -> Match:
    """The match counts for nothing, and its table is open again. Its secrets stay secret."""
    require(by, "matches.change_match", "void a match")
    require_impartial(by, "matches.change_match", loading.get(match_id).players, "void a match")
    return call_off(match_id, by, checked_text(reason, "reason", needed_to="void a match"))


@saving.retrying
def call_off(match_id: MatchId, by: By, reason: str) -> Match:
    """Voids a match for a caller that has checked the role. Nobody calls off their own game once it is under way."""
    match = loading.get(match_id)
    if match.is_over and not (match.status == Match.Status.FINISHED and match.no_result_reason):
        way_out = " Void its result instead." if match.result_id else ""
        raise Refusal(f"Match {match.pk} is already {match.status}.{way_out}")
    if match.has_player_move:
        require_impartial(by, "league.change_result", match.players, "void a match")
    saving.close(match, Match.Status.VOID)
    with saving.writing(match):
        text = f"Voided match {match.pk}{own_game_mark(by, match.players)}"
        log.write(by, "void-match", text, reason=reason, season=match.season)
    return match


def restart_clock(match_id: MatchId, *, by: By, reason: str) -> Match:
    """Gives whoever must act the season's full time again."""
    match, reason = _ruled_on(match_id, by, "restart a clock", reason, None)
    saving.start_turn(match)
    with saving.writing(match):
        log.write(by, "restart-clock", f"Restarted the clock of match {match.pk}", reason=reason, season=match.season)
    return match


def try_again(match_id: MatchId, *, by: By, reason: str) -> None:
    """Lets a halted match's plugin run again. If it still loops, it is stopped again."""
    require(by, "matches.change_match", "try a halted match again")
    reason = checked_text(reason, "reason", needed_to="try a halted match again")
    with atomic_change():
        match = loading.get(match_id)
        if not Match.objects.filter(pk=match.pk).exclude(halted="").update(halted=""):
            raise Refusal(f"Match {match.pk} isn't halted.")
        log.write(by, "try-again", f"Let match {match.pk} run again", reason=reason, season=match.season)
    recheck(match.pk)


def recheck(match_id: MatchId) -> None:
    """Tries a running match against the installed plugins, and notes or clears its problem."""
    match = loading.get(match_id)
    if match.status == Match.Status.RUNNING:
        with suppress(Refusal):
            referee = loading.referee(match)
            if match.problem or referee.snapshot() != match.snapshot:
                saving.save(match, referee)
