"""Players in the admin."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern

from turnwright.host import Refusal
from turnwright_web.common.admin import ServiceAdmin
from turnwright_web.common.questions import Question, ask
from turnwright_web.common.site import MenuItem
from turnwright_web.common.views import user_of

from ..forms.players import PlayerForm
from ..models import Participant, Player, Season
from ..services import enrolments, players
from ..views import players as views
from .lists import count_of, players_named


@admin.register(Player)
class PlayerAdmin(ServiceAdmin[Player]):
    menu_items = [MenuItem(30, "Players", "league_player_changelist")]
    is_open_to_players = True
    form = PlayerForm
    change_list_template = "league/player_list.html"
    actions = ["enrol"]
    search_fields = ["name"]
    search_help_text = "Any part of a name or an alias."

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("add/", views.AddPlayersView, "league_player_add"),
            self.route("<int:pk>/change/", views.PlayerView, "league_player_change"),
            self.route("<int:pk>/edit/", self.edit_view, "league_player_edit"),
            self.route("<int:pk>/merge/", views.MergeView, "league_player_merge"),
            self.route("<int:pk>/unmerge/", views.UnmergeView, "league_player_unmerge"),
            self.route("<int:pk>/remove-name/", views.RemoveNameView, "league_player_remove_name"),
            self.route("<int:pk>/delete/", views.DeletePlayerView, "league_player_delete"),
            *self.get_list_urls(),
        ]

    def save_model(self, request: HttpRequest, obj: Player, form: PlayerForm, change: bool) -> None:
        changes = {field: form.cleaned_data[field] for field in (*Player.PERSONAL_FIELDS, "aliases")}
        self.message_user(request, f"Saved {players.update(obj, by=user_of(request), **changes)}.")

    @admin.action(description="Enrol the selected players in a season", permissions=["enrol"])
    def enrol(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        """A season of lasting teams takes them as one team, if they are as many as that."""
        running, chosen, by = list(Season.objects.filter(closed_at=None)), list(queryset), user_of(request)
        if not running:
            raise Refusal("No season is open. Create one first.")
        unsuited = [season for season in running if season.lasting_teams and season.team_size != len(chosen)]
        notes = [f"{one} takes teams of {one.team_size}. Select one team, or use its Players tab." for one in unsuited]
        offered = {
            str(season.pk): season.name + ", as one team" * season.lasting_teams
            for season in running
            if season not in unsuited
        }
        if not offered:
            raise Refusal(" ".join(notes))
        answer = ask(request, Question([*notes, f"Enrol {views.several(chosen)} in:"], answers=offered))
        season = Season.objects.get(pk=answer)
        if season.lasting_teams:
            admitted = enrolments.enrol_teams(season, [chosen], by=by)
        else:
            admitted = enrolments.enrol(season, chosen, by=by)
        message = f"Enrolled {views.several_entrants(season, admitted)} in {season}."
        self.message_user(request, message if admitted else "They were all enrolled already.")

    def has_enrol_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("league.change_season")

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return ["player", "other_names", "results", *(["email", "user"] if self.has_change_permission(request) else [])]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets any visitor filter by any of the model's own fields, which would spell out e-mail addresses.
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        counted = Player.objects.annotate(played=count_of(Participant.objects.all(), "player"))
        return counted.select_related("user").prefetch_related("aliases", "duplicates")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return queryset.filter(pk__in=players_named(search_term)) if search_term else queryset, False

    @admin.display(ordering="key")
    def player(self, player: Player) -> str:
        return player.name

    def other_names(self, player: Player) -> str:
        return ", ".join(map(str, [*player.aliases.all(), *player.duplicates.all()]))

    @admin.display(ordering="played")
    def results(self, player: Any) -> int:
        return player.played or 0
