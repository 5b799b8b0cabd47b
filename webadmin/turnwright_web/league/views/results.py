"""A result's page, and confirming, disputing and voiding it. `ResultAdmin` records and corrects."""

from collections.abc import Sequence
from typing import Any

from django.db import models, transaction
from django.http import HttpRequest, HttpResponse

from turnwright_web.common import log
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.parsing import parse_int
from turnwright_web.common.questions import Question, ask
from turnwright_web.common.site import admin_url
from turnwright_web.common.views import AdminView, ButtonView, ServiceFormView, user_of, warn

from .. import hooks
from ..actors import self_among
from ..forms.fields import ReasonForm
from ..forms.seasons import LATER_TABLES
from ..models import Game, Result
from ..services import effects, playoff_review, result_warnings, results


class ResultMixin(AdminView):
    """Without the permission, players can still act on their own results, as far as the services let them."""

    queryset = Result.objects.select_related("season", "table__round", "card_set", "reported_by")
    context_object_name = "result"

    def has_permission(self) -> bool:
        return self.user.has_perm("league.change_result") or bool(self_among(self.user, self.object.players))

    def get_success_url(self) -> str:
        return admin_url("league_result_change", self.kwargs["pk"])


class ResultView(ResultMixin):
    template_name = "league/result.html"
    title = "{object}"

    def has_permission(self) -> bool:
        return True

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        result = self.object
        models.prefetch_related_objects([result], "participants", "disputes__player")
        me, keeps_score = self_among(self.user, result.players), results.keeps_score_of(result, self.user)
        is_open = result.status != Result.Status.VOID and not (result.season and result.season.is_closed)
        is_unsettled = result.status == Result.Status.PENDING or result.disputed
        has_disputed = any(dispute.player == me for dispute in result.disputes.all()) if me else result.disputed
        return super().get_context_data(
            game=Game.objects.filter(name=result.game).first() or result.game,
            zone=results.zone_of(result.season),
            match=result.table_id and hooks.online_tables.matches([result.table_id]).get(result.table_id),
            lines=log.read(result.actions.select_related("user", "actor")),
            is_own_game=is_open and not keeps_score and self.user.has_perm("league.change_result"),
            may_confirm=is_open and (is_unsettled if keeps_score else results.may_confirm(result, me)),
            may_correct=is_open and keeps_score,
            may_dispute=is_open and not has_disputed and bool(keeps_score or me),
            may_void=is_open and (keeps_score or results.is_own_report(result, self.user)),
        )


class ConfirmView(ResultMixin, ButtonView):
    def perform(self) -> HttpResponse:
        result = results.confirm(self.object, by=self.user, version=parse_int(self.request.POST.get("version")))
        warn(self.request, result_warnings.about_playoff(result))
        return self.done(f"Confirmed: {result.summary}.", admin_url("index") if "home" in self.request.POST else "")


class ReasonView(ResultMixin, ServiceFormView):
    form_class = ReasonForm

    def get_initial(self) -> dict[str, Any]:
        return {"version": self.object.version}

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(subject=self.object.summary, **context)


class DisputeView(ReasonView):
    title, submit_label = "Dispute result {object.pk}", "Dispute it"
    intro = "The organisers will see it on their home page. A result that already counts keeps its points meanwhile."

    def form_valid(self, form: ReasonForm) -> HttpResponse:
        results.dispute(self.object, by=self.user, **form.cleaned_data)
        return self.done("The result is now disputed.")


class VoidView(ReasonView):
    title, submit_label = "Void result {object.pk}", "Void it"
    intro = "It stays on record, but counts for nothing. Its table can then take another result."

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        if "question" not in context:
            with atomic_change():
                preview = self._void(reason="A preview")
                transaction.set_rollback(True)
            context |= {"question": preview, "is_preview": True} if preview.effects else {}
        return super().get_context_data(**context)

    def form_valid(self, form: ReasonForm) -> HttpResponse:
        question = self._void(**form.cleaned_data)
        if any(effect.reaches_playoff for effect in question.effects):
            follow_through(self.request, question, form.cleaned_data["reason"])
        warn(self.request, result_warnings.about_playoff(results.get(self.object.pk)))
        return self.done("The result is void.")

    def _void(self, **why: Any) -> Question:
        before = effects.snapshots([self.object.season])
        results.void(self.object, by=self.user, **why)
        return question_about(self.request, before)


def question_about(
    request: HttpRequest, before: list[effects.Snapshot], warnings: Sequence[str] = (), typed: str = ""
) -> Question:
    """What has changed since the snapshots, with a choice for any play-off tables that no longer follow."""
    changed = [snapshot.effect() for snapshot in before]
    upset = [effect.season for effect in changed if effect.tables]
    may_decide = upset and all(playoff_review.may_decide(season, user_of(request)) for season in upset)
    return Question(warnings, changed, answers=LATER_TABLES if may_decide else {}, typed=typed)


def follow_through(request: HttpRequest, question: Question, reason: str) -> None:
    """Asks the question, and voids or keeps the play-off tables as it was answered."""
    answer = ask(request, question)
    for effect in question.effects:
        if effect.tables and question.answers:
            decide = playoff_review.keep_tables if answer == "keep" else playoff_review.void_tables
            decide(effect.season, by=user_of(request), reason=reason)
