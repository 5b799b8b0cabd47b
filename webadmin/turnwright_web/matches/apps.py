"""The matches' Django app."""

from importlib import import_module

from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "turnwright_web.matches"

    def ready(self) -> None:
        import_module(f"{self.name}.league_hooks")
