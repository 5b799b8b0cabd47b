"""Roles, as groups of Django's permissions, and the check that services make."""

from typing import Any, Protocol

from django.apps import apps
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission, User
from django.db.models import QuerySet, TextChoices

from turnwright.host import Forbidden


class Role(TextChoices):
    """The name of each group, and what it is for. A login in none is a player's."""

    SCOREKEEPER = "Scorekeeper", "Scorekeeper: records, corrects and voids other people's results"
    CARD_EDITOR = "Card editor", "Card editor: edits, playtests and publishes card sets"
    ORGANISER = "Organiser", "Organiser: does everything"


# Organisers have every permission, those of apps that are added later too.
GRANTS = {
    Role.SCOREKEEPER: ["league.add_result", "league.change_result"],
    Role.CARD_EDITOR: ["cards.view_cardset", "cards.add_cardset", "cards.change_cardset", "cards.delete_cardset"],
}
# What marks an organiser: whoever has it can give themselves any other.
MANAGE_LOGINS = "auth.change_user"


class HasLogin(Protocol):
    """A player, who acts with the permissions of their login if they have one."""

    @property
    def pk(self) -> Any: ...
    @property
    def user(self) -> User | None: ...


# Who makes a change. None is the command line, or the site itself.
Actor = User | HasLogin | None


def can(by: Actor, permission: str) -> bool:
    if by is None:
        return True
    user = by if isinstance(by, User) else by.user
    return user is not None and user.has_perm(permission)


def require(by: Actor, permission: str, to: str) -> None:
    if not can(by, permission):
        raise Forbidden(f"Only {holders_of(permission)} can {to}.")


def holders_of(permission: str) -> str:
    """The roles that have a permission, as in "a scorekeeper or an organiser"."""
    roles = [f"a {role.value.lower()}" for role, granted in GRANTS.items() if permission in granted]
    return " or ".join([*roles, "an organiser"])


def organisers() -> QuerySet[User]:
    """Those who can sign in as an organiser."""
    active = User.objects.with_perm(MANAGE_LOGINS)
    return active.exclude(password="").exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def grant_roles(using: str, **_: Any) -> None:
    """Gives each role's group its permissions. It runs after every migration."""
    for app in apps.get_app_configs():
        create_permissions(app, verbosity=0, using=using)
    rows = Permission.objects.using(using).select_related("content_type")
    by_name = {f"{row.content_type.app_label}.{row.codename}": row for row in rows}
    for role in Role:
        group = Group.objects.using(using).get_or_create(name=role.value)[0]
        group.permissions.add(*(by_name[name] for name in GRANTS.get(role, by_name)))
