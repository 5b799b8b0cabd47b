"""Seasons, with their pairings, standings, squads and final classification."""

from typing import Any

from django.db.models import Prefetch
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from turnwright_web.api.bodies import read, whole_number
from turnwright_web.api.views.base import BaseViewSet, IdFilter, NameFilters
from turnwright_web.api.views.league import PlayerSerializer
from turnwright_web.league import hooks
from turnwright_web.league.models import Bye, Group, Result, Round, Season, SeasonGame, Table
from turnwright_web.league.services import classification, standings


class SeasonGameSerializer(serializers.ModelSerializer[SeasonGame]):
    class Meta:
        model = SeasonGame
        fields = ["game", "options", "house_rules", "card_set", "lowest_wins", "weight"]


class GroupSerializer(serializers.ModelSerializer[Group]):
    class Meta:
        model = Group
        fields = ["name", "tier"]


class ColumnSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    formula = serializers.CharField()
    lowest = serializers.BooleanField(help_text="Whether the lowest value ranks first.")


class SeasonSerializer(serializers.ModelSerializer[Season]):
    games = SeasonGameSerializer(many=True)
    format = serializers.CharField(help_text="open, swiss, heats, round-robin, double-round-robin, or a plugin's.")
    groups = GroupSerializer(many=True)
    columns = serializers.SerializerMethodField(help_text="All that rank the table, in order, with the tie-breaks.")
    closed = serializers.BooleanField(source="is_closed")
    move_seconds = serializers.FloatField(source="move_deadline.total_seconds", allow_null=True)

    class Meta:
        model = Season
        fields = [
            *("id", "name", "format", "closed", "starts_on", "ends_on", "timezone", "games"),
            *("smallest_table", "largest_table", "win_points", "draw_points", "loss_points", "place_points"),
            *("tiebreaks", "move_seconds", "on_expiry", "planned_rounds", "games_each", "draw", "team_size"),
            *("lasting_teams", "points_formula", "bye_points", "requested_bye_points", "missed_round_points"),
            *("best_of", "columns", "minimum_games", "playoff_cut"),
            *("grouping", "groups", "tier_growth", "promoted", "relegated"),
        ]

    @extend_schema_field(ColumnSerializer(many=True))
    def get_columns(self, season: Season) -> Any:
        return ColumnSerializer(standings.scoring(season).all_columns, many=True).data


class SeasonFilters(NameFilters):
    player = IdFilter(field_name="enrolments__player", help_text="Those of the player with this id.")


class FiguresSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True, help_text="Within the division. Null below the minimum of games.")
    played = serializers.IntegerField()
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()
    byes = serializers.IntegerField()
    points = serializers.FloatField()
    score_for = serializers.FloatField()
    score_against = serializers.FloatField()
    tiebreaks = serializers.DictField(child=serializers.FloatField())
    columns = serializers.DictField(child=serializers.FloatField(), help_text="By label, in the order that they rank.")
    decided_by = serializers.CharField(help_text="points, a tie-break's name, a column's label, level or minimum.")


class EntrantSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="entrant.name", help_text="A lasting team is Ada/Bo.")
    player_id = serializers.IntegerField(source="entrant.pk", help_text="Of a lasting team, its first player's.")
    players = PlayerSerializer(source="entrant.players", many=True, help_text="The player, or the whole team.")


class StandingSerializer(EntrantSerializer, FiguresSerializer):
    group = serializers.CharField(allow_null=True)
    withdrawn = serializers.BooleanField()


class SquadSerializer(FiguresSerializer):
    group = serializers.CharField()
    players = serializers.ListField(source="members", child=serializers.CharField())


class FinisherSerializer(EntrantSerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null below the minimum of games.")
    reached = serializers.CharField(allow_blank=True, help_text="How far they got in the play-off, if they were in it.")


class TableSerializer(serializers.ModelSerializer[Table]):
    sides = serializers.SerializerMethodField()
    result = serializers.SerializerMethodField()
    match = serializers.SerializerMethodField()

    class Meta:
        model = Table
        fields = ["id", "number", "online", "sides", "result", "match"]

    def get_sides(self, table: Table) -> list[list[str]]:
        return [[player.name for player in side] for side in table.sides]

    def get_result(self, table: Table) -> int | None:
        return next((result.pk for result in table.results.all()), None)

    def get_match(self, table: Table) -> str | None:
        match = self.context["matches"].get(table.pk)
        return str(match.name) if match else None


class PairingSerializer(serializers.ModelSerializer[Round]):
    round = serializers.IntegerField(source="number")
    tables = TableSerializer(many=True)
    byes = serializers.SerializerMethodField()
    waiting = serializers.SerializerMethodField(help_text="Those whose turn comes in another round. It is no bye.")

    class Meta:
        model = Round
        fields = ["round", "game", "playoff", "tables", "byes", "waiting"]

    def get_byes(self, round: Round) -> list[str]:
        return [bye.player.name for bye in self._resting(round) if bye.kind != Bye.Kind.WAITING]

    def get_waiting(self, round: Round) -> list[str]:
        return [bye.player.name for bye in self._resting(round) if bye.kind == Bye.Kind.WAITING]

    def _resting(self, round: Round) -> list[Bye]:
        return [bye for bye in self.context["byes"] if bye.round_number == round.number]


class PairingQuery(serializers.Serializer[Any]):
    round = whole_number(required=False, help_text="Only the round with this number.")


class Seasons(mixins.ListModelMixin, mixins.RetrieveModelMixin, BaseViewSet):
    """The league's seasons, newest first."""

    queryset = Season.objects.prefetch_related("games", "groups")
    serializer_class = SeasonSerializer
    filterset_class = SeasonFilters

    @extend_schema(responses=StandingSerializer(many=True), filters=False)
    @action(["get"], detail=True, serializer_class=StandingSerializer)
    def standings(self, request: Request, pk: str) -> Response:
        """The season's table, from its confirmed results. With divisions, each in turn."""
        return self.paged(standings.table(self.get_object()))

    @extend_schema(responses=SquadSerializer(many=True), filters=False)
    @action(["get"], detail=True, serializer_class=SquadSerializer)
    def squads(self, request: Request, pk: str) -> Response:
        """The table of squads. Empty unless the season's groups are squads."""
        return self.paged(standings.Standings(self.get_object()).squads)

    @extend_schema(responses=FinisherSerializer(many=True), filters=False)
    @action(["get"], detail=True, serializer_class=FinisherSerializer)
    def classification(self, request: Request, pk: str) -> Response:
        """The final places: by the play-off, then by the table. Empty until the season has a champion."""
        return self.paged(classification.final(self.get_object()))

    @extend_schema(parameters=[PairingQuery], responses=PairingSerializer(many=True), filters=False)
    @action(["get"], detail=True)
    def pairings(self, request: Request, pk: str) -> Response:
        """The published rounds and their tables. Drafts stay with the organisers."""
        season, number = self.get_object(), read(PairingQuery, request.query_params).get("round")
        rounds = season.rounds.exclude(published_at=None).filter(**({} if number is None else {"number": number}))
        counted = Prefetch("tables__results", Result.objects.exclude(status=Result.Status.VOID))
        page = self.paginate_queryset(rounds.prefetch_related("tables__seats__player", counted)) or []
        online = [table.pk for round in page for table in round.tables.all() if table.online]
        context = {"matches": hooks.online_tables.matches(online), "byes": list(season.byes.select_related("player"))}
        return self.get_paginated_response(PairingSerializer(page, many=True, context=context).data)
