"""A member's e-mail address and devices."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from turnwright_web.common.parsing import parse_int
from turnwright_web.league import browsers
from turnwright_web.league.services import access, accounts, players
from turnwright_web.league.views.devices import ways_in

from ..forms import MailForm
from .base import MemberButtonView, MemberFormView


class AccountView(MemberFormView):
    template_name = "members/account.html"
    form_class = MailForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "instance": players.current(self.player)}

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        own = {"this_device": browsers.token_of(self.request), "sends_mail": settings.MAIL_CONFIGURED}
        return super().get_context_data(**ways_in(self.request, self.player), **own, **context)

    def form_valid(self, form: MailForm) -> HttpResponse:
        email, wants_mail = form.cleaned_data["email"], form.cleaned_data["wants_mail"]
        players.set_mail(self.player, email, wants_mail=wants_mail, by=self.player)
        return self.done("Saved.", "members:account")


class DevicesView(MemberButtonView):
    def perform(self) -> HttpResponse:
        player, sent = self.player, self.request.POST
        if "invite" in sent:
            return redirect(f"{reverse('members:account')}?code={access.invite(player, by=player).code}")
        if "token" in sent:
            for token in player.tokens.filter(pk=parse_int(sent["token"]) or 0):
                access.revoke(token, by=player)
            return self.done("That device is signed out.", "members:account")
        if "everything" in sent:
            accounts.sign_out_everywhere(player, by=player)
        elif this_device := browsers.token_of(self.request):
            access.revoke(this_device, by=player)
        auth.logout(self.request)
        return self.done(accounts.signed_out_message(player) if "everything" in sent else "You are signed out here.")
