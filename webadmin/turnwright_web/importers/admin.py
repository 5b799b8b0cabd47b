"""The addresses of the import and export pages, and the export actions on the league's lists."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern

import turnwright_web.league.admin  # noqa: F401  It registers the lists that gain actions.
from turnwright_web.common.admin import ServiceAdmin
from turnwright_web.common.site import MenuItem
from turnwright_web.common.views import user_of
from turnwright_web.league.models import Player, Result

from . import views
from .models import Import
from .services import exporting


@admin.register(Import)
class ImportAdmin(ServiceAdmin[Import]):
    """The upload page lists the imports, and none can be edited."""

    menu_items = [MenuItem(80, "Import", "importers_upload", "importers.add_import")]

    def get_site_urls(self) -> list[URLPattern]:
        return [
            self.route("import/", views.UploadView, "importers_upload"),
            self.route("import/roster/", views.RosterView, "importers_roster"),
            self.route("import/<int:pk>/", views.PreviewView, "importers_preview"),
            self.route("import/<int:pk>/progress/", views.ProgressView, "importers_progress"),
            self.route("import/done/<int:pk>/undo/", views.UndoView, "importers_undo"),
            self.route("export/", views.ExportView, "importers_export"),
        ]


@admin.action(description="Export the selected results", permissions=["export"])
def export_results(model_admin: Any, request: HttpRequest, selected: QuerySet[Result]) -> HttpResponse:
    return views.dated_download(exporting.results_csv(selected, by=user_of(request)), "results.csv")


@admin.action(description="Export the selected players", permissions=["export"])
def export_players(model_admin: Any, request: HttpRequest, selected: QuerySet[Player]) -> HttpResponse:
    return views.dated_download(exporting.roster_csv(selected, by=user_of(request)), "players.csv")


for model, action in (Result, export_results), (Player, export_players):
    model_admin: Any = admin.site.get_model_admin(model)
    model_admin.actions = [*(model_admin.actions or ()), action]
