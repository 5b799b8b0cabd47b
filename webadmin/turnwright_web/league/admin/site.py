"""The league's settings and logins in the admin, and the pages that belong to no model."""

from typing import Any

import django.contrib.auth.admin  # noqa: F401
from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache

from turnwright_web.common.admin import ServiceAdmin
from turnwright_web.common.models import Site
from turnwright_web.common.site import MenuItem, admin_url
from turnwright_web.common.views import user_of

from ..forms.logins import LoginForm, SignInForm, SiteForm
from ..services import accounts
from ..views.home import HomeView, RatingsView
from ..views.logins import InviteView, LinkView, WelcomeView, redirect_to_link

# Django's own pages for these would go round the services and the log.
admin.site.unregister([User, Group])
admin.site.login_form = SignInForm


@admin.register(User)
class LoginAdmin(ServiceAdmin[User]):
    """They are listed on the Settings page."""

    form = LoginForm
    fields = ["roles"]
    change_form_template = "league/login.html"

    def get_site_urls(self) -> list[URLPattern]:
        return [
            self.route("league/settings/logins/add/", InviteView, "league_login_add"),
            self.route("league/settings/logins/<int:pk>/", self.edit_view, "league_login"),
            self.route("league/settings/logins/link/<slug:token>/", LinkView, "league_login_link"),
            path("welcome/<token>/", never_cache(WelcomeView.as_view()), name="welcome"),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.filter(is_active=True)

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        user = self.get_object(request, str(object_id))
        name = user.username
        if "link" in request.POST:
            return redirect_to_link(accounts.password_link(user, by=user_of(request)))
        if "remove" in request.POST:
            accounts.remove_login(user, by=user_of(request))
            self.message_user(request, f"{name} can no longer sign in.")
            return redirect(self.get_success_url(None))
        return super().changeform_view(request, object_id, *args, **kwargs)

    def get_form_context(self, request: HttpRequest, obj: User | None) -> dict[str, Any]:
        return {"title": f"Login of {obj}", "back": self.get_success_url(obj)}

    def save_model(self, request: HttpRequest, obj: User, form: LoginForm, change: bool) -> None:
        accounts.set_roles(obj, form.cleaned_data["roles"], by=user_of(request))
        self.message_user(request, f"Saved the roles of {obj}.")

    def response_change(self, request: HttpRequest, obj: User) -> HttpResponse:
        """Whoever has changed their own roles may no longer be able to open Settings."""
        return redirect(admin_url("index") if obj == request.user else self.get_success_url(obj))

    def get_success_url(self, obj: User | None) -> str:
        return admin_url("league_settings")


@admin.register(Site)
class SiteAdmin(ServiceAdmin[Site]):
    menu_items = [
        MenuItem(40, "Ratings", "league_ratings"),
        MenuItem(100, "Settings", "league_settings", "league.change_site"),
    ]
    form = SiteForm
    change_form_template = "league/settings.html"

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
