"""The admin's page for inviting one player to play from home, and for revoking their tokens."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern
from django.utils import timezone

from turnwright_web.api.models import Invitation, Token
from turnwright_web.api.services import access
from turnwright_web.common.address import caution, site_url
from turnwright_web.common.admin import ServiceAdmin
from turnwright_web.common.parsing import parse_int
from turnwright_web.common.views import AdminView
from turnwright_web.league.models import Player


class FromHomeView(AdminView):
    queryset = Player.objects.all()
    context_object_name = "player"
    template_name = "api/from_home.html"
    title = "{object}: playing from home"

    def get_permission_required(self) -> list[str]:
        if self.request.method != "POST":
            return ["api.view_token"]
        return ["api.view_token", "api.add_token" if "invite" in self.request.POST else "api.delete_token"]

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(
            server=site_url(),
            warning=caution(site_url()),
            pending=Invitation.objects.filter(player=self.object, expires_at__gt=timezone.now()).first(),
            tokens=self.object.tokens.all(),
            **context,
        )

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        if "invite" in request.POST:  # No redirect, because the code can be shown only now.
            return self.render_to_response(self.get_context_data(invited=access.invite(self.object, by=self.user)))
        if "token" in request.POST:
            access.revoke(get_object_or_404(self.object.tokens, pk=parse_int(request.POST["token"])), by=self.user)
        else:
            access.revoke_all(self.object, by=self.user)
        return self.done("Revoked.", request.path)


@admin.register(Token)
class TokenAdmin(ServiceAdmin[Token]):
    def get_site_urls(self) -> list[URLPattern]:
        return [self.route("from-home/<int:pk>/", FromHomeView, "api_invite")]
