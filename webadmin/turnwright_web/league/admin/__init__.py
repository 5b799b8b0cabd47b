"""The organiser's pages. Importing a module adds its pages to the site."""

from django.contrib import admin
from django.contrib.auth.models import Group, User

from . import entrants, home, lists, logins, players, playoffs, ratings, results, rounds, seasons, terms  # noqa: F401


def hide_raw_models() -> None:
    """Django's own pages for logins would go round the roles' rules and the log."""
    import django.contrib.auth.admin  # noqa: F401

    admin.site.unregister([User, Group])


hide_raw_models()
