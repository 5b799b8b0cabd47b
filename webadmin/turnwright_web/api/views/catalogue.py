"""What can be played: the installed games, and the league's published card sets."""

from typing import Any

from django_filters import CharFilter
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from turnwright.host import Game, describe_options, plugins, rules_text
from turnwright_web.api.views.base import BaseViewSet, NameFilters
from turnwright_web.cards.models import CardSet


class GameSerializer(serializers.Serializer[Game]):
    id = serializers.CharField()
    title = serializers.CharField()
    min_players = serializers.IntegerField()
    max_players = serializers.IntegerField()
    lowest_wins = serializers.BooleanField()
    rules_version = serializers.IntegerField()
    options = serializers.SerializerMethodField(help_text="Each option's default, help and choices, by its name.")
    house_rules = serializers.SerializerMethodField()

    def get_options(self, game: Game) -> dict[str, Any]:
        return describe_options(game)

    def get_house_rules(self, game: Game) -> list[str]:
        return [rule.name for rule in plugins.house_rules() if not rule.games or game.id in rule.games]


class GameWithRulesSerializer(GameSerializer):
    rules = serializers.SerializerMethodField(help_text="How to play, in Markdown.")

    def get_rules(self, game: Game) -> str:
        return rules_text(game)


class Games(BaseViewSet):
    serializer_class = GameSerializer
    filter_backends = []
    lookup_value_regex = "[^/]+"

    def list(self, request: Request) -> Response:
        """The games that are installed on the server and working."""
        return self.paged([game for game, _ in plugins.games()])

    @extend_schema(parameters=[OpenApiParameter("id", str, "path")], responses=GameWithRulesSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        """A game, with its rules."""
        return Response(GameWithRulesSerializer(plugins.find_game(pk)).data)


class CardSetSerializer(serializers.ModelSerializer[CardSet]):
    class Meta:
        model = CardSet
        fields = ["id", "game", "name", "based_on", "published_at", "digest"]


class CardSetWithContentSerializer(CardSetSerializer):
    content = serializers.DictField(source="data")

    class Meta(CardSetSerializer.Meta):
        fields = [*CardSetSerializer.Meta.fields, "content"]


class CardSetFilters(NameFilters):
    game = CharFilter(lookup_expr="iexact")


class CardSets(mixins.ListModelMixin, mixins.RetrieveModelMixin, BaseViewSet):
    """Published card sets. Drafts stay with the organisers."""

    queryset = CardSet.objects.exclude(published_at=None).defer("content")
    filterset_class = CardSetFilters

    def get_serializer_class(self) -> type[CardSetSerializer]:
        return CardSetSerializer if self.action == "list" else CardSetWithContentSerializer
