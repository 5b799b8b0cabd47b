"""The routes under /api/v1/."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from turnwright_web.api.views import access, catalogue, league, matches, reference, results, seasons

router = SimpleRouter()
router.register("games", catalogue.Games, basename="games")
router.register("card-sets", catalogue.CardSets, basename="card-sets")
router.register("matches", matches.Matches, basename="matches")
router.register("players", league.Players, basename="players")
router.register("seasons", seasons.Seasons, basename="seasons")
router.register("ratings", league.Ratings, basename="ratings")
router.register("results", results.Results, basename="results")
router.register("tokens", access.Tokens, basename="tokens")
router.register("", access.Account, basename="account")

app_name = "api"
urlpatterns = [
    path("", reference.index, name="index"),
    path("schema/", reference.schema, name="schema"),
    path("docs/", reference.docs, name="docs"),
    *router.urls,
]
