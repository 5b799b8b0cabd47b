"""Published tables: which one a result settles, which are unplayed, and playing them online."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, QuerySet

from turnwright.host import Refusal, listing
from turnwright_web.common import log
from turnwright_web.common.locking import atomic_change, reload
from turnwright_web.common.permissions import require

from .. import hooks
from ..actors import By
from ..entries import ResultInput
from ..models import Player, Result, Season, Table
from . import games, seasons


def unplayed(season: Season | None = None) -> QuerySet[Table]:
    """Published tables that have no result, not even an unconfirmed one: of this season, or of all open ones."""
    played = Result.everything.filter(table=OuterRef("pk")).exclude(status=Result.Status.VOID)
    tables = Table.objects.filter(~Exists(played), round__published_at__isnull=False)
    seasons_meant = [season] if season else Season.objects.filter(closed_at=None)
    return tables.filter(round__season__in=seasons_meant).order_by("round__season_id", "round__number", "number")


def result_of(table: Table) -> Result | None:
    return table.results.exclude(status=Result.Status.VOID).first()


def open_table(season: Season, playing: Collection[Player], game: str = "") -> Table | None:
    """The earliest unplayed table of exactly these players. Without one, a paired season refuses and says why."""
    wanted = {player.pk for player in playing}
    theirs = Table.objects.filter(round__season=season, seats__player=min(wanted, default=0))
    theirs = theirs.select_related("round").prefetch_related("seats").order_by("round__number", "number")
    same = [table for table in theirs if {seat.player_id for seat in table.seats.all()} == wanted]
    free = [table for table in same if table.round.is_published and not result_of(table)]
    if suited := [table for table in free if table.round.game in (game, "") or not game]:
        return suited[0]
    if not season.is_paired:
        return None
    if free:
        raise _wrong_game(free[0])
    if same:
        raise _taken(same[-1])
    waiting = unplayed(season).filter(seats__player__in=wanted).prefetch_related("seats").first()
    hint = f"{waiting} seats {listing(waiting.players)}." if waiting else "Pair and publish a round first."
    raise Refusal(f"{season} has no table of {listing(playing or ['guests alone'])}. {hint}")


def settled_by(entry: ResultInput, old: Result | None) -> Table | None:
    """The table that this result, or this correction of `old`, belongs to."""
    assert entry.season
    table = entry.table or (old.table if old and old.season == entry.season else None)
    if table is None:
        # What was played or imported outside the rounds stays outside them.
        if (old and old.season == entry.season) or (entry.online and not entry.season.is_paired):
            return None
        table = open_table(entry.season, entry.players, entry.game)
        if table is None:
            return None
    elif not table.round.is_published or result_of(table) not in (None, old):
        raise _taken(table)
    if entry.game and table.round.game not in (entry.game, ""):
        raise _wrong_game(table)
    if set(table.players) != set(entry.players):
        raise Refusal(f"{table} seats {listing(table.players)}. Name them all, and mark a no-show as a forfeit.")
    drafted = {frozenset(side) for side in table.sides}
    played = {frozenset(side.players) for side in entry.sides if side.players}
    if table.round.team_size > 1 and not entry.online and played != drafted:
        teams = " against ".join("/".join(map(str, side)) for side in table.sides)
        raise Refusal(f"The teams of {table} are {teams}. Record them so, or reseat the table first.")
    return table


@atomic_change()
def set_online(table: Table, online: bool, *, by: By) -> None:
    """Going online starts the table's match if its round is published; going back voids it."""
    require(by, "league.change_season", "move a table online or off")
    reload(table, "That table has been removed. Open its round again.")
    season = seasons.lock(table.round.season)
    if result_of(table):
        raise Refusal(f"{table} already has a result.")
    if online:
        check_playable_online(table.round.game)
    table.online = online
    table.save()
    if not online:
        hooks.online_tables.void(table, by, "Its table is played in person instead.")
    elif table.round.is_published:
        match = hooks.online_tables.matches([table.pk]).get(table.pk)
        if not (match and match.running):
            hooks.online_tables.start(table, by)
    log.write(by, "table", f"{table} is played {'online' if online else 'in person'}", season=season)


def check_playable_online(game: str) -> None:
    if not game or games.plugin(game) is None:
        raise Refusal(f"{game or 'A round with no game'} has no working plugin, so it can't be played online.")


def _taken(table: Table) -> Refusal:
    if result := result_of(table):
        return Refusal(f"{table} already has a result: {result.summary}. Correct or void result {result.pk} instead.")
    return Refusal(f"Round {table.round.number} is still a draft. Publish it first.")


def _wrong_game(table: Table) -> Refusal:
    return Refusal(f"{table} plays {games.titles().get(table.round.game)}, so its result must be of that game.")
