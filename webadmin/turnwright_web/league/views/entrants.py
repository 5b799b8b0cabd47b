"""A season's players: enrolling, withdrawing, requested byes and points adjustments."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse

from turnwright_web.common.views import ButtonView, ServiceFormView, warn

from ..forms.seasons import AdjustmentForm, ByeForm, EnrolForm, WithdrawForm
from ..models import Adjustment, Bye, Enrolment
from ..services import enrolments, players, playoff_review, seasons, tables
from .players import several
from .seasons import ObjectFormView, SeasonMixin


class EntrantsView(ObjectFormView):
    template_name = "league/season_entrants.html"
    form_class = EnrolForm
    success_url_name = "league_season_entrants"
    title = "{object}"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        season = self.season
        coming = season.byes.filter(kind=Bye.Kind.REQUESTED, round_number__gt=seasons.rounds_published(season))
        listed = Enrolment.objects.filter(season=season).select_related("player").order_by("player__key")
        return super().get_context_data(
            tab="players",
            entries=self.paginate(listed),
            byes=coming.select_related("player"),
            adjustments=season.adjustments.select_related("player"),
            can_start=listed.count() > 1 and season.is_paired and not season.rounds.exists(),
            **context,
        )

    def form_valid(self, form: EnrolForm) -> HttpResponse:
        named = [players.get_or_create(name, by=self.user)[0] for name in form.cleaned_data["names"]]
        admitted = enrolments.enrol(self.season, [*named, *form.cleaned_data["known"]], by=self.user)
        warn(self.request, players.repeats(named))
        return self.done(f"Enrolled {several(admitted)}." if admitted else "They were all enrolled already.")


class EntrantMixin(SeasonMixin):
    queryset: QuerySet[Any] = Enrolment.objects.all()
    success_url_name = "league_season_entrants"


class WithdrawView(EntrantMixin, ServiceFormView):
    template_name = "league/withdraw.html"
    form_class = WithdrawForm
    title, submit_label = "Withdraw {object.player}", "Withdraw"
    intro = "They keep their results and their row in the table, and aren't paired again."

    def form_valid(self, form: WithdrawForm) -> HttpResponse:
        player = self.object.player
        if "mistake" in self.request.POST:
            enrolments.unenrol(self.season, player, by=self.user)
            return self.done(f"{player} is no longer enrolled.")
        enrolments.withdraw(self.season, player, by=self.user, **form.cleaned_data)
        for table in tables.unplayed(self.season).filter(seats__player=player):
            messages.warning(self.request, f"{table} still seats {player}. Record a forfeit, or reseat the table.")
        return self.done(f"{player} has withdrawn.")


class BringBackView(EntrantMixin, ButtonView):
    def perform(self) -> HttpResponse:
        enrolments.enrol(self.season, [self.object.player], by=self.user)
        return self.done(f"{self.object.player} is playing again.")


class RequestByeView(EntrantMixin, ServiceFormView):
    form_class = ByeForm
    title, submit_label = "A bye for {object.player}", "Give the bye"

    def get_initial(self) -> dict[str, Any]:
        return {"round_number": seasons.rounds_published(self.season) + 1}

    def form_valid(self, form: ByeForm) -> HttpResponse:
        enrolments.request_bye(self.season, self.object.player, by=self.user, **form.cleaned_data)
        return self.done(f"{self.object.player} sits out round {form.cleaned_data['round_number']}.")


class CancelByeView(EntrantMixin, ButtonView):
    queryset = Bye.objects.all()

    def perform(self) -> HttpResponse:
        enrolments.cancel_bye(self.object, by=self.user)
        return self.done("Cancelled the bye.")


class AdjustView(EntrantMixin, ServiceFormView):
    form_class = AdjustmentForm
    title = "Adjust the points of {object.player}"

    def form_valid(self, form: AdjustmentForm) -> HttpResponse:
        enrolments.adjust(self.season, self.object.player, by=self.user, **form.cleaned_data)
        warn(self.request, playoff_review.warnings(self.season))
        return self.done(f"Adjusted the points of {self.object.player}.")


class RemoveAdjustmentView(EntrantMixin, ButtonView):
    queryset = Adjustment.objects.all()

    def perform(self) -> HttpResponse:
        enrolments.remove_adjustment(self.object, by=self.user)
        return self.done("Took the adjustment back.")
