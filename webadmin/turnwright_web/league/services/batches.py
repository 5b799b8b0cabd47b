"""Bulk changes that count whole or not at all: written in short chunks while unseen, then shown or undone at once."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.models import ManyToOneRel, QuerySet
from filelock import FileLock

from turnwright.home import writable_data_folder
from turnwright.host import Refusal, plural
from turnwright_web.common import log, names
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.models import Action
from turnwright_web.common.parsing import checked_text
from turnwright_web.common.permissions import require

from .. import entries
from ..actors import By
from ..entries import ResultInput
from ..models import Alias, Batch, Enrolment, Participant, Player, Rating, Result, Season
from . import games, groups, players, ratings, results, score_order, seasons

_CHUNK = 900
_IMPORT_LOCK = 0x696D706F  # Any number that every host of one PostgreSQL database agrees on.


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Hold this while writing or undoing a batch. It ends with its process, so any unseen batch is a dead one's."""
    with _postgres_lock() if connection.vendor == "postgresql" else FileLock(writable_data_folder() / "import.lock"):
        for abandoned in Batch.objects.filter(shown=False):
            discard(abandoned)
        yield


@contextmanager
def _postgres_lock() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_IMPORT_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_IMPORT_LOCK])


def begin(name: str, *, by: By) -> Batch:
    require(by, "importers.add_import", "import")
    return Batch.objects.create(name=names.tidy(name)[:255])


def game_names(titles: Iterable[str]) -> dict[str, str]:
    """What results will store for each title. The league only remembers the games once the batch is shown."""
    first: dict[str, str] = {}
    found = {title: games.identify(title or games.UNNAMED) for title in titles}
    return {title: first.setdefault(games.game_key(name), name) for title, name in found.items()}


def add_season(batch: Batch, settings: Mapping[str, Any]) -> Season:
    """Under a stand-in name, so that a killed import leaves the real one free."""
    season = Season(name=f"Import {batch.pk}, season {Season.everything.filter(batch=batch).count() + 1}", batch=batch)
    seasons.apply_settings(season, settings, restoring=True)
    return season


def add_players(batch: Batch, new: Iterable[tuple[str, str]]) -> list[Player]:
    """Each is a name and an e-mail address, which may be empty. A name that is a player's by now gives that player."""
    wanted = [(names.key_of(name), players.checked_name(name), players.checked_email(email)) for name, email in new]
    known = players.directory()
    missing = {key: Player(name=name, key=key, email=email, batch=batch) for key, name, email in wanted}
    rows = [player for key, player in missing.items() if key not in known]
    for start in range(0, len(rows), _CHUNK):
        with _chunk_transaction(batch):
            Player.everything.bulk_create(rows[start : start + _CHUNK], ignore_conflicts=True)
    known = players.directory() | {player.key: player for player in Player.everything.filter(batch=batch)}
    return [known[key] for key, *_ in wanted]


@atomic_change()
def enrol(batch: Batch, season: Season, entrants: Iterable[Player]) -> None:
    _require_unfinished(batch)
    first_round = seasons.rounds_published(seasons.lock(season)) + 1
    wanted = dict.fromkeys(player.pk for player in players.current_all(entrants))
    enrolled = set(season.enrolments.values_list("player", flat=True))
    if season.lasting_teams and not enrolled.issuperset(wanted):
        raise Refusal(f"{season} is played by lasting teams, so an import can't enrol anyone. Enrol the teams first.")
    Enrolment.everything.bulk_create(
        Enrolment(season=season, player_id=player, first_round=first_round, batch=batch)
        for player in wanted
        if player not in enrolled
    )


def add_results(batch: Batch, chunk: Sequence[ResultInput]) -> None:
    """Writes several hundred at a time, as confirmed and in order.

    The caller has ranked each entry's sides, named its game by `game_names`, and checked enrolments and dates.
    """
    zones = {season: results.zone_of(season) for season in {entry.season for entry in chunk}}
    rows = [
        Result(
            game=entry.game,
            played_at=results.moment(entry.played, zones[entry.season]),
            season_id=entry.season.pk if entry.season else None,
            table_id=entry.table.pk if entry.table else None,
            lowest_wins=bool(entry.lowest_wins),
            note=checked_text(entry.note, "note"),
            fingerprint=entry.fingerprint,
            batch_id=batch.pk,
        )
        for entry in chunk
    ]
    with _chunk_transaction(batch):
        Result.everything.bulk_create(rows)
        Participant.objects.bulk_create(
            member
            for row, entry in zip(rows, chunk, strict=True)
            for member in entries.participants(entry.sides, row.pk)
        )


@contextmanager
def _chunk_transaction(batch: Batch) -> Iterator[None]:
    """One chunk's transaction, and then a pause. SQLite's waiting writers only poll, so they need gaps to get in."""
    with atomic_change():
        began = time.monotonic()
        _require_unfinished(batch)
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min((time.monotonic() - began) / 4, 0.1))


@atomic_change()
def show(batch: Batch, *, by: By) -> None:
    _require_unfinished(batch)
    _lock_seasons(batch)
    _follow_merges(batch)
    Batch.objects.filter(pk=batch.pk).update(shown=True)
    batch.shown, theirs = True, Result.everything.filter(batch=batch)
    for game in theirs.order_by().values_list("game", flat=True).distinct():
        games.remember(game)
        if latest := score_order.scored(game).filter(batch=batch).first():
            score_order.remember(game, latest.lowest_wins, unless_known=True)
    ratings.outdate_results(theirs)
    added = plural(theirs.count(), "result"), plural(Player.everything.filter(batch=batch).count(), "new player")
    log.write(by, "import", f"Imported {added[0]} and {added[1]} from {batch}")


