"""The league's settings in the admin, and the pages that belong to no model."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest
from django.urls import URLPattern

from turnwright_web.common.admin import ServiceAdmin
from turnwright_web.common.models import Site
from turnwright_web.common.site import MenuItem, admin_url
from turnwright_web.common.views import user_of

from ..forms.logins import SiteForm
from ..services import accounts
from ..views.home import HomeView, RatingsView


@admin.register(Site)
class SiteAdmin(ServiceAdmin[Site]):
    menu_items = [
        MenuItem(40, "Ratings", "league_ratings"),
        MenuItem(100, "Settings", "league_settings", "league.change_site"),
    ]
    form = SiteForm
    change_form_template = "league/settings.html"

    def get_urls(self) -> list[URLPattern]:
        return []

    def get_site_urls(self) -> list[URLPattern]:
        return [
            self.route("", HomeView, "index"),
            self.route("league/ratings/", RatingsView, "league_ratings"),
            self.route("league/settings/", lambda request: self.edit_view(request, 1), "league_settings"),
        ]

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Site:
        return Site.current()

    def get_form_context(self, request: HttpRequest, obj: Site | None) -> dict[str, Any]:
        active = User.objects.filter(is_active=True).select_related("player").prefetch_related("groups")
        logins = Paginator(active.alias(roles=Count("groups")).order_by("-roles", "username"), 50)
        page = logins.get_page(request.GET.get("page"))
        return {"title": "Settings", "logins": page, "rows": [(user, accounts.roles_of(user)) for user in page]}

    def save_model(self, request: HttpRequest, obj: Site, form: SiteForm, change: bool) -> None:
        accounts.update_site(by=user_of(request), name=obj.name, zone=obj.timezone, public_pages=obj.public_pages)
        self.message_user(request, "Saved the settings.")

    def get_success_url(self, obj: Site | None) -> str:
        return admin_url("league_settings")
