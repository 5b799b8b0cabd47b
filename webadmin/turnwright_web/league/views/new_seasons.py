"""Ways to start a season: from a preset, from a rules file, or from the season before."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy

from turnwright.host import Refusal
from turnwright_web.common.models import Site
from turnwright_web.common.questions import Question, ask
from turnwright_web.common.site import admin_url
from turnwright_web.common.views import AdminView, ServiceFormView, user_of
from turnwright_web.competition import registry

from .. import rules_file
from ..forms.seasons import NextSeasonForm, SeasonFromFileForm
from ..models import Season
from ..rules_file import Rules
from ..services import games, next_season, season_rules, seasons, teams
from ..templatetags.league import entrant_noun
from .seasons import ObjectFormView


def starting_settings(rules: Rules) -> dict[str, Any]:
    return {"draw": Season.Draw.RANDOM.value, "timezone": Site.current().timezone, **rules.settings()}


def create(request: HttpRequest, rules: Rules, game: str, typed: Mapping[str, Any]) -> Season:
    """What was typed overrides the rules, and the `game` joins any that they name."""
    played = season_rules.terms(rules)
    if game and games.identify(game) not in [games.identify(terms.game) for terms in played]:
        played.append(seasons.Terms(game))
    season = seasons.create(by=user_of(request), games=played, **{**starting_settings(rules), **typed})
    messages.success(request, f"Created {season}. Now enrol its {entrant_noun(season)}s.")
    return season


class PresetsView(AdminView):
    permission_required = "league.add_season"
    template_name = "league/season_presets.html"
    title = "New season"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(presets=registry.presets().values(), warnings=registry.failures())


class FromFileView(ServiceFormView):
    permission_required = "league.add_season"
    form_class = SeasonFromFileForm
    success_url = reverse_lazy("admin:league_season_add")
    title, submit_label = "New season from a rules file", "Create the season"
    intro = "Any season's Table tab gives its rules as a file, here or at another club. You can change them later."

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(games=games.choices(), **context)

    def form_valid(self, form: SeasonFromFileForm) -> HttpResponse:
        typed = form.cleaned_data
        rules = rules_file.read(typed["file"].encode(), "The rules file")
        season = create(self.request, rules, typed["game"], {"name": typed["name"]})
        return redirect(admin_url("league_season_entrants", season.pk))


class NextSeasonView(ObjectFormView):
    permission_required = "league.add_season"
    form_class = NextSeasonForm
    title, submit_label = "The season after {object}", "Create the next season"
    intro = "It starts with this season's rules, games, entrants and groups, and with no results."

    def form_valid(self, form: NextSeasonForm) -> HttpResponse:
        typed = form.cleaned_data
        # Ties come up one at a time, so those who won the earlier ones stay ticked.
        if decided := teams.as_entrants(self.season, [*typed["chosen"], *typed["passed_over"]]):
            form.ask_for_a_decision(decided)
        try:
            made = next_season.create(self.season, by=self.user, **typed)
        except next_season.UndecidedMove as tie:
            form.ask_for_a_decision(dict.fromkeys([*decided, *tie.players]))
            raise
        if decided and not typed["reason"]:
            raise Refusal("Record how the tie was decided.")
        heading = "In the next season:" if made.moves else "Nobody goes up or down."
        if warnings := [*made.warnings, *[heading] * self.season.has_divisions]:
            ask(self.request, Question(warnings, items=[str(move) for move in made.moves]))
        return self.done(f"Created {made.season}.", admin_url("league_season_entrants", made.season.pk))
