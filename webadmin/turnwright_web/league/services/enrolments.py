"""Who takes part in a season: entries, withdrawals, requested byes and points adjustments."""

from collections.abc import Iterable, Sequence

from django.db.models import Max, QuerySet

from turnwright.host import NotFound, Refusal, listing
from turnwright_web.common import log
from turnwright_web.common.locking import atomic_change, reload
from turnwright_web.common.parsing import checked_number, checked_text
from turnwright_web.common.permissions import require

from ..actors import By, require_self_or
from ..models import Adjustment, Bye, Enrolment, Player, Season, Seat, SignUp, SignUpLink
from . import groups, seasons, teams
from .players import adopt_logins, current, current_all
from .seasons import check_future_round, live_results, lock, rounds_published

MOST_TABLES = 9999


@atomic_change()
def enrol(season: Season, players: Iterable[Player], *, by: By) -> list[Player]:
    """Enrols, or brings back after a withdrawal. Returns those for whom that changed something."""
    require(by, "league.change_season", "enrol players")
    return admit(season, players, by=by)


@atomic_change()
def enrol_teams(season: Season, lineups: Iterable[Sequence[Player]], *, by: By) -> list[Player]:
    """As `enrol`, for lasting teams. The first team to enter an empty season makes it a season of lasting teams."""
    require(by, "league.change_season", "enrol players")
    if lock(season).team_size < 2:
        raise Refusal(f"{season} is played by individuals. To enrol teams, set the players in a team in its settings.")
    if not season.lasting_teams:
        if season.enrolments.exists():
            raise Refusal(f"{season} has players who entered alone, and whose partners change, so no team can enter.")
        seasons.update(season, by=by, lasting_teams=True)
    created, everyone = [], []
    for lineup in map(current_all, lineups):
        if _is_new_team(season, lineup):
            number = (season.enrolments.aggregate(last=Max("team"))["last"] or 0) + 1
            for player in lineup:
                season.enrolments.create(player=player, team=number, first_round=rounds_published(season) + 1)
            created += lineup
        everyone += lineup
    if created:
        season.sign_ups.filter(player__in=created).delete()
        log.write(by, "enrol", f"Enrolled {listing(map(log.mention, created))}, in teams", season=season)
    return [*created, *admit(season, everyone, by=by)]


def _is_new_team(season: Season, lineup: Sequence[Player]) -> bool:
    name = "/".join(player.name for player in lineup)
    if not len(set(lineup)) == len(lineup) == season.team_size:
        raise Refusal(f"A team in {season} is {season.team_size} different players, and {name} isn't.")
    entry = Enrolment.objects.filter(season=season, player__in=lineup).first()
    if entry and set(mates := teams.with_mates(season, [entry.player])) != set(lineup):
        raise Refusal(f"{entry.player} is already in the team {'/'.join(map(str, mates))}. Remove that entry first.")
    return entry is None


@atomic_change()
def admit(season: Season, players: Iterable[Player], *, by: By) -> list[Player]:
    """As `enrol`, for a caller that has checked the role itself."""
    first_round, admitted = rounds_published(lock(season)) + 1, []
    for player in teams.with_mates(season, current_all(players)):
        if player.name_removed:
            raise Refusal(f"{player} has left the league. Give them a name again first.")
        entry, is_new = season.enrolments.get_or_create(player=player, defaults={"first_round": first_round})
        if is_new and season.lasting_teams:
            example = "/".join([player.name, *["…"] * (season.team_size - 1)])
            raise Refusal(f"{season} is played by lasting teams. Enrol {player} with their team, as {example}.")
        if is_new or entry.is_withdrawn or (entry.batch and not entry.batch.shown):
            admitted.append(player)
        season.enrolments.filter(pk=entry.pk).update(withdrawn_after=None, batch=None)
    adopt_logins(admitted)
    if admitted:
        season.sign_ups.filter(player__in=admitted).delete()
        who = listing(map(log.mention, admitted))
        log.write(by, "enrol", f"Enrolled {who}", season=season, player=admitted[0] if len(admitted) == 1 else None)
    return admitted


@atomic_change()
def withdraw(season: Season, player: Player, *, by: By, reason: str = "") -> None:
    """The player keeps their results and their row, and is paired no more. A lasting team leaves as a whole."""
    player = current(player)
    require_self_or(by, player, "league.change_season", "withdraw another player")
    entry = _entry(lock(season), player)
    if entry.is_withdrawn:
        raise Refusal(f"{player} has already withdrawn from {season}.")
    leaving, published = teams.with_mates(season, [player]), rounds_published(season)
    _entries(season, leaving).update(withdrawn_after=published)
    season.byes.filter(player__in=leaving, round_number__gt=published).delete()
    _unseat(season, leaving, published + 1)
    text, reason = f"Withdrew {listing(map(log.mention, leaving))}", checked_text(reason, "reason")
    log.write(by, "withdraw", text, reason=reason, season=season, player=player)
    fill_places(season)


