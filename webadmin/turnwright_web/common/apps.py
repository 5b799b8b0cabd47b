"""The shared app, and the admin that uses its site."""

from django.apps import AppConfig, apps
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import post_migrate


class CommonConfig(AppConfig):
    name = "turnwright_web.common"

    def ready(self) -> None:
        from .permissions import grant_roles  # It imports models, so not before now.

        post_migrate.connect(grant_roles, sender=apps.get_app_config("auth"))


class AdminConfig(admin_apps.SimpleAdminConfig):
    default_site = "turnwright_web.common.site.TurnwrightSite"
