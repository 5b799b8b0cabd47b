"""Matches and installed games in the admin. Organisers play too, so they see what a spectator sees."""

import json
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.http import content_disposition_header

from turnwright.host import Json, StaleMove, board_lines
from turnwright_web.common import names
from turnwright_web.common.questions import Question, ask, typed_digest
from turnwright_web.league.admin.lists import GameFilter, SeasonFilter
from turnwright_web.league.admin.pages import done, form_page, found, page, paged, posted, who
from turnwright_web.league.admin.site import ListAdmin, add_page
from turnwright_web.league.admin_site import url_of
from turnwright_web.league.models import Result
from turnwright_web.league.roles import Role

from . import forms
from .services import installation
from .services import loading
from .services import outcomes
from .services import reading
from .models import Match, Seat

VERSIONS_ON_A_PAGE = 250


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
class MatchAdmin(ListAdmin[Match]):
    role, heading = Role.ORGANISER, "Matches"
    list_display = ("number", "title", "players", "state", "season", "moved_at")
    list_filter = (StateFilter, GameFilter, SeasonFilter)
    list_display_links = None
    search_fields = ("title",)
    search_help_text = "A player, a game, a season or a match's number."

    class Media:
        css = {"all": ["matches/matches.css"]}

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any field, and a filter on the seed would give it away a letter at a time."""
        return lookup in ("state", "game", "season")

    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.changelist_view), name="matches_match_changelist")]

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
        return format_html('<a class="nowrap" href="{}">{}</a>', url_of("matches_match_change", match.pk), match)

    @admin.display(description="players")
    def players(self, match: Match) -> str:
        return ", ".join(match.names)

    @admin.display(description="status", ordering="status")
    def state(self, match: Match) -> str:
        return _state(match)


def _state(match: Match) -> str:
    if match.problem:
        return format_html('<span class="tag bad">{}</span>', "Can't go on")
    if match.result and outcomes.news(match):
        is_void = match.result.status == Result.Status.VOID
        return "Result voided" if is_void else f"Corrected to: {match.result.summary}"
    if outcome := match.outcome:
        if match.result is None:
            return "Finished, with no result"
        first = {at: seat["side"] for at, seat in enumerate(outcome["seats"]) if seat["rank"] == 1}
        return "Drawn" if len(set(first.values())) > 1 else f"Won by {' / '.join(match.names[at] for at in first)}"
    if match.to_act is None:
        return match.get_status_display()
    return f"{match.names[match.to_act]} to {'accept' if match.status == Match.Status.CHALLENGE else 'act'}"


def match_page(request: HttpRequest, pk: str) -> HttpResponse:
    match = found(Match.objects.all(), pk)
    shown = reading.shown(match, None, tolerant=True)
    return page(
        request,
        "matches/match.html",
        f"{match}: {match.title}",
        match=match,
        state=_state(match),
        shown=shown,
        seats=zip(match.seating, match.names, (match.outcome or shown)["seats"], strict=True),
        terms=[(name, text) for name, text in reading.terms(match) if name not in ("Players", "Season")],
        board="\n".join("".join(text for text, _ in line) for line in board_lines(shown["board"])),
        **_log(request, match),
    )


def _log(request: HttpRequest, match: Match) -> Json:
    """The latest versions come first among the pages, and each page reads from top to bottom."""
    versions = paged(request, range(match.version, -1, -1), VERSIONS_ON_A_PAGE, "log")
    events = reading.events(match, since=versions[-1] - 1, until=versions[0]) if versions else []
    return {"versions": versions, "events": events}


def rule(request: HttpRequest, pk: str, ruling: str) -> HttpResponse:
    if ruling not in forms.RULINGS:
        raise Http404
    match = found(Match.objects.all(), pk)
    form = forms.RULINGS[ruling](match, posted(request))

    def act(typed: dict[str, Any]) -> HttpResponse:
        try:
            form.carry_out(who(request))
        except StaleMove:
            form.data = {**request.POST.dict(), "version": match.version}
            raise
        if form.warnings:
            ask(request, Question(form.warnings, typed=typed_digest(request)))
        return done(request, form.done, "matches_match_change", match.pk)

    title = f"{form.title}: {match}"
    return form_page(request, title, form, act, "matches/ruling.html", match=match, **_log(request, match))


def record(request: HttpRequest, pk: str) -> HttpResponse:
    text = json.dumps(reading.export(pk))
    disposition = content_disposition_header(True, f"match-{loading.number_of(pk)}.json")
    return HttpResponse(text, content_type="application/json", headers={"Content-Disposition": disposition})


def games(request: HttpRequest) -> HttpResponse:
    return page(
        request,
        "matches/games.html",
        "Games",
        plugins=installation.listed(),
        changes=installation.changes_since_start(),
        install=installation.pip_command("install"),
        uninstall=installation.pip_command("uninstall"),
    )


add_page("games/", games, "games")
add_page("matches/match/<str:pk>/change/", match_page, "matches_match_change")
add_page("matches/match/<str:pk>/record/", record, "matches_record")
add_page("matches/match/<str:pk>/<slug:ruling>/", rule, "matches_ruling")
