"""Adding pages and lists to the admin, each with the least role that may open it."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from ..admin_site import LEAST_ROLES, PAGES, View
from ..roles import Role, role_of

_Row = TypeVar("_Row", bound=Model)


def add_page(route: str, view: View, name: str, role: Role = Role.ORGANISER) -> None:
    PAGES.append((route, view, name))
    LEAST_ROLES[name] = role


def routed(route: str, name: str, role: Role = Role.ORGANISER) -> Callable[[View], View]:
    """`add_page` as a decorator, for the league's own pages."""

    def add(view: View) -> View:
        add_page(f"league/{route}", view, f"league_{name}", role)
        return view

    return add


class ListAdmin(admin.ModelAdmin[_Row]):
    """Django's list, with its search and filters. Its other pages would go round the services, so it has none."""

    role = Role.PLAYER
    heading = ""
    actions = None
    empty_value_display = ""
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    change_list_template = "league/list.html"

    def get_urls(self) -> list[Any]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_changelist"
        LEAST_ROLES[name] = self.role
        return [pattern for pattern in super().get_urls() if pattern.name == name]

    def get_queryset(self, request: HttpRequest) -> QuerySet[_Row]:
        rows: QuerySet[_Row] = self.model.objects.all()  # type: ignore[attr-defined]
        return rows

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return super().changelist_view(request, {"title": self.heading or f"{self.opts.object_name}s"})

    def has_view_permission(self, request: HttpRequest, obj: _Row | None = None) -> bool:
        return role_of(request.user) >= self.role

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: _Row | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: _Row | None = None) -> bool:
        return False
