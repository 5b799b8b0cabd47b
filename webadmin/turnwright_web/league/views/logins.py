"""Giving someone a login, and the page that a password link opens."""

from pathlib import PurePosixPath
from typing import Any, cast

from django.conf import settings
from django.contrib import admin, auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy

from turnwright_web.common.address import caution, site_url
from turnwright_web.common.permissions import MANAGE_LOGINS
from turnwright_web.common.questions import Question, ask
from turnwright_web.common.site import TurnwrightSite, admin_url
from turnwright_web.common.views import AdminView, ServiceFormView

from ..forms.logins import InviteForm, WelcomeForm
from ..services import accounts, players


class InviteView(ServiceFormView):
    permission_required = MANAGE_LOGINS
    form_class = InviteForm
    success_url = reverse_lazy("admin:league_settings")
    title, submit_label = "Give someone a login", "Make the link"
    intro = "You get a link to pass on, whose visitor chooses the password. Members without a role need none."

    def get_initial(self) -> dict[str, Any]:
        return {"name": self.request.GET.get("name", "")}

    def form_valid(self, form: InviteForm) -> HttpResponse:
        name, roles = form.cleaned_data["name"], form.cleaned_data["roles"]
        is_known = players.find(name) or accounts.find_login(name)
        if near := [] if is_known else players.similar([name]).get(name):
            answers = {player.name: f"This is {player}" for player in near} | {name: f"{name} is someone else"}
            name = ask(self.request, Question([f"No player is called {name}. Who is it?"], answers=answers))
        return redirect_to_link(accounts.invite(name, roles, by=self.user))


class WelcomeView(ServiceFormView):
    """For whoever holds the link, without signing in."""

    form_class = WelcomeForm
    title, submit_label = "Choose a password", "Save and sign in"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if (link := accounts.find_link(kwargs["token"])) is None:
            reason = "This link has been used or has expired. Ask an organiser for another, or sign in."
            return cast(TurnwrightSite, admin.site).refusal_page(request, reason, 404, "This link no longer works")
        self.login = link.user
        self.intro = "" if link.user else "You will be this league's first organiser."
        return super().dispatch(request, *args, **kwargs)

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form()
        form.initial["name"], form.fields["name"].disabled = str(self.login or ""), self.login is not None
        return form

    def form_valid(self, form: WelcomeForm) -> HttpResponse:
        user = accounts.use_link(self.kwargs["token"], form.cleaned_data["password"], form.cleaned_data["name"])
        auth.login(self.request, user, backend=settings.AUTHENTICATION_BACKENDS[0])
        return self.done(f"Welcome, {user}. From now on, sign in with that name and password.", admin_url("index"))


class LinkView(AdminView):
    """Shows a password link that has been made. Its secret is in the address, so that reloading changes nothing."""

    permission_required = MANAGE_LOGINS
    template_name = "league/link.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        token = self.kwargs["token"]
        if (found := accounts.find_link(token)) is None:
            return super().get_context_data(title="This link has been used, replaced or has expired")
        link = site_url(self.request) + accounts.LINK_PATH.format(token)
        title = f"A password link for {found.user or 'the first organiser'}"
        return super().get_context_data(title=title, link=link, caution=caution(link), expires_at=found.expires_at)


def redirect_to_link(path: str) -> HttpResponse:
    return redirect(admin_url("league_login_link", PurePosixPath(path).name))
