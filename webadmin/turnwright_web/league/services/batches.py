"""Bulk changes that count whole or not at all: written in short chunks while unseen, then shown or undone at once."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from turnwright.core.errors import Refusal

from .. import entries, names
from ..entries import Entry
from ..models import Action, Alias, Batch, Enrolment, Participant, Player, Rating, Result, Season
from ..roles import By, Role, require
from . import games, log, players, ratings, results, seasons

ABANDONED_AFTER = timedelta(hours=1)
_CHUNK = 900


def begin(name: str, *, by: By) -> Batch:
    require(by, Role.ORGANISER, "import")
    for abandoned in Batch.objects.filter(shown=False, touched_at__lt=timezone.now() - ABANDONED_AFTER):
        discard(abandoned)
    return Batch.objects.create(name=names.tidy(name)[:255])


@transaction.atomic
def add_players(batch: Batch, new: Iterable[tuple[str, str]]) -> list[Player]:
    """Each is a name and an e-mail address, which may be empty. A name that is a player's by now gives that player."""
    _touch(batch)
    known, added = players.directory(), []
    # An import that was killed may have left some of these names behind.
    left = {player.key: player for player in Player.everything.filter(batch__shown=False)}
    for name, email in new:
        name = players.checked_name(name)
        if (key := names.key_of(name)) not in known:
            known[key] = player = left.get(key) or Player()
            player.name, player.email, player.batch = name, players.checked_email(email), batch
            player.save()
        added.append(known[key])
    return added


@transaction.atomic
def enrol(batch: Batch, season: Season, entrants: Iterable[Player]) -> None:
    _touch(batch)
    first_round = seasons.rounds_published(seasons.lock(season)) + 1
    wanted = dict.fromkeys(player.pk for player in entrants)
    for left in season.enrolments.filter(batch__shown=False):
        if left.player_id in wanted:
            season.enrolments.filter(pk=left.pk).update(batch=batch)
    enrolled = set(season.enrolments.values_list("player", flat=True))
    Enrolment.everything.bulk_create(
        Enrolment(season=season, player_id=player, first_round=first_round, batch=batch)
        for player in wanted
        if player not in enrolled
    )


def add_results(batch: Batch, chunk: Sequence[Entry]) -> list[Result]:
    """Writes about a thousand at a time, as confirmed and in order. The caller checks enrolments and seasons' dates."""
    game_of = {name: games.remember(name or games.UNNAMED) for name in dict.fromkeys(entry.game for entry in chunk)}
    zones = {season: results.zone_of(season) for season in {entry.season for entry in chunk}}
    placed = [entries.ranked(entry.sides, lowest_wins=entry.lowest_wins) for entry in chunk]
    rows = [
        Result(
            game=game_of[entry.game],
            played_at=results.moment(entry.played, zones[entry.season]),
            season=entry.season,
            table=entry.table,
            lowest_wins=entry.lowest_wins,
            online=entry.online,
            card_set=entry.card_set,
            note=entries.checked_text(entry.note, "note"),
            fingerprint=entry.fingerprint,
            batch=batch,
        )
        for entry in chunk
    ]
    with transaction.atomic():
        _touch(batch)
        Result.everything.bulk_create(rows)
        Participant.objects.bulk_create(
            member for row, sides in zip(rows, placed, strict=True) for member in entries.participants(sides, row.pk)
        )
    return rows


@transaction.atomic
def show(batch: Batch, *, by: By) -> None:
    _touch(batch)
    _lock_seasons(batch)
    Batch.objects.filter(pk=batch.pk).update(shown=True)
    batch.shown, theirs = True, Result.everything.filter(batch=batch)
    ratings.outdate_results(theirs)
    log.write(by, "import", f"Imported {theirs.count():,} results from {batch}")


def undo(batch: Batch, *, by: By) -> None:
    """Hides the batch at once, then deletes it. Its players, entries and seasons stay if they have been used since."""
    require(by, Role.ORGANISER, "undo an import")
    with transaction.atomic():
        _lock_seasons(batch)
        if not Batch.objects.filter(pk=batch.pk, shown=True).update(shown=False, touched_at=timezone.now()):
            raise Refusal(f"The import of {batch} has already been undone.")
        _release_what_is_used(batch)
        ratings.outdate_results(Result.everything.filter(batch=batch))
        log.write(by, "undo-import", f"Undid the import of {batch}")
    discard(batch)


def discard(batch: Batch) -> None:
    """Deletes an unseen batch, in chunks."""
    theirs = Result.everything.filter(batch=batch, batch__shown=False).order_by().values_list("pk", flat=True)
    while chunk := list(theirs[:_CHUNK]):
        Result.everything.filter(pk__in=chunk).delete()
    with transaction.atomic():
        if Batch.objects.select_for_update().filter(pk=batch.pk, shown=False).first():
            _release_what_is_used(batch)
            for model in (Enrolment, Season, Player):
                model.everything.filter(batch=batch).delete()
            Batch.objects.filter(pk=batch.pk).delete()


def _touch(batch: Batch) -> None:
    if not Batch.objects.filter(pk=batch.pk, shown=False).update(touched_at=timezone.now()):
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
    for season in Season.everything.filter(enrolments__batch=batch).exclude(batch=batch).distinct():
        uses: list[QuerySet[Any, Any]] = [
            Participant.objects.filter(result__in=other_results.filter(season=season)).values("player"),
            season.rounds.values("tables__seats__player"),
            season.byes.values("player"),
            season.adjustments.values("player"),
        ]
        for users in uses:
            season.enrolments.filter(batch=batch, player__in=users).update(batch=None)
    theirs = Player.everything.filter(batch=batch)
    theirs.exclude(user=None, merged_into=None).update(batch=None)
    for field in players.references():
        rows = field.model._base_manager.order_by()
        if field.model in (Action, Alias, Rating):
            continue
        if field.model is Participant:
            rows = rows.filter(result__in=other_results)
        elif any(other.name == "batch" for other in field.model._meta.fields):
            rows = rows.exclude(batch=batch)
        elif season_path := _SEASON_PATHS.get(field.model._meta.label):
            rows = rows.exclude(**{f"{season_path}__batch": batch})
        theirs.filter(pk__in=rows.values(field.name)).update(batch=None)


_SEASON_PATHS = {"league.Seat": "table__round__season", "league.Bye": "season", "league.Adjustment": "season"}
