"""A player's ways of signing in, as an organiser sees them."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from turnwright_web.common import address, log, qr
from turnwright_web.common.parsing import parse_int
from turnwright_web.common.views import AdminView

from ..models import Invitation, Player
from ..services import access, accounts


def ways_in(request: HttpRequest, player: Player) -> dict[str, Any]:
    """For a page that lists them. An invitation's code is in its address, so that reloading it changes nothing."""
    code = request.GET.get("code", "")
    is_shown = (found := code and access.find_invitation(code)) and found.player == player
    server = address.site_url(request)
    link = server + reverse("join", args=[code]) if is_shown and re.fullmatch(access.CODE_PATTERN, code) else ""
    return {
        "devices": [(token, log.with_names(token.issuer)) for token in player.tokens.all()],
        "has_password": accounts.has_password(player),
        "pending": Invitation.objects.filter(player=player, expires_at__gt=timezone.now()).first(),
        "invited": link and {"code": code, "link": link, "qr": qr.svg(link), "server": server},
        "caution": address.caution(server),
    }


class DevicesView(AdminView):
    queryset = Player.objects.all()
    context_object_name = "player"
    template_name = "league/devices.html"
    title = "{object}: ways of signing in"

    def get_permission_required(self) -> list[str]:
        if self.request.method != "POST":
            return ["league.view_token"]
        return ["league.view_token", "league.add_token" if "invite" in self.request.POST else "league.delete_token"]

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**ways_in(self.request, self.object), **context)

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        player = self.object
        if "invite" in request.POST:
            return redirect(f"{request.path}?code={access.invite(player, by=self.user).code}")
        if "token" in request.POST:
            for token in player.tokens.filter(pk=parse_int(request.POST["token"])):
                access.revoke(token, by=self.user)
            return self.done("That device is signed out.", request.path)
        accounts.sign_out_everywhere(player, by=self.user)
        return self.done(accounts.signed_out_message(player), request.path)
