"""The ratings page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from turnwright_web.common.permissions import require

from ..roles import Role
from ..services import games, ratings
from .pages import page, paged, who
from .site import routed


@routed("ratings/", "ratings", Role.PLAYER)
def table(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        require(who(request), "league.change_season", "recalculate ratings")
        ratings.catch_up()
        return redirect(request.get_full_path())
    titles = games.titles()
    game = request.GET["game"] if request.GET.get("game") in titles else ratings.OVERALL
    model = "elo" if request.GET.get("model") == "elo" else "openskill"
    rows = paged(request, ratings.table(game, model, wait=False))
    context = {"rows": rows, "games": titles, "game": game, "model": model, "is_current": ratings.is_current()}
    return page(request, "league/ratings.html", "Ratings", **context)
