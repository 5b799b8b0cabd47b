"""Recording, confirming, disputing, correcting and voiding results."""

from dataclasses import replace
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from turnwright.core.errors import Forbidden, NotFound, Refusal

from .. import entries, hooks, names
from ..entries import Bot, Entry, Guest, Member, Side
from ..models import Enrolment, Participant, Player, Result, Season, Site, Table
from ..roles import By, Role, player_of, require, role_of
from . import enrolments, games, log, players, ratings, seasons, tables

EARLIEST_YEAR, LATEST_YEAR = 1900, 2200


class EditConflict(Refusal):
    """Someone else changed the result since it was read."""

    code = "stale"

    def __init__(self, message: str, version: int) -> None:
        super().__init__(message)
        self.version = version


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
    require(by, Role.SCOREKEEPER, "add a player")
    player, _ = players.get_or_create(name, by=by)
    if season and not Enrolment.objects.filter(season=season, player=player).exists():
        enrolments.admit(season, [player], by=by)
    return player


@transaction.atomic
def record(entry: Entry, *, by: By, void_match: bool = False) -> Result:
    """It counts at once, unless a player reports it: then it awaits an opponent's confirmation."""
    reporter = None if role_of(by) >= Role.SCOREKEEPER else player_of(by)
    if role_of(by) < Role.SCOREKEEPER and reporter not in entry.players:
        raise Forbidden("A player can only report a game that they played in.")
    entry = _completed(entry, None)
    entries.check_guests(entry.sides)
    result = Result(reported_by=reporter, online=entry.online, fingerprint=entry.fingerprint)
    if reporter:
        result.status = Result.Status.PENDING
    _save(result, entry)
    if entry.table and not entry.online:
        _take_offline(entry.table, by, void_match)
    if not reporter:
        ratings.outdate(result.played_at)
    verb = "Reported" if reporter else "Recorded"
    log.write(by, "record", f"{verb} result {result.pk}", after=_facts(result), season=result.season, result=result)
    return result


@transaction.atomic
def correct(result: Result, entry: Entry, *, by: By, reason: str, version: int | None = None) -> Result:
    """Replaces the result's facts, and settles any report or dispute. Published pairings stay as they are."""
    require(by, Role.SCOREKEEPER, "correct a result")
    result = _locked(result, version)
    reason = entries.checked_text(reason, "reason", needed_to="correct a result")
    before, played_at, season = _facts(result), result.played_at, result.season
    entry = _completed(replace(entry, online=result.online), result)
    if entry.table and entry.table.pk != result.table_id:
        _take_offline(entry.table, by, void_match=False)
    result.participants.all().delete()
    result.status, result.dispute = Result.Status.CONFIRMED, ""
    _save(result, entry)
    ratings.outdate(min(played_at, result.played_at))
    text, after = f"Corrected result {result.pk}", _facts(result)
    season = result.season or season
    log.write(by, "correct", text, reason=reason, before=before, after=after, season=season, result=result)
    return result


@transaction.atomic
def confirm(result: Result, *, by: By, version: int | None = None) -> Result:
    """An opponent confirms a report. A scorekeeper can confirm any result, which also dismisses a dispute."""
    result = _locked(result, version)
    if result.status == Result.Status.CONFIRMED and not result.dispute:
        raise Refusal(f"{result} is already confirmed.")
    if role_of(by) < Role.SCOREKEEPER:
        if result.dispute:
            raise Forbidden(f"{result} is disputed, so a scorekeeper or an organiser must settle it.")
        if not may_confirm(result, player_of(by)):
            raise Forbidden("Only an opponent of the player who reported a result can confirm it.")
    before = _facts(result)
    result.status, result.dispute = Result.Status.CONFIRMED, ""
    ratings.outdate(result.played_at)
    return _changed(result, by, "confirm", "Confirmed", before)


@transaction.atomic
def dispute(result: Result, *, by: By, reason: str, version: int | None = None) -> Result:
    """Puts the result before the organisers. One that already counts goes on counting until they act."""
    result = _locked(result, version)
    player = player_of(by)
    if role_of(by) < Role.SCOREKEEPER and not (player and result.participants.filter(player=player).exists()):
        raise Forbidden("Only someone who played in a game can dispute its result.")
    before = _facts(result)
    result.dispute = entries.checked_text(reason, "reason", needed_to="dispute a result")
    return _changed(result, by, "dispute", "Disputed", before, result.dispute)


@transaction.atomic
def void(result: Result, *, by: By, reason: str, version: int | None = None) -> Result:
    """The result stays on record but counts for nothing, and its table is open again."""
    result = _locked(result, version)
    check_may_void(result, by)
    reason = entries.checked_text(reason, "reason", needed_to="void a result")
    before = _facts(result)
    result.status, result.dispute = Result.Status.VOID, ""
    ratings.outdate(result.played_at)
    return _changed(result, by, "void", "Voided", before, reason)


