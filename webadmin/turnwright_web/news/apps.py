"""The news' Django app."""

from django.apps import AppConfig


class NewsConfig(AppConfig):
    name = "turnwright_web.news"

    def ready(self) -> None:
        from . import league_hooks  # noqa: F401  It connects its receivers.
