"""The pages of one player, and adding several."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy

from turnwright.host import listing, plural
from turnwright_web.common import names
from turnwright_web.common.questions import Question, ask
from turnwright_web.common.site import admin_url
from turnwright_web.common.views import AdminView, ButtonView, ServiceFormView, warn

from .. import hooks
from ..forms.players import MergeForm, NewPlayersForm, TracesForm, shortened
from ..models import Enrolment, Player, Result, Season
from ..services import careers, games, merges, players, playoffs, ratings, removals, teams
from ..templatetags.league import entrant_noun


class PlayerMixin(AdminView):
    permission_required: Any = "league.change_player"
    queryset = Player.objects.all()
    context_object_name = "player"

    def get_success_url(self) -> str:
        return admin_url("league_player_change", self.kwargs["pk"])


class PlayerView(PlayerMixin):
    permission_required = ()
    template_name = "league/player.html"
    title = "{object}"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if keeper := Player.everything.filter(duplicates__pk=kwargs["pk"]).first():
            return redirect(admin_url("league_player_change", keeper.pk))
        return super().get(request)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        player, titles = self.object, {ratings.OVERALL: "Overall", **games.titles()}
        theirs = Result.objects.filter(pk__in=player.participations.order_by().values("result"))
        played = theirs.annotate(title=games.TITLE).prefetch_related("season", "participants")
        return super().get_context_data(
            ratings=[(titles.get(rated.game, rated.game), rated) for rated in ratings.of_player(player, wait=False)],
            is_current=ratings.is_current(),
            rivals=self.paginate(careers.head_to_head(player), 15, "rivals"),
            results=self.paginate(played, 20),
            entries=Enrolment.objects.filter(player=player).select_related("season", "group").order_by("-season_id"),
            details=players.details(player),
        )


class AddPlayersView(ServiceFormView):
    permission_required = "league.add_player"
    form_class = NewPlayersForm
    success_url = reverse_lazy("admin:league_player_changelist")
    title, submit_label = "Add players", "Add"

    def form_valid(self, form: NewPlayersForm) -> HttpResponse:
        typed = form.cleaned_data["names"]
        distinct = {names.key_of(name): name for name in reversed(typed)}
        added = [players.create(name, by=self.user) for name in reversed(distinct.values())]
        warn(self.request, players.repeats(map(players.get, typed)))
        return self.done(f"Added {several(added)}.")


class MergeView(PlayerMixin, ServiceFormView):
    form_class = MergeForm
    title, submit_label = "Merge {object}", "Merge"
    intro = "All their results go to the other player, and the name becomes an alias. You can undo it later."

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        others = Player.objects.exclude(pk=self.object.pk).values_list("name", flat=True)
        return super().get_context_data(names=others, warnings=_closed_seasons(self.object), **context)

    def form_valid(self, form: MergeForm) -> HttpResponse:
        keeper = form.cleaned_data["keeper"]
        merges.merge(self.object, keeper, by=self.user)
        return self.done(f"Merged {self.object} into {keeper}.", admin_url("league_player_change", keeper.pk))


class UnmergeView(PlayerMixin, ButtonView):
    queryset = Player.everything.all()

    def perform(self) -> HttpResponse:
        merges.undo(self.object, by=self.user)
        if closed := _closed_seasons(self.object):
            ask(self.request, Question(closed))
        return self.done(f"{self.object} is a separate player again.")


class TracesView(PlayerMixin, ServiceFormView):
    """A base for the pages that list where a player may be named before they go."""

    template_name = "league/traces.html"
    form_class = TracesForm
    is_destructive = True
    tick_namesakes = False

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "player": self.object, "tick_namesakes": self.tick_namesakes}


class RemoveNameView(TracesView):
    title, submit_label = "Remove the name of {object}", "Remove the name"
    tick_namesakes = True
    intro = (
        "This wipes the name, aliases, e-mail address and login, and withdraws them from open seasons. "
        "The results stay, under a placeholder. It can't be undone."
    )

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        running = [
            f"Match {match.name} is still running, and they will no longer be able to move. Adjudicate or void it."
            for match in hooks.online_tables.running_for(self.object)
        ]
        return super().get_context_data(warnings=running, **context)

    def form_valid(self, form: TracesForm) -> HttpResponse:
        remaining = removals.remove_name(self.object, by=self.user, edits=form.edits())
        if not remaining:
            return self.done("The name is gone, and the results stay.")
        warn(self.request, [f"The name may remain in {shortened(remaining, 20)}."])
        return self.done("The player's name is removed, and the results stay.")


class DeletePlayerView(TracesView):
    permission_required = "league.delete_player"
    title, submit_label = "Delete {object}", "Delete"
    intro = "Only a player without results can be deleted. Their login goes too, and it can't be undone."

    def form_valid(self, form: TracesForm) -> HttpResponse:
        removals.delete(self.object, by=self.user, edits=form.edits())
        return self.done(f"Deleted {self.object}.", admin_url("league_player_changelist"))


def _closed_seasons(player: Player) -> list[str]:
    """A warning for each closed season in whose table a merge, or its undoing, changes this player's name."""
    return [
        f"{season} is closed, and this changes a name in its table"
        + (f": {player} is its champion." if player in teams.players_of(playoffs.champions(season)) else ".")
        for season in Season.objects.filter(enrolments__player=player).exclude(closed_at=None)
    ]


def several(people: Sequence[object], noun: str = "player") -> str:
    return listing(people) if 0 < len(people) <= 10 else plural(len(people), noun)


def several_entrants(season: Season, people: Iterable[Player]) -> str:
    return several(teams.as_entrants(season, people), entrant_noun(season))
