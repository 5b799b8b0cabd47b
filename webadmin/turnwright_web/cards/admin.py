"""Card sets in the admin: their list, and the addresses of their pages."""

from collections.abc import Callable

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.html import format_html

from turnwright_web.league.admin.site import ListAdmin, add_page
from turnwright_web.league.admin_site import url_of
from turnwright_web.league.roles import Role

from . import pages
from .models import CardSet


@admin.register(CardSet)
class CardSetAdmin(ListAdmin[CardSet]):
    role, heading = Role.ORGANISER, "Card sets"
    list_display = ("link", "game", "state")
    list_display_links = None
    list_filter = ("game",)
    search_fields = ("name", "game")
    change_list_template = "cards/list.html"

    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.changelist_view), name="cards_cardset_changelist")]

    def get_queryset(self, request: HttpRequest) -> QuerySet[CardSet]:
        return CardSet.objects.defer("content")

    @admin.display(description="name", ordering="key")
    def link(self, card_set: CardSet) -> str:
        return format_html('<a href="{}">{}</a>', url_of("cards_cardset_change", card_set.pk), card_set)

    @admin.display(description="status", ordering="published_at")
    def state(self, card_set: CardSet) -> str:
        tone, word = ("good", "Published") if card_set.is_published else ("", "Draft")
        return format_html('<span class="tag {}">{}</span>', tone, word)


_PAGES: list[tuple[str, Callable[..., HttpResponse], str]] = [
    ("add/", pages.new_set, "cardset_add"),
    ("stock/<str:game>/", pages.stock, "stock"),
    ("playtest/<str:pk>/", pages.playtest, "playtest"),
    ("<str:pk>/change/", pages.card_set, "cardset_change"),
    ("<str:pk>/act/", pages.act, "act"),
    ("<str:pk>/publish/", pages.publish, "publish"),
    ("<str:pk>/delete/", pages.delete, "cardset_delete"),
    ("<str:pk>/export/", pages.export, "export"),
    ("<str:pk>/playtest/", pages.new_playtest, "new_playtest"),
    ("<str:pk>/new/<str:section>/", pages.entry, "new_entry"),
    ("<str:pk>/edit/<str:section>/<path:name>/", pages.entry, "entry"),
]
for _route, _view, _name in _PAGES:
    add_page(f"cards/cardset/{_route}", _view, f"cards_{_name}")
add_page("cards/compare/", pages.compare, "cards_compare", role=Role.PLAYER)
