"""Seasons in the admin: their list, their settings, and the addresses of their workflows."""

from typing import Any, cast

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.html import format_html

from turnwright_web.common.admin import ServiceAdmin
from turnwright_web.common.site import MenuItem, admin_url
from turnwright_web.common.views import user_of, warn
from turnwright_web.competition import registry

from ..forms.fields import NumberField
from ..forms.seasons import HoursField, NewSeasonForm, ScratchSeasonForm, SeasonForm
from ..models import Enrolment, Season
from ..rules_file import Rules
from ..services import games, playoff_review, season_rules, seasons
from ..views import displays, entrants, new_seasons, rules_files, schedules, table, terms
from ..views import playoffs as playoff_views
from ..views import rounds as round_views
from ..views import seasons as season_views
from .lists import count_of


@admin.register(Season)
class SeasonAdmin(ServiceAdmin[Season]):
    menu_items = [MenuItem(10, "Seasons", "league_season_changelist")]
    is_open_to_players = True
    form = SeasonForm
    # The columns, the points formula and the qualifying minimum are on the Table tab.
    fieldsets = [
        (None, {"fields": ["name"]}),
        ("Format and rounds", {"fields": ["format", "planned_rounds", "games_each", "draw", "playoff_cut"]}),
        ("Tables and teams", {"fields": ["smallest_table", "largest_table", "team_size", "lasting_teams"]}),
        ("Groups and divisions", {"fields": ["grouping", "promoted", "relegated", "tier_growth"]}),
        ("Dates", {"fields": ["starts_on", "ends_on", "timezone"]}),
        ("Points", {"fields": ["win_points", "draw_points", "loss_points", "place_points", "best_of"]}),
        ("Byes and absences", {"fields": ["bye_points", "requested_bye_points", "missed_round_points"]}),
        ("Online play", {"fields": ["online", "move_deadline", "reminder_before", "on_expiry"]}),
    ]
    formfield_overrides = {
        **ServiceAdmin.formfield_overrides,
        models.FloatField: {"form_class": NumberField},
        models.DurationField: {"form_class": HoursField},
    }
    change_form_template = "league/season_form.html"
    change_list_template = "league/season_list.html"
    delete_confirmation_template = "league/season_delete.html"
    list_display = ["name", "format", "players", "starts_on", "state"]
    list_filter = ["format"]
    search_fields = ["name"]

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("add/", self.add_view, "league_season_add"),
            self.route("add/file/", new_seasons.FromFileView, "league_season_add_file"),
            self.route("<int:pk>/next/", new_seasons.NextSeasonView, "league_season_next"),
            self.route("<int:pk>/table/", table.TableView, "league_season_table"),
            self.route("<int:pk>/rules/", rules_files.DownloadView, "league_season_rules"),
            self.route("<int:pk>/rules/apply/", rules_files.ApplyView, "league_season_rules_apply"),
            self.route("<int:pk>/change/", season_views.SeasonView, "league_season_change"),
            self.route("<int:pk>/settings/", self.edit_view, "league_season_settings"),
            self.route("<int:pk>/close/", season_views.CloseView, "league_season_close"),
            self.route("<int:pk>/reopen/", season_views.ReopenView, "league_season_reopen"),
            self.route("<object_id>/delete/", self.delete_view, "league_season_delete"),
            self.route("<int:pk>/players/", entrants.EntrantsView, "league_season_entrants"),
            self.route("entry/<int:pk>/withdraw/", entrants.WithdrawView, "league_entry_withdraw"),
            self.route("entry/<int:pk>/return/", entrants.BringBackView, "league_entry_return"),
            self.route("entry/<int:pk>/bye/", entrants.RequestByeView, "league_entry_bye"),
            self.route("entry/<int:pk>/adjust/", entrants.AdjustView, "league_entry_adjust"),
            self.route("entry/<int:pk>/table/", entrants.FixTableView, "league_entry_table"),
            self.route("<int:pk>/players/group/", entrants.PlaceView, "league_season_place"),
            self.route("group/<int:pk>/", entrants.GroupView, "league_group"),
            self.route("bye/<int:pk>/cancel/", entrants.CancelByeView, "league_bye_cancel"),
            self.route("adjustment/<int:pk>/remove/", entrants.RemoveAdjustmentView, "league_adjustment_remove"),
            self.route("<int:pk>/games/", terms.SeasonGamesView, "league_season_games"),
            self.route("game/<int:pk>/", terms.TermsView, "league_season_terms"),
            self.route("game/<int:pk>/switch/", terms.SwitchCardsView, "league_season_switch"),
            self.route("game/<int:pk>/remove/", terms.RemoveGameView, "league_season_game_remove"),
            self.route("<int:pk>/projector/", displays.ProjectorView, "league_season_projector"),
            self.route("<int:pk>/text/", displays.StandingsTextView, "league_season_text"),
            self.route("<int:pk>/pair/", round_views.PairView, "league_season_pair"),
            self.route("<int:pk>/schedule/", schedules.ScheduleView, "league_season_schedule"),
            self.route("round/<int:pk>/", round_views.RoundView, "league_round"),
            self.route("round/<int:pk>/print/", displays.PrintView, "league_round_print"),
            self.route("round/<int:pk>/text/", displays.PairingsTextView, "league_round_text"),
            self.route("round/<int:pk>/times/", round_views.TimesView, "league_round_times"),
            self.route("round/<int:pk>/clock/", round_views.StartClockView, "league_round_clock"),
            self.route("round/<int:pk>/edit/", round_views.ReseatView, "league_round_edit"),
            self.route("round/<int:pk>/publish/", round_views.PublishView, "league_round_publish"),
            self.route("<int:pk>/playoff/", playoff_views.StartView, "league_season_playoff"),
            self.route("<int:pk>/playoff/reseed/", playoff_views.ReseedView, "league_season_playoff_reseed"),
            self.route("<int:pk>/playoff/keep-seeds/", playoff_views.KeepSeedsView, "league_season_playoff_keep_seeds"),
            self.route("<int:pk>/playoff/tables/", playoff_views.TablesInDoubtView, "league_season_playoff_tables"),
            self.route("<int:pk>/playoff/cancel/", playoff_views.CancelView, "league_season_playoff_cancel"),
            *self.get_list_urls(),
        ]

    def get_site_urls(self) -> list[URLPattern]:
        return [self.route("league/game/<int:pk>/scores/", terms.ScoreOrderView, "league_game_scores")]

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        """It asks for a preset first. An empty one starts from scratch, and so does a form sent without any."""
        if request.method == "GET" and "preset" not in request.GET:
            return cast(HttpResponse, new_seasons.PresetsView.as_view()(request))
        if not self.has_add_permission(request):
            raise PermissionDenied
        return super().add_view(request, form_url, extra_context)

    def get_fieldsets(self, request: HttpRequest, obj: Season | None = None) -> Any:
        if obj:
            return self.fieldsets
        tiebreaks = [] if request.GET.get("preset") else [("Tie-breaks, in order", {"fields": ["tiebreaks"]})]
        return [(None, {"fields": ["name", "game"]}), *self.fieldsets[1:], *tiebreaks]

    def get_form(self, request: HttpRequest, obj: Season | None = None, change: bool = False, **kwargs: Any) -> Any:
        if obj:
            return super().get_form(request, obj, change, **kwargs)
        base = NewSeasonForm if request.GET.get("preset") else ScratchSeasonForm
        form = super().get_form(request, obj, change, form=base, **kwargs)
        form.starting_settings = new_seasons.starting_settings(_rules_asked(request))
        return form

    def get_form_context(self, request: HttpRequest, obj: Season | None) -> dict[str, Any]:
        if obj is None:
            preset = registry.presets().get(request.GET.get("preset", ""))
            return {"title": "New season", "games": games.choices(), "preset": preset}
        return {"title": obj.name, "season": obj, "tab": "settings"}

    def save_model(self, request: HttpRequest, obj: Season, form: SeasonForm, change: bool) -> None:
        by = user_of(request)
        typed = {setting: form.cleaned_data[setting] for setting in seasons.SETTINGS if setting in form.fields}
        if not change:
            obj.pk = new_seasons.create(request, _rules_asked(request), form.cleaned_data["game"], typed).pk
            return
        seasons.update(obj, by=by, **typed)
        warn(request, playoff_review.warnings(obj))
        if obj.move_deadline not in (None, form.initial["move_deadline"]):
            self.message_user(request, "The time for a move also applies to any running match, counted from now.")
        self.message_user(request, "Saved the settings.")

    def response_add(self, request: HttpRequest, obj: Season, post_url_continue: str | None = None) -> HttpResponse:
        return redirect(admin_url("league_season_entrants", obj.pk))

    def delete_model(self, request: HttpRequest, obj: Season) -> None:
        seasons.delete(obj, by=user_of(request))

    def get_history_query(self, obj: Season) -> dict[str, Any]:
        return {"season": obj.pk}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Season]:
        return Season.objects.annotate(entries=count_of(Enrolment.objects.all(), "season"))

    def players(self, season: Any) -> int:
        return season.entries or 0

    def state(self, season: Season) -> str:
        tone, state = ("", "Closed") if season.is_closed else ("good", "Open")
        return format_html('<span class="tag {}">{}</span>', tone, state + ", demo" * season.demo)


def _rules_asked(request: HttpRequest) -> Rules:
    if preset := request.GET.get("preset"):
        return season_rules.preset(preset)
    return Rules(format="swiss", tiebreaks=["head-to-head", "buchholz", "wins"])
