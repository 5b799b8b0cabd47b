"""Logins, their roles, the one-time links that set passwords, and the site's settings."""

import secrets
from collections.abc import Collection
from datetime import timedelta
from zoneinfo import available_timezones

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import Group, User
from django.utils import timezone

from turnwright.host import Refusal, listing
from turnwright_web.common import log, names
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.models import Site
from turnwright_web.common.permissions import MANAGE_LOGINS, Role, can, organisers, require

from ..actors import By, player_of
from ..models import PasswordLink, Player
from . import access, players
from .access import digest_of

LINK_LIFE = timedelta(days=3)
LINK_PATH = "/admin/welcome/{}/"


def has_organiser() -> bool:
    """Whether anyone can sign in as an organiser."""
    return organisers().exists()


@atomic_change()
def first_link() -> str | None:
    """While there is no organiser, the path of a one-time link whose visitor becomes the first."""
    return None if has_organiser() else _link(None)


def organiser_link(name: str) -> str:
    """Makes this name an organiser, if it isn't one, and gives the path of a link that sets its password."""
    return invite(name, [Role.ORGANISER], by=None)


@atomic_change()
def invite(who: str | Player, roles: Collection[str], *, by: By) -> str:
    """Gives a name or a player a login with at least these roles. Returns the path of a link to set its password.

    A new name also makes the player, unless it is an organiser's, who may not play.
    """
    require(by, MANAGE_LOGINS, "give out logins")
    if isinstance(who, str):
        is_player = Role.ORGANISER not in roles and not find_login(who)
        who = players.find(who) or (players.create(who, by=by) if is_player else who)
    user = _login_for(who)
    set_roles(user, {*roles, *roles_of(user)}, by=by)
    return password_link(user, by=by)


@atomic_change()
def password_link(user: User, *, by: By) -> str:
    require(by, MANAGE_LOGINS, "give out logins")
    log.write(by, "login", f"Made a password link for {log.mention(user)}")
    return _link(user, access.issuer_of(by))


def roles_of(user: User) -> list[str]:
    """The names of the login's groups. One that Django's `createsuperuser` made is an organiser too."""
    roles = {group.name for group in user.groups.all()}
    return sorted(roles | {Role.ORGANISER.value} if user.is_superuser else roles)


@atomic_change()
def set_roles(user: User, roles: Collection[str], *, by: By) -> None:
    """Puts the login in the groups with these names, and in no other."""
    require(by, MANAGE_LOGINS, "change roles")
    if Role.ORGANISER not in roles:
        _keep_an_organiser(user)
    if not user.is_active or sorted(roles) != roles_of(user):
        user.is_active, user.is_superuser = True, False
        user.save()
        user.groups.set(Group.objects.filter(name__in=roles))
        text = f"Gave {log.mention(user)} the role of {listing(sorted(roles) or ['player']).lower()}"
        log.write(by, "login", text)


@atomic_change()
def remove_login(user: User, *, by: By) -> None:
    require(by, MANAGE_LOGINS, "remove logins")
    if user == by:
        raise Refusal("You can't remove your own login. Ask another organiser to.")
    _keep_an_organiser(user)
    log.write(by, "login", f"Removed the login of {log.mention(user)}")
    # The row stays so that the log still says who did what.
    user.is_active = user.is_superuser = False
    user.groups.clear()
    user.set_unusable_password()
    user.save()
    PasswordLink.objects.filter(user=user).delete()
    if player := Player.everything.filter(user=user).first():
        access.revoke_all(player, by=by)
        Player.everything.filter(pk=player.pk).update(user=None)
        remove_login_name(user)


@atomic_change()
def sign_out_everywhere(player: Player, *, by: By) -> int:
    """Ends the player's devices, invitation and password. Returns how many there were.

    Those with a role keep their password if they ask for this themselves, and so does the only organiser.
    """
    player = players.current(player)
    ended, user = access.revoke_all(player, by=by), player.user
    is_self = player_of(by) == player
    if user is None or not (is_self or can(by, MANAGE_LOGINS)):
        return ended
    ended += PasswordLink.objects.filter(user=user).delete()[0]
    would_be_locked_out = list(organisers()) == [user] or (is_self and roles_of(user))
    if would_be_locked_out or not user.has_usable_password():
        return ended
    user.set_unusable_password()  # Django then ends the login's sessions too.
    user.save()
    log.write(by, "login", f"Ended the password of {log.mention(player)}", player=player)
    return ended + 1


