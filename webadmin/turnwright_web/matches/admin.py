"""Matches and installed games in the admin. Organisers play too, so they see what a spectator sees."""

from collections.abc import Callable, Iterator
from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern
from django.utils.html import format_html

from turnwright.host import Refusal, plural
from turnwright_web.common import names
from turnwright_web.common.admin import ServiceAdmin
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.parsing import checked_text
from turnwright_web.common.questions import Question, ask
from turnwright_web.common.site import MenuItem, Notice, admin_url
from turnwright_web.common.views import user_of
from turnwright_web.league.admin.lists import GameFilter, SeasonFilter

from . import views
from .forms import RulingActionForm
from .models import Match, Seat
from .services import loading, rulings

MOST_NOTICES = 10


class StateFilter(admin.SimpleListFilter):
    title = "status"
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [*Match.Status.choices, ("stuck", "Can't go on")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        if self.value() == "stuck":
            return queryset.exclude(problem="")
        return queryset.filter(status=self.value()) if self.value() in Match.Status.values else queryset


@admin.register(Match)
class MatchAdmin(ServiceAdmin[Match]):
    menu_items = (
        MenuItem(50, "Matches", "matches_match_changelist", "matches.view_match"),
        MenuItem(70, "Games", "games", "matches.view_match"),
    )
    list_display = ("number", "title", "players", "state", "season", "moved_at")
    list_filter = (StateFilter, GameFilter, SeasonFilter)
    list_display_links = None
    actions = ("restart_clocks", "void")
    action_form = RulingActionForm
    search_fields = ("title",)
    search_help_text = "A player, a game, a season or a match's number."

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any field, and a filter on the seed would give it away a letter at a time."""
        return lookup in ("state", "game", "season")

    def get_urls(self) -> list[URLPattern]:
        """Without Django's own form, which would edit a match behind its referee's back."""
        return [
            self.route("", self.changelist_view, "matches_match_changelist"),
            self.route("<int:pk>/change/", views.MatchView, "matches_match_change"),
            self.route("<int:pk>/record/", views.DownloadRecordView, "matches_record"),
            self.route("<int:pk>/rewind/", views.RewindView, "matches_rewind"),
            self.route("<int:pk>/adjudicate/", views.AdjudicateView, "matches_adjudicate"),
            self.route("<int:pk>/void/", views.VoidView, "matches_void"),
            self.route("<int:pk>/clock/", views.RestartClockView, "matches_clock"),
            self.route("<int:pk>/try-again/", views.TryAgainView, "matches_try_again"),
            self.route("<int:pk>/result/", views.RecordResultView, "matches_result"),
        ]

    def get_site_urls(self) -> list[URLPattern]:
        return [self.route("games/", views.GamesView, "games")]

    @admin.action(description="Restart the clocks of the selected matches", permissions=["change"])
    def restart_clocks(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        restarted = _rule_on(request, queryset.exclude(deadline_at=None), rulings.restart_clock, _reason(request))
        unclocked = queryset.filter(deadline_at=None).count()
        others = f" {plural(unclocked, 'match', 'matches')} had no clock running." if unclocked else ""
        self.message_user(request, f"Restarted {plural(restarted, 'clock')}.{others}")

    @admin.action(description="Void the selected matches", permissions=["change"])
    def void(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        reason, items = _reason(request), [f"{match}: {self.players(match)}" for match in queryset]
        ask(request, Question(["Void these matches? They end without a result, and can't be resumed."], items=items))
        voided = _rule_on(request, queryset, rulings.void, reason)
        self.message_user(request, f"Voided {plural(voided, 'match', 'matches')}.")

    def get_notices(self, request: HttpRequest) -> Iterator[Notice]:
        if not request.user.has_perm("matches.view_match"):
            return
        for pk in Match.objects.lacking_result().values_list("pk", flat=True)[:MOST_NOTICES]:
            url = admin_url("matches_match_change", pk)
            yield Notice(f"Match {pk} finished, but gave the league no result.", url, "See why")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.for_listing()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        for word in names.key_of(search_term).split()[:10]:
            named = Q(player__key__contains=word) | Q(player__aliases__key__contains=word) | Q(bot__contains=word)
            seated = Q(pk__in=Seat.objects.filter(named).values("match"))
            played = Q(title__icontains=word) | Q(game__contains=word) | Q(season__key__contains=word)
            queryset = queryset.filter(seated | played | Q(pk=loading.number_of(word)))
        return queryset, False

    @admin.display(description="match", ordering="id")
    def number(self, match: Match) -> str:
        return format_html('<a class="nowrap" href="{}">{}</a>', admin_url("matches_match_change", match.pk), match)

    @admin.display(description="players")
    def players(self, match: Match) -> str:
        return ", ".join(match.names)

    @admin.display(description="status", ordering="status")
    def state(self, match: Match) -> str:
        return views.describe_state(match)


def _reason(request: HttpRequest) -> str:
    return checked_text(request.POST.get("reason", ""), "reason", needed_to="rule on matches")


@atomic_change()
def _rule_on(request: HttpRequest, matches: QuerySet[Match], ruling: Callable[..., Match], reason: str) -> int:
    """Returns how many took the ruling. One that refuses it, such as the organiser's own, doesn't stop the rest."""
    ruled = 0
    for pk in matches.values_list("pk", flat=True):
        try:
            ruling(pk, by=user_of(request), reason=reason)
            ruled += 1
        except Refusal as refusal:
            messages.warning(request, f"Match {pk} was left as it is. {refusal}")
    return ruled
