"""Rebuilds the seasons of a league's JSON export. They stay hidden until their batch is shown."""

from django.db import transaction

from turnwright.host import Refusal
from turnwright_web.common import names
from turnwright_web.common.parsing import checked_text
from turnwright_web.league.models import Batch, Bye, Enrolment, Player, Playoff, Season, Seat, Table
from turnwright_web.league.services import batches, games

from ..reading.archive import ArchivedRound, ArchivedSeason
from ..reading.plays import quoted
from .planning import Plan


class RestoredSeasons:
    """`seasons` are by the key of their name, and `tables` by that key and their round and number."""

    def __init__(self, plan: Plan, batch: Batch, players: dict[str, Player]) -> None:
        self._plan, self._batch, self._players = plan, batch, players
        self.seasons: dict[str, Season] = {}
        self.tables: dict[tuple[str, tuple[int, int] | None], Table] = {}
        for archived in plan.new_seasons:
            self._add_season(archived)

    def finish(self) -> None:
        """In the transaction that shows the batch: each season takes its name, and closes if it was closed."""
        for archived in self._plan.new_seasons:
            season = self.seasons[names.key_of(archived.name)]
            season.name, season.closed_at = names.checked(archived.name, "season"), archived.closed_at
            season.save()

    def _player(self, name: str) -> Player:
        if player := self._players.get(self._plan.person(name)):
            return player
        raise Refusal(f"A season in the export needs the player {quoted(name)}, who isn't among its players.")

    def _game(self, name: str) -> str:
        return name and (self._plan.game_names.get(name) or games.identify(name))

    def _add_season(self, archived: ArchivedSeason) -> None:
        key = names.key_of(archived.name)
        with transaction.atomic():
            season = self.seasons[key] = batches.add_season(self._batch, archived.settings.model_dump())
            for row in archived.games:
                season.games.create(**{**row.model_dump(), "game": self._game(row.game)})
            groups = {}
            for group in archived.groups:
                own = {"name": names.checked(group.name, "group"), "tier": group.tier}
                groups[group.name], _ = season.groups.get_or_create(key=names.key_of(group.name), defaults=own)
            Enrolment.everything.bulk_create(
                Enrolment(
                    season=season,
                    batch=self._batch,
                    **{**row.model_dump(), "player": self._player(row.player), "group": groups.get(row.group)},
                )
                for row in archived.enrolments
            )
            Bye.objects.bulk_create(
                Bye(season=season, round_number=bye.round, player=self._player(bye.player), kind=bye.kind)
                for bye in archived.byes
            )
            for change in archived.adjustments:
                reason = checked_text(change.reason, "reason")
                season.adjustments.create(player=self._player(change.player), points=change.points, reason=reason)
            if playoff := archived.playoff:
                facts = playoff.model_dump()
                decisions = {key: checked_text(facts[key], "decision") for key in ("cut_decision", "keep_decision")}
                Playoff.objects.create(season=season, **{**facts, **decisions})
        for held in archived.rounds:
            self._add_round(key, held)

    @transaction.atomic
    def _add_round(self, key: str, held: ArchivedRound) -> None:
        facts = {**held.model_dump(exclude={"tables"}), "game": self._game(held.game)}
        round = self.seasons[key].rounds.create(**facts)
        seats = []
        for archived in held.tables:
            table = round.tables.create(
                number=archived.number,
                replay_of=self.tables.get((key, archived.replay_of)),
                grounds=archived.grounds,
                keep_decision=checked_text(archived.keep_decision, "decision"),
            )
            self.tables[key, (held.number, archived.number)] = table
            seats += [
                Seat(table=table, player=self._player(name), position=position, side=side)
                for position, (name, side) in enumerate(archived.seats)
            ]
        Seat.objects.bulk_create(seats)
