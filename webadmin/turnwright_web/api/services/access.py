"""Issuing, checking and revoking tokens, and the invitations that lead to them."""

import re
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import timezone

from turnwright.host import Refusal, SignedOut
from turnwright_web.api.models import Invitation, Token
from turnwright_web.common import log
from turnwright_web.common.address import site_url
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.permissions import require
from turnwright_web.league.actors import By, player_of
from turnwright_web.league.models import Player
from turnwright_web.league.services import players
from turnwright_web.league.services.accounts import digest_of

INVITATION_LIFE = timedelta(days=7)
# No 0, 1, I, L, O or U, so that a code survives being read aloud. Sixteen of these hold 78 bits.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
_USE_NOTED_EVERY = timedelta(hours=1)


@dataclass(frozen=True)
class Invited:
    player: Player
    code: str
    expires_at: datetime

    @property
    def link(self) -> str:
        return site_url() + reverse("join", args=[self.code])


@atomic_change()
def issue(player: Player, *, by: By) -> str:
    require(by, "api.add_token", "issue a token")
    player = players.current(player)
    log.write(by, "token", f"Issued a token for {log.mention(player)}", player=player)
    return _new_token(player)


@atomic_change()
def invite(player: Player, *, by: By) -> Invited:
    """A new invitation takes the place of any that the player hasn't used."""
    require(by, "api.add_token", "invite a player")
    player = players.current(player)
    _refuse_removed(player)
    code = "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(4))
    expires_at = timezone.now() + INVITATION_LIFE
    Invitation.objects.update_or_create(
        player=player, defaults={"digest": _code_digest(code), "expires_at": expires_at}
    )
    log.write(by, "invite", f"Invited {log.mention(player)} to play from home", player=player)
    return Invited(player, code, expires_at)


def find_invitation(code: str) -> Invitation | None:
    open_ones = Invitation.objects.filter(expires_at__gt=timezone.now(), player__merged_into=None)
    return open_ones.select_related("player").filter(digest=_code_digest(code), player__name_removed=False).first()


@atomic_change()
def redeem(code: str) -> tuple[Player, str]:
    invitation = find_invitation(code)
    # Of two who present one code at once, only one deletes it.
    if invitation is None or not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise SignedOut("That invitation is mistyped, used or out of date. Ask an organiser for another.")
    player = invitation.player
    log.write(player, "token", f"{log.mention(player)} accepted an invitation", player=player)
    return player, _new_token(player)


def check(secret: str) -> Token:
    """The token with this secret, with its player."""
    try:
        token = Token.objects.select_related("player").get(digest=digest_of(secret), player__name_removed=False)
    except Token.DoesNotExist:
        raise SignedOut("This token is wrong or has been revoked. Ask an organiser for a new invitation.") from None
    if token.player.merged_into_id:
        raise SignedOut(f"{token.player} was merged into another player. Ask an organiser for a new invitation.")
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at > _USE_NOTED_EVERY:
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


@atomic_change()
def revoke(token: Token, *, by: By) -> None:
    if player_of(by) != token.player:
        require(by, "api.delete_token", "revoke another player's token")
    log.write(by, "revoke", f"Revoked a token of {log.mention(token.player)}", player=token.player)
    token.delete()


@atomic_change()
def revoke_all(player: Player, *, by: By) -> int:
    """Revokes the player's tokens and any invitation. Returns how many there were."""
    require(by, "api.delete_token", "revoke a player's tokens")
    removed = sum(model.objects.filter(player=player).delete()[0] for model in (Token, Invitation))
    if removed:
        log.write(by, "revoke", f"Revoked the tokens and invitation of {log.mention(player)}", player=player)
    return removed


def _new_token(player: Player) -> str:
    _refuse_removed(player)
    secret = f"tw_{secrets.token_urlsafe(32)}"
    Token.objects.create(player=player, digest=digest_of(secret))
    return secret


def _refuse_removed(player: Player) -> None:
    if player.name_removed:
        raise Refusal(f"{player} has left the league. Give them a name again first.")


def _code_digest(code: str) -> str:
    return digest_of(re.sub(r"[\W_]", "", code).upper())
