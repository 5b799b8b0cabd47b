"""Ranks for the function-based admin pages."""

from enum import IntEnum
from typing import Any

from turnwright_web.common.permissions import MANAGE_LOGINS, can


class Role(IntEnum):
    STRANGER = 0
    PLAYER = 1
    SCOREKEEPER = 2
    ORGANISER = 3

    @property
    def label(self) -> str:
        return self.name.capitalize()


def role_of(by: Any) -> Role:
    if not by.is_active:
        return Role.STRANGER
    if can(by, MANAGE_LOGINS):
        return Role.ORGANISER
    return Role.SCOREKEEPER if can(by, "league.change_result") else Role.PLAYER
