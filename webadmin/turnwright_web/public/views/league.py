"""The league's public pages: home, a season, the ratings and a player."""

from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from turnwright_web import competition
from turnwright_web.common.parsing import parse_int
from turnwright_web.league import hooks
from turnwright_web.league.models import Player, Result, Round, Season, Table
from turnwright_web.league.services import games, playoff_review, playoffs, ratings, seasons, standings, tables
from turnwright_web.matches.models import Match
from turnwright_web.public.chart import rating_chart
from turnwright_web.public.views.base import one_page, page, public

ROWS_A_PAGE = 100
RESULTS_A_PAGE = 12
LEADERS = 8
MODEL_NAMES = {"openskill": "OpenSkill", "elo": "Elo"}


@dataclass(frozen=True)
class Pairing:
    table: Table
    result: Result | None
    match: hooks.TableMatch | None


def _results() -> QuerySet[Result]:
    counted = Result.objects.filter(status=Result.Status.CONFIRMED)
    replay = Prefetch("match", Match.objects.only("result"))
    return counted.select_related("season").prefetch_related("participants__player", replay)


def _running() -> QuerySet[Match]:
    return Match.objects.for_listing().filter(status=Match.Status.RUNNING).order_by("-moved_at")


@public
def home(request: HttpRequest) -> HttpResponse:
    listed = sorted(Season.objects.all(), key=lambda season: season.is_closed)
    return page(
        request,
        "home",
        seasons=listed,
        leaders=standings.table(listed[0])[:LEADERS] if listed else [],
        rated=ratings.table(wait=False)[:LEADERS],
        results=_results()[:LEADERS],
        running=_running()[:LEADERS],
    )


@public
def season(request: HttpRequest, pk: str) -> HttpResponse:
    found = get_object_or_404(Season.objects, pk=pk)
    rounds = list(found.rounds.filter(playoff=False).exclude(published_at=None))
    shown = next((round for round in rounds if round.number == parse_int(request.GET.get("round"))), None)
    shown = shown or _current_round(found, rounds)
    bracket = playoffs.bracket(found)
    return page(
        request,
        "season",
        season=found,
        champions=playoffs.champions(found),
        rows=one_page(request, standings.table(found), ROWS_A_PAGE),
        tiebreaks=[competition.TIEBREAKS[name] for name in found.tiebreaks],
        rounds=rounds,
        round=shown,
        pairings=_pairings(shown) if shown else [],
        byes=found.byes.filter(round_number=shown.number).select_related("player") if shown else [],
        bracket=bracket,
        seeds_warning=playoff_review.seeds_warning(found),
        is_in_doubt=bool(playoffs.in_doubt(bracket)),
        seeds={entry.player_id: entry.playoff_seed for entry in playoffs.seeds(found)},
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
    return [Pairing(table, results.get(table.pk), matches.get(table.pk)) for table in seated]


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
