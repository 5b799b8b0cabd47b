"""Tokens in the admin. They have no list: each player's are on one page."""

from django.contrib import admin
from django.urls import URLPattern

from turnwright_web.api.models import Token
from turnwright_web.api.views.from_home import FromHomeView
from turnwright_web.common.admin import ServiceAdmin


@admin.register(Token)
class TokenAdmin(ServiceAdmin[Token]):
    def get_urls(self) -> list[URLPattern]:
        return []

    def get_site_urls(self) -> list[URLPattern]:
        return [self.route("from-home/<int:pk>/", FromHomeView, "api_invite")]
