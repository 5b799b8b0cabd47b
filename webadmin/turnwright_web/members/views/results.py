"""Reporting a result, and answering someone else's report."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from turnwright.host import Refusal
from turnwright_web.common.parsing import parse_int
from turnwright_web.common.questions import Question, ask, typed_digest
from turnwright_web.league.entries import ResultInput
from turnwright_web.league.forms.fields import ReasonForm
from turnwright_web.league.models import Enrolment, Player, Result, Season, Table
from turnwright_web.league.services import result_warnings, results, tables, teams

from ..forms import ReportForm
from .base import MemberButtonView, MemberFormView, MemberView
from .seasons import OwnSeasonMixin

MOST_SIDES = 12


class ReportView(MemberFormView):
    template_name = "members/report.html"

    def place(self) -> tuple[Season, Table | None]:
        raise NotImplementedError

    def sides(self) -> list[list[Player]]:
        raise NotImplementedError

    def get_form(self, form_class: Any = None) -> ReportForm:
        return ReportForm(self.sides(), *self.place(), **self.get_form_kwargs())

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        season, table = self.place()
        return super().get_context_data(subject=table or season, **context)

    def form_valid(self, form: ReportForm) -> HttpResponse:
        season, table = self.place()
        fingerprint = f"form-{typed_digest(self.request)}"  # The form's nonce is in it.
        result = Result.objects.filter(fingerprint=fingerprint).exclude(status=Result.Status.VOID).first()
        if result is None:
            if table and (earlier := tables.result_of(table)):
                messages.warning(
                    self.request, f"Yours wasn’t saved. The table already has a result: {earlier.summary}."
                )
                return redirect("members:home")
            game = form.cleaned_data.get("game", "")
            entry = ResultInput(form.sides(), game=game, season=season, table=table, fingerprint=fingerprint)
            result = results.record(entry, by=self.player)
            if warnings := list(result_warnings.about(result)):
                ask(self.request, Question(warnings, typed=fingerprint))
        is_pending = result.status == Result.Status.PENDING
        return self.done("Sent. It counts once an opponent confirms it." if is_pending else "Saved.")


class ReportTableView(ReportView):
    def get_queryset(self) -> QuerySet[Table]:
        return Table.objects.filter(seats__player=self.player, round__published_at__isnull=False)

    def place(self) -> tuple[Season, Table | None]:
        return self.object.round.season, self.object

    def sides(self) -> list[list[Player]]:
        sides: list[list[Player]] = self.object.sides
        return sides

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if result := tables.result_of(self.object):
            raise Refusal(f"{self.object} already has a result: {result.summary}.")
        return super().get(request, *args, **kwargs)


class OpponentsView(OwnSeasonMixin):
    """In open play there are no tables, so a report begins with who played."""

    template_name = "members/opponents.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        others = [one for one in _entrants(self.object) if self.player not in one.players]
        return super().get_context_data(season=self.object, others=others, **context)


class ReportOpenPlayView(OwnSeasonMixin, ReportView):
    def place(self) -> tuple[Season, Table | None]:
        return self.object, None

    def sides(self) -> list[list[Player]]:
        ticked = set(map(parse_int, self.request.GET.getlist("with")))
        others = [one for one in _entrants(self.object) if one.pk in ticked and self.player not in one.players]
        if not 0 < len(others) < MOST_SIDES:
            raise Refusal(f"Tick from 1 to {MOST_SIDES - 1} opponents to report a game.")
        return [teams.with_mates(self.object, [self.player]), *(list(one.players) for one in others)]


def _entrants(season: Season) -> list[teams.Entrant]:
    entries = Enrolment.objects.filter(season=season, withdrawn_after=None)
    return teams.as_entrants(season, Player.objects.filter(pk__in=entries.values("player")))


class OwnResultMixin(MemberView):
    def get_queryset(self) -> QuerySet[Result]:
        return Result.objects.filter(participants__player=self.player)

    @property
    def version_seen(self) -> int:
        return parse_int(self.request.POST.get("version")) or 0


class ConfirmView(OwnResultMixin, MemberButtonView):
    def perform(self) -> HttpResponse:
        result = self.object
        # Their own second tap, or another opponent's first, leaves nothing to do.
        if result.status != Result.Status.CONFIRMED or result.disputed:
            results.confirm(result, by=self.player, version=self.version_seen)
        return self.done(f"Confirmed: {result.summary}.")


class TakeBackView(OwnResultMixin, MemberButtonView):
    def perform(self) -> HttpResponse:
        if self.object.status != Result.Status.VOID:
            if not results.is_own_report(self.object, self.player):
                raise Refusal("That result is no longer your report to take back. If it is wrong, dispute it.")
            results.void(self.object, by=self.player, reason="Its reporter took it back.")
        return self.done("That report is taken back, so the game can be reported again.")


class DisputeView(OwnResultMixin, MemberFormView):
    form_class = ReasonForm
    submit_label = "Tell the organisers"

    def get_initial(self) -> dict[str, Any]:
        return {"version": self.object.version}

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        notes = [f"{self.object.summary}.", "Say what the result should be. An organiser will settle it."]
        return super().get_context_data(title="Is this result wrong?", notes=notes, **context)

    def form_valid(self, form: ReasonForm) -> HttpResponse:
        if not self.object.disputes.filter(player=self.player, reason=form.cleaned_data["reason"]).exists():
            results.dispute(self.object, by=self.player, **form.cleaned_data)
        return self.done("The organisers will see your dispute.")
