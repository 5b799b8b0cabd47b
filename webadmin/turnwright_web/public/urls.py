"""The addresses of the public pages."""

from django.urls import path, re_path

from turnwright_web.public import views

app_name = "public"
urlpatterns = [
    path("", views.home, name="home"),
    path("ratings/", views.rating_table, name="ratings"),
    path("players/", views.player_list, name="players"),
    path("matches/", views.match_list, name="matches"),
    re_path(r"^seasons/([0-9]{1,18})/$", views.season, name="season"),
    re_path(r"^players/([0-9]{1,18})/$", views.player, name="player"),
    re_path(r"^matches/([0-9]{1,18})/$", views.match, name="match"),
    re_path(r"^rules/([^/]{1,100})/$", views.rules, name="rules"),
]
