"""What the league's lists share: filters, counts, and the search for players."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest

from turnwright_web.common import names
from turnwright_web.common.parsing import parse_int

from ..models import Alias, Player, Season
from ..services import games


def count_of(rows: QuerySet[Any], field: str) -> Subquery:
    """Counts for each listed row only, where a join would count for all."""
    counted = rows.filter(**{field: OuterRef("pk")}).order_by().values(field).annotate(count=Count("pk"))
    return Subquery(counted.values("count"), output_field=IntegerField())


def players_named(word: str) -> QuerySet[Player]:
    """Those with this in a name, an alias, or the name of a duplicate that was merged into them."""
    key = names.key_of(word)
    aliased = Alias.objects.filter(key__contains=key).values("player")
    merged = Player.everything.filter(key__contains=key).values("merged_into")
    return Player.everything.filter(Q(key__contains=key) | Q(pk__in=aliased) | Q(pk__in=merged)).order_by()


class SeasonFilter(admin.SimpleListFilter):
    title = parameter_name = "season"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(pk), name) for pk, name in Season.objects.values_list("pk", "name")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(season=parse_int(self.value()) or 0) if self.value() else queryset


class GameFilter(admin.SimpleListFilter):
    title = parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(games.titles().items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(game=str(self.value()).replace("\0", "")) if self.value() else queryset
