"""The addresses of the public pages."""

from django.urls import path, re_path

from turnwright_web.public.views import league, matches

app_name = "public"
urlpatterns = [
    path("", league.home, name="home"),
    path("ratings/", league.rating_table, name="ratings"),
    path("matches/", matches.match_list, name="matches"),
    re_path(r"^seasons/([0-9]{1,18})/$", league.season, name="season"),
    re_path(r"^players/([0-9]{1,18})/$", league.player, name="player"),
    re_path(r"^matches/([0-9]{1,18})/$", matches.match, name="match"),
]
