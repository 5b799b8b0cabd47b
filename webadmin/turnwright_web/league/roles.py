"""Who may do what. An organiser is a Django superuser, a scorekeeper is staff, and any other login is a player's."""

from enum import IntEnum

from django.contrib.auth.models import AnonymousUser, User

from turnwright.core.errors import Forbidden

from .models import Player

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
