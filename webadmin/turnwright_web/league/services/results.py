"""Recording, confirming, disputing, correcting and voiding results."""

from dataclasses import replace
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from django.utils import timezone

from turnwright.host import Forbidden, NotFound, Refusal
from turnwright_web.common import log, names
from turnwright_web.common.forms import EditConflict
from turnwright_web.common.locking import atomic_change, reload
from turnwright_web.common.models import Site
from turnwright_web.common.parsing import checked_text
from turnwright_web.common.permissions import MANAGE_LOGINS, can, require

from .. import entries, hooks
from ..actors import By, can_decide, own_game_mark, player_of, require_impartial, self_among
from ..entries import Bot, Guest, Member, ResultInput, SideInput
from ..models import Enrolment, Participant, Player, Result, Season, Table
from . import enrolments, games, groups, players, ratings, score_order, seasons, tables, teams

EARLIEST_YEAR, LATEST_YEAR = 1900, 2200


class MatchRunning(Refusal):
    """The table's online match would have to be voided."""

    code = "match-running"


def get(pk: int) -> Result:
    if 0 < pk < 2**63 and (result := Result.objects.filter(pk=pk).first()):
        return result
    raise NotFound(f"There is no result {pk}.")


def member(name: str, season: Season | None, *, by: By, new: bool = False, way_out: str = "") -> Player:
    """The player whom a typed name means. One marked as new is created and enrolled as needed."""
    if not new:
        way_out = way_out or "If the name is right, mark it as new or as a guest."
        return players.enrolled(name, season, way_out) if season else players.get(name, way_out)
    require(by, "league.add_result", "add a player")
    player, _ = players.get_or_create(name, by=by)
    if season and not Enrolment.objects.filter(season=season, player=player).exists():
        enrolments.admit(season, [player], by=by)
    return player


@atomic_change()
def record(entry: ResultInput, *, by: By, void_match: bool = False) -> Result:
    """It counts at once, unless a player reports it: then it awaits an opponent's confirmation."""
    entry = _up_to_date(entry)
    by = players.current(by) if isinstance(by, Player) else by
    # An organiser enters a whole evening's scores, their own among them. An opponent can still dispute those.
    reporter = None if can(by, MANAGE_LOGINS) else self_among(by, entry.players)
    if not can(by, "league.add_result") and not reporter:
        raise Forbidden("A player can only report a game that they played in.")
    says_which_wins = entry.lowest_wins is not None
    entry = _completed(entry, None)
    result = Result(reported_by=reporter, online=entry.online, fingerprint=entry.fingerprint)
    if reporter:
        result.status = Result.Status.PENDING
    _save(result, entry)
    _remember_which_wins(entry, overrule=says_which_wins and not reporter)
    if entry.table and not entry.online:
        _take_offline(entry.table, by, void_match)
    if not reporter:
        ratings.outdate(result.played_at)
    text = f"{'Reported' if reporter else 'Recorded'} result {result.pk}{own_game_mark(by, entry.players)}"
    log.write(by, "record", text, after=_facts(result), season=result.season, result=result)
    return result


@atomic_change()
def correct(result: Result, entry: ResultInput, *, by: By, reason: str, version: int | None = None) -> Result:
    """Replaces the result's facts, which settles any report or dispute. A new note alone settles nothing."""
    require(by, "league.change_result", "correct a result")
    result, entry = _locked(result, version), _up_to_date(entry)
    concerned = [*result.players, *entry.players]
    require_impartial(by, "league.change_result", concerned, "correct a result")
    reason = checked_text(reason, "reason", needed_to="correct a result")
    before, old = _facts(result), as_entry(result)
    overrules = entry.lowest_wins not in (None, result.lowest_wins)
    entry = _completed(replace(entry, online=result.online), result)
    if entry.table and entry.table.pk != result.table_id:
        _take_offline(entry.table, by, void_match=False)
    if entry.note == old.note or replace(entry, note=old.note) != old:
        _settle(result, Result.Status.CONFIRMED)
    _save(result, entry)
    ratings.outdate(result.played_at)
    _remember_which_wins(entry, overrule=overrules)
    text, after = f"Corrected result {result.pk}{own_game_mark(by, concerned)}", _facts(result)
    season = result.season or old.season
    log.write(by, "correct", text, reason=reason, before=before, after=after, season=season, result=result)
    return result