def check_may_void(result: Result, by: By) -> None:
    """A player can take back their own report, until it is confirmed."""
    if not (result.status == Result.Status.PENDING and result.reported_by and result.reported_by == player_of(by)):
        require(by, Role.SCOREKEEPER, "void a result")


def may_confirm(result: Result, player: Player | None) -> bool:
    if player is None or result.status != Result.Status.PENDING or result.dispute:
        return False
    sides = {member.player_id: member.side for member in result.participants.all()}
    return player.pk in sides and sides[player.pk] != sides.get(result.reported_by_id or 0)


def as_entry(result: Result) -> Entry:
    """The result as it stands, to be changed with `dataclasses.replace` and handed to `correct`."""

    def as_member(row: Participant) -> Member:
        return row.player or (Bot(row.label) if row.bot else Guest(row.label))

    sides = [
        Side(list(map(as_member, side.members)), side.place, side.score, side.faction, side.forfeit, side.resigned)
        for side in result.sides
    ]
    return Entry(
        sides,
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


def _completed(entry: Entry, old: Result | None) -> Entry:
    """The entry with its blanks filled in and its sides ranked, if its season takes it."""
    entries.check_sides(entry.sides)
    season = entry.table.round.season if entry.table else entry.season
    if entry.season and entry.season != season:
        raise Refusal(f"That table belongs to {season}, not to {entry.season}.")
    played_at = moment(entry.played, zone_of(season))
    game = games.remember(entry.game) if entry.game.strip() else ""
    table, card_set, lowest_wins = None, entry.card_set, entry.lowest_wins
    if season:
        season = seasons.lock(season)
        # An online match that was started in time may finish late.
        is_unmoved = (old.played_at, old.season) == (played_at, season) if old else entry.online
        if not is_unmoved:
            check_dates(season, played_at)
        _check_enrolled(season, entry.players)
        table = tables.settled_by(replace(entry, season=season, game=game), old)
        terms = seasons.terms(season, game or (table.round.game if table else ""))
        game, lowest_wins = terms.game, lowest_wins or terms.lowest_wins
        if not entry.online and not card_set and not (old and (old.game, old.season) == (game, season)):
            card_set = table.card_set if table and table.round.game else terms.card_set
    if not game:
        game = games.remember(games.UNNAMED)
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
        note=entries.checked_text(entry.note, "note"),
    )


def _check_enrolled(season: Season, playing: list[Player]) -> None:
    known = set(Enrolment.objects.filter(season=season, player__in=playing).values_list("player", flat=True))
    if strangers := [player for player in playing if player.pk not in known]:
        raise Refusal(f"{strangers[0]} isn't enrolled in {season}. Enrol them, or record them as a guest.")


def _take_offline(table: Table, by: By, void_match: bool) -> None:
    match = hooks.online_tables.matches([table.pk]).get(table.pk)
    if match and match.running:
        if not void_match or role_of(by) < Role.SCOREKEEPER:
            raise MatchRunning(
                f"{table} is being played online, as match {match.name}. "
                "A scorekeeper can void that match and record this result instead."
            )
        hooks.online_tables.void(table, by, "A result was recorded for its table.")
    Table.objects.filter(pk=table.pk).update(online=False)


def _save(result: Result, entry: Entry) -> None:
    assert isinstance(entry.played, datetime)
    result.game, result.played_at, result.note = entry.game, entry.played, entry.note
    result.season, result.table, result.card_set = entry.season, entry.table, entry.card_set
    result.lowest_wins = entry.lowest_wins
    result.version += result.pk is not None
    result.save()
    Participant.objects.bulk_create(entries.participants(entry.sides, result.pk))


def _locked(result: Result, version: int | None) -> Result:
    if result.season:
        seasons.lock(result.season)
    result = Result.everything.select_for_update().get(pk=result.pk)
    if version is not None and version != result.version:
        latest = log.read(result.actions.select_related("user", "actor")[:1])
        who = latest[0].who if latest else "Someone"
        message = f"{who} changed this result while you had it open. It now reads: {result.summary}."
        raise EditConflict(message, result.version)
    if result.status == Result.Status.VOID:
        raise Refusal(f"{result} is void. Record a new result instead.")
    return result


def _changed(result: Result, by: By, verb: str, did: str, before: dict[str, str], reason: str = "") -> Result:
    result.version += 1
    result.save()
    text, after = f"{did} result {result.pk}", _facts(result)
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
        "status": "Disputed" if result.dispute else result.get_status_display(),
    }
