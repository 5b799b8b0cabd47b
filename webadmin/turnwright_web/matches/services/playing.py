"""What a seated player can do. Each call returns what that player then sees.

`local` is for a terminal on the league's own machine: bots move before the call returns, and people who share that
keyboard need nobody's consent outside a season. `key` makes a repeated request harmless.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from turnwright.host import Forbidden, GameFault, IllegalMove, Json, Referee, Refusal, StaleMove, hints, naming
from turnwright_web.common import log
from turnwright_web.common.locking import atomic_change
from turnwright_web.league.models import Player

from ..models import Match, Seat
from . import bots, loading, reading, saving, starting
from .idempotency import RetryKey
from .loading import MatchId


@dataclass
class _Attempt:
    """One attempt at a change, on the match as it was just read."""

    match: Match
    seat: Seat
    retry_key: RetryKey
    local: bool
    referee: Referee | None = None
    note: str = ""

    def open(self) -> Referee:
        require_running(self.match)
        self.referee = loading.referee(self.match)
        return self.referee

    def save(self, *also: Callable[[], object]) -> None:
        assert self.referee
        bots.reply_quickly(self.referee)
        saving.save(self.match, self.referee, self.save_receipt, *also)

    def save_receipt(self) -> None:
        self.retry_key.save_receipt(self.match, self.note)


@saving.retrying
def _change(
    match_id: MatchId, player: Player, act: Callable[[_Attempt], None], retry_key: RetryKey, local: bool = False
) -> Json:
    # The receipt is read second, so that it is found if the match already shows its request.
    match = loading.get(match_id)
    turn = _Attempt(match, loading.seat_of(match, player), retry_key, local)
    if receipt := retry_key.find_receipt():
        messages = [receipt.note] if receipt.note else []
        return reading.shown_after_change(loading.get(match_id), turn.seat, messages=messages)
    try:
        act(turn)
    except Refusal as refusal:
        assurance = " Nothing was changed." if isinstance(refusal, GameFault) else ""
        refusal.args = (naming.with_names(str(refusal), match.names) + assurance,)
        raise
    latest = bots.carry_on_after_change(match, local=local)
    referee = turn.referee if latest is match else None
    return reading.shown_after_change(latest, turn.seat, referee, [turn.note] if turn.note else [])


def require_running(match: Match) -> None:
    if match.status == Match.Status.CHALLENGE:
        raise Refusal(f"Match {match.pk} is a challenge that not everyone has accepted yet.")
    if match.is_over:
        state = "void" if match.status == Match.Status.VOID else "over"
        raise Refusal(f"Match {match.pk} is {state}.", remedy=f"start-another {match.game}")


def is_competitive(match: Match, *, local: bool) -> bool:
    """Whether hints are off and undo needs consent: in a season, and between people who play apart."""
    return match.season_id is not None or (not local and sum(not seat.bot for seat in match.seating) > 1)


def move(
    match_id: MatchId,
    player: Player,
    text: str,
    *,
    expect: int | None = None,
    key: str | None = None,
    local: bool = False,
) -> Json:
    """Plays a move or a typed command. A challenge takes `accept` and `decline`."""
    retry_key = RetryKey.of(player, key, "move", loading.number_of(match_id), text, expect)

    def act(turn: _Attempt) -> None:
        nonlocal expect
        match = turn.match
        # Even without a version, a move is never carried over to a position that its sender can't have seen.
        expect = match.version if expect is None else expect
        # Others' secret choices in a simultaneous phase change nothing that the sender could have seen.
        unseen = match.version - expect
        if unseen and not (match.status == Match.Status.RUNNING and 0 < unseen <= turn.open().choices_held):
            why = f"it was made against version {expect}, and match {match.pk} is at version {match.version}"
            raise StaleMove(f"That move is stale: {why}.", remedy=f"look-again {match.pk}")
        if match.status == Match.Status.CHALLENGE:
            if (word := text.strip().lower()) not in ("accept", "decline"):
                raise IllegalMove(f"Match {match.pk} is still a challenge, so it takes only accept or decline.")
            _answer_challenge(turn, accepts=word == "accept")
            return
        turn.note = turn.open().command(turn.seat.number, text) or ""
        turn.save()

    return _change(match_id, player, act, retry_key, local)


def is_irreversible(match: Match, seat: Seat, text: str) -> bool:
    """False also for a move that can't be played now, which `move` will refuse with the reason."""
    with suppress(Refusal):
        return match.status == Match.Status.RUNNING and loading.referee(match).is_irreversible(seat.number, text)
    return False


def plan(
    match_id: MatchId, player: Player, texts: Sequence[str], *, key: str | None = None, local: bool = False
) -> Json:
    """Replaces the player's moves in advance."""

    def act(turn: _Attempt) -> None:
        turn.open().plan(turn.seat.number, texts)
        turn.save()

    return _change(match_id, player, act, RetryKey.of(player, key, "plan", loading.number_of(match_id), *texts), local)


