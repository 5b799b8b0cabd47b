"""Token authentication, and what is permitted without signing in."""

from rest_framework import authentication, permissions
from rest_framework.request import Request

from turnwright.host import SignedOut
from turnwright_web.common import limits
from turnwright_web.common.models import Site
from turnwright_web.league.models import Player, Token
from turnwright_web.league.services import access


class TokenAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        header = request.META.get("HTTP_AUTHORIZATION", "").strip()
        if not header:
            return None
        scheme, _, secret = header.partition(" ")
        try:
            if scheme.lower() not in ("bearer", "token"):
                raise SignedOut("Send the token as the header 'Authorization: Bearer TOKEN'.")
            token = access.check(secret.strip())
        except SignedOut:
            limits.spend_request(limits.visitor(request._request))
            raise
        return token.player, token


class StrangersMayOnlyRead(permissions.BasePermission):
    """And only while the public pages are on. The services decide what each role may change."""

    def has_permission(self, request: Request, view: object) -> bool:
        if request.user is None and not (request.method in permissions.SAFE_METHODS and Site.current().public_pages):
            raise signed_out()
        return True


def signed_out() -> SignedOut:
    return SignedOut("Sign in first: send the header 'Authorization: Bearer TOKEN'.", remedy="log-in")