@atomic_change()
def reverse_score_order(result: Result, *, by: By) -> Result:
    """Ranks a result as if the other score had won. A report stays a report, and a dispute stays open."""
    require(by, "league.change_season", "change which score wins")
    result = _locked(result, None)
    before, entry = _facts(result), as_entry(result)
    sides = entries.reversed_ranking(entry.sides, lowest_won=result.lowest_wins)
    _save(result, replace(entry, sides=sides, lowest_wins=not result.lowest_wins))
    ratings.outdate(result.played_at)
    text = f"Ranked result {result.pk} by the {'lowest' if result.lowest_wins else 'highest'} score"
    log.write(by, "correct", text, before=before, after=_facts(result), season=result.season, result=result)
    return result


@atomic_change()
def confirm(result: Result, *, by: By, version: int | None = None) -> Result:
    """An opponent confirms a report. A scorekeeper who didn't play can confirm any, which also dismisses disputes."""
    result = _locked(result, version)
    if result.status == Result.Status.CONFIRMED and not result.disputed:
        raise Refusal(f"{result} is already confirmed.")
    if not keeps_score_of(result, by):
        if result.disputed:
            raise Forbidden(f"{result} is disputed, so a scorekeeper or an organiser who didn't play must settle it.")
        if not may_confirm(result, self_among(by, result.players)):
            raise Forbidden("Only an opponent of the player who reported a result can confirm it.")
    before = _facts(result)
    _settle(result, Result.Status.CONFIRMED)
    return _changed(result, by, "confirm", "Confirmed", before)


@atomic_change()
def dispute(result: Result, *, by: By, reason: str, version: int | None = None) -> Result:
    """Puts the result before the organisers. One that already counts goes on counting until they act."""
    result = _locked(result, version)
    by = players.current(by) if isinstance(by, Player) else by
    player = self_among(by, result.players)
    if not can(by, "league.change_result") and not player:
        raise Forbidden("Only someone who played in a game can dispute its result.")
    before = _facts(result)
    reason = checked_text(reason, "reason", needed_to="dispute a result")
    if objector := player or player_of(by):
        result.disputes.filter(player=objector).delete()
    result.disputes.get_or_create(player=objector, reason=reason)
    result.disputed = True
    return _changed(result, by, "dispute", "Disputed", before, reason)


@atomic_change()
def void(result: Result, *, by: By, reason: str, version: int | None = None) -> Result:
    """The result stays on record but counts for nothing, and its table is open again."""
    result = _locked(result, version)
    if not is_own_report(result, by):
        require_impartial(by, "league.change_result", result.players, "void a result")
    reason = checked_text(reason, "reason", needed_to="void a result")
    before = _facts(result)
    _settle(result, Result.Status.VOID)
    return _changed(result, by, "void", "Voided", before, reason)


def keeps_score_of(result: Result, by: By) -> bool:
    """Whether they can confirm, correct and void this result as they see fit."""
    return can_decide(by, "league.change_result", result.players)


def is_own_report(result: Result, by: By) -> bool:
    """A player can take back their own report, until it is confirmed."""
    reporter = result.reported_by
    return result.status == Result.Status.PENDING and reporter is not None and bool(self_among(by, [reporter]))


def may_confirm(result: Result, player: Player | None) -> bool:
    if player is None or result.status != Result.Status.PENDING or result.disputed:
        return False
    sides = {member.player_id: member.side for member in result.participants.all()}
    return player.pk in sides and sides[player.pk] != sides.get(result.reported_by_id or 0)


def sides_of(result: Result) -> list[SideInput]:
    def as_member(row: Participant) -> Member:
        return row.player or (Bot(row.label) if row.bot else Guest(row.label))

    return [
        SideInput(list(map(as_member, side.members)), side.place, side.score, side.faction, side.forfeit, side.resigned)
        for side in result.sides
    ]


