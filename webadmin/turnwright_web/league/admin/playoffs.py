"""Starting and cancelling a play-off, and putting it right after a correction."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from turnwright_web.common.parsing import parse_int
from turnwright_web.common.questions import Question, ask

from ..models import Player, Playoff, Season
from ..services import playoff_review, playoffs, seasons
from .forms.fields import ReasonForm
from .forms.seasons import PlayoffForm, TablesInDoubtForm
from .pages import done, posted, who
from .seasons import get_season, season_form
from .site import routed


@routed("season/<pk>/playoff/", "season_playoff")
def start(request: HttpRequest, pk: str) -> HttpResponse:
    season = get_season(pk)
    cut = season.smallest_table * (2 if season.enrolments.count() > 2 * season.smallest_table else 1)
    form = PlayoffForm(posted(request), initial={"cut": cut, "table_size": season.smallest_table})
    intro = "A knockout, seeded from the table. Its results don't change the table, and no league round can follow it."
    context = {"intro": intro, "submit": "Seed the play-off"}
    return _seeding_page(request, season, "Start a play-off", form, playoffs.start, **context)


@routed("season/<pk>/playoff/reseed/", "season_playoff_reseed")
def reseed(request: HttpRequest, pk: str) -> HttpResponse:
    season = get_season(pk)
    form = PlayoffForm(posted(request), initial=forms.model_to_dict(getattr(season, "playoff", Playoff())))

    def seed_again(season: Season, **terms: Any) -> None:
        played = seasons.live_results(season).filter(table__round__playoff=True).order_by("pk")
        lost = [f"{result.table}: {result.summary}" for result in played]
        playoff_review.reseed(season, **terms)
        if lost:
            ask(request, Question(["Reseeding voids these results:"], items=lost))

    context = {
        "intro": "The seeds are taken from the table as it is now, and the play-off starts again from its first round.",
        "warnings": list(filter(None, [playoff_review.seeds_warning(season)])),
        "submit": "Reseed",
    }
    return _seeding_page(request, season, "Reseed the play-off", form, seed_again, "league/reseed.html", **context)


def _seeding_page(
    request: HttpRequest,
    season: Season,
    title: str,
    form: PlayoffForm,
    seed: Callable[..., object],
    *template: str,
    **context: Any,
) -> HttpResponse:
    def act(typed: dict[str, Any]) -> HttpResponse:
        chosen = Player.everything.filter(pk__in=list(map(parse_int, typed.pop("chosen") or ())))
        try:
            seed(get_season(str(season.pk)), by=who(request), chosen=list(chosen), **typed)
        except playoffs.UndecidedCut as tie:
            form.ask_for_a_decision([(player.pk, player.name) for player in tie.players])
            raise
        return done(request, "The play-off is seeded. Now pair its first round.", "league_season_change", season.pk)

    return season_form(request, season, title, form, act, *template, **context)


@routed("season/<pk>/playoff/keep-seeds/", "season_playoff_keep_seeds")
def keep_seeds(request: HttpRequest, pk: str) -> HttpResponse:
    season = get_season(pk)
    form = ReasonForm(posted(request))
    form.fields["reason"].help_text = "It is shown with the play-off, and goes into the log."

    def act(typed: dict[str, Any]) -> HttpResponse:
        playoff_review.keep_seeds(season, by=who(request), reason=typed["reason"])
        return done(request, "The seeds stay as they are.", "league_season_change", pk)

    intro = playoff_review.seeds_warning(season) or "No seed is in question now."
    return season_form(request, season, "Keep the seeds", form, act, intro=intro, submit="Keep the seeds")


@routed("season/<pk>/playoff/tables/", "season_playoff_tables")
def decide_tables(request: HttpRequest, pk: str) -> HttpResponse:
    season = get_season(pk)
    shown = Question(["These play-off tables no longer follow:"], items=playoff_review.tables_in_doubt(season))

    def act(typed: dict[str, Any]) -> HttpResponse:
        if doubted := playoff_review.tables_in_doubt(season):
            ask(request, Question(shown.warnings, items=doubted))
        if typed["decision"] == "keep":
            playoff_review.keep_tables(season, by=who(request), reason=typed["reason"])
            return done(request, "The tables stand.", "league_season_change", pk)
        playoff_review.void_tables(season, by=who(request), reason=typed["reason"])
        return done(request, "The tables are void, and can be paired again.", "league_season_change", pk)

    context = {"question": shown, "is_preview": True} if shown.items else {"intro": "No table is in question now."}
    return season_form(request, season, "Void or keep the tables", TablesInDoubtForm(posted(request)), act, **context)


@routed("season/<pk>/playoff/cancel/", "season_playoff_cancel")
def cancel(request: HttpRequest, pk: str) -> HttpResponse:
    def act(typed: dict[str, Any]) -> HttpResponse:
        playoffs.cancel(get_season(pk), by=who(request))
        return done(request, "Cancelled the play-off.", "league_season_change", pk)

    intro, form = "Its seeds and rounds are removed. You can then start another.", forms.Form(posted(request))
    title = "Cancel the play-off"
    return season_form(request, get_season(pk), title, form, act, intro=intro, submit=title, danger=True)
