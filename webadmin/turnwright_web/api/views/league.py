"""Players and ratings."""

from typing import Any

from django.db.models import QuerySet
from django_filters import CharFilter, FilterSet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from turnwright_web.api.bodies import read
from turnwright_web.api.views.base import BaseViewSet, IdFilter
from turnwright_web.common.names import key_of
from turnwright_web.league.models import Player
from turnwright_web.league.services import games, players, ratings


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