def as_entry(result: Result) -> ResultInput:
    """The result as it stands, to be changed with `dataclasses.replace` and handed to `correct`."""
    return ResultInput(
        sides_of(result),
        game=result.game,
        played=result.played_at,
        season=result.season,
        table=result.table,
        lowest_wins=result.lowest_wins,
        online=result.online,
        card_set=result.card_set,
        note=result.note,
    )


def zone_of(season: Season | None) -> ZoneInfo:
    return season.zone if season else ZoneInfo(Site.current().timezone)


def moment(played: datetime | date | None, zone: ZoneInfo) -> datetime:
    """A time without a zone is local. A bare date means now if it is today, and otherwise its noon."""
    if played and not EARLIEST_YEAR <= played.year <= LATEST_YEAR:
        raise Refusal(f"The year {played.year} can't be right. Give a date from {EARLIEST_YEAR} to {LATEST_YEAR}.")
    if isinstance(played, datetime):
        return played if played.tzinfo else played.replace(tzinfo=zone)
    now = timezone.now()
    return now if played in (None, now.astimezone(zone).date()) else datetime.combine(played or now, time(12), zone)


def check_dates(season: Season, played_at: datetime) -> None:
    day = played_at.astimezone(season.zone).date()
    if season.starts_on and day < season.starts_on:
        raise Refusal(f"{day} is outside {season}, which starts on {season.starts_on}. Change the date or the season.")
    if season.ends_on and day > season.ends_on:
        raise Refusal(f"{day} is outside {season}, which ends on {season.ends_on}. Change the date or the season.")


def _up_to_date(entry: ResultInput) -> ResultInput:
    """The entry with today's players and table, which another change may have replaced since it was typed."""
    if entry.table:
        reload(entry.table, "That table has been removed. Open its round again.")
    now = dict(zip(entry.players, players.current_all(entry.players), strict=True))
    sides = [
        replace(side, members=[now[one] if isinstance(one, Player) else one for one in side.members])
        for side in entry.sides
    ]
    return replace(entry, sides=sides)


def _completed(entry: ResultInput, old: Result | None) -> ResultInput:
    """The entry with its blanks filled in and its sides ranked, if its season takes it."""
    entries.check_sides(entry.sides)
    if old is None or _member_names(entry) != _member_names(as_entry(old)):
        entries.check_guests(entry.sides)
    season = entry.table.round.season if entry.table else entry.season
    if entry.season and entry.season != season:
        raise Refusal(f"That table belongs to {season}, not to {entry.season}.")
    played_at = moment(entry.played, zone_of(season))
    game = games.remember(entry.game) if entry.game.strip() else ""
    table, card_set = None, entry.card_set
    if season:
        season = seasons.lock(season)
        # An online match that was started in time may finish late.
        is_unmoved = (old.played_at, old.season) == (played_at, season) if old else entry.online
        if not is_unmoved:
            check_dates(season, played_at)
        check_enrolled(season, entry.players)
        table = tables.settled_by(replace(entry, season=season, game=game), old)
        teams.check_sides(season, entry.sides)
        if table is None and (old is None or (old.season, set(old.players)) != (season, set(entry.players))):
            groups.check_one_division(season, entry.players)
        terms = seasons.terms(season, game or (table.round.game if table else ""))
        game = terms.game
        if not entry.online and not card_set and not (old and (old.game, old.season) == (game, season)):
            card_set = table.card_set if table and table.round.game else terms.card_set
    if not game:
        game = games.remember(games.UNNAMED)
    lowest_wins = entry.lowest_wins
    if lowest_wins is None:
        stays = old is not None and old.game == game and (old.season == season or old.lowest_wins)
        lowest_wins = old.lowest_wins if old and stays else score_order.lowest_wins(game, season)
    sides = entries.ranked(entry.sides, lowest_wins=lowest_wins)
    return replace(
        entry,
        sides=sides,
        game=game,
        played=played_at,
        season=season,
        table=table,
        lowest_wins=lowest_wins,
        card_set=card_set if card_set and card_set.game == game else None,
        note=checked_text(entry.note, "note"),
    )


