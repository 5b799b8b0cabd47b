"""Who takes part in a season: entries, withdrawals, requested byes and points adjustments."""

from collections.abc import Iterable

from turnwright.host import NotFound, Refusal, listing
from turnwright_web.common import log
from turnwright_web.common.locking import atomic_change, reload
from turnwright_web.common.parsing import checked_number, checked_text
from turnwright_web.common.permissions import require

from ..actors import By
from ..models import Adjustment, Bye, Enrolment, Player, Season, Seat
from .players import current, current_all
from .seasons import check_future_round, live_results, lock, rounds_published


@atomic_change()
def enrol(season: Season, players: Iterable[Player], *, by: By) -> list[Player]:
    """Enrols, or brings back after a withdrawal. Returns those for whom that changed something."""
    require(by, "league.change_season", "enrol players")
    return admit(season, players, by=by)


@atomic_change()
def admit(season: Season, players: Iterable[Player], *, by: By) -> list[Player]:
    """As `enrol`, for a caller that has checked the role itself."""
    first_round, admitted = rounds_published(lock(season)) + 1, []
    for player in current_all(players):
        if player.name_removed:
            raise Refusal(f"{player} has left the league. Give them a name again first.")
        entry, is_new = season.enrolments.get_or_create(player=player, defaults={"first_round": first_round})
        if is_new or entry.is_withdrawn or (entry.batch and not entry.batch.shown):
            admitted.append(player)
        season.enrolments.filter(pk=entry.pk).update(withdrawn_after=None, batch=None)
    if admitted:
        who = listing(map(log.mention, admitted))
        log.write(by, "enrol", f"Enrolled {who}", season=season, player=admitted[0] if len(admitted) == 1 else None)
    return admitted


@atomic_change()
def withdraw(season: Season, player: Player, *, by: By, reason: str = "") -> None:
    """The player keeps their results and their row, and is paired no more."""
    require(by, "league.change_season", "withdraw a player")
    player = current(player)
    entry = _entry(lock(season), player)
    if entry.is_withdrawn:
        raise Refusal(f"{player} has already withdrawn from {season}.")
    entry.withdrawn_after = rounds_published(season)
    entry.save()
    season.byes.filter(player=player, round_number__gt=entry.withdrawn_after).delete()
    _unseat(season, player, entry.withdrawn_after + 1)
    reason = checked_text(reason, "reason")
    log.write(by, "withdraw", f"Withdrew {log.mention(player)}", reason=reason, season=season, player=player)


def withdraw_former_players(season: Season, *, by: By) -> None:
    """Nobody whose name has been removed is paired again, even in a season that was closed at the time."""
    for entry in Enrolment.objects.filter(season=season, withdrawn_after=None, player__name_removed=True):
        withdraw(season, entry.player, by=by)


@atomic_change()
def unenrol(season: Season, player: Player, *, by: By) -> None:
    """Takes back an entry that was made by mistake."""
    require(by, "league.change_season", "remove an entry")
    player = current(player)
    entry, published = _entry(lock(season), player), rounds_published(season)
    traces = (
        live_results(season).filter(participants__player=player),
        season.rounds.filter(number__lte=published, tables__seats__player=player),
        season.byes.filter(round_number__lte=published, player=player),
        season.adjustments.filter(player=player),
    )
    if entry.playoff_seed or any(rows.exists() for rows in traces):
        raise Refusal(f"{player} has already taken part in {season}. Withdraw them instead.")
    season.byes.filter(player=player).delete()
    _unseat(season, player, published + 1)
    entry.delete()
    log.write(by, "unenrol", f"Removed the entry of {log.mention(player)}", season=season, player=player)


@atomic_change()
def request_bye(season: Season, player: Player, round_number: int, *, by: By) -> None:
    require(by, "league.change_season", "give a bye")
    player = current(player)
    if _entry(lock(season), player).is_withdrawn:
        raise Refusal(f"{player} has withdrawn from {season}. Enrol them again first.")
    if hasattr(season, "playoff"):
        raise Refusal("There are no requested byes in a play-off.")
    check_future_round(season, round_number)
    season.byes.update_or_create(player=player, round_number=round_number, defaults={"kind": Bye.Kind.REQUESTED})
    _unseat(season, player, round_number)
    text = f"Noted that {log.mention(player)} asks for a bye in round {round_number}"
    log.write(by, "request-bye", text, season=season, player=player)


@atomic_change()
def cancel_bye(bye: Bye, *, by: By) -> None:
    require(by, "league.change_season", "cancel a bye")
    reload(bye, "That bye has already been cancelled.")
    check_future_round(lock(bye.season), bye.round_number)
    text = f"Cancelled the bye of {log.mention(bye.player)} in round {bye.round_number}"
    log.write(by, "cancel-bye", text, season=bye.season, player=bye.player)
    bye.delete()


@atomic_change()
def adjust(season: Season, player: Player, points: float, *, by: By, reason: str) -> Adjustment:
    require(by, "league.change_season", "adjust points")
    player = current(player)
    _entry(lock(season), player)
    reason = checked_text(reason, "reason", needed_to="adjust points")
    if not checked_number(points, "An adjustment"):
        raise Refusal("An adjustment of 0 points changes nothing.")
    if season.adjustments.filter(player=player, points=points, reason=reason).exists():
        raise Refusal(f"{player} already has that adjustment. For a second one, give a reason that tells them apart.")
    text = f"Adjusted the points of {log.mention(player)} by {points:+g}"
    log.write(by, "adjust", text, reason=reason, season=season, player=player)
    return season.adjustments.create(player=player, points=points, reason=reason)


@atomic_change()
def remove_adjustment(adjustment: Adjustment, *, by: By) -> None:
    require(by, "league.change_season", "adjust points")
    reload(adjustment, "That adjustment has already been taken back.")
    text = f"Took back the adjustment of {log.mention(adjustment.player)} by {adjustment.points:+g}"
    log.write(by, "adjust", text, season=lock(adjustment.season), player=adjustment.player)
    adjustment.delete()


def _entry(season: Season, player: Player) -> Enrolment:
    if entry := Enrolment.objects.filter(season=season, player=player).first():
        return entry
    raise NotFound(f"{player} isn't enrolled in {season}.")


def _unseat(season: Season, player: Player, round_number: int) -> None:
    Seat.objects.filter(table__round__season=season, table__round__number=round_number, player=player).delete()
