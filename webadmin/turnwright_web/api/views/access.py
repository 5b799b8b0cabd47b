"""Signing in and out: invitations and tokens."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from turnwright.host import Refusal
from turnwright_web.api.bodies import Body, read
from turnwright_web.api.views.base import BaseViewSet
from turnwright_web.common import limits
from turnwright_web.common.models import Site
from turnwright_web.common.permissions import MANAGE_LOGINS, can, require
from turnwright_web.league.models import Token
from turnwright_web.league.services import access, players


class Code(Body):
    code = serializers.CharField(max_length=100, help_text="An invitation's code.")


class Invitee(Body):
    player = serializers.CharField(max_length=200, help_text="A player's name.")


class NewToken(serializers.Serializer[Any]):
    player = serializers.CharField()
    token = serializers.CharField(help_text="Shown only this once.")


class NewInvitation(serializers.Serializer[Any]):
    player = serializers.CharField()
    code = serializers.CharField()
    link = serializers.CharField()
    expires_at = serializers.DateTimeField()


class Identity(serializers.Serializer[Any]):
    league = serializers.CharField()
    player = serializers.CharField(allow_null=True)
    player_id = serializers.IntegerField(allow_null=True)
    role = serializers.CharField(help_text="player, scorekeeper or organiser.")


class TokenSerializer(serializers.ModelSerializer[Token]):
    player = serializers.CharField(read_only=True)

    class Meta:
        model = Token
        fields = ["id", "player", "created_at", "last_used_at"]


@extend_schema(tags=["access"])
class Account(BaseViewSet):
    @extend_schema(request=Code, responses={201: NewToken}, auth=[])
    @action(["post"], detail=False, authentication_classes=[], permission_classes=[])
    def login(self, request: Request) -> Response:
        """Exchange an invitation for a token. An invitation works once."""
        code = read(Code, request.data)["code"]
        # Each code is an account of its own, so one player's typing mistakes don't lock the whole club out.
        limits.begin_sign_in(request._request, f"invitation {code}")
        player, token = access.redeem(code)
        limits.signed_in(request._request, f"invitation {code}")
        return Response({"player": player.name, "token": token}, status=201)

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=False)
    def logout(self, request: Request) -> Response:
        """Revoke the token that this request carries."""
        if not isinstance(request.auth, Token):
            raise Refusal("This request carries no token. Sign out of the admin on its own pages.")
        access.revoke(request.auth, by=self.by)
        return Response(status=204)

    @extend_schema(responses=Identity)
    @action(["get"], detail=False)
    def me(self, request: Request) -> Response:
        """Who you are here."""
        ranks = {MANAGE_LOGINS: "organiser", "league.change_result": "scorekeeper"}
        role = next((rank for permission, rank in ranks.items() if can(self.by, permission)), "player")
        player = self.viewer
        who = {"player": player and player.name, "player_id": player and player.pk}
        return Response({"league": Site.current().name, **who, "role": role})

    @extend_schema(request=Invitee, responses={201: NewInvitation})
    @action(["post"], detail=False)
    def invitations(self, request: Request) -> Response:
        """Invite a player. For organisers."""
        require(self.by, "league.add_token", "invite a player")
        invited = access.invite(players.get(read(Invitee, request.data)["player"]), by=self.by)
        return Response(NewInvitation(invited).data, status=201)


@extend_schema(tags=["access"])
class Tokens(mixins.ListModelMixin, mixins.DestroyModelMixin, BaseViewSet):
    """Your tokens, or everyone's for an organiser. Deleting one revokes it."""

    queryset = Token.objects.select_related("player")
    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[Token]:
        tokens = super().get_queryset()
        return tokens if can(self.by, "league.view_token") else tokens.filter(player=self.player)

    def perform_destroy(self, instance: Token) -> None:
        access.revoke(instance, by=self.by)
