"""Card sets in the admin: their list, adding, renaming and deleting, and the addresses of their other pages."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern
from django.utils.html import format_html

from turnwright.host import Game, plugins
from turnwright_web.common.admin import ServiceAdmin
from turnwright_web.common.site import MenuItem
from turnwright_web.common.views import user_of

from . import views
from .forms.sets import AddForm, NameForm
from .models import CardSet
from .services import sets


@admin.register(CardSet)
class CardSetAdmin(ServiceAdmin[CardSet]):
    menu_items = [MenuItem(60, "Cards", "cards_cardset_changelist", views.VIEW)]
    list_display = ("name", "game", "state")
    list_filter = ("game",)
    search_fields = ("name", "game")
    change_list_template = "cards/list.html"
    add_form_template = "cards/add.html"
    delete_confirmation_template = "cards/delete.html"

    def get_urls(self) -> list[URLPattern]:
        new_entry = views.EntryView.as_view(permission_required=views.CHANGE)
        stock_entry = views.EntryView.as_view(http_method_names=["get", "head"])
        return [
            self.route("", self.changelist_view, "cards_cardset_changelist"),
            self.route("add/", self.add_view, "cards_cardset_add"),
            self.route("stock/<str:game>/", views.StockView, "cards_stock"),
            self.route("stock/<str:game>/<str:section>/<path:name>/", stock_entry, "cards_stock_entry"),
            self.route("playtest/<int:pk>/", views.PlaytestView, "cards_playtest"),
            self.route("<int:pk>/change/", views.CardSetView, "cards_cardset_change"),
            self.route("<int:pk>/rename/", self.edit_view, "cards_rename"),
            self.route("<str:object_id>/delete/", self.delete_view, "cards_cardset_delete"),
            self.route("<int:pk>/act/", views.RestoreEntryView, "cards_act"),
            self.route("<int:pk>/publish/", views.PublishView, "cards_publish"),
            self.route("<int:pk>/export/", views.ExportView, "cards_export"),
            self.route("<int:pk>/playtest/", views.StartPlaytestView, "cards_new_playtest"),
            self.route("<int:pk>/new/<str:section>/", new_entry, "cards_new_entry"),
            self.route("<int:pk>/edit/<str:section>/<path:name>/", views.EntryView, "cards_entry"),
        ]

    def get_site_urls(self) -> list[URLPattern]:
        return [self.route("cards/compare/", views.CompareView, "cards_compare")]

    def get_queryset(self, request: HttpRequest) -> QuerySet[CardSet]:
        return CardSet.objects.defer("content")

    def games(self) -> list[Game]:
        return [game for game, _ in plugins.games() if game.content]

    @admin.display(description="status", ordering="published_at")
    def state(self, card_set: CardSet) -> str:
        tone, word = ("good", "Published") if card_set.is_published else ("", "Draft")
        return format_html('<span class="tag {}">{}</span>', tone, word)

    def get_fields(self, request: HttpRequest, obj: CardSet | None = None) -> Any:
        return ["name"] if obj else ["name", "start", "file"]

    def get_form(self, request: HttpRequest, obj: CardSet | None = None, change: bool = False, **kwargs: Any) -> Any:
        return super().get_form(request, obj, change, form=NameForm if obj else AddForm, **kwargs)

    def get_form_context(self, request: HttpRequest, obj: CardSet | None) -> dict[str, Any]:
        title, submit = ("Rename the card set", "Rename") if obj else ("New card set", "Create the draft")
        return {"title": title, "submit": submit, "back": self.get_success_url(obj)}

    def save_model(self, request: HttpRequest, obj: CardSet, form: Any, change: bool) -> None:
        by = user_of(request)
        obj.pk = (sets.rename(obj, obj.name, by=by) if change else form.create_draft(by)).pk

    def delete_model(self, request: HttpRequest, obj: CardSet) -> None:
        sets.delete(obj, by=user_of(request))
