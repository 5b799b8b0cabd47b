"""The public pages: home, a season, the ratings, the players, and matches as a spectator sees them or step by step."""

from collections import defaultdict
from collections.abc import Sequence
from functools import wraps
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.safestring import mark_safe
from markdown_it import MarkdownIt

from turnwright.host import GameFault, Unplayable, plugins, rules_text
from turnwright_web.common import names
from turnwright_web.common.middleware import View, limited
from turnwright_web.common.models import Site
from turnwright_web.common.parsing import parse_int
from turnwright_web.common.problems import problem
from turnwright_web.league import browsers, hooks
from turnwright_web.league.models import Player, Result, Round, Season
from turnwright_web.league.seating_plans import by_name
from turnwright_web.league.services import (
    games,
    history,
    playoff_review,
    playoffs,
    ratings,
    standings,
    timetable,
)
from turnwright_web.matches.models import Match
from turnwright_web.matches.positions import EVENTS_SHOWN, position_context
from turnwright_web.matches.services import loading, outcomes, reading
from turnwright_web.public import pairings, records
from turnwright_web.public.caching import cached_until_changed
from turnwright_web.public.chart import rating_chart

ROWS_A_PAGE = 100
RESULTS_A_PAGE = 12
LEADERS = 8
MODEL_NAMES = {"openskill": "OpenSkill", "elo": "Elo"}
MATCHES_A_PAGE = 30
VERSIONS_RECALLED = 200
# The key in `request.META` of a request for the static site, which no browser can set.
STATIC_SITE = "turnwright.static_site"
# Each page of a static site is a file, so it has fewer and longer ones.
PAGES_IN_A_FILE = 10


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
        shared = {"site": site, "titles": games.titles(), "is_static": STATIC_SITE in request.META}
        return render(request, f"public/{template}.html", shared | context)


def one_page(request: HttpRequest, rows: Sequence[Any] | QuerySet[Any], size: int, name: str = "page") -> Page[Any]:
    size *= PAGES_IN_A_FILE if STATIC_SITE in request.META else 1
    return Paginator(rows, size).get_page(parse_int(request.GET.get(name)))


def _results() -> QuerySet[Result]:
    replay = Prefetch("match", Match.objects.only("result"))
    return history.confirmed().select_related("season").prefetch_related("participants__player", replay)


def _running() -> QuerySet[Match]:
    return Match.objects.for_listing().filter(status=Match.Status.RUNNING).order_by("-moved_at")


def _rounds_begun() -> object:
    """Time alone can make another round the current one."""
    return Round.objects.filter(starts_at__lte=timezone.now()).count()


def _ratings_and_running() -> object:
    return Site.current().ratings_version, list(_running().values_list("pk", "problem")[:LEADERS]), _rounds_begun()


def _unfinished_in(season: str) -> object:
    """A move can reorder only those without a table, which are listed with the latest first."""
    unfinished = Match.objects.unfinished().filter(season=int(season)).order_by("table", "-moved_at")
    return list(unfinished.values_list("pk", "status", "problem")), _rounds_begun()


@public
@cached_until_changed(_ratings_and_running)
def home(request: HttpRequest) -> HttpResponse:
    listed = sorted(Season.objects.all(), key=lambda season: season.is_closed)
    round = next(iter(pairings.current_rounds()), None)
    table = standings.Standings(round.season if round else listed[0]) if listed else None
    return page(
        request,
        "home",
        seasons=listed,
        shown=pairings.shown(round) if round else None,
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
    asked = [round for round in rounds if round.number == parse_int(request.GET.get("round"))]
    current = [round for round in [timetable.current_round(found)] if round and not round.playoff]
    round = next(iter(asked or current or rounds[-1:]), None)
    bracket, table = playoffs.bracket(found), standings.Standings(found)
    return page(
        request,
        "season",
        season=found,
        champions=playoffs.champions(found, table),
        table=table,
        rows=one_page(request, table.rows, ROWS_A_PAGE),
        rounds=rounds,
        shown=pairings.shown(round) if round else None,
        leads_with_round=not (bracket or found.is_closed),
        bracket=bracket,
        seeds_warning=playoff_review.seeds_warning(found),
        is_in_doubt=bool(playoffs.in_doubt(bracket)),
        seeds={entrant.pk: entry.playoff_seed for entrant, entry in playoffs.seeds(found).items()},
        heat_matches=hooks.online_tables.matches([heat.table.pk for stage in bracket for heat in stage.heats]),
        results=one_page(request, _results().filter(season=found), RESULTS_A_PAGE, "older"),
        running=_running().filter(season=found, table=None)[:LEADERS],
    )


def _chosen(request: HttpRequest, known_games: list[str]) -> tuple[str, str]:
    game, model = request.GET.get("game", ""), request.GET.get("model", "")
    return game if game in known_games else ratings.OVERALL, model if model in MODEL_NAMES else "openskill"


@public
def rating_table(request: HttpRequest) -> HttpResponse:
    game, model = _chosen(request, list(games.titles()))
    rows = one_page(request, ratings.table(game, model, wait=False), ROWS_A_PAGE)
    return page(request, "ratings", rows=rows, game=game, model=model, models=MODEL_NAMES, current=ratings.is_current())


@public
@cached_until_changed(_rounds_begun, ignoring_query=True)
def player_list(request: HttpRequest) -> HttpResponse:
    """Everyone, with their table. The browser does the searching, so that it also works in a static site."""
    places = defaultdict(list)
    for round in pairings.current_rounds():
        for place in by_name(round):
            places[place.player.pk].append((round, place))
    everyone = Player.objects.filter(name_removed=False).only("name")
    rows = [(one, places[one.pk]) for one in sorted(everyone, key=lambda one: names.alphabetical(one.name))]
    return page(request, "players", rows=rows)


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
        records=records.by_game(found),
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
        shown = reading.shown(found, None, tolerant=True, with_tabletop=True)
        events = reading.events(found, since=found.version - VERSIONS_RECALLED)
        context = position_context(found, shown, events, new_from=found.version)
        context["is_seated"] = not found.is_over and browsers.member_of(request) in found.players
    return page(request, "match", has_rules=games.plugin(found.game) is not None, **context)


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
    shown = {**(shown or reading.shown(found, None, with_tabletop=True)), "result_note": outcomes.result_note(found)}
    events = reading.events(found, since=versions[max(0, step - EVENTS_SHOWN)] - 1, until=versions[step])
    told = [event for event in events if not event["undone"]]
    return position_context(found, shown, told, new_from=versions[step]) | {
        "trouble": trouble,
        "step": step,
        "last": last,
        "previous": max(0, step - 1),
        "next": min(last, step + 1),
    }


@public
def rules(request: HttpRequest, game: str) -> HttpResponse:
    """A plugin's Markdown, without its HTML, links or pictures."""
    found = plugins.find_game(game)
    markdown = MarkdownIt("js-default").disable(["link", "image", "autolink", "reference"])
    return page(request, "rules", game=found, rules=mark_safe(markdown.render(rules_text(found))))
