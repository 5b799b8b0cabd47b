"""Giving someone a login, and the page that a password link opens."""

from typing import Any, cast

from django.conf import settings
from django.contrib import admin, auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse_lazy

from turnwright_web.common.address import caution, site_url
from turnwright_web.common.permissions import MANAGE_LOGINS
from turnwright_web.common.site import TurnwrightSite, admin_url
from turnwright_web.common.views import ServiceFormView

from ..forms.logins import InviteForm, WelcomeForm
from ..services import accounts


class InviteView(ServiceFormView):
    permission_required = MANAGE_LOGINS
    form_class = InviteForm
    success_url = reverse_lazy("admin:league_settings")
    title, submit_label = "Give someone a login", "Make the link"
    intro = "You get a link to pass on. Whoever opens it chooses the password."

    def get_initial(self) -> dict[str, Any]:
        return {"name": self.request.GET.get("name", "")}

    def form_valid(self, form: InviteForm) -> HttpResponse:
        name, roles = form.cleaned_data["name"], form.cleaned_data["roles"]
        return link_page(self.request, name, accounts.invite(name, roles, by=self.user))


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


def link_page(request: HttpRequest, name: str, address: str) -> HttpResponse:
    link = site_url(request) + address
    context = {
        "title": f"A password link for {name}",
        "link": link,
        "caution": caution(link),
        "days": accounts.LINK_LIFE.days,
    }
    return render(request, "league/link.html", {**admin.site.each_context(request), **context})
