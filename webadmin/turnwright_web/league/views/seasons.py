"""A season's overview and its end, and the bases of all its pages."""

from typing import Any

from django import forms
from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse

from turnwright.host import listing
from turnwright_web.common.site import admin_url
from turnwright_web.common.views import AdminView, ServiceFormView

from ..forms.fields import ReasonForm
from ..models import Result, Season
from ..services import games, playoff_review, playoffs, rounds, schedules, seasons, standings
from ..templatetags.standings import leading_squads
from .home import next_step


class SeasonMixin(AdminView):
    """A page of a season, or with another `queryset`, of a row that has a `season`."""

    permission_required: Any = "league.change_season"
    queryset: QuerySet[Any] = Season.objects.all()
    success_url_name = "league_season_change"

    @property
    def season(self) -> Season:
        season: Season = getattr(self.object, "season", self.object)
        return season

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        above = (self.season, admin_url("league_season_change", self.season.pk))
        return super().get_context_data(season=self.season, above=above, **context)

    def get_success_url(self) -> str:
        return admin_url(self.success_url_name, self.season.pk)


class ObjectFormView(SeasonMixin, ServiceFormView):
    """Its form takes the page's object as its first argument."""

    def get_form(self, form_class: Any = None) -> Any:
        return self.form_class(self.object, **self.get_form_kwargs())


def can_schedule(season: Season) -> bool:
    return schedules.is_offered(season) and not season.is_closed and not rounds.is_over(season)


class SeasonView(SeasonMixin):
    permission_required = ()
    template_name = "league/season.html"
    title = "{object}"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        season, titles, organises = self.season, games.titles(), self.user.has_perm("league.change_season")
        table = standings.Standings(season)
        held = season.rounds.all() if organises else season.rounds.exclude(published_at=None)
        is_live = Q(tables__results__status__in=[Result.Status.CONFIRMED, Result.Status.PENDING])
        counted = held.annotate(size=Count("tables", distinct=True), played=Count("tables__results", filter=is_live))
        return super().get_context_data(
            tab="overview",
            games=[titles.get(game, game) for game in season.games.values_list("game", flat=True)],
            step=next_step(season) if organises else None,
            table=table,
            rows=self.paginate(table.rows),
            can_schedule=organises and can_schedule(season),
            seeds_warning=playoff_review.seeds_warning(season),
            tables_in_doubt=playoff_review.tables_in_doubt(season),
            rounds=[(round, titles.get(round.game, "")) for round in counted.order_by("-number")],
            stages=playoffs.bracket(season),
            seeds=playoffs.seeds(season),
            champions=playoffs.champions(season, table),
        )


class CloseView(SeasonMixin, ServiceFormView):
    template_name = "league/season_close.html"
    title, submit_label = "Close {object}", "Close the season"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(subject=self._outcome(), warnings=rounds.loose_ends(self.season), **context)

    def form_valid(self, form: forms.Form) -> HttpResponse:
        seasons.close(self.season, by=self.user)
        return self.done(f"{self.season} is closed.")

    def _outcome(self) -> str:
        table = standings.Standings(self.season)
        if hasattr(self.season, "playoff"):
            leaders, otherwise = playoffs.champions(self.season), "The play-off isn't over"
        else:
            leaders, otherwise = table.leaders, "Nobody has played enough for a rank"
            if table.data.faults:
                otherwise = "The table can't be worked out"
            elif not any(row.played for row in table.rows):
                otherwise = "Nobody has played"
        title = "is the champion" if len(leaders) == 1 else "share the title"
        outcome = f"{listing(leaders)} {title}." if leaders else f"{otherwise}, so there is no champion."
        if squads := leading_squads(table):
            outcome += f" The winning {'squad is' if len(squads) == 1 else 'squads are'} {listing(squads)}."
        return outcome


class ReopenView(SeasonMixin, ServiceFormView):
    form_class = ReasonForm
    title, submit_label = "Reopen {object}", "Reopen"

    def form_valid(self, form: ReasonForm) -> HttpResponse:
        seasons.reopen(self.season, by=self.user, reason=form.cleaned_data["reason"])
        return self.done(f"{self.season} is open again.")
