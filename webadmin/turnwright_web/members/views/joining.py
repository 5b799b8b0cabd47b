"""The pages that a season's sign-up link and a player's invitation open."""

from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from turnwright.host import NotFound, Refusal, SignedOut
from turnwright_web.common import limits
from turnwright_web.common.problems import problem
from turnwright_web.common.views import ServiceFormMixin
from turnwright_web.league import browsers
from turnwright_web.league.models import Enrolment, Player
from turnwright_web.league.services import access, sign_ups

from ..forms import NameForm
from .base import VisitorView

SIGN_UPS_A_MINUTE = 200


class JoiningView(VisitorView):
    """The page gives the browser its secret before the form is sent, so that sending it twice joins once."""

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().get(request, *args, **kwargs)
        # A secret that was signed out may be known to someone else, so it is never used again.
        if not (browsers.token_of(request) or self.requests_to_join):
            browsers.keep_secret(response, access.new_secret())
        return response

    def secret(self) -> str:
        if secret := browsers.secret_of(self.request):
            return secret
        raise Refusal("This browser keeps no cookies, so it can't stay signed in. Allow them, and open the link again.")


class SignUpView(JoiningView, ServiceFormMixin):
    template_name = "members/sign_up.html"
    form_class = NameForm

    def respond(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        link = sign_ups.find_link(kwargs["code"])
        entries = Enrolment.objects.filter(player=self.member, withdrawn_after=None)
        if link and self.member and entries.filter(season=link.season).exists():
            return redirect("members:home")  # The same code serves each week as the way to their page.
        try:
            self.season = sign_ups.require_open(kwargs["code"])
        except Refusal as refusal:
            status = 404 if isinstance(refusal, NotFound) else 410
            return problem(request, status, refusal.code, "You can’t join by this link", str(refusal))
        if request.method == "POST":
            cost = max(1, settings.REQUESTS_PER_MINUTE // SIGN_UPS_A_MINUTE)
            limits.spend_request(f"sign-ups from {limits.visitor(request)}", cost)
        return super().respond(request, *args, **kwargs)

    def get_form_class(self) -> Any:
        return forms.Form if self.member else NameForm

    def get_initial(self) -> dict[str, Any]:
        return {"name": self.requests_to_join[0].name} if self.requests_to_join else {}

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        entrants = Player.objects.filter(enrolments__season=self.season, name_removed=False)
        # A private league shows no name before approval.
        is_offered = self.site.public_pages and not self.member
        return super().get_context_data(season=self.season, entrants=entrants if is_offered else [], **context)

    def form_valid(self, form: NameForm) -> HttpResponse:
        if self.member:
            sign_ups.join(self.kwargs["code"], self.member)
        else:
            digest, device = access.digest_of(self.secret()), browsers.device_of(self.request)
            sign_ups.ask(self.kwargs["code"], form.cleaned_data["name"], digest, device)
        return redirect("members:home")


class InvitationView(JoiningView):
    """Mail programs open links by themselves, so only the page's button spends the invitation."""

    template_name = "members/invitation.html"

    def respond(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        self.invitation = access.find_invitation(kwargs["code"])
        if self.invitation:
            return super().respond(request, *args, **kwargs)
        if request.method == "POST" and browsers.token_of(request):
            return redirect("members:home")  # The button was tapped twice.
        return self._spent()

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        link = self.request.build_absolute_uri(self.request.path)
        return super().get_context_data(invitation=self.invitation, link=link, **context)

    def post(self, request: HttpRequest, code: str) -> HttpResponse:
        try:
            access.redeem(code, self.secret(), browsers.device_of(request))
        except SignedOut:
            return redirect("members:home") if browsers.token_of(request) else self._spent()
        except Refusal as refusal:
            return problem(request, 400, refusal.code, "That didn’t work", str(refusal))
        return redirect("members:home")

    def _spent(self) -> HttpResponse:
        way_out = "If it signed this phone in, open My page. If not, ask an organiser for another."
        return problem(self.request, 404, "not-found", "This invitation is mistyped, used or out of date", way_out)
