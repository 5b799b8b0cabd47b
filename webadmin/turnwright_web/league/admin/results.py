"""The pages of one result: recording, reading, correcting, confirming, disputing and voiding it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from turnwright.host import Refusal
from turnwright_web.common import log
from turnwright_web.common.forms import EditConflict
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.parsing import parse_int
from turnwright_web.common.questions import Question, ask, typed_digest

from .. import hooks
from ..actors import require_impartial, self_among
from ..admin_site import url_of
from ..models import Game, Player, Result, Season, Table
from ..roles import Role, role_of
from ..services import effects, games, playoff_review, result_warnings, results
from .forms.fields import ReasonForm
from .forms.results import ResultForm
from .forms.seasons import LATER_TABLES
from .pages import done, form_page, found, page, posted, who
from .site import routed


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
        fingerprint = f"form-{typed_digest(request)}" if form.cleaned_data["nonce"] else ""
        if fingerprint and (repeated := Result.objects.filter(fingerprint=fingerprint).first()):
            return repeated
        entry, warnings = replace(form.entry(who(request)), fingerprint=fingerprint), []
        # Only a play-off can be upset by a new result, and most seasons are spared the second look at their table.
        before = effects.snapshots([entry.season] if hasattr(entry.season, "playoff") else [])
        try:
            result = results.record(entry, by=who(request))
        except results.MatchRunning:
            result = results.record(entry, by=who(request), void_match=True)
            warnings.append(f"{result.table} is being played online. Saving this result voids that match.")
        warnings += result_warnings.about(result)
        upsets = [effect for effect in map(effects.Snapshot.effect, before) if effect.reaches_playoff]
        if warnings or upsets:
            ask(request, Question(warnings, upsets, typed=typed_digest(request)))
        return result

    return _result_form(request, f"Result of {str(table).lower()}" if table else "Record a result", form, save)


@routed("result/<pk>/correct/", "result_correct", Role.SCOREKEEPER)
def correct(request: HttpRequest, pk: str) -> HttpResponse:
    result = found(Result.objects.all(), pk)
    require_impartial(who(request), "league.change_result", result.players, "correct a result")
    form = ResultForm(posted(request), season=result.season, table=result.table, result=result)

    def save() -> Result:
        facts, by = form.cleaned_data, who(request)
        before, old_summary = effects.snapshots([result.season, facts["season"]]), result.summary
        fixed = results.correct(result, form.entry(by), by=by, reason=facts["reason"], version=facts["version"])
        warnings = list(result_warnings.about(fixed, is_new=False))
        if warnings or before:
            becomes = [f"The result becomes: {fixed.summary}."] if fixed.summary != old_summary else []
            question = _question(request, before, [*becomes, *warnings], typed=typed_digest(request))
            _follow_through(request, question, facts["reason"])
        return fixed

    return _result_form(request, f"Correct result {result.pk}", form, save)


def _question(
    request: HttpRequest, before: list[effects.Snapshot], warnings: Sequence[str] = (), typed: str = ""
) -> Question:
    """What has changed since the snapshots, with a choice for any play-off tables that no longer follow."""
    changed = [snapshot.effect() for snapshot in before]
    upset = [effect.season for effect in changed if effect.tables]
    may_decide = upset and all(playoff_review.may_decide(season, who(request)) for season in upset)
    return Question(warnings, changed, answers=LATER_TABLES if may_decide else {}, typed=typed)


def _follow_through(request: HttpRequest, question: Question, reason: str) -> None:
    answer = ask(request, question)
    for effect in question.effects:
        if effect.tables and question.answers:
            decide = playoff_review.keep_tables if answer == "keep" else playoff_review.void_tables
            decide(effect.season, by=who(request), reason=reason)


def _result_form(request: HttpRequest, title: str, form: ResultForm, save: Callable[[], Result]) -> HttpResponse:
    context: dict[str, Any] = {}
    try:
        if form.is_valid():
            with atomic_change():
                return _saved(request, save(), is_new=form.result is None)
    except Question as question:
        context["question"] = question
    except EditConflict as conflict:
        form.add_error(None, f"{conflict} Save again to replace that with yours.")
        form.data["version"] = conflict.version  # type: ignore[index]
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    known = Player.objects.filter(name_removed=False).values_list("name", flat=True)
    return page(request, "league/result_form.html", title, form=form, names=known, games=games.choices(), **context)


def _saved(request: HttpRequest, result: Result, *, is_new: bool) -> HttpResponse:
    _warn_of_playoff(request, result)
    summary = result.summary + (". The lowest score wins" if result.lowest_wins else "")
    if result.status == Result.Status.PENDING and is_new:
        message = f"Reported: {summary}. It counts once an opponent confirms it."
        return done(request, message, "league_result_change", result.pk)
    if result.table and is_new:
        return done(request, f"Saved: {summary}.", "league_round", result.table.round_id)
    return done(request, f"Saved: {summary}.", "league_result_change", result.pk)


def _warn_of_playoff(request: HttpRequest, result: Result) -> None:
    for warning in result_warnings.about_playoff(result):
        messages.warning(request, warning)


@routed("result/<pk>/change/", "result_change", Role.PLAYER)
def show(request: HttpRequest, pk: str) -> HttpResponse:
    rows = Result.objects.select_related("season", "table__round", "card_set", "reported_by")
    result = found(rows.prefetch_related("participants"), pk)
    by, disputes = who(request), list(result.disputes.select_related("player"))
    me, keeps_score = self_among(by, result.players), results.keeps_score_of(result, by)
    is_open = result.status != Result.Status.VOID and not (result.season and result.season.is_closed)
    is_pending = result.status == Result.Status.PENDING
    has_disputed = any(dispute.player == me for dispute in disputes) if me else result.disputed
    return page(
        request,
        "league/result.html",
        str(result),
        result=result,
        game=Game.objects.filter(name=result.game).first() or result.game,
        disputes=disputes,
        is_own_game=is_open and not keeps_score and role_of(by) >= Role.SCOREKEEPER,
        zone=results.zone_of(result.season),
        match=result.table_id and hooks.online_tables.matches([result.table_id]).get(result.table_id),
        lines=log.read(result.actions.select_related("user", "actor")),
        may_confirm=is_open and (is_pending or result.disputed if keeps_score else results.may_confirm(result, me)),
        may_correct=is_open and keeps_score,
        may_dispute=is_open and not has_disputed and bool(keeps_score or me),
        may_void=is_open and (keeps_score or results.is_own_report(result, by)),
    )


@routed("result/<pk>/confirm/", "result_confirm", Role.PLAYER)
@require_POST
def confirm(request: HttpRequest, pk: str) -> HttpResponse:
    result = found(Result.objects.all(), pk)
    results.confirm(result, by=who(request), version=parse_int(request.POST.get("version")))
    _warn_of_playoff(request, result)
    message = f"Confirmed: {result.summary}."
    return done(request, message, *(("index",) if "home" in request.POST else ("league_result_change", result.pk)))


@routed("result/<pk>/dispute/", "result_dispute", Role.PLAYER)
def dispute(request: HttpRequest, pk: str) -> HttpResponse:
    result = found(Result.objects.all(), pk)
    intro = "The organisers will see it on their home page. A result that already counts keeps its points meanwhile."

    def change(reason: str, version: int | None) -> None:
        results.dispute(result, by=who(request), reason=reason, version=version)

    return _reason_page(request, result, change, "Dispute", "The result is now disputed.", intro=intro)


@routed("result/<pk>/void/", "result_void", Role.PLAYER)
def void(request: HttpRequest, pk: str) -> HttpResponse:
    result = found(Result.objects.all(), pk)

    def voided(reason: str, version: int | None) -> Question:
        before = effects.snapshots([result.season])
        results.void(result, by=who(request), reason=reason, version=version)
        return _question(request, before)

    def change(reason: str, version: int | None) -> None:
        question = voided(reason, version)
        if any(effect.reaches_playoff for effect in question.effects):
            _follow_through(request, question, reason)
        _warn_of_playoff(request, result)

    with atomic_change():
        preview = voided("A preview", None)
        transaction.set_rollback(True)
    context = {"question": preview, "is_preview": True} if preview.effects else {}
    intro = "It stays on record, but counts for nothing. Its table can then take another result."
    return _reason_page(request, result, change, "Void", "The result is void.", intro=intro, **context)


def _reason_page(
    request: HttpRequest, result: Result, change: Callable[..., None], verb: str, outcome: str, **context: Any
) -> HttpResponse:
    def act(typed: dict[str, Any]) -> HttpResponse:
        try:
            change(**typed)
        except EditConflict as conflict:
            form.data = {**form.data.dict(), "version": conflict.version}  # type: ignore[attr-defined]
            raise
        return done(request, outcome, "league_result_change", result.pk)

    form = ReasonForm(posted(request), initial={"version": result.version})
    back = url_of("league_result_change", result.pk)
    title = f"{verb} result {result.pk}"
    return form_page(request, title, form, act, subject=result.summary, submit=f"{verb} it", back=back, **context)
