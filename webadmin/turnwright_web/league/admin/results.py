"""Results in the admin: their list, and the form that records and corrects one."""

from dataclasses import replace
from typing import Any

from django.contrib import admin, messages
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern

from turnwright.host import Refusal, plural
from turnwright_web.common import names
from turnwright_web.common.admin import ServiceAdmin
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.parsing import parse_int
from turnwright_web.common.questions import Question, ask, typed_digest
from turnwright_web.common.site import MenuItem, admin_url
from turnwright_web.common.views import user_of, warn

from ..actors import require_impartial
from ..forms.results import ResultForm
from ..models import Participant, Player, Result, Season, Table
from ..services import effects, games, result_warnings, results, seasons
from ..templatetags.league import day, result_tag
from ..views import results as views
from .lists import GameFilter, SeasonFilter, players_named

_MOST_WORDS, _FEW_PLAYERS = 8, 100


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("unsettled", "To settle"), ("confirmed", "Confirmed"), ("void", "Void"), ("online", "Played online")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        states = {
            "unsettled": Q(pk__in=seasons.unsettled().values("pk")),
            "confirmed": Q(status=Result.Status.CONFIRMED),
            "void": Q(status=Result.Status.VOID),
            "online": Q(online=True),
        }
        return queryset.filter(states.get(str(self.value()), Q()))


@admin.register(Result)
class ResultAdmin(ServiceAdmin[Result]):
    menu_items = [MenuItem(20, "Results", "league_result_changelist")]
    is_open_to_players = True
    form = ResultForm
    change_form_template = "league/result_form.html"
    change_list_template = "league/result_list.html"
    actions = ["confirm"]
    list_display = ["places", "title", "day", "season", "state"]
    list_filter = [StateFilter, SeasonFilter, GameFilter]
    list_select_related = ()
    search_fields = ["game"]
    search_help_text = "Players, games, words of a note, or a result's number."
    sortable_by = ["day"]

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("add/", self.add_view, "league_result_add"),
            self.route("<int:pk>/change/", views.ResultView, "league_result_change"),
            self.route("<int:pk>/correct/", self.edit_view, "league_result_correct"),
            self.route("<int:pk>/confirm/", views.ConfirmView, "league_result_confirm"),
            self.route("<int:pk>/dispute/", views.DisputeView, "league_result_dispute"),
            self.route("<int:pk>/void/", views.VoidView, "league_result_void"),
            *self.get_list_urls(),
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        """A player without the permission can still report their own game."""
        return True

    def get_form(self, request: HttpRequest, obj: Result | None = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        if obj:
            require_impartial(user_of(request), "league.change_result", obj.players, "correct a result")
        form.season_asked, form.table = (obj.season, obj.table) if obj else _season_and_table(request)
        return form

    def get_form_context(self, request: HttpRequest, obj: Result | None) -> dict[str, Any]:
        known = Player.objects.filter(name_removed=False).values_list("name", flat=True)
        return {
            "title": f"Correct result {obj.pk}" if obj else "Record a result",
            "names": list(known),
            "games": games.choices(),
        }

    def save_model(self, request: HttpRequest, obj: Result, form: ResultForm, change: bool) -> None:
        obj.pk = (_correct if change else _record)(request, form).pk
        obj.refresh_from_db()
        warn(request, result_warnings.about_playoff(obj))
        summary = f"{obj.summary}. The lowest score wins" if obj.lowest_wins else obj.summary
        report = f"Reported: {summary}. It counts once an opponent confirms it."
        self.message_user(
            request, report if obj.status == Result.Status.PENDING and not change else f"Saved: {summary}."
        )

    def response_add(self, request: HttpRequest, obj: Result, post_url_continue: str | None = None) -> HttpResponse:
        if obj.table and obj.status == Result.Status.CONFIRMED:
            return redirect(admin_url("league_round", obj.table.round_id))
        return super().response_add(request, obj)

    @admin.action(description="Confirm the selected reports", permissions=["change"])
    @atomic_change()
    def confirm(self, request: HttpRequest, queryset: QuerySet[Result]) -> None:
        confirmed = 0
        for result in queryset.filter(pk__in=seasons.unsettled().values("pk")):
            try:
                if result.disputed:
                    raise Refusal("It is disputed, so settle it on its own page.")
                results.confirm(result, by=user_of(request))
                confirmed += 1
            except Refusal as refusal:
                messages.warning(request, f"{result} was left as it is. {refusal}")
        self.message_user(request, f"Confirmed {plural(confirmed, 'report')}.")

    def get_history_query(self, obj: Result) -> dict[str, Any]:
        return {"result": obj.pk}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        return Result.objects.annotate(title=games.TITLE).prefetch_related("participants", "season")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Result], search_term: str
    ) -> tuple[QuerySet[Result], bool]:
        phrase, titles = names.key_of(search_term), games.titles() if search_term else {}
        for word in [phrase] if phrase and players_named(phrase).exists() else phrase.split()[:_MOST_WORDS]:
            named = players_named(word)
            theirs = Participant.objects.filter(player__in=named).order_by()
            # A few players' results are quickest found from the players, and many players' from the results.
            is_few = named.count() <= _FEW_PLAYERS
            took_part = Q(pk__in=theirs.values("result")) if is_few else Exists(theirs.filter(result=OuterRef("pk")))
            played = [game for game, title in titles.items() if word in f"{game} {title}".casefold()]
            queryset = queryset.filter(
                Q(game__in=played) | took_part | Q(note__icontains=word) | Q(pk=parse_int(word) or 0)
            )
        return queryset, False

    def places(self, result: Result) -> str:
        return result.summary

    @admin.display(description="game")
    def title(self, result: Any) -> str:
        return str(result.title)

    @admin.display(description="played", ordering="played_at")
    def day(self, result: Result) -> str:
        return day(result)

    def state(self, result: Result) -> str:
        return result_tag(result)


