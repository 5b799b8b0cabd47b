"""The pages of one result: recording, reading, correcting, confirming, disputing and voiding it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from turnwright.core.errors import Refusal

from .. import hooks
from ..admin_site import url_of
from ..models import Player, Result, Season, Table
from ..roles import Role, player_of, role_of
from ..services import doubts, games, log, results, seasons, standings
from .forms.fields import ReasonForm
from .forms.results import ResultForm
from .pages import done, form_page, found, page, posted, who, whole_number
from .site import routed


@dataclass
class Questions:
    """What someone should see before a result is saved."""

    warnings: list[str] = field(default_factory=list)
    changes: list[tuple[Season, list[standings.RankChange]]] = field(default_factory=list)


@routed("result/add/", "result_add", Role.PLAYER)
def add(request: HttpRequest) -> HttpResponse:
    table = season = None
    if "table" in request.GET:
        table = found(Table.objects.exclude(round__published_at=None), request.GET["table"])
        season = table.round.season
    elif "season" in request.GET:
        season = found(Season.objects.all(), request.GET["season"])
    elif len(running := Season.objects.filter(closed_at=None)[:2]) == 1:
        season = running[0]
    form = ResultForm(posted(request), season=season, table=table)

    def save() -> Result:
        if form.cleaned_data["season"]:
            seasons.lock(form.cleaned_data["season"])
        fingerprint = f"form-{form.digest()}" if form.cleaned_data["nonce"] else ""
        if fingerprint and (repeated := Result.objects.filter(fingerprint=fingerprint).first()):
            return repeated
        entry = replace(form.entry(who(request)), fingerprint=fingerprint)
        try:
            return results.record(entry, by=who(request))
        except results.MatchRunning:
            result = results.record(entry, by=who(request), void_match=True)
            questions.warnings.append(f"{result.table} is being played online. Saving this result voids that match.")
            return result

    questions = Questions()
    return _result_form(
        request, f"Result of {str(table).lower()}" if table else "Record a result", form, save, questions
    )


@routed("result/<pk>/correct/", "result_correct", Role.SCOREKEEPER)
def correct(request: HttpRequest, pk: str) -> HttpResponse:
    result = found(Result.objects.all(), pk)
    form = ResultForm(posted(request), season=result.season, table=result.table, result=result)

    def save() -> Result:
        facts = form.cleaned_data
        touched = dict.fromkeys(filter(None, (result.season, facts["season"])))
        reckonings = list(map(standings.Reckoning, touched))
        entry = form.entry(who(request))
        fixed = results.correct(result, entry, by=who(request), reason=facts["reason"], version=facts["version"])
        questions.changes = [(before.season, standings.changes_since(before)) for before in reckonings]
        return fixed

    questions = Questions()
    return _result_form(request, f"Correct result {result.pk}", form, save, questions)


def _result_form(
    request: HttpRequest, title: str, form: ResultForm, save: Callable[[], Result], questions: Questions
) -> HttpResponse:
    """Saves, and takes that back if it raises questions that haven't been agreed to for exactly what was typed."""
    context: dict[str, Any] = {}
    try:
        with transaction.atomic():
            if form.is_valid():
                result = save()
                questions.warnings += doubts.about(result, is_new=form.result is None)
                if not (questions.warnings or questions.changes) or request.POST.get("agreed") == form.digest():
                    return _saved(request, result, is_new=form.result is None)
                transaction.set_rollback(True)
                context = {"questions": questions, "agreed": form.digest()}
    except results.EditConflict as conflict:
        form.add_error(None, f"{conflict} Save again to replace that with yours.")
        form.data["version"] = conflict.version  # type: ignore[index]
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    known = Player.objects.filter(name_removed=False).values_list("name", flat=True)
    return page(request, "league/result_form.html", title, form=form, names=known, games=games.choices(), **context)


def _saved(request: HttpRequest, result: Result, *, is_new: bool) -> HttpResponse:
    if result.status == Result.Status.PENDING:
        return done(request, "Reported. It counts once an opponent confirms it.", "league_result_change", result.pk)
    if result.table and is_new:
        return done(request, f"Saved: {result.summary}.", "league_round", result.table.round_id)
    return done(request, f"Saved: {result.summary}.", "league_result_change", result.pk)


@routed("result/<pk>/change/", "result_change", Role.PLAYER)
def show(request: HttpRequest, pk: str) -> HttpResponse:
    rows = Result.objects.select_related("season", "table__round", "card_set", "reported_by")
    result = found(rows.prefetch_related("participants"), pk)
    me, keeps_score = player_of(who(request)), role_of(request.user) >= Role.SCOREKEEPER
    is_open = result.status != Result.Status.VOID and not (result.season and result.season.is_closed)
    is_pending = result.status == Result.Status.PENDING
    took_part = me is not None and any(member.player == me for member in result.participants.all())
    return page(
        request,
        "league/result.html",
        str(result),
        result=result,
        game=games.titles().get(result.game, result.game),
        zone=results.zone_of(result.season),
        match=result.table_id and hooks.online_tables.matches([result.table_id]).get(result.table_id),
        lines=log.read(result.actions.select_related("user", "actor")),
        may_confirm=is_open and (is_pending or result.dispute if keeps_score else results.may_confirm(result, me)),
        may_correct=is_open and keeps_score,
        may_dispute=is_open and not result.dispute and (keeps_score or took_part),
        may_void=is_open and (keeps_score or (is_pending and took_part and result.reported_by == me)),
    )


@routed("result/<pk>/confirm/", "result_confirm", Role.PLAYER)
@require_POST
def confirm(request: HttpRequest, pk: str) -> HttpResponse:
    result = found(Result.objects.all(), pk)
    results.confirm(result, by=who(request), version=whole_number(request.POST.get("version")))
    message = f"Confirmed: {result.summary}."
    return done(request, message, *(("index",) if "home" in request.POST else ("league_result_change", result.pk)))


@routed("result/<pk>/dispute/", "result_dispute", Role.PLAYER)
def dispute(request: HttpRequest, pk: str) -> HttpResponse:
    result = found(Result.objects.all(), pk)
    intro = "The organisers will see it on their home page. A result that already counts keeps its points meanwhile."
    return _reason_page(request, result, results.dispute, "Dispute", "The result is now disputed.", intro=intro)


@routed("result/<pk>/void/", "result_void", Role.PLAYER)
def void(request: HttpRequest, pk: str) -> HttpResponse:
    result = found(Result.objects.all(), pk)
    results.check_may_void(result, who(request))
    changes = [(result.season, standings.changes_without(result.season, result))] if result.season else []
    intro = "It stays on record, but counts for nothing. Its table can then take another result."
    return _reason_page(request, result, results.void, "Void", "The result is void.", intro=intro, changes=changes)


def _reason_page(
    request: HttpRequest, result: Result, change: Callable[..., Result], verb: str, outcome: str, **context: Any
) -> HttpResponse:
    def act(typed: dict[str, Any]) -> HttpResponse:
        try:
            change(result, by=who(request), **typed)
        except results.EditConflict as conflict:
            form.data = {**form.data.dict(), "version": conflict.version}  # type: ignore[attr-defined]
            raise
        return done(request, outcome, "league_result_change", result.pk)

    form = ReasonForm(posted(request), initial={"version": result.version})
    back = url_of("league_result_change", result.pk)
    title = f"{verb} result {result.pk}"
    return form_page(request, title, form, act, subject=result.summary, submit=f"{verb} it", back=back, **context)
