"""Which player a browser is signed in as. A phone keeps its token's secret in a cookie, and needs no password."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from turnwright.host import SignedOut

from .actors import player_of
from .models import Player, Token
from .services import access

COOKIE = "turnwright_device"
# The longest that browsers allow. Each visit renews it.
COOKIE_LIFE = timedelta(days=400)
_DEVICES = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android device"}


def secret_of(request: HttpRequest) -> str:
    return request.COOKIES.get(COOKIE, "")


def token_of(request: HttpRequest) -> Token | None:
    with suppress(SignedOut):
        return access.check(secret) if (secret := secret_of(request)) else None
    return None


def member_of(request: HttpRequest) -> Player | None:
    """By the browser's token, or else by its password."""
    if token := token_of(request):
        return token.player
    return player_of(request.user) if request.user.is_authenticated else None


def device_of(request: HttpRequest) -> str:
    """Enough for its owner to tell it from their others."""
    agent = request.headers.get("User-Agent", "")
    return next((label for word, label in _DEVICES.items() if word in agent), "browser")


def keep_secret(response: HttpResponse, secret: str) -> None:
    response.set_cookie(
        COOKIE, secret, COOKIE_LIFE, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax"
    )
