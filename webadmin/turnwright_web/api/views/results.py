"""Results: reading them, and reporting, confirming, disputing and voiding them."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django_filters import CharFilter, ChoiceFilter, FilterSet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from turnwright_web.api.bodies import Body, name_list, read, whole_number
from turnwright_web.api.views.base import BaseViewSet, IdFilter
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.parsing import LARGEST_SCORE, LONGEST_TEXT
from turnwright_web.league.entries import MOST_PLAYERS, Guest, ResultInput, SideInput
from turnwright_web.league.models import Result, Season
from turnwright_web.league.models.results import Placing
from turnwright_web.league.services import games, result_warnings, results, seasons


def _fixes_lowest(season: Season, game: str) -> bool:
    fixed = season.games.filter(lowest_wins=True)
    return (fixed.filter(game=games.identify(game)) if game else fixed).exists()


class ReportedSide(Body):
    players = name_list(MOST_PLAYERS, help_text="Several names make a team.")
    guests = name_list(MOST_PLAYERS, help_text="People who aren't in the league.")
    score = serializers.FloatField(min_value=-LARGEST_SCORE, max_value=LARGEST_SCORE, allow_null=True, default=None)
    place = whole_number(min_value=1, max_value=MOST_PLAYERS, allow_null=True, default=None)
    forfeit = serializers.BooleanField(default=False)


class Report(Body):
    sides = serializers.ListField(child=ReportedSide(), min_length=2, max_length=MOST_PLAYERS)
    season = serializers.CharField(max_length=200, required=False, help_text="A season's name.")
    game = serializers.CharField(max_length=200, default="", allow_blank=True)
    date = serializers.DateField(required=False, help_text="Today, if it is left out.")
    lowest_wins = serializers.BooleanField(
        allow_null=True, default=None, help_text="Left out, it is as the season or the game's last results have it."
    )

    def validate_sides(self, sides: list[dict[str, Any]]) -> list[dict[str, Any]]:
        if sum(len(side["players"]) + len(side["guests"]) for side in sides) > MOST_PLAYERS:
            raise serializers.ValidationError(f"A result can have {MOST_PLAYERS} players at most.")
        return sides


class Confirmation(Body):
    version = whole_number(required=False, help_text="Refuse if the result has changed since this version.")


class Objection(Confirmation):
    reason = serializers.CharField(max_length=LONGEST_TEXT)


class SideSerializer(serializers.Serializer[Placing]):
    players = serializers.ListField(source="members", child=serializers.CharField(), read_only=True)
    place = serializers.IntegerField()
    score = serializers.FloatField(allow_null=True)
    faction = serializers.CharField(allow_blank=True)
    forfeit = serializers.BooleanField()
    resigned = serializers.BooleanField()


class ResultSerializer(serializers.ModelSerializer[Result]):
    sides = SideSerializer(many=True)
    awaits_you = serializers.SerializerMethodField()

    class Meta:
        model = Result
        fields = [
            *("id", "version", "game", "played_at", "season", "table", "status", "disputed", "awaits_you"),
            *("online", "lowest_wins", "sides"),
        ]

    def get_awaits_you(self, result: Result) -> bool:
        """Whether you can confirm this report."""
        return result.status == Result.Status.PENDING and results.may_confirm(result, self.context["view"].viewer)


class ChangedResultSerializer(ResultSerializer):
    warnings = serializers.SerializerMethodField()

    class Meta(ResultSerializer.Meta):
        fields = [*ResultSerializer.Meta.fields, "warnings"]

    def get_warnings(self, result: Result) -> list[str]:
        """What the admin's form would have asked about, and what of a play-off now awaits an organiser."""
        is_void = result.status == Result.Status.VOID
        slips = [] if is_void else result_warnings.about(result, is_new=self.context["is_new"])
        return [*slips, *result_warnings.about_playoff(result)]


class ResultFilters(FilterSet):  # type: ignore[misc]
    season = IdFilter(help_text="A season's id.")
    player = IdFilter(field_name="participants__player", help_text="A player's id.")
    game = CharFilter(method="of_game")
    status = ChoiceFilter(choices=Result.Status.choices)

    def of_game(self, rows: QuerySet[Result], _: str, game: str) -> QuerySet[Result]:
        return rows.filter(game=games.identify(game))


class Results(mixins.ListModelMixin, mixins.RetrieveModelMixin, BaseViewSet):
    """Results, newest first. Only confirmed ones count."""

    queryset = Result.objects.prefetch_related("participants__player")
    serializer_class = ResultSerializer
    filterset_class = ResultFilters

    @extend_schema(request=Report, responses={201: ChangedResultSerializer})
    def create(self, request: Request) -> Response:
        """Report a game that you played, for an opponent to confirm. A scorekeeper can record other people's."""
        report = read(Report, request.data)
        with atomic_change():
            season = seasons.get(report["season"]) if "season" in report else None
            sides = [self._side(side, season) for side in report["sides"]]
            entry = ResultInput(sides, report["game"], report.get("date"), season, lowest_wins=report["lowest_wins"])
            # Clients send false without meaning to overrule a season's terms.
            if season and entry.lowest_wins is False and _fixes_lowest(season, entry.game):
                entry = replace(entry, lowest_wins=None)
            return self._reply(results.record(entry, by=self.by), status=201)

    @extend_schema(request=Confirmation, responses=ChangedResultSerializer)
    @action(["post"], detail=True)
    def confirm(self, request: Request, pk: str) -> Response:
        """Confirm an opponent's report."""
        return self._reply(results.confirm(self.get_object(), by=self.by, **read(Confirmation, request.data)))

    @extend_schema(request=Objection, responses=ChangedResultSerializer)
    @action(["post"], detail=True)
    def dispute(self, request: Request, pk: str) -> Response:
        """Put a result that you played in before the organisers."""
        return self._reply(results.dispute(self.get_object(), by=self.by, **read(Objection, request.data)))

    @extend_schema(request=Objection, responses=ChangedResultSerializer)
    @action(["post"], detail=True)
    def void(self, request: Request, pk: str) -> Response:
        """Withdraw your own unconfirmed report. A scorekeeper can void any result."""
        return self._reply(results.void(self.get_object(), by=self.by, **read(Objection, request.data)))

    def _side(self, side: dict[str, Any], season: Season | None) -> SideInput:
        way_out = "Ask an organiser to enrol them, or report them as a guest."
        members = [results.member(name, season, by=self.by, way_out=way_out) for name in side["players"]]
        return SideInput([*members, *map(Guest, side["guests"])], side["place"], side["score"], forfeit=side["forfeit"])

    def _reply(self, result: Result, status: int = 200) -> Response:
        context = {**self.get_serializer_context(), "is_new": status == 201}
        return Response(ChangedResultSerializer(self.get_queryset().get(pk=result.pk), context=context).data, status)
