"""Backups in the admin, and the findings of `league check` on its home page."""

from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern

from turnwright_web.common.admin import ServiceAdmin
from turnwright_web.common.site import MenuItem, Notice, admin_url

from . import checks, views
from .models import Server


@admin.register(Server)
class ServerAdmin(ServiceAdmin[Server]):
    menu_items = [MenuItem(95, "Backups", "backups", views.CHECK)]

    def get_site_urls(self) -> list[URLPattern]:
        return [
            self.route("backups/", views.BackupsView, "backups"),
            self.route("backups/download/", views.DownloadView, "backups_download"),
        ]

    def get_notices(self, request: HttpRequest) -> list[Notice]:
        if not request.user.has_perm(views.CHECK):
            return []
        return [_notice(finding) for finding in checks.findings()]


def _notice(finding: checks.Finding) -> Notice:
    url = admin_url(finding.page, *finding.args) + finding.query if finding.page else ""
    return Notice(finding.text, url, finding.action)
