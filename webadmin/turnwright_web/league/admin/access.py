"""The admin's pages for a player's ways of signing in, and for a season's sign-ups."""

from collections.abc import Iterator

from django.contrib import admin
from django.db.models import Count
from django.http import HttpRequest
from django.urls import URLPattern

from turnwright.host import plural
from turnwright_web.common.admin import ServiceAdmin
from turnwright_web.common.site import Notice, admin_url

from ..models import Season, SignUp, Token
from ..views import devices, sign_ups


@admin.register(Token)
class TokenAdmin(ServiceAdmin[Token]):
    def get_site_urls(self) -> list[URLPattern]:
        return [self.route("from-home/<int:pk>/", devices.DevicesView, "league_player_devices")]


@admin.register(SignUp)
class SignUpAdmin(ServiceAdmin[SignUp]):
    def get_site_urls(self) -> list[URLPattern]:
        return [
            self.route("league/season/<int:pk>/sign-up/", sign_ups.SignUpsView, "league_season_sign_ups"),
            self.route("league/season/<int:pk>/sign-up/act/", sign_ups.ActView, "league_season_sign_ups_act"),
            self.route("league/season/<int:pk>/sign-up/poster/", sign_ups.PosterView, "league_season_poster"),
        ]

    def get_notices(self, request: HttpRequest) -> Iterator[Notice]:
        if request.user.has_perm("league.change_season"):
            asking = Season.objects.filter(closed_at=None, sign_ups__status=SignUp.Status.ASKED)
            for season in asking.annotate(count=Count("sign_ups")):
                text = f"{plural(season.count, 'sign-up')} to approve for {season}."
                yield Notice(text, admin_url("league_season_sign_ups", season.pk), "Approve")
