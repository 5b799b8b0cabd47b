"""The admin's pages for a match, its record, each ruling on it, and the installed games."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html

from turnwright import shell
from turnwright.host import Json, board_lines, listing
from turnwright_web.common.questions import Question, ask, typed_digest
from turnwright_web.common.site import admin_url
from turnwright_web.common.views import AdminView, ServiceFormView, download
from turnwright_web.league.models import Result
from turnwright_web.league.services import result_warnings

from .forms import AdjudicateForm, RewindForm, RulingForm
from .models import Match
from .services import installation, outcomes, reading, rulings

VERSIONS_ON_A_PAGE = 250


def describe_state(match: Match) -> str:
    if match.problem:
        return format_html('<span class="tag bad">{}</span>', "Can't go on")
    if match.result and outcomes.result_note(match):
        is_void = match.result.status == Result.Status.VOID
        return "Result voided" if is_void else f"Corrected to: {match.result.summary}"
    if outcome := match.outcome:
        if match.result is None:
            return "Finished, with no result"
        first = {at: seat["side"] for at, seat in enumerate(outcome["seats"]) if seat["rank"] == 1}
        if not first:
            return "Everyone lost"
        return "Drawn" if len(set(first.values())) > 1 else f"Won by {' / '.join(match.names[at] for at in first)}"
    if match.to_act is None:
        return match.get_status_display()
    awaited = listing(match.names[at] for at in match.waiting)
    return f"{awaited} to {'accept' if match.status == Match.Status.CHALLENGE else 'act'}"


class MatchLogView(AdminView):
    """A page that ends with the match's log. The log's first page has the latest versions."""

    queryset = Match.objects.all()
    context_object_name = "match"

    def get_context_data(self, **context: Any) -> Json:
        versions = self.paginate(range(self.object.version, -1, -1), VERSIONS_ON_A_PAGE, "log")
        events = reading.events(self.object, since=versions[-1] - 1, until=versions[0]) if versions else []
        return super().get_context_data(versions=versions, events=events, **context)


class MatchView(MatchLogView):
    permission_required = "matches.view_match"
    template_name = "matches/match.html"
    title = "{object}: {object.title}"

    def get_context_data(self, **context: Any) -> Json:
        match = self.object
        shown = reading.shown(match, None, tolerant=True)
        return super().get_context_data(
            state=describe_state(match),
            shown=shown,
            seats=zip(match.seating, match.names, (match.outcome or shown)["seats"], strict=True),
            terms=[(name, text) for name, text in reading.terms(match) if name not in ("Players", "Season")],
            board="\n".join("".join(text for text, _ in line) for line in board_lines(shown["board"])),
        )


class DownloadRecordView(AdminView):
    permission_required = "matches.view_match"
    queryset = Match.objects.only("pk")

    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        return download(json.dumps(reading.export(self.object.pk)), f"match-{pk}.json", "application/json")


class RulingView(MatchLogView, ServiceFormView):
    permission_required = "matches.change_match"
    template_name = "matches/ruling.html"
    form_class = RulingForm

    def get_context_data(self, **context: Any) -> Json:
        return super().get_context_data(title=f"{self.submit_label}: {self.object}", **context)

    def get_form_kwargs(self) -> Json:
        return {**super().get_form_kwargs(), "match": self.object, "initial": {"version": self.object.version}}

    def get_success_url(self) -> str:
        return admin_url("matches_match_change", self.object.pk)


class RewindView(RulingView):
    submit_label = "Rewind"
    form_class = RewindForm
    intro = (
        "The match goes back to just after an earlier version, and the players carry on from there with new dice. "
        "They will remember any secret that they have seen since."
    )

    def form_valid(self, form: RewindForm) -> HttpResponse:
        rulings.rewind(self.object.pk, by=self.user, **form.cleaned_data)
        return self.done("The match is rewound.")


class AdjudicateView(RulingView):
    submit_label = "Adjudicate"
    form_class = AdjudicateForm
    intro = (
        "The match ends with the places that you give, and its result counts like any other. "
        "Players who tie share a place, and so do team-mates."
    )

    def form_valid(self, form: AdjudicateForm) -> HttpResponse:
        result = rulings.adjudicate(self.object.pk, by=self.user, **form.ruling()).result
        assert result
        if warnings := list(result_warnings.about(result, is_new=False)):
            ask(self.request, Question(warnings, typed=typed_digest(self.request)))
        return self.done(f"The match is decided, and its result counts: {result.summary}.")


class VoidView(RulingView):
    submit_label = "Void"
    intro = "The match ends without a result, and can't be resumed. Its table, if it has one, is open again."

    def form_valid(self, form: RulingForm) -> HttpResponse:
        rulings.void(self.object.pk, by=self.user, reason=form.cleaned_data["reason"])
        return self.done("The match is void.")


class RestartClockView(RulingView):
    submit_label = "Restart the clock"
    intro = "Whoever must act gets the season's full time for a move again."

    def form_valid(self, form: RulingForm) -> HttpResponse:
        rulings.restart_clock(self.object.pk, by=self.user, reason=form.cleaned_data["reason"])
        return self.done("The clock is restarted.")


class TryAgainView(RulingView):
    submit_label = "Try again"
    intro = "Its plugin may run again, so upgrade or mend that first. Whoever must act gets their full time."

    def form_valid(self, form: RulingForm) -> HttpResponse:
        rulings.try_again(self.object.pk, by=self.user, reason=form.cleaned_data["reason"])
        return self.done("The match's plugin may run again.")


class RecordResultView(RulingView):
    submit_label = "Record the result"
    intro = "The league is offered the result again, as the match ended."

    def form_valid(self, form: RulingForm) -> HttpResponse:
        rulings.record_result(self.object.pk, by=self.user, reason=form.cleaned_data["reason"])
        return self.done("The result is recorded.")


class GamesView(AdminView):
    permission_required = "matches.view_match"
    template_name = "matches/games.html"
    title = "Games"

    def get_context_data(self, **context: Any) -> Json:
        return super().get_context_data(
            plugins=installation.listed(),
            changes=installation.changes_since_start(),
            install=shell.pip_command("install"),
            uninstall=shell.pip_command("uninstall"),
        )
