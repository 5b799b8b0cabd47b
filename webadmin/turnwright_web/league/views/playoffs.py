"""Starting and cancelling a play-off, and putting it right after a correction."""

from typing import Any

from django import forms
from django.http import HttpResponse

from turnwright_web.common.questions import Question, ask
from turnwright_web.common.views import ServiceFormView

from ..forms.fields import ReasonForm
from ..forms.seasons import PlayoffForm, TablesInDoubtForm
from ..models import Playoff
from ..services import playoff_review, playoffs, seasons
from .seasons import ObjectFormView, SeasonMixin


class StartView(ObjectFormView):
    form_class = PlayoffForm
    title, submit_label = "Start a play-off", "Seed the play-off"
    intro = "A knockout, seeded from the table. Its results don't change the table, and no league round can follow it."

    def get_initial(self) -> dict[str, Any]:
        return {} if hasattr(self.season, "playoff") else playoffs.usual_terms(self.season)

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "instance": Playoff.objects.filter(season=self.season).first()}

    def form_valid(self, form: PlayoffForm) -> HttpResponse:
        try:
            self.seed(**{name: value for name, value in form.cleaned_data.items() if name != "version"})
        except playoffs.UndecidedCut as tie:
            form.ask_for_a_decision(tie.players)
            raise
        return self.done("The play-off is seeded. Now pair its first round.")

    def seed(self, **terms: Any) -> None:
        playoffs.start(self.season, by=self.user, **terms)


class ReseedView(StartView):
    template_name = "league/reseed.html"
    title, submit_label = "Reseed the play-off", "Reseed"
    intro = "The seeds are taken from the table as it is now, and the play-off starts again from its first round."

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        warning = playoff_review.seeds_warning(self.season)
        return super().get_context_data(warnings=[warning] if warning else [], **context)

    def seed(self, **terms: Any) -> None:
        played = seasons.live_results(self.season).filter(table__round__playoff=True).order_by("pk")
        lost = [f"{result.table}: {result.summary}" for result in played]
        playoff_review.reseed(self.season, by=self.user, **terms)
        if lost:
            ask(self.request, Question(["Reseeding voids these results:"], items=lost))


class KeepSeedsView(SeasonMixin, ServiceFormView):
    form_class = ReasonForm
    title = submit_label = "Keep the seeds"
    intro = "Your reason is shown with the play-off, in public."

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        warning = playoff_review.seeds_warning(self.season) or "No seed is in question now."
        return super().get_context_data(warnings=[warning], **context)

    def form_valid(self, form: ReasonForm) -> HttpResponse:
        playoff_review.keep_seeds(self.season, by=self.user, reason=form.cleaned_data["reason"])
        return self.done("The seeds stay as they are.")


class TablesInDoubtView(SeasonMixin, ServiceFormView):
    form_class = TablesInDoubtForm
    title = "Void or keep the tables"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        preview = {"question": self._question(), "is_preview": "question" not in context}
        return super().get_context_data(**preview | context)

    def form_valid(self, form: TablesInDoubtForm) -> HttpResponse:
        ask(self.request, self._question())
        if form.cleaned_data["decision"] == "keep":
            playoff_review.keep_tables(self.season, by=self.user, reason=form.cleaned_data["reason"])
            return self.done("The tables stand.")
        playoff_review.void_tables(self.season, by=self.user, reason=form.cleaned_data["reason"])
        return self.done("The tables are void, and can be paired again.")

    def _question(self) -> Question:
        doubted = playoff_review.tables_in_doubt(self.season)
        heading = "These tables no longer follow:" if doubted else "No table is in question now."
        return Question([heading], items=doubted)


class CancelView(SeasonMixin, ServiceFormView):
    title = submit_label = "Cancel the play-off"
    intro = "Its seeds and rounds are removed. You can then start another."
    is_destructive = True

    def form_valid(self, form: forms.Form) -> HttpResponse:
        playoffs.cancel(self.season, by=self.user)
        return self.done("Cancelled the play-off.")