def undo(batch: Batch, *, by: By, first: Callable[[], object] = lambda: None) -> None:
    """Hides the batch at once, then deletes it. Its players, entries and seasons stay if they have been used since.

    `first` is called in the transaction that hides it.
    """
    require(by, "importers.delete_import", "undo an import")
    with atomic_change():
        _lock_seasons(batch)
        first()
        if not Batch.objects.filter(pk=batch.pk, shown=True).update(shown=False):
            raise Refusal(f"The import of {batch} has already been undone.")
        _release_what_is_used(batch)
        ratings.outdate_results(Result.everything.filter(batch=batch))
        log.write(by, "undo-import", f"Undid the import of {batch}")
    discard(batch)


def discard(batch: Batch) -> None:
    """Deletes an unseen batch, in chunks."""
    theirs = Result.everything.filter(batch=batch, batch__shown=False).order_by().values_list("pk", flat=True)
    while chunk := list(theirs[:_CHUNK]):
        with _chunk_transaction(batch):
            Result.everything.filter(pk__in=chunk).delete()
    with atomic_change():
        if Batch.objects.select_for_update().filter(pk=batch.pk, shown=False).first():
            _release_what_is_used(batch)
            entered = list(Season.everything.filter(enrolments__batch=batch).exclude(batch=batch).distinct())
            for model in (Enrolment, Season, Player):
                model.everything.filter(batch=batch).delete()
            for season in entered:
                groups.drop_empty(season)
            Batch.objects.filter(pk=batch.pk).delete()


def _follow_merges(batch: Batch) -> None:
    """Chunks that were written after a merge still name the duplicate."""
    theirs = Participant.objects.filter(result__batch=batch)
    for duplicate in Player.everything.exclude(merged_into=None).filter(participations__in=theirs).distinct():
        keeper = players.current(duplicate)
        if theirs.filter(player=keeper, result__participants__player=duplicate).exists():
            raise Refusal(f"{duplicate} was merged into {keeper} during the import, but they share a result in it.")
        theirs.filter(player=duplicate).update(player=keeper)


def _require_unfinished(batch: Batch) -> None:
    if not Batch.objects.filter(pk=batch.pk, shown=False).exists():
        raise Refusal(f"The import of {batch} has ended. Import the file again.")


def _lock_seasons(batch: Batch) -> None:
    """A closed season refuses, unless the batch itself brought it."""
    touched = {
        *Result.everything.filter(batch=batch).order_by().values_list("season", flat=True).distinct(),
        *Enrolment.everything.filter(batch=batch).values_list("season", flat=True),
    }
    for season in Season.everything.filter(pk__in=touched - {None}).exclude(batch=batch).order_by("pk"):
        seasons.lock(season)


def _release_what_is_used(batch: Batch) -> None:
    """Makes the league's own whatever the batch brought that something outside it now depends on."""
    other_results = Result.everything.exclude(batch=batch).order_by()
    own_seasons = Season.everything.filter(batch=batch)
    own_seasons.filter(pk__in=other_results.exclude(season=None).values("season")).update(batch=None)
    # An import logs nothing under its seasons, so a line there is somebody's later work.
    worked_on = Action.objects.filter(result=None).exclude(season=None).values("season")
    own_seasons.filter(pk__in=worked_on).update(batch=None)
    for link in Season._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and link.field.model._meta.app_label not in ("league", "importers"):
            own_seasons.filter(pk__in=link.field.model._base_manager.values(link.field.name)).update(batch=None)
    for season in Season.everything.filter(enrolments__batch=batch).exclude(batch=batch).distinct():
        uses: list[QuerySet[Any, Any]] = [
            Participant.objects.filter(result__in=other_results.filter(season=season)).values("player"),
            season.rounds.values("tables__seats__player"),
            season.byes.values("player"),
            season.adjustments.values("player"),
            season.enrolments.exclude(playoff_seed=None).values("player"),
        ]
        for users in uses:
            season.enrolments.filter(batch=batch, player__in=users).update(batch=None)
        staying_teams = season.enrolments.exclude(batch=batch).exclude(team=None).values("team")
        season.enrolments.filter(batch=batch, team__in=staying_teams).update(batch=None)
    theirs = Player.everything.filter(batch=batch)
    theirs.exclude(user=None, merged_into=None).update(batch=None)
    theirs.filter(actions__verb="change-player").update(batch=None)
    for field in players.references():
        rows = field.model._base_manager.order_by()
        if field.model in (Action, Alias, Rating) or field.model._meta.app_label == "importers":
            continue
        if field.model is Participant:
            rows = rows.filter(result__in=other_results)
        elif any(other.name == "batch" for other in field.model._meta.fields):
            rows = rows.exclude(batch=batch)
        elif season_path := _SEASON_PATHS.get(field.model._meta.label):
            rows = rows.exclude(**{f"{season_path}__batch": batch})
        theirs.filter(pk__in=rows.values(field.name)).update(batch=None)


_SEASON_PATHS = {"league.Seat": "table__round__season", "league.Bye": "season", "league.Adjustment": "season"}
