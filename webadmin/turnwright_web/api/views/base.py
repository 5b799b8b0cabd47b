"""The base viewset, with its rate limit, renderers, pagination and filters."""

from typing import Any, cast

from django import forms
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django_filters import CharFilter, Filter, FilterSet
from django_filters.rest_framework import DjangoFilterBackend
from pydantic_core import PydanticSerializationError, to_json
from rest_framework import negotiation, pagination, viewsets
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from turnwright.host import Forbidden
from turnwright_web.api.authentication import signed_out
from turnwright_web.api.bodies import LARGEST_NUMBER, check_storable
from turnwright_web.api.errors import Malformed
from turnwright_web.common import limits
from turnwright_web.common.names import key_of
from turnwright_web.league.actors import player_of
from turnwright_web.league.models import Player


class AlwaysJSON(negotiation.DefaultContentNegotiation):
    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class QuickJSON(JSONRenderer):
    """For replies that are plain data already. The standard library takes several times as long over a board."""

    def render(self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None) -> bytes:
        try:
            return to_json(data, inf_nan_mode="null")
        except PydanticSerializationError:  # Half a surrogate pair, which only the standard library can escape.
            return bytes(super().render(data, accepted_media_type, renderer_context))


class Paging(pagination.PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 200


class BaseViewSet(viewsets.GenericViewSet[Any]):
    lookup_value_regex = "[0-9]{1,18}"
    content_negotiation_class = AlwaysJSON
    filter_backends = [DjangoFilterBackend]
    pagination_class = Paging

    def check_permissions(self, request: Request) -> None:
        who = request.user
        limits.spend_request(f"{type(who).__name__} {who.pk}" if who else limits.visitor(request._request))
        super().check_permissions(request)
        if "HTTP_TRANSFER_ENCODING" in request.META and not request.META.get("CONTENT_LENGTH"):
            # Django would take such a body for an empty one.
            raise Malformed("Send the body in one piece, with its Content-Length.")
        check_storable([*request.query_params.lists(), self.kwargs])

    @property
    def by(self) -> Player | User:
        """Who makes a change. Never None, which the services would take for the organiser's own command line."""
        if self.request.user is None:
            raise signed_out()
        return cast("Player | User", self.request.user)

    @property
    def viewer(self) -> Player | None:
        return None if self.request.user is None else player_of(self.by)

    @property
    def player(self) -> Player:
        if player := player_of(self.by):
            return player
        raise Forbidden("Only a player can do that, and your login belongs to none. Use a player's token.")

    def paged(self, rows: Any) -> Response:
        return self.get_paginated_response(self.get_serializer(self.paginate_queryset(rows), many=True).data)


class IdFilter(Filter):  # type: ignore[misc]
    field_class = forms.IntegerField

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=LARGEST_NUMBER, **options)


class NameFilters(FilterSet):  # type: ignore[misc]
    name = CharFilter(method="named", help_text="In any case.")

    def named(self, rows: QuerySet[Any], _: str, name: str) -> QuerySet[Any]:
        return rows.filter(key=key_of(name))
