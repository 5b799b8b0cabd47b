"""The league's settings, its logins and their roles, and the page that a password link opens."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from turnwright_web.common import names
from turnwright_web.common.models import Site

from ..admin_site import url_of
from ..roles import Role, role_of
from ..services import accounts
from .forms.fields import zone_choices
from .pages import done, form_page, found, page, paged, posted, who
from .site import add_page, routed


class SiteForm(forms.Form):
    name = forms.CharField(label="League's name", max_length=names.LONGEST_NAME)
    zone = forms.ChoiceField(label="Time zone", choices=zone_choices, help_text="New seasons start with this one.")
    public_pages = forms.BooleanField(
        label="Show public pages", required=False, help_text="Standings, pairings and matches, without signing in."
    )


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        coerce=lambda value: Role(int(value)),
        widget=forms.RadioSelect,
        initial=Role.PLAYER.value,
        choices=[
            (Role.PLAYER.value, "Player: reports and confirms their own results"),
            (Role.SCOREKEEPER.value, "Scorekeeper: records, corrects and voids any result"),
            (Role.ORGANISER.value, "Organiser: does everything"),
        ],
    )


class InviteForm(RoleForm):
    name = forms.CharField(max_length=names.LONGEST_NAME, help_text="A player's name ties the login to that player.")
    field_order = ["name"]


class WelcomeForm(forms.Form):
    name = forms.CharField(
        label="Your name", max_length=names.LONGEST_NAME, widget=forms.TextInput({"autocomplete": "username"})
    )
    password = forms.CharField(
        strip=False,
        max_length=1000,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="At least 8 characters, and not a common one.",
    )
    again = forms.CharField(
        label="Password again", strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, User(username=self.cleaned_data.get("name", "")))
        return password

    def clean_again(self) -> None:
        if self.cleaned_data["again"] != self.data.get("password"):
            raise forms.ValidationError("The two passwords differ.")


@never_cache
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    link = accounts.find_link(token)
    if link is None:
        reason = "This link has been used or has expired. Ask an organiser for another, or sign in."
        response = page(request, "common/refusal.html", "This link no longer works", reason=reason)
        response.status_code = 404
        return response
    form = WelcomeForm(posted(request), initial={"name": link.user.username if link.user else ""})
    form.fields["name"].disabled = link.user is not None

    def act(typed: dict[str, Any]) -> HttpResponse:
        user = accounts.use_link(token, typed["password"], typed["name"])
        auth.login(request, user, backend=settings.AUTHENTICATION_BACKENDS[0])
        return done(request, f"Welcome, {user}. From now on, sign in with that name and password.", "index")

    intro = "" if link.user else "You will be this league's first organiser."
    return form_page(request, "Choose a password", form, act, intro=intro, submit="Save and sign in")


add_page("welcome/<token>/", welcome, "welcome", Role.STRANGER)


@routed("settings/", "settings")
def site_settings(request: HttpRequest) -> HttpResponse:
    site = Site.current()
    initial = {"name": site.name, "zone": site.timezone, "public_pages": site.public_pages}

    def act(typed: dict[str, Any]) -> HttpResponse:
        accounts.update_site(by=who(request), **typed)
        return done(request, "Saved the settings.", "league_settings")

    active = User.objects.filter(is_active=True).order_by("-is_superuser", "-is_staff", "username")
    logins = paged(request, active.select_related("player"), 50)
    rows = [(user, role_of(user).label) for user in logins]
    form = SiteForm(posted(request), initial=initial)
    return form_page(request, "Settings", form, act, "league/settings.html", logins=logins, rows=rows)


@routed("settings/logins/add/", "login_add")
def add_login(request: HttpRequest) -> HttpResponse:
    form = InviteForm(posted(request), initial={"name": request.GET.get("name", "")})

    def act(typed: dict[str, Any]) -> HttpResponse:
        return _link_page(
            request, typed["name"], accounts.invite(typed["name"], [typed["role"].label], by=who(request))
        )

    intro = "You get a link to pass on. Whoever opens it chooses the password."
    back = url_of("league_settings")
    return form_page(request, "Give someone a login", form, act, intro=intro, submit="Make the link", back=back)


@routed("settings/logins/<pk>/", "login")
def change_login(request: HttpRequest, pk: str) -> HttpResponse:
    user = found(User.objects.filter(is_active=True), pk)
    if "link" in request.POST:
        return _link_page(request, user.username, accounts.password_link(user, by=who(request)))
    if "remove" in request.POST:
        name = user.username
        accounts.remove_login(user, by=who(request))
        return done(request, f"{name} can no longer sign in.", "league_settings")

    def act(typed: dict[str, Any]) -> HttpResponse:
        accounts.set_roles(user, [typed["role"].label], by=who(request))
        return done(request, f"Saved the role of {user}.", "index" if user == request.user else "league_settings")

    form = RoleForm(posted(request), initial={"role": role_of(user).value})
    return form_page(request, f"Login of {user}", form, act, "league/login.html", back=url_of("league_settings"))


def _link_page(request: HttpRequest, name: str, path: str) -> HttpResponse:
    link = settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
    return page(request, "league/link.html", f"A password link for {name}", link=link, days=accounts.LINK_LIFE.days)
