"""The league's Django app."""

from django.apps import AppConfig


class LeagueConfig(AppConfig):
    name = "turnwright_web.league"
    default_auto_field = "django.db.models.BigAutoField"
