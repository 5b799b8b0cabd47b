"""Who may do what. An organiser is a Django superuser, a scorekeeper is staff, and any other login is a player's."""

from collections.abc import Collection
from enum import IntEnum

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import AnonymousUser, User
from django.db.models import QuerySet

from turnwright.core.errors import Forbidden

from .models import Player
from .names import key_of

# Who makes a change. None is the command line, or the site itself.
By = User | Player | None


class Role(IntEnum):
    STRANGER = 0
    PLAYER = 1
    SCOREKEEPER = 2
    ORGANISER = 3

    @property
    def label(self) -> str:
        return self.name.capitalize()


def role_of(by: By | AnonymousUser) -> Role:
    if by is None:
        return Role.ORGANISER
    if isinstance(by, Player):
        return max(Role.PLAYER, role_of(by.user)) if by.user else Role.PLAYER
    if not by.is_active:
        return Role.STRANGER
    if by.is_superuser:
        return Role.ORGANISER
    return Role.SCOREKEEPER if by.is_staff else Role.PLAYER


def player_of(by: By) -> Player | None:
    if by is None or isinstance(by, Player):
        return by
    player = Player.everything.filter(user=by).first()
    while player and player.merged_into:
        player = player.merged_into
    return player


def require(by: By, role: Role, to: str) -> None:
    if role_of(by) < role:
        who = "an organiser" if role is Role.ORGANISER else "a scorekeeper or an organiser"
        raise Forbidden(f"Only {who} can {to}.")


def organisers() -> QuerySet[User]:
    """Those who can sign in as an organiser."""
    active = User.objects.filter(is_active=True, is_superuser=True)
    return active.exclude(password="").exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def self_among(by: By, playing: Collection[Player]) -> Player | None:
    """Which of these players is the one acting. A login that belongs to no player is taken for its namesake."""
    own = player_of(by)
    if own is None and isinstance(by, User):
        return next((player for player in playing if player.key == key_of(by.username)), None)
    return own if own in playing else None


def role_in_game(by: By, playing: Collection[Player]) -> Role:
    """In their own game, anyone is a player. An organiser stays one only if no other organiser could step in."""
    role = role_of(by)
    if role <= Role.PLAYER or not self_among(by, playing):
        return role
    if role is Role.ORGANISER and all(self_among(other, playing) for other in organisers()):
        return role
    return Role.PLAYER


def require_impartial(by: By, role: Role, playing: Collection[Player], to: str) -> None:
    require(by, role, to)
    if role_in_game(by, playing) < role:
        other = "an organiser" if role is Role.ORGANISER else "a scorekeeper or an organiser"
        raise Forbidden(f"You can't {to} when you are one of the players. Ask {other} who isn't.")


def own_game_mark(by: By, playing: Collection[Player]) -> str:
    """For the end of a line in the log, so that everyone can see when an organiser acted in their own game."""
    return ", in their own game" if role_of(by) is Role.ORGANISER and self_among(by, playing) else ""
