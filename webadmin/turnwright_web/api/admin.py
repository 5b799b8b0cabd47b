"""The organiser's page for letting one player in from home, and for shutting a machine out."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from turnwright_web.api.services import access
from turnwright_web.api.models import Invitation
from turnwright_web.common.address import LOCAL_ONLY, is_local_only, site_url
from turnwright_web.league.admin.pages import found, page, who
from turnwright_web.league.admin.site import add_page
from turnwright_web.league.models import Player


def from_home(request: HttpRequest, pk: int) -> HttpResponse:
    player, invited = found(Player.objects.all(), pk), None
    if "invite" in request.POST:
        invited = access.invite(player, by=who(request))
    elif request.method == "POST":
        if "token" in request.POST:
            access.revoke(found(player.tokens.all(), request.POST["token"]), by=who(request))
        else:
            access.shut_out(player, by=who(request))
        messages.success(request, "Revoked.")
        return redirect(request.path)
    return page(
        request,
        "api/from_home.html",
        f"{player}: playing from home",
        player=player,
        invited=invited,
        server=site_url(),
        warning=LOCAL_ONLY if is_local_only() else "",
        pending=Invitation.objects.filter(player=player, expires_at__gt=timezone.now()).first(),
        tokens=player.tokens.all(),
    )


add_page("from-home/<int:pk>/", from_home, "api_invite")
