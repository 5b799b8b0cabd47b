"""The admin site: who may open which page, and what every page shows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import NoReverseMatch, URLPattern, path, reverse

from turnwright_web.common.site import TurnwrightSite

from .roles import Role, role_of
from .services import accounts

View = Callable[..., HttpResponse]

# A page that isn't listed here, whoever adds it, is for organisers.
LEAST_ROLES = dict.fromkeys(
    ("index", "login", "logout", "password_change", "password_change_done", "jsi18n"), Role.PLAYER
)
PAGES: list[tuple[str, View, str]] = []
_MENU = (
    ("Seasons", "league_season_changelist"),
    ("Results", "league_result_changelist"),
    ("Players", "league_player_changelist"),
    ("Ratings", "league_ratings"),
    ("Matches", "matches_match_changelist"),
    ("Cards", "cards_cardset_changelist"),
    ("Games", "games"),
    ("Import", "importers_upload"),
    ("Log", "league_action_changelist"),
    ("Settings", "league_settings"),
)


@dataclass(frozen=True)
class MenuItem:
    label: str
    url: str
    is_current: bool


class SignInForm(AuthenticationForm):
    """Players sign in too, and a name matches in any case."""

    error_messages = {**AuthenticationForm.error_messages, "invalid_login": "That name and password don't match."}

    username = UsernameField(label="Name", widget=forms.TextInput({"autofocus": True}))

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        return user.username if (user := accounts.find_login(name)) else name


class LeagueSite(TurnwrightSite):
    login_form = SignInForm

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            name = request.resolver_match.url_name if request.resolver_match else None
            if role_of(request.user) < LEAST_ROLES.get(name or "", Role.PLAYER):
                raise PermissionDenied
            return view(request, *args, **kwargs)

        return super().admin_view(guarded, cacheable)

    def get_urls(self) -> list[Any]:
        def guard(view: View, name: str) -> Any:
            return view if LEAST_ROLES[name] is Role.STRANGER else self.admin_view(view)

        own: list[URLPattern] = [path(route, guard(view, name), name=name) for route, view, name in PAGES]
        return [*own, *super().get_urls()]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context, role = super().each_context(request), role_of(request.user)
        links = [(label, url_of(name)) for label, name in _MENU if role >= LEAST_ROLES.get(name, 9)]
        context["menu"] += [MenuItem(label, url, request.path.startswith(url)) for label, url in links]
        return {**context, "is_organiser": role >= Role.ORGANISER, "keeps_score": role >= Role.SCOREKEEPER}


def url_of(name: str, *args: object) -> str:
    """The address of an admin page, or nothing if no app offers it."""
    try:
        return reverse(f"admin:{name}", args=args)
    except NoReverseMatch:
        return ""
