"""Saves an import, which counts whole or not at all, and undoes one."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db import DatabaseError, IntegrityError
from django.db.models import QuerySet

from turnwright.host import NotFound, Refusal
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.models import Action
from turnwright_web.common.permissions import require
from turnwright_web.league import entries
from turnwright_web.league.actors import By
from turnwright_web.league.models import Alias, Batch, Enrolment, Game, Player, Result, Round, Season, SeasonGame
from turnwright_web.league.services import batches, games, players

from ..models import Import
from ..reading.plays import Member, Play
from . import memory, revising
from .duplicates import name_key
from .planning import Plan, Request, plan, player_names
from .restoring import RestoredSeasons

Progress = Callable[[int, int], object]
"""Called with the number of results written and their total."""

_CHUNK = 500


def run(name: str, data: bytes, request: Request, *, by: By, progress: Progress = lambda *_: None) -> Plan:
    require(by, "importers.add_import", "import")
    with batches.one_at_a_time():
        made = plan(data, request)
        if made.is_empty:
            if made.rows:
                with atomic_change():
                    _remember(made, None)
            return made
        batch = batches.begin("".join(filter(str.isprintable, name)) or "a file", by=by)
        try:
            made.record = _Writer(made, batch).write(by, progress)
        except BaseException as error:
            with suppress(DatabaseError):  # Whatever is left stays unseen, and the next import clears it.
                batches.discard(batch)
            if isinstance(error, IntegrityError):
                raise Refusal(
                    "Nothing was imported: the file contradicts itself, or the league changed meanwhile. Try again."
                ) from error
            raise
        return made


def _remember(made: Plan, batch: Batch | None) -> None:
    memory.save_choices(made.headings, made.to_remember, batch)
    if made.reading.player_ids:
        known = players.directory()
        keys = {app_id: made.person(name) for app_id, name in made.reading.player_ids.items()}
        memory.save_players({app_id: known[key] for app_id, key in keys.items() if key in known}, batch)


def undoable() -> QuerySet[Import]:
    return Import.objects.filter(batch__shown=True).select_related("batch")


def find(number: int) -> Import:
    found = 0 < number < 2**31 and undoable().filter(pk=number).first()
    if not found:
        raise NotFound(f"There is no import {number}, or it has been undone.", remedy="list-imports")
    return found


def undo(record: Import, *, by: By) -> None:
    """Takes out all that the import added. Its players and seasons stay if they have been used since."""
    with batches.one_at_a_time():
        batches.undo(record.batch, by=by, first=lambda: _take_back_revisions(record, by))
        with atomic_change():
            added = record.additions
            for pk in added.get("aliases", []):
                Alias.objects.filter(pk=pk).delete()
            for pk in added.get("emails", []):
                edits = Action.objects.filter(player=pk, verb="change-player", at__gte=record.batch.created_at)
                if not edits.exists():
                    Player.everything.filter(pk=pk).update(email="")
            for game in Game.objects.filter(pk__in=added.get("games", [])):
                if not any(
                    model._base_manager.filter(game=game.name).exists() for model in (Result, SeasonGame, Round)
                ):
                    game.delete()


def _take_back_revisions(record: Import, by: By) -> None:
    added = record.additions
    for before in added.get("corrected", []):
        revising.restore(before, by=by)
    if season := Season.objects.filter(pk=added.get("moved_to")).first():
        revising.move(added["moved"], season, None)


class _Writer:
    def __init__(self, made: Plan, batch: Batch) -> None:
        self._plan, self._batch = made, batch
        added = batches.add_players(batch, [(person.name, person.email) for person in made.people.values()])
        self._players = dict(zip(made.people, added, strict=True))
        self._seasons = {season.key: season for season in Season.objects.all()}
        self._restored = RestoredSeasons(made, batch, self._players)

    def write(self, by: By, progress: Progress) -> Import | None:
        made, batch = self._plan, self._batch
        self._enrol()
        for start in range(0, len(made.plays), _CHUNK):
            progress(start, len(made.plays))
            chunk = zip(made.plays[start : start + _CHUNK], made.fingerprints[start : start + _CHUNK], strict=True)
            batches.add_results(batch, [self._entry(play, fingerprint) for play, fingerprint in chunk])
        progress(len(made.plays), len(made.plays))
        with atomic_change():
            old_games = set(Game.objects.values_list("pk", flat=True))
            additions: dict[str, Any] = self._add_details()
            brought = (model.everything.filter(batch=batch).exists() for model in (Result, Player, Enrolment, Season))
            if not any(additions.values()) and not any(brought) and not made.used_plays:
                batches.discard(batch)
                return None
            self._restored.finish()
            batches.show(batch, by=by)
            additions |= self._revise(by)
            _remember(made, batch)
            for game in SeasonGame.objects.filter(season__batch=batch).values_list("game", flat=True):
                games.remember(game)
            additions["games"] = sorted(set(Game.objects.values_list("pk", flat=True)) - old_games)
            counts = {"results": len(made.plays), "players": len(made.new_players)}
            return Import.objects.create(batch=batch, additions=additions, headings=made.headings, **counts)

    def _revise(self, by: By) -> dict[str, Any]:
        """Corrects and moves what is already here. Returns what an undo and later imports need to know."""
        made = self._plan
        done: dict[str, Any] = {"day": made.choices.played.isoformat()} if made.choices.played else {}
        if made.season and (moved := [row.stored for row in made.moved_rows if row.stored]):
            revising.move(moved, None, made.season)
            done |= {"moved": moved, "moved_to": made.season.pk}
        done["corrected"] = [
            revising.correct(row.stored, self._entry(row.play, row.fingerprint), by=by)
            for row in made.rows_to("correct")
            if row.stored
        ]
        return done

    def _enrol(self) -> None:
        made = self._plan
        entrants: dict[str, dict[str, None]] = {}
        if made.is_roster and made.season:
            entrants[made.season.key] = dict.fromkeys(made.people)
        for play in made.used_plays:
            if play.season:
                entrants.setdefault(play.season, {}).update(dict.fromkeys(map(name_key, player_names(play))))
        for season, keys in entrants.items():
            batches.enrol(self._batch, self._season(season), [self._players[key] for key in keys])

    def _season(self, key: str) -> Season:
        if season := self._restored.seasons.get(key) or self._seasons.get(key):
            return season
        raise Refusal("The season was renamed or deleted during the import. Import the file again.")

    def _member(self, one: Member) -> entries.Member:
        if isinstance(one, str):
            return self._players[name_key(one)]
        return entries.Bot(one.name) if one.bot else entries.Guest(one.name)

    def _entry(self, play: Play, fingerprint: str) -> entries.ResultInput:
        return entries.ResultInput(
            [entries.SideInput([self._member(one) for one in side.members], *side[1:]) for side in play.sides],
            game=play.game,
            played=play.played,
            season=self._season(play.season) if play.season else None,
            table=self._restored.tables.get((play.season, play.table)),
            lowest_wins=play.lowest_wins,
            note=play.note,
            fingerprint=fingerprint,
        )

    def _add_details(self) -> dict[str, list[int]]:
        """Adds an alias for each matched name, so that it is known next time, and any missing e-mail addresses."""
        additions: dict[str, list[int]] = {"aliases": [], "emails": []}
        for key, person in self._plan.people.items():
            player = self._players[key]
            if person.email and not player.email and not player.name_removed:
                Player.everything.filter(pk=player.pk).update(email=person.email)
                additions["emails"].append(player.pk)
            for alias in map(players.checked_name, person.aliases):
                if name_key(alias) not in self._players and not players.find(alias):
                    additions["aliases"].append(Alias.objects.create(player=player, name=alias).pk)
        return additions
