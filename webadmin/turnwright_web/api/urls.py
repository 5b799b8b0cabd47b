"""The routes under /api/v1/."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from turnwright_web.api import schema  # noqa: F401 (importing it registers our token scheme)
from turnwright_web.api.views import access, catalogue, league, matches, reference, results

router = SimpleRouter()
for prefix, routes in {
    "games": catalogue.Games,
    "card-sets": catalogue.CardSets,
    "matches": matches.Matches,
    "players": league.Players,
    "seasons": league.Seasons,
    "ratings": league.Ratings,
    "results": results.Results,
    "tokens": access.Tokens,
    "": access.Account,
}.items():
    router.register(prefix, routes, basename=prefix or "account")

app_name = "api"
urlpatterns = [
    path("", reference.index, name="index"),
    path("schema/", reference.schema, name="schema"),
    path("docs/", reference.docs, name="docs"),
    *router.urls,
]
