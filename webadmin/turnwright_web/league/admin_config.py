"""Installs the league's site as Django's admin site."""

from django.contrib.admin.apps import SimpleAdminConfig


class LeagueAdminConfig(SimpleAdminConfig):
    default_site = "turnwright_web.league.admin_site.LeagueSite"