def has_room(season: Season) -> bool:
    """Whether sign-up's cap lets one more in. An organiser can always enrol more."""
    cap = SignUpLink.objects.filter(season=season).values_list("cap", flat=True).first()
    return cap is None or Enrolment.objects.filter(season=season, withdrawn_after=None).count() < cap


def fill_places(season: Season) -> None:
    """From the waiting list, in order. Once play has begun they may have gone home, so an organiser decides."""
    waiting = season.sign_ups.filter(status=SignUp.Status.WAITING)
    while (first := waiting.first()) and has_room(season) and not (rounds_published(season) or season.lasting_teams):
        first.delete()
        admit(season, [first.player] if first.player else [], by=None)


def withdraw_former_players(season: Season, *, by: By) -> None:
    """Nobody whose name has been removed is paired again, even in a season that was closed at the time."""
    former = Enrolment.objects.filter(season=season, withdrawn_after=None, player__name_removed=True)
    while entry := former.first():
        withdraw(season, entry.player, by=by)


@atomic_change()
def unenrol(season: Season, player: Player, *, by: By) -> None:
    """Takes back an entry that was made by mistake."""
    require(by, "league.change_season", "remove an entry")
    player = current(player)
    _entry(lock(season), player)
    leaving, published = teams.with_mates(season, [player]), rounds_published(season)
    traces = (
        live_results(season).filter(participants__player__in=leaving),
        season.rounds.filter(number__lte=published, tables__seats__player__in=leaving),
        season.byes.filter(round_number__lte=published, player__in=leaving),
        season.adjustments.filter(player__in=leaving),
        _entries(season, leaving).exclude(playoff_seed=None),
    )
    if any(rows.exists() for rows in traces):
        raise Refusal(f"{player} has already taken part in {season}. Withdraw them instead.")
    season.byes.filter(player__in=leaving).delete()
    _unseat(season, leaving, published + 1)
    _entries(season, leaving).delete()
    groups.drop_empty(season)
    text = f"Removed the entry of {listing(map(log.mention, leaving))}"
    log.write(by, "unenrol", text, season=season, player=player)
    fill_places(season)


@atomic_change()
def fix_table(season: Season, player: Player, number: int | None, *, by: By) -> None:
    """From the next draft on, whichever table the player is at has this number."""
    require(by, "league.change_season", "fix a player's table")
    player = current(player)
    if number is not None and not 1 <= number <= MOST_TABLES:
        raise Refusal(f"A table's number is from 1 to {MOST_TABLES:,}.")
    if _entry(lock(season), player).fixed_table != number:
        _entries(season, teams.with_mates(season, [player])).update(fixed_table=number)
        text = f"Fixed {log.mention(player)} to {f'table {number}' if number else 'no table'}"
        log.write(by, "fix-table", text, season=season, player=player)


@atomic_change()
def request_bye(season: Season, player: Player, round_number: int, *, by: By) -> None:
    player = current(player)
    require_self_or(by, player, "league.change_season", "give another player a bye")
    if _entry(lock(season), player).is_withdrawn:
        raise Refusal(f"{player} has withdrawn from {season}. Enrol them again first.")
    if hasattr(season, "playoff"):
        raise Refusal("There are no requested byes in a play-off.")
    check_future_round(season, round_number)
    resting = teams.with_mates(season, [player])
    for one in resting:
        season.byes.update_or_create(player=one, round_number=round_number, defaults={"kind": Bye.Kind.REQUESTED})
    _unseat(season, resting, round_number)
    text = f"Noted that {log.mention(player)} asks for a bye in round {round_number}"
    log.write(by, "request-bye", text, season=season, player=player)


@atomic_change()
def cancel_bye(bye: Bye, *, by: By) -> None:
    reload(bye, "That bye has already been cancelled.")
    if bye.kind == Bye.Kind.REQUESTED:
        require_self_or(by, bye.player, "league.change_season", "cancel another player's bye")
    else:
        require(by, "league.change_season", "cancel a bye")
    check_future_round(lock(bye.season), bye.round_number)
    text = f"Cancelled the bye of {log.mention(bye.player)} in round {bye.round_number}"
    log.write(by, "cancel-bye", text, season=bye.season, player=bye.player)
    resting = teams.with_mates(bye.season, [bye.player])
    bye.season.byes.filter(round_number=bye.round_number, player__in=resting).delete()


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


def _entries(season: Season, players: Iterable[Player]) -> QuerySet[Enrolment]:
    return Enrolment.objects.filter(season=season, player__in=players)


def _unseat(season: Season, players: Iterable[Player], round_number: int) -> None:
    Seat.objects.filter(table__round__season=season, table__round__number=round_number, player__in=players).delete()
