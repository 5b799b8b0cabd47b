"""The log of changes, as a searchable list."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator
from django.utils.timezone import localtime

from turnwright_web.common import log, names
from turnwright_web.common.admin import ServiceAdmin
from turnwright_web.common.models import Action
from turnwright_web.common.site import MenuItem, admin_url

from ..models import Participant, Player
from .lists import SeasonFilter, players_named

_LONGEST_LINE = 1000


class ActionList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        for line in log.read(self.result_list):
            line.action.line = line  # type: ignore[attr-defined]


@admin.register(Action)
class ActionAdmin(ServiceAdmin[Action]):
    menu_items = [MenuItem(90, "Log", "league_action_changelist", "league.view_action")]
    list_title = "Log"
    list_display = ["when", "who", "what", "reason"]
    list_display_links = None
    list_filter = [SeasonFilter]
    list_select_related = ["user", "actor"]
    search_fields = ["text", "reason"]
    sortable_by = ()

    def get_urls(self) -> list[URLPattern]:
        return [self.route("", self.changelist_view, "league_action_changelist")]

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return ActionList

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Action], search_term: str
    ) -> tuple[QuerySet[Action], bool]:
        if not (word := names.key_of(search_term)):
            return queryset, False
        named = players_named(word)
        named = Player.everything.filter(Q(pk__in=named) | Q(merged_into__in=named)).order_by()
        theirs = Participant.objects.filter(player__in=named).order_by().values("result")
        logins = User.objects.filter(username__icontains=word)
        about = Q(player__in=named) | Q(actor__in=named) | Q(result__in=theirs) | Q(user__in=logins)
        about |= log.mentioning(named) | log.mentioning(logins)
        return queryset.filter(about | Q(text__icontains=word) | Q(reason__icontains=word)), False

    def when(self, action: Action) -> str:
        return f"{localtime(action.at):%Y-%m-%d %H:%M}"

    def who(self, action: Any) -> str:
        return str(action.line.who)

    def what(self, action: Any) -> str:
        line = action.line
        url = admin_url("league_result_change", action.result_id) if action.result_id else ""
        text = Truncator(line.text).chars(_LONGEST_LINE)
        text = format_html('<a href="{}">{}</a>', url, text) if url else text
        return format_html("{}{}", text, format_html_join("", '<div class="muted">{}</div>', zip(line.changes)))
