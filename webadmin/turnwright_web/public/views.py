"""The public pages: home, a season, the ratings, a player, and matches as a spectator sees them or step by step."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from turnwright.host import LEAVINGS, GameFault, Unplayable, seat_tone
from turnwright_web.common.board import board_picture
from turnwright_web.common.middleware import View, limited
from turnwright_web.common.models import Site
from turnwright_web.common.parsing import parse_int
from turnwright_web.common.problems import problem
from turnwright_web.league import browsers, hooks
from turnwright_web.league.models import Player, Result, Round, Season, Table
from turnwright_web.league.seating_plans import division_at, sitting_out
from turnwright_web.league.services import (
    games,
    groups,
    history,
    playoff_review,
    playoffs,
    ratings,
    seasons,
    standings,
    tables,
)
from turnwright_web.matches.models import Match
from turnwright_web.matches.services import loading, outcomes, reading
from turnwright_web.public.caching import cached_until_changed
from turnwright_web.public.chart import rating_chart

ROWS_A_PAGE = 100
RESULTS_A_PAGE = 12
LEADERS = 8
MODEL_NAMES = {"openskill": "OpenSkill", "elo": "Elo"}
MATCHES_A_PAGE = 30
EVENTS_SHOWN = 12
VERSIONS_RECALLED = 200


@dataclass(frozen=True)
class Pairing:
    table: Table
    result: Result | None
    match: hooks.TableMatch | None
    division: str


def public(view: View) -> View:
    """While the pages are switched off, only people who have signed in see them."""

    @limited
    @wraps(view)
    def switched(request: HttpRequest, *args: str) -> HttpResponse:
        if Site.current().public_pages or request.user.is_authenticated or browsers.token_of(request):
            return view(request, *args)
        return problem(request, 404, "not-found", "This league is private", "Its public pages are switched off.")

    return switched


def page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    site = Site.current()
    with timezone.override(site.timezone):
        return render(request, f"public/{template}.html", {"site": site, "titles": games.titles(), **context})


def one_page(request: HttpRequest, rows: Sequence[Any] | QuerySet[Any], size: int, name: str = "page") -> Page[Any]:
    return Paginator(rows, size).get_page(parse_int(request.GET.get(name)))


def _results() -> QuerySet[Result]:
    replay = Prefetch("match", Match.objects.only("result"))
    return history.confirmed().select_related("season").prefetch_related("participants__player", replay)


def _running() -> QuerySet[Match]:
    return Match.objects.for_listing().filter(status=Match.Status.RUNNING).order_by("-moved_at")


def _ratings_and_running() -> object:
    return Site.current().ratings_version, list(_running().values_list("pk", "problem")[:LEADERS])


def _unfinished_in(season: str) -> object:
    """A move can reorder only those without a table, which are listed with the latest first."""
    unfinished = Match.objects.unfinished().filter(season=int(season)).order_by("table", "-moved_at")
    return list(unfinished.values_list("pk", "status", "problem"))


@public
@cached_until_changed(_ratings_and_running)
def home(request: HttpRequest) -> HttpResponse:
    listed = sorted(Season.objects.all(), key=lambda season: season.is_closed)
    table = standings.Standings(listed[0]) if listed else None
    return page(
        request,
        "home",
        seasons=listed,
        table=table,
        leaders=_leaders(table) if table else [],
        champions=playoffs.champions(table.season, table) if table else [],
        rated=ratings.table(wait=False)[:LEADERS],
        results=_results()[:LEADERS],
        running=_running()[:LEADERS],
    )


def _leaders(table: standings.Standings) -> list[standings.Row]:
    """Of a season with divisions, those of the first."""
    first = table.rows[:LEADERS]
    return [row for row in first if row.group == first[0].group or not table.season.has_divisions]


@public
@cached_until_changed(_unfinished_in)
def season(request: HttpRequest, pk: str) -> HttpResponse:
    found = get_object_or_404(Season.objects, pk=pk)
    rounds = list(found.rounds.filter(playoff=False).exclude(published_at=None))
    shown = next((round for round in rounds if round.number == parse_int(request.GET.get("round"))), None)
    shown = shown or _current_round(found, rounds)
    bracket, table = playoffs.bracket(found), standings.Standings(found)
    return page(
        request,
        "season",
        season=found,
        champions=playoffs.champions(found, table),
        table=table,
        rows=one_page(request, table.rows, ROWS_A_PAGE),
        rounds=rounds,
        round=shown,
        pairings=_pairings(shown) if shown else [],
        resting=sitting_out(shown) if shown else None,
        bracket=bracket,
        seeds_warning=playoff_review.seeds_warning(found),
        is_in_doubt=bool(playoffs.in_doubt(bracket)),
        seeds={entrant.pk: entry.playoff_seed for entrant, entry in playoffs.seeds(found).items()},
        heat_matches=hooks.online_tables.matches([heat.table.pk for stage in bracket for heat in stage.heats]),
        results=one_page(request, _results().filter(season=found), RESULTS_A_PAGE, "older"),
        running=_running().filter(season=found, table=None)[:LEADERS],
    )


def _current_round(season: Season, rounds: list[Round]) -> Round | None:
    """The first with a table still to play, or else the last."""
    waiting = None if season.is_closed else tables.unplayed(season).filter(round__playoff=False).first()
    return waiting.round if waiting else next(reversed(rounds), None)


def _pairings(round: Round) -> list[Pairing]:
    seated = list(round.tables.prefetch_related("seats__player"))
    played = seasons.live_results(round.season).filter(table__round=round).prefetch_related("participants__player")
    results = {result.table_id: result for result in played}
    matches = hooks.online_tables.matches([table.pk for table in seated if table.online])
    division_of = groups.divisions(round.season)
    return [
        Pairing(
            table,
            results.get(table.pk),
            matches.get(table.pk),
            division_at((one.pk for one in table.players), division_of),
        )
        for table in seated
    ]


def _chosen(request: HttpRequest, known_games: list[str]) -> tuple[str, str]:
    game, model = request.GET.get("game", ""), request.GET.get("model", "")
    return game if game in known_games else ratings.OVERALL, model if model in MODEL_NAMES else "openskill"


@public
def rating_table(request: HttpRequest) -> HttpResponse:
    game, model = _chosen(request, list(games.titles()))
    rows = one_page(request, ratings.table(game, model, wait=False), ROWS_A_PAGE)
    return page(request, "ratings", rows=rows, game=game, model=model, models=MODEL_NAMES, current=ratings.is_current())


@public
def player(request: HttpRequest, pk: str) -> HttpResponse:
    if keeper := Player.everything.filter(pk=pk).values_list("merged_into", flat=True).first():
        return redirect("public:player", keeper)
    found = get_object_or_404(Player.objects, pk=pk)
    rated = ratings.of_player(found, wait=False)
    game, model = _chosen(request, [row.game for row in rated])
    series = [
        (point.at, point.elo if model == "elo" else point.skill) for point in ratings.series(found, game, wait=False)
    ]
    return page(
        request,
        "player",
        player=found,
        rated=rated,
        game=game,
        model=model,
        models=MODEL_NAMES,
        chart=rating_chart(series),
        seasons=Season.objects.filter(enrolments__player=found),
        results=one_page(request, _results().filter(participants__player=found), RESULTS_A_PAGE, "older"),
        running=_running().filter(seats__player=found)[:LEADERS],
    )


@public
def match_list(request: HttpRequest) -> HttpResponse:
    listed = Match.objects.for_listing().filter(status__in=[Match.Status.RUNNING, Match.Status.FINISHED])
    return page(request, "matches", matches=one_page(request, listed.order_by("-status", "-moved_at"), MATCHES_A_PAGE))


@public
def match(request: HttpRequest, pk: str) -> HttpResponse:
    found = loading.get(pk)
    if found.status == Match.Status.FINISHED:
        context = _replay(request, found)
    elif str(found.revision) == request.GET.get("seen"):
        return HttpResponse(status=204)
    else:
        events = reading.events(found, since=found.version - VERSIONS_RECALLED)
        context = {"shown": reading.shown(found, None, tolerant=True), "events": events[-EVENTS_SHOWN:][::-1]}
    shown = context["shown"]
    seats = [
        {**seat, "tone": seat_tone(number), "left": LEAVINGS.get(seat["left"])}
        for number, seat in enumerate(shown["seats"])
    ]
    context["result_note"] = outcomes.result_note(found)
    context["has_scores"] = any(seat["score"] for seat in (found.outcome or shown)["seats"])
    return page(request, "match", match=found, seats=seats, picture=board_picture(shown["board"]), **context)


def _replay(request: HttpRequest, found: Match) -> dict[str, Any]:
    """One step of the replay: the last, unless another is asked for."""
    versions, asked = reading.versions(found.pk), parse_int(request.GET.get("step"))
    last = len(versions) - 1
    step = last if asked is None else min(asked, last)
    shown, trouble = None, ""
    try:
        shown = reading.frame(found.pk, versions[step]) if step < last else None
    except (Unplayable, GameFault):
        trouble = "The installed plugins can’t draw this step, so the end is shown instead."
    events = reading.events(found, since=versions[max(0, step - EVENTS_SHOWN)] - 1, until=versions[step])
    told = [event for event in events if not event["undone"]]
    latest = sum(event["version"] == versions[step] for event in told)
    return {
        "shown": shown or reading.shown(found, None),
        "trouble": trouble,
        "events": told[-max(latest, EVENTS_SHOWN) :][::-1],
        "version": versions[step],
        "step": step,
        "last": last,
        "previous": max(0, step - 1),
        "next": min(last, step + 1),
    }