def _season_and_table(request: HttpRequest) -> tuple[Season | None, Table | None]:
    """What a new result's address names, or else the only open season."""
    if "table" in request.GET:
        table = get_object_or_404(Table.objects.exclude(round__published_at=None), pk=parse_int(request.GET["table"]))
        return table.round.season, table
    if "season" in request.GET:
        return get_object_or_404(Season.objects, pk=parse_int(request.GET["season"])), None
    running = Season.objects.filter(closed_at=None)[:2]
    return running[0] if len(running) == 1 else None, None


def _record(request: HttpRequest, form: ResultForm) -> Result:
    fingerprint = f"form-{typed_digest(request)}" if form.cleaned_data["nonce"] else ""
    if fingerprint and (repeated := Result.objects.filter(fingerprint=fingerprint).first()):
        return repeated
    entry, warnings = replace(form.entry(user_of(request)), fingerprint=fingerprint), []
    # Only a play-off can be upset by a new result, and most seasons are spared the second look at their table.
    before = effects.snapshots([entry.season] if hasattr(entry.season, "playoff") else [])
    try:
        result = results.record(entry, by=user_of(request))
    except results.MatchRunning:
        result = results.record(entry, by=user_of(request), void_match=True)
        warnings.append(f"{result.table} is being played online. Saving this result voids that match.")
    warnings += result_warnings.about(result)
    upsets = [effect for effect in map(effects.Snapshot.effect, before) if effect.reaches_playoff]
    if warnings or upsets:
        ask(request, Question(warnings, upsets, typed=typed_digest(request)))
    return result


def _correct(request: HttpRequest, form: ResultForm) -> Result:
    result, facts, by = form.result, form.cleaned_data, user_of(request)
    assert result
    before, old_summary = effects.snapshots([result.season, facts["season"]]), result.summary
    fixed = results.correct(result, form.entry(by), by=by, reason=facts["reason"], version=facts["version"])
    warnings = list(result_warnings.about(fixed, is_new=False))
    if warnings or before:
        becomes = [f"The result becomes: {fixed.summary}."] if fixed.summary != old_summary else []
        question = views.question_about(request, before, [*becomes, *warnings], typed=typed_digest(request))
        views.follow_through(request, question, facts["reason"])
    return fixed
