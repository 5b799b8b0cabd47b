"""A season's games, with their options, house rules and cards, and which score wins."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.http import urlencode

from turnwright.host import plural
from turnwright_web.common.questions import Question, ask
from turnwright_web.common.site import admin_url
from turnwright_web.common.views import ButtonView, ServiceFormView, user_of, warn

from ..forms.terms import AddGameForm, ScoreOrderForm, SwitchForm, TermsForm
from ..models import Game, Season, SeasonGame
from ..services import effects, games, playoff_review, results, score_order, seasons, standings
from .seasons import ObjectFormView, SeasonMixin


class SeasonGamesView(SeasonMixin, ServiceFormView):
    template_name = "league/season_games.html"
    form_class = AddGameForm
    success_url_name = "league_season_games"
    title = "{object}"

    def has_permission(self) -> bool:
        return self.request.method == "GET" or super().has_permission()

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        titles = games.choices()
        rows = self.season.games.select_related("card_set").prefetch_related("switches__card_set")
        played = [(row, titles.get(row.game, row.game), games.plugin(row.game), _switches(row)) for row in rows]
        lowest_games = score_order.lowest_games(self.season)
        return super().get_context_data(tab="games", played=played, games=titles, lowest_games=lowest_games, **context)

    def form_valid(self, form: AddGameForm) -> HttpResponse:
        game = form.cleaned_data["game"]
        if not self.season.games.filter(game=games.identify(game)).exists():
            seasons.set_game(self.season, seasons.Terms(game), by=self.user)
        return self.done(f"{self.season} plays {game}.")


class SeasonGameMixin(SeasonMixin):
    queryset = SeasonGame.objects.annotate(title=games.TITLE)
    success_url_name = "league_season_games"


class TermsView(SeasonGameMixin, ObjectFormView):
    form_class = TermsForm
    title = "How {object.title} is played"

    def form_valid(self, form: TermsForm) -> HttpResponse:
        terms = form.terms()
        seasons.set_game(self.season, terms, by=self.user)
        if form.cleaned_data.get("lowest_wins") not in (None, form.initial["lowest_wins"]):
            score_order.remember(terms.game, terms.lowest_wins)
            _offer_to_rank_again(self.request, terms.game, self.season)
        if terms.weight != form.initial["weight"]:
            warn(self.request, [*standings.rule_warnings(self.season), *playoff_review.warnings(self.season)])
            return self.done("Saved. The table follows the new weight, and matches that start from now on the rest.")
        return self.done("Saved. Matches that start from now on follow it.")


class SwitchCardsView(SeasonGameMixin, ObjectFormView):
    form_class = SwitchForm
    title = "Switch the cards of {object.title}"
    intro = "Earlier rounds keep their cards. Only a published card set can be chosen."

    def form_valid(self, form: SwitchForm) -> HttpResponse:
        seasons.switch_cards(self.season, self.object.game, by=self.user, **form.cleaned_data)
        return self.done(f"The cards change in round {form.cleaned_data['from_round']}.")


class RemoveGameView(SeasonGameMixin, ButtonView):
    def perform(self) -> HttpResponse:
        seasons.remove_game(self.season, self.object.game, by=self.user)
        return self.done("Took the game out of the season.")


class ScoreOrderView(ServiceFormView):
    permission_required = "league.change_season"
    queryset = Game.objects.all()
    form_class = ScoreOrderForm
    title = "Which score wins in {object}"
    intro = "New results follow this, unless their season's terms say that the lowest score wins."

    def get_initial(self) -> dict[str, Any]:
        return {"lowest_wins": score_order.lowest_wins(self.object.name, None)}

    def form_valid(self, form: ScoreOrderForm) -> HttpResponse:
        lowest = form.cleaned_data["lowest_wins"]
        score_order.choose(self.object, lowest, by=self.user)
        _offer_to_rank_again(self.request, self.object.name, None)
        return self.done(f"The {'lowest' if lowest else 'highest'} score wins in {self.object}.")

    def get_success_url(self) -> str:
        return admin_url("league_result_changelist")


def _offer_to_rank_again(request: HttpRequest, game: str, season: Season | None) -> None:
    affected = list(score_order.ranked_otherwise(game, season).select_related("season").order_by("pk"))
    if not affected:
        return
    with transaction.atomic():
        before = effects.snapshots(result.season for result in affected)
        lines = [
            f"{result}: {result.summary} → {results.reverse_score_order(result, by=user_of(request)).summary}"
            for result in affected
        ]
        question = Question(
            [f"{plural(len(lines), 'result was', 'results were')} ranked the other way. If they follow:"],
            [snapshot.effect() for snapshot in before],
            lines,
            {"follow": "Rank these results again", "leave": "Leave them as they are"},
        )
        transaction.set_rollback(ask(request, question) == "leave")


def _switches(row: SeasonGame) -> list[tuple[Any, str]]:
    """Each switch, with the address of the page that shows what it changes."""
    compare, previous, listed = admin_url("cards_compare"), row.card_set_id, []
    for switch in row.switches.all():
        query = urlencode({"game": row.game, "old": previous or "", "new": switch.card_set_id or ""})
        listed.append((switch, f"{compare}?{query}"))
        previous = switch.card_set_id
    return listed
