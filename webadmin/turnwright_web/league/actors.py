"""Which player is acting, and the rule that nobody decides their own game."""

from collections.abc import Collection

from django.contrib.auth.models import User

from turnwright.host import Forbidden
from turnwright_web.common.names import key_of
from turnwright_web.common.permissions import MANAGE_LOGINS, can, holders_of, organisers, require

from .models import Player

# Who makes a change. None is the command line, or the site itself.
By = User | Player | None


def player_of(by: By) -> Player | None:
    if by is None or isinstance(by, Player):
        return by
    player = Player.everything.filter(user=by).first()
    return player.survivor if player else None


def require_self_or(by: By, player: Player, permission: str, to: str) -> None:
    """For what players may do for themselves, and others only with the permission."""
    if player_of(by) != player:
        require(by, permission, to)


def self_among(by: By, playing: Collection[Player]) -> Player | None:
    """Which of these players is the one acting. A login that belongs to no player is taken for its namesake."""
    own = player_of(by)
    if own is None and isinstance(by, User):
        return next((player for player in playing if player.key == key_of(by.username)), None)
    return own if own in playing else None


def can_decide(by: By, permission: str, playing: Collection[Player]) -> bool:
    """In their own game nobody has a permission, except an organiser when no other organiser could step in."""
    if not can(by, permission):
        return False
    if not self_among(by, playing):
        return True
    return can(by, MANAGE_LOGINS) and all(self_among(other, playing) for other in organisers())


def require_impartial(by: By, permission: str, playing: Collection[Player], to: str) -> None:
    require(by, permission, to)
    if not can_decide(by, permission, playing):
        raise Forbidden(f"You can't {to} when you are one of the players. Ask {holders_of(permission)} who isn't.")


def own_game_mark(by: By, playing: Collection[Player]) -> str:
    """For the end of a line in the log, so that everyone can see when an organiser acted in their own game."""
    return ", in their own game" if can(by, MANAGE_LOGINS) and self_among(by, playing) else ""
