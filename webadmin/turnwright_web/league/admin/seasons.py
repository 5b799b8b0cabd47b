"""A season's overview and settings, its play-off and its end."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse

from turnwright.host import listing
from turnwright_web import competition
from turnwright_web.common.models import Site

from ..admin_site import url_of
from ..models import Result, Season
from ..roles import Role
from ..services import games, playoff_review, playoffs, rounds, seasons, standings
from .forms.fields import ReasonForm
from .forms.seasons import SeasonForm
from .home import next_step
from .pages import done, form_page, found, is_organiser, page, paged, posted, who
from .site import routed

_SUGGESTED_TIEBREAKS = ["head-to-head", "buchholz", "wins"]


def get_season(pk: str) -> Season:
    return found(Season.objects.all(), pk)


def season_form(request: HttpRequest, season: Season, title: str, *args: Any, **context: Any) -> HttpResponse:
    context = {"season": season, "back": url_of("league_season_change", season.pk), **context}
    return form_page(request, title, *args, **context)


@routed("season/add/", "season_add")
def add(request: HttpRequest) -> HttpResponse:
    blank = Season(format=Season.Format.SWISS, timezone=Site.current().timezone, tiebreaks=_SUGGESTED_TIEBREAKS)
    form = SeasonForm(posted(request), blank)

    def act(typed: dict[str, Any]) -> HttpResponse:
        played = [seasons.Terms(typed["game"])] if typed["game"] else []
        season = seasons.create(by=who(request), games=played, **form.settings())
        return done(request, f"Created {season}. Now enrol its players.", "league_season_entrants", season.pk)

    return form_page(request, "New season", form, act, "league/season_form.html", games=games.choices())


@routed("season/<pk>/change/", "season_change", Role.PLAYER)
def show(request: HttpRequest, pk: str) -> HttpResponse:
    season, titles = get_season(pk), games.titles()
    table = standings.table(season)
    held = season.rounds.all() if is_organiser(request) else season.rounds.exclude(published_at=None)
    is_live = Q(tables__results__status__in=[Result.Status.CONFIRMED, Result.Status.PENDING])
    counted = held.annotate(size=Count("tables", distinct=True), played=Count("tables__results", filter=is_live))
    return page(
        request,
        "league/season.html",
        season.name,
        season=season,
        tab="overview",
        games=[titles.get(game, game) for game in season.games.values_list("game", flat=True)],
        step=next_step(season) if is_organiser(request) else None,
        rows=paged(request, table),
        has_scores=any(row.score_for or row.score_against for row in table),
        has_byes=any(row.byes for row in table),
        tiebreaks=[competition.TIEBREAKS[name] for name in season.tiebreaks],
        warnings=standings.warnings(season),
        seeds_warning=playoff_review.seeds_warning(season),
        tables_in_doubt=playoff_review.tables_in_doubt(season),
        rounds=[(round, titles.get(round.game, "")) for round in counted.order_by("-number")],
        stages=playoffs.bracket(season),
        seeds=playoffs.seeds(season),
        champions=playoffs.champions(season, table),
    )


@routed("season/<pk>/settings/", "season_settings")
def change(request: HttpRequest, pk: str) -> HttpResponse:
    form = SeasonForm(posted(request), season := get_season(pk))

    def act(typed: dict[str, Any]) -> HttpResponse:
        saved = seasons.update(get_season(pk), by=who(request), **form.settings())
        if saved.move_deadline and saved.move_deadline != season.move_deadline:
            messages.info(request, "The time for a move also applies to any running match, counted from now.")
        return done(request, "Saved the settings.", "league_season_change", pk)

    return season_form(request, season, season.name, form, act, "league/season_form.html", tab="settings")


@routed("season/<pk>/close/", "season_close")
def close(request: HttpRequest, pk: str) -> HttpResponse:
    season = get_season(pk)

    def act(typed: dict[str, Any]) -> HttpResponse:
        seasons.close(season, by=who(request))
        return done(request, f"{season} is closed.", "league_season_change", pk)

    if hasattr(season, "playoff"):
        leaders = playoffs.champions(season)
        outcome = f"{leaders[0]} is the champion." if leaders else "The play-off isn't over, so there is no champion."
    else:
        leaders = playoffs.leaders(standings.table(season))
        title = "is the champion" if len(leaders) == 1 else "share the title"
        outcome = f"{listing(leaders)} {title}." if leaders else "Nobody has played, so there is no champion."
    context = {"subject": outcome, "warnings": rounds.loose_ends(season), "submit": "Close the season"}
    form = forms.Form(posted(request))
    return season_form(request, season, f"Close {season}", form, act, "league/season_close.html", **context)


@routed("season/<pk>/reopen/", "season_reopen")
def reopen(request: HttpRequest, pk: str) -> HttpResponse:
    season = get_season(pk)

    def act(typed: dict[str, Any]) -> HttpResponse:
        seasons.reopen(season, by=who(request), reason=typed["reason"])
        return done(request, f"{season} is open again.", "league_season_change", pk)

    return season_form(request, season, f"Reopen {season}", ReasonForm(posted(request)), act, submit="Reopen")


@routed("season/<pk>/delete/", "season_delete")
def delete(request: HttpRequest, pk: str) -> HttpResponse:
    season = get_season(pk)

    def act(typed: dict[str, Any]) -> HttpResponse:
        seasons.delete(get_season(pk), by=who(request))
        return done(request, f"Deleted {season}.", "league_season_changelist")

    intro, form = "Only a season without results can be deleted. Its players stay.", forms.Form(posted(request))
    return season_form(request, season, f"Delete {season}", form, act, intro=intro, submit="Delete", danger=True)
