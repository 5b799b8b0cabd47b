"""The matches' Django app."""

from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "turnwright_web.matches"

    def ready(self) -> None:
        from . import league_hooks  # noqa: F401  It connects its receivers.