def signed_out_message(player: Player) -> str:
    if has_password(player):
        return f"The devices of {player} are signed out. Their password still works."
    return f"{player} is signed out everywhere."


def has_password(player: Player) -> bool:
    return (
        User.objects.filter(player=player, is_active=True)
        .exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)
        .exists()
    )


def remove_login_name(user: User) -> None:
    user.username, user.email, user.first_name, user.last_name = f"Former login {user.pk}", "", "", ""
    user.save()


def find_login(name: str) -> User | None:
    """The login with this name in any case, or that of the player with this name."""
    key = names.key_of(name)
    same = [user for user in User.objects.order_by("pk") if names.key_of(user.username) == key]
    exact = [user for user in same if user.username == name]
    return next(iter(exact or same), None) or User.objects.filter(player__key=key).first()


def find_link(token: str) -> PasswordLink | None:
    link = PasswordLink.objects.filter(digest=digest_of(token), expires_at__gt=timezone.now()).first()
    return None if link and link.user is None and has_organiser() else link


@atomic_change()
def use_link(token: str, password: str, name: str = "") -> User:
    """Spends the link. `name` is asked for only by the first organiser's."""
    link = find_link(token)
    if link is None or not PasswordLink.objects.filter(pk=link.pk).delete()[0]:
        raise Refusal("This link has been used or has expired. Ask an organiser for another.")
    user = link.user
    if user is None:
        user = _login_for(name)
        set_roles(user, [Role.ORGANISER], by=None)
    user.set_password(password)
    user.save()
    PasswordLink.objects.filter(user=link.user).delete()
    log.write(user, "login", f"Set the password of {log.mention(user)}")
    if link.user and (player := Player.everything.filter(user=user).first()):
        access.note_new_device(player, "browser with a new password", link.issuer)
    return user


@atomic_change()
def update_site(*, by: By, name: str, zone: str, public_pages: bool) -> Site:
    require(by, "league.change_site", "change the league's settings")
    site = Site.current()
    before = {"name": site.name, "time zone": site.timezone, "public pages": site.public_pages}
    site.name, site.timezone, site.public_pages = names.checked(name, "league"), checked_zone(zone), public_pages
    site.save(update_fields=["name", "timezone", "public_pages"])
    after = {"name": site.name, "time zone": site.timezone, "public pages": site.public_pages}
    log.write(by, "change-site", "Changed the league's settings", before=before, after=after)
    return site


def checked_zone(zone: str) -> str:
    """The time zone's proper spelling."""
    if zone == "UTC":
        return zone
    zones = {names.key_of(known): known for known in available_timezones()}
    key = names.key_of(zone).replace(" ", "_")
    if key in zones:
        return zones[key]
    cities = sorted(known for folded, known in zones.items() if folded.endswith(f"/{key}"))
    near = f" Did you mean {cities[0]}?" if cities else names.suggestion(zone, zones.values())
    raise Refusal(f"{zone[:60]!r} isn't a time zone.{near or ' Use a name such as Europe/London.'}")


def _keep_an_organiser(leaving: User) -> None:
    if list(organisers()) == [leaving]:
        raise Refusal(f"{leaving} is the only organiser. Make someone else an organiser first.")


def _login_for(who: str | Player) -> User:
    name = names.checked(str(who), "login")
    player = who if isinstance(who, Player) else Player.objects.filter(key=names.key_of(name)).first()
    if player and player.user:
        return player.user
    user = find_login(name)
    if user is None:
        user = User(username=User.normalize_username(name))
        user.set_unusable_password()
        user.save()
    if player:
        if other := Player.everything.filter(user=user).first():
            raise Refusal(f"The login {user} belongs to {other}. Remove that login first.")
        player.user = user
        player.save(update_fields=["user"])
    return user


def _link(user: User | None, issuer: str = "") -> str:
    token = secrets.token_urlsafe(24)
    PasswordLink.objects.filter(expires_at__lte=timezone.now()).delete()
    if user:
        PasswordLink.objects.filter(user=user).delete()
    PasswordLink.objects.create(
        digest=digest_of(token), user=user, issuer=issuer, expires_at=timezone.now() + LINK_LIFE
    )
    return LINK_PATH.format(token)
