"""Matches: starting, watching and playing them. A token acts for its own player's seat and no other."""

from typing import Any

from django_filters import CharFilter, ChoiceFilter, FilterSet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from turnwright.host import Forbidden, NewMatch
from turnwright_web.api import serializers
from turnwright_web.api.bodies import Body, read
from turnwright_web.api.errors import Malformed
from turnwright_web.api.views.base import BaseViewSet, IdFilter, QuickJSON
from turnwright_web.common import limits
from turnwright_web.league.services import players
from turnwright_web.matches.models import Match, Seat
from turnwright_web.matches.services import loading, playing, reading, starting

LONGEST_KEY = 200
REQUESTS_A_HINT_COSTS = 100
RETRY_KEY = OpenApiParameter(
    "Idempotency-Key", str, "header", description="Make one up. The same request with the same key is done only once."
)
AS = OpenApiParameter("as", str, description="Refuse unless the token is this player's, and they have a seat.")
plain_change = extend_schema(request=None, parameters=[RETRY_KEY], responses=serializers.MatchView)


class MatchFilters(FilterSet):  # type: ignore[misc]
    game = CharFilter()
    season = IdFilter(help_text="A season's id.")
    player = IdFilter(field_name="seats__player", help_text="A player's id.")
    status = ChoiceFilter(choices=Match.Status.choices)


@extend_schema(parameters=[AS])
class Matches(BaseViewSet):
    queryset = Match.objects.for_listing()
    serializer_class = serializers.MatchSummary
    filterset_class = MatchFilters
    renderer_classes = [QuickJSON]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        named = request.query_params.get("as")
        if named is not None and players.find(named) != self.player:
            raise Forbidden(f"You are signed in as {self.player}, and can't act or look as {named[:100]!r}.")
        if self.action in ("accept", "decline", "undo", "resign"):
            read(Body, request.data)  # They take no field, so refuse any.

    @property
    def key(self) -> str | None:
        key: str | None = self.request.META.get("HTTP_IDEMPOTENCY_KEY")
        if key and len(key) > LONGEST_KEY:
            raise Malformed(f"An Idempotency-Key can have {LONGEST_KEY} characters at most.")
        return key

    def own_seat(self, match: Match) -> Seat | None:
        """Anyone without a seat looks on as a spectator."""
        if "as" in self.request.query_params:
            return loading.seat_of(match, self.player)
        viewer = self.viewer
        return next((seat for seat in match.seating if viewer and seat.player_id == viewer.pk), None)

    def list(self, request: Request) -> Response:
        """All matches, newest first."""
        page = self.paginate_queryset(self.filter_queryset(self.get_queryset())) or []
        return self.get_paginated_response([reading.summary(match) for match in page])

    @extend_schema(responses=serializers.YourMatches)
    @action(["get"], detail=False)
    def mine(self, request: Request) -> Response:
        """Your unfinished matches, those waiting for you first, and then your latest others."""
        return Response(reading.matches(self.player))

    @extend_schema(request=serializers.NewMatchBody, parameters=[RETRY_KEY], responses={201: serializers.MatchView})
    def create(self, request: Request) -> Response:
        """Start a match. With other people in it, it is a challenge until they all accept."""
        wanted = NewMatch(**read(serializers.NewMatchBody, request.data))
        return Response(starting.new(wanted, self.player, key=self.key), status=201)

    @extend_schema(responses=serializers.MatchView)
    def retrieve(self, request: Request, pk: str) -> Response:
        """The match as your seat sees it, or as a spectator does if you have none."""
        match = loading.get(pk)
        return Response(reading.shown(match, self.own_seat(match)))

    @extend_schema(responses=serializers.TabletopView)
    @action(["get"], detail=True)
    def tabletop(self, request: Request, pk: str) -> Response:
        """The same, with all that is needed to draw the table and pick moves on it."""
        match = loading.get(pk)
        return Response(reading.shown(match, self.own_seat(match), with_tabletop=True))

    @extend_schema(parameters=[serializers.EventsQuery], responses=serializers.Events)
    @action(["get"], detail=True)
    def events(self, request: Request, pk: str) -> Response:
        """What has happened, as far as you may know."""
        match, since = loading.get(pk), read(serializers.EventsQuery, request.query_params)["since"]
        seat = self.own_seat(match)
        events = reading.events(match, seat.number if seat else None, since)
        return Response({"match": str(match.pk), "version": match.version, "events": events})

    @extend_schema(responses=dict)
    @action(["get"], detail=True)
    def record(self, request: Request, pk: str) -> Response:
        """A finished match's whole record, with its seed, for `turnwright verify`."""
        return Response(reading.export(pk))

    @extend_schema(responses=serializers.Hints)
    @action(["get"], detail=True)
    def hint(self, request: Request, pk: str) -> Response:
        """The search bot's best moves. Only against bots, outside a season."""
        limits.spend_request(f"hints for {self.player.pk}", cost=REQUESTS_A_HINT_COSTS)
        return Response(playing.hint(pk, self.player))

    @extend_schema(request=serializers.MoveBody, parameters=[RETRY_KEY], responses=serializers.MatchView)
    @action(["post"], detail=True)
    def moves(self, request: Request, pk: str) -> Response:
        """Play a move. It is refused as stale if the match is no longer at `version`."""
        body = read(serializers.MoveBody, request.data)
        return Response(playing.move(pk, self.player, body["move"], expect=body["version"], key=self.key))

    @extend_schema(request=serializers.PlanBody, parameters=[RETRY_KEY], responses=serializers.MatchView)
    @action(["post"], detail=True)
    def plan(self, request: Request, pk: str) -> Response:
        """Give your next moves in advance, in secret. They play while they are legal."""
        return Response(playing.plan(pk, self.player, read(serializers.PlanBody, request.data)["moves"], key=self.key))

    @extend_schema(request=serializers.AnswersBody, responses=serializers.MatchView)
    @action(["post"], detail=True)
    def answers(self, request: Request, pk: str) -> Response:
        """Switch your standing answers to routine choices."""
        return Response(playing.set_answers(pk, self.player, read(serializers.AnswersBody, request.data)["answers"]))

    @plain_change
    @action(["post"], detail=True)
    def accept(self, request: Request, pk: str) -> Response:
        """Accept a challenge."""
        return Response(playing.answer_challenge(pk, self.player, accepts=True, key=self.key))

    @plain_change
    @action(["post"], detail=True)
    def decline(self, request: Request, pk: str) -> Response:
        """Turn down or withdraw a challenge; or, once the match has begun, a request to undo."""
        if loading.get(pk).version < 0:
            return Response(playing.answer_challenge(pk, self.player, accepts=False, key=self.key))
        return Response(playing.refuse_undo(pk, self.player, key=self.key))

    @plain_change
    @action(["post"], detail=True)
    def undo(self, request: Request, pk: str) -> Response:
        """Take back your last command, ask your opponents to let you, or agree to such a request."""
        return Response(playing.undo(pk, self.player, key=self.key))

    @plain_change
    @action(["post"], detail=True)
    def resign(self, request: Request, pk: str) -> Response:
        """Give up your seat, and rank last."""
        return Response(playing.resign(pk, self.player, key=self.key))