def answer_challenge(match_id: MatchId, player: Player, *, accepts: bool, key: str | None = None) -> Json:
    """Anyone who is seated can turn a challenge down until it starts, so the challenger withdraws it this way too."""
    retry_key = RetryKey.of(player, key, "challenge", loading.number_of(match_id), accepts)
    return _change(match_id, player, lambda turn: _answer_challenge(turn, accepts=accepts), retry_key)


@atomic_change()
def _answer_challenge(turn: _Attempt, *, accepts: bool) -> None:
    match, seat = turn.match, turn.seat
    if match.status != Match.Status.CHALLENGE:
        require_running(match)
        raise Refusal(f"Match {match.pk} has already started.", remedy=f"resign {match.pk}")
    did = "Accepted" if accepts else "Withdrew from" if seat.accepted else "Declined"
    seat.accepted = accepts or seat.accepted
    waiting = [other.number for other in match.seating if not other.accepted]

    def write() -> None:
        seat.save(update_fields=["accepted"])
        log.write(seat.player, "challenge", f"{did} the challenge to match {match.pk}", season=match.season)

    if accepts and not waiting:
        match.status, match.to_act = Match.Status.RUNNING, None
        match.version = match.steps.count() - 1
        turn.open()
        turn.save(write, lambda: starting.take_table_online(match))
        return
    if not accepts:
        saving.close(match, Match.Status.VOID)
    elif match.to_act != waiting[0]:
        match.to_act = waiting[0]
        saving.start_turn(match)
    with saving.writing(match):
        write()
        turn.save_receipt()


def resign(match_id: MatchId, player: Player, *, key: str | None = None, local: bool = False) -> Json:
    """Of a challenge, this declines or withdraws it."""

    def act(turn: _Attempt) -> None:
        if turn.match.status == Match.Status.CHALLENGE:
            _answer_challenge(turn, accepts=False)
        else:
            turn.open().resign(turn.seat.number)
            turn.save()

    return _change(match_id, player, act, RetryKey.of(player, key, "resign", loading.number_of(match_id)), local)


def undo(match_id: MatchId, player: Player, *, key: str | None = None, local: bool = False) -> Json:
    """Takes back the player's last command, or asks to where that needs consent, or agrees to another's request."""

    def act(turn: _Attempt) -> None:
        match, seat, referee = turn.match, turn.seat, turn.open()
        if match.undo_asker is None or seat not in match.people:
            referee.undo_target(seat.number)
            match.undo_asker = seat.number
        elif seat.number != match.undo_asker:
            turn.note = "You agreed to the undo."
        seat.agrees_to_undo = True
        asks = is_competitive(match, local=local) and not all(other.agrees_to_undo for other in match.people)
        if asks:
            with saving.writing(match):
                seat.save(update_fields=["agrees_to_undo"])
                turn.save_receipt()
        else:
            with loading.noting_problems(match):
                referee.undo(match.undo_asker, loading.entries(match))
            turn.save()

    return _change(match_id, player, act, RetryKey.of(player, key, "undo", loading.number_of(match_id)), local)


def refuse_undo(match_id: MatchId, player: Player, *, key: str | None = None) -> Json:
    """Ends a request to undo, as playing on does. Whoever asked can withdraw it this way."""

    def act(turn: _Attempt) -> None:
        match = turn.match
        if match.undo_asker is None or turn.seat not in match.people:
            raise Refusal(f"Nobody is asking you to agree to an undo in match {match.pk}.")
        match.undo_asker = None
        with saving.writing(match):
            match.seats.update(agrees_to_undo=False)
            turn.save_receipt()

    return _change(match_id, player, act, RetryKey.of(player, key, "refuse undo", loading.number_of(match_id)))


def set_answers(match_id: MatchId, player: Player, changes: dict[str, bool], *, local: bool = False) -> Json:
    """Switches standing answers on or off."""

    def act(turn: _Attempt) -> None:
        turn.open().set_standing_answers(turn.seat.number, changes)
        turn.save()

    return _change(match_id, player, act, RetryKey.of(player, None), local)


def hint(match_id: MatchId, player: Player, *, local: bool = False) -> Json:
    match = loading.get(match_id)
    seat = loading.seat_of(match, player)
    if is_competitive(match, local=local):
        raise Forbidden("Hints are off in league matches. They work in a match against bots outside a season.")
    require_running(match)
    try:
        return {"match": str(match.pk), **hints.hint(loading.referee(match), seat.number)}
    except Refusal as refusal:
        refusal.args = (naming.with_names(str(refusal), match.names),)
        raise
