"""Players, seasons, pairings, standings and ratings."""

from typing import Any

from django.db.models import Prefetch, QuerySet
from django_filters import CharFilter, FilterSet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from turnwright_web.api.bodies import read, whole_number
from turnwright_web.api.views.base import BaseViewSet, IdFilter, NameFilters
from turnwright_web.common.names import key_of
from turnwright_web.league import hooks
from turnwright_web.league.models import Player, Result, Round, Season, SeasonGame, Table
from turnwright_web.league.services import games, players, ratings, standings


class PlayerSerializer(serializers.ModelSerializer[Player]):
    class Meta:
        model = Player
        fields = ["id", "name"]


class PlayerFilters(FilterSet):  # type: ignore[misc]
    name = CharFilter(method="named", help_text="A name or an alias, in any case.")
    search = CharFilter(method="containing", help_text="Part of a name.")
    season = IdFilter(field_name="enrolments__season", help_text="Those enrolled in the season with this id.")

    def named(self, rows: QuerySet[Player], _: str, name: str) -> QuerySet[Player]:
        found = players.find(name)
        return rows.filter(pk=found.pk) if found else rows.none()

    def containing(self, rows: QuerySet[Player], _: str, part: str) -> QuerySet[Player]:
        return rows.filter(key__contains=key_of(part)[:400])


class Players(mixins.ListModelMixin, mixins.RetrieveModelMixin, BaseViewSet):
    """The league's players."""

    queryset = Player.objects.all()
    serializer_class = PlayerSerializer
    filterset_class = PlayerFilters


class SeasonGameSerializer(serializers.ModelSerializer[SeasonGame]):
    class Meta:
        model = SeasonGame
        fields = ["game", "options", "house_rules", "card_set", "lowest_wins"]


class SeasonSerializer(serializers.ModelSerializer[Season]):
    games = SeasonGameSerializer(many=True)
    closed = serializers.BooleanField(source="is_closed")
    move_seconds = serializers.FloatField(source="move_deadline.total_seconds", allow_null=True)

    class Meta:
        model = Season
        fields = [
            *("id", "name", "format", "closed", "starts_on", "ends_on", "timezone", "games"),
            *("smallest_table", "largest_table", "win_points", "draw_points", "loss_points", "place_points"),
            *("tiebreaks", "move_seconds", "on_expiry"),
        ]


class SeasonFilters(NameFilters):
    player = IdFilter(field_name="enrolments__player", help_text="Those of the player with this id.")


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.CharField()
    player_id = serializers.IntegerField(source="player.pk")
    played = serializers.IntegerField()
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()
    byes = serializers.IntegerField()
    points = serializers.FloatField()
    score_for = serializers.FloatField()
    score_against = serializers.FloatField()
    tiebreaks = serializers.DictField(child=serializers.FloatField())
    withdrawn = serializers.BooleanField()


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

    class Meta:
        model = Round
        fields = ["round", "game", "playoff", "tables", "byes"]

    def get_byes(self, round: Round) -> list[str]:
        return [bye.player.name for bye in self.context["byes"] if bye.round_number == round.number]


class PairingQuery(serializers.Serializer[Any]):
    round = whole_number(required=False, help_text="Only the round with this number.")


class Seasons(mixins.ListModelMixin, mixins.RetrieveModelMixin, BaseViewSet):
    """The league's seasons, newest first."""

    queryset = Season.objects.prefetch_related("games")
    serializer_class = SeasonSerializer
    filterset_class = SeasonFilters

    @extend_schema(responses=StandingSerializer(many=True), filters=False)
    @action(["get"], detail=True, serializer_class=StandingSerializer)
    def standings(self, request: Request, pk: str) -> Response:
        """The season's table, from its confirmed results."""
        return self.paged(standings.table(self.get_object()))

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


class RatingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.CharField()
    player_id = serializers.IntegerField(source="player.pk")
    rating = serializers.FloatField()
    played = serializers.IntegerField()


class RatingQuery(serializers.Serializer[Any]):
    game = serializers.CharField(required=False, max_length=100, help_text="Without it, all games together.")
    model = serializers.ChoiceField(ratings.MODELS, default="openskill")


class Ratings(BaseViewSet):
    serializer_class = RatingSerializer
    filter_backends = []

    @extend_schema(parameters=[RatingQuery])
    def list(self, request: Request) -> Response:
        """Ratings, best first."""
        query = read(RatingQuery, request.query_params)
        game = games.identify(query["game"]) if query.get("game") else ratings.OVERALL
        return self.paged(ratings.table(game, query["model"], wait=False))