def _member_names(entry: ResultInput) -> list[str]:
    return sorted(member.name for side in entry.sides for member in side.members)


def _remember_which_wins(entry: ResultInput, *, overrule: bool) -> None:
    has_scores = any(side.score is not None for side in entry.sides)
    if not entry.online and (overrule or has_scores):
        score_order.remember(entry.game, bool(entry.lowest_wins), unless_known=not overrule)


def check_enrolled(season: Season, playing: list[Player]) -> None:
    known = set(Enrolment.objects.filter(season=season, player__in=playing).values_list("player", flat=True))
    if strangers := [player for player in playing if player.pk not in known]:
        raise Refusal(f"{strangers[0]} isn't enrolled in {season}. Enrol them, or record them as a guest.")


def _take_offline(table: Table, by: By, void_match: bool) -> None:
    match = hooks.online_tables.matches([table.pk]).get(table.pk)
    if match and match.running and not (void_match and can_decide(by, "league.add_result", table.players)):
        raise MatchRunning(
            f"{table} is being played online, as match {match.name}. "
            "A scorekeeper who isn't playing in it can void that match and record this result instead."
        )
    hooks.online_tables.void(table, by, "A result was recorded for its table.")
    Table.objects.filter(pk=table.pk).update(online=False)


def _save(result: Result, entry: ResultInput) -> None:
    assert isinstance(entry.played, datetime)
    result.game, result.played_at, result.note = entry.game, entry.played, entry.note
    result.season, result.table, result.card_set = entry.season, entry.table, entry.card_set
    result.lowest_wins = bool(entry.lowest_wins)
    result.version += result.pk is not None
    result.save()
    result.participants.all().delete()
    Participant.objects.bulk_create(entries.participants(entry.sides, result.pk))
    hooks.result_changed.send(Result, result=result, is_new=result.version == 1)


def _locked(result: Result, version: int | None) -> Result:
    result = get(result.pk)
    if result.season:
        seasons.lock(result.season)
    if version is not None and version != result.version:
        latest = log.read(result.actions.select_related("user", "actor")[:1])
        who = latest[0].who if latest else "Someone"
        now = "It is now void" if result.status == Result.Status.VOID else f"It now reads: {result.summary}"
        raise EditConflict(f"{who} changed this result while you had it open. {now}.", result.version)
    if result.status == Result.Status.VOID:
        raise Refusal(f"{result} is void. Record a new result instead.")
    return result


def _settle(result: Result, status: Result.Status) -> None:
    result.status, result.disputed = status, False
    result.disputes.all().delete()
    ratings.outdate(result.played_at)


def _changed(result: Result, by: By, verb: str, did: str, before: dict[str, str], reason: str = "") -> Result:
    result.version += 1
    result.save()
    hooks.result_changed.send(Result, result=result, is_new=False)
    text, after = f"{did} result {result.pk}{own_game_mark(by, result.players)}", _facts(result)
    log.write(by, verb, text, reason=reason, before=before, after=after, season=result.season, result=result)
    return result


def _facts(result: Result) -> dict[str, str]:
    sides = []
    for side in result.sides:
        who = " / ".join(log.mention(row.player_id) if row.player_id else row.name for row in side.members)
        details = [names.figure(side.score), side.faction, "forfeit" * side.forfeit, "resigned" * side.resigned]
        sides.append(f"{side.place}. {who}" + (f" ({', '.join(filter(None, details))})" if any(details) else ""))
    return {
        "places": ", ".join(sides),
        "game": result.game + " (lowest wins)" * result.lowest_wins,
        "played": f"{result.played_at.astimezone(zone_of(result.season)):%Y-%m-%d %H:%M}",
        "season": str(result.season or ""),
        "status": "Disputed" if result.disputed else result.get_status_display(),
    }
