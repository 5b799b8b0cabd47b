"""A player's devices: inviting, signing in and signing out."""

import hashlib
import re
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import timezone

from turnwright.host import Refusal, SignedOut, plural
from turnwright_web.common import log
from turnwright_web.common.address import site_url
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.permissions import require

from ..actors import By, require_self_or
from ..models import Invitation, Player, Token
from . import players

INVITATION_LIFE = timedelta(days=7)
MOST_DEVICES_NAMED = 10
TERMINAL = "terminal"
CODE_PATTERN = r"[-0-9A-Za-z]{1,40}"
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


def digest_of(secret: str) -> str:
    """What is stored of a link, a token or an invitation. They are random and long, so a slow hash adds nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_secret() -> str:
    return f"tw_{secrets.token_urlsafe(32)}"


def new_code() -> str:
    return "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(4))


def issuer_of(by: By) -> str:
    return log.mention(by) if by else "the league's own machine"


@atomic_change()
def issue(player: Player, *, by: By) -> str:
    """The secret of a new token for a terminal."""
    require(by, "league.add_token", "issue a token")
    add_device(players.current(player), digest_of(secret := new_secret()), TERMINAL, issuer_of(by))
    return secret


@atomic_change()
def invite(player: Player, *, by: By) -> Invited:
    """A new invitation takes the place of any that the player hasn't used. Players can invite themselves."""
    player = players.current(player)
    require_self_or(by, player, "league.add_token", "invite another player")
    _refuse_removed(player)
    code, expires_at = new_code(), timezone.now() + INVITATION_LIFE
    facts = {"digest": _code_digest(code), "issuer": issuer_of(by), "expires_at": expires_at}
    Invitation.objects.update_or_create(player=player, defaults=facts)
    log.write(by, "invite", f"Made an invitation for {log.mention(player)}", player=player)
    return Invited(player, code, expires_at)


def find_invitation(code: str) -> Invitation | None:
    open_ones = Invitation.objects.filter(expires_at__gt=timezone.now(), player__merged_into=None)
    return open_ones.select_related("player").filter(digest=_code_digest(code), player__name_removed=False).first()


@atomic_change()
def redeem(code: str, secret: str = "", device: str = TERMINAL) -> tuple[Player, str]:
    """Spends the invitation, and returns the player and the device's secret. A browser brings its own."""
    if (invitation := find_invitation(code)) is None:
        raise SignedOut("That invitation is mistyped, used or out of date. Ask an organiser for another.")
    invitation.delete()
    add_device(invitation.player, digest_of(secret := secret or new_secret()), device, invitation.issuer)
    return invitation.player, secret


def add_device(player: Player, digest: str, device: str, issuer: str) -> None:
    """For a caller that has checked who may. A browser is signed in as one player at a time."""
    _refuse_removed(player)
    Token.objects.filter(digest=digest).delete()
    note_new_device(player, device, issuer)  # First, so that the device isn't told of itself.
    Token.objects.create(player=player, digest=digest, device=device, issuer=issuer)


def note_new_device(player: Player, device: str, issuer: str) -> None:
    """The log outlasts the device, so signing it out again hides nothing."""
    text = f"A new {device} signed in as {log.mention(player)}, let in by {issuer or 'an organiser'}"
    action = log.write(None, "device", text, player=player)
    Player.everything.filter(pk=player.pk).update(newest_device_at=action.at)


def new_devices(player: Player, since: datetime) -> list[str]:
    """A sentence for each device that has signed in as the player since then, the earliest first."""
    if player.newest_device_at is None or player.newest_device_at <= since:
        return []
    actions = player.actions.filter(verb="device", at__gt=since).order_by("at")
    lines = log.read(actions.select_related("user", "actor")[:MOST_DEVICES_NAMED])
    told = [f"{line.text}, on {timezone.localtime(line.action.at):%d %b at %H:%M %Z}." for line in lines]
    more = actions.count() - len(lines)
    return [*told, f"So did {plural(more, 'more device')}."] if more else told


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
    require_self_or(by, token.player, "league.delete_token", "revoke another player's token")
    if Token.objects.filter(pk=token.pk).delete()[0]:
        log.write(by, "revoke", f"Signed out one {token.device} of {log.mention(token.player)}", player=token.player)


@atomic_change()
def revoke_all(player: Player, *, by: By) -> int:
    """Revokes the player's tokens and any invitation. Returns how many there were."""
    require_self_or(by, player, "league.delete_token", "revoke another player's tokens")
    removed = sum(model.objects.filter(player=player).delete()[0] for model in (Token, Invitation))
    if removed:
        log.write(by, "revoke", f"Signed out every device of {log.mention(player)}", player=player)
    return removed


def _refuse_removed(player: Player) -> None:
    if player.name_removed:
        raise Refusal(f"{player} has left the league. Give them a name again first.")


def _code_digest(code: str) -> str:
    return digest_of(re.sub(r"[\W_]", "", code).upper())
