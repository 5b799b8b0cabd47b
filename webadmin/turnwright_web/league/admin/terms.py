"""A season's games, with their options, house rules and cards."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from turnwright.host import plural
from turnwright_web.common.questions import Question, ask

from ..admin_site import url_of
from ..models import Game, Season, SeasonGame
from ..roles import Role
from ..services import effects, games, results, score_order, seasons
from .forms.terms import AddGameForm, ScoreOrderForm, SwitchForm, TermsForm
from .pages import done, form_page, found, posted, who
from .seasons import get_season, season_form
from .site import routed


@routed("season/<pk>/games/", "season_games", Role.PLAYER)
def show(request: HttpRequest, pk: str) -> HttpResponse:
    season, titles = get_season(pk), games.choices()

    def act(typed: dict[str, Any]) -> HttpResponse:
        if not season.games.filter(game=games.identify(typed["game"])).exists():
            seasons.set_game(season, seasons.Terms(typed["game"]), by=who(request))
        return done(request, f"{season} plays {typed['game']}.", "league_season_games", pk)

    rows = season.games.select_related("card_set").prefetch_related("switches__card_set")
    played = [(row, titles.get(row.game, row.game), games.plugin(row.game), _switches(row)) for row in rows]
    context = {"tab": "games", "played": played, "games": titles, "lowest_games": score_order.lowest_games(season)}
    form = AddGameForm(posted(request))
    return season_form(request, season, season.name, form, act, "league/season_games.html", **context)


@routed("season/game/<pk>/", "season_terms")
def change(request: HttpRequest, pk: str) -> HttpResponse:
    row = found(SeasonGame.objects.all(), pk)
    form = TermsForm(posted(request), row)

    def act(typed: dict[str, Any]) -> HttpResponse:
        terms = form.terms()
        seasons.set_game(row.season, terms, by=who(request))
        if "lowest_wins" in form.changed_data:
            score_order.remember(row.game, terms.lowest_wins)
            _offer_to_rank_again(request, row.game, row.season)
        return done(request, "Saved. Matches that start from now on follow it.", "league_season_games", row.season_id)

    return _game_form(request, row, "How {} is played", form, act)


@routed("game/<pk>/scores/", "game_scores")
def change_score_order(request: HttpRequest, pk: str) -> HttpResponse:
    game = found(Game.objects.all(), pk)
    form = ScoreOrderForm(posted(request), initial={"lowest_wins": game.lowest_wins})

    def act(typed: dict[str, Any]) -> HttpResponse:
        score_order.choose(game, typed["lowest_wins"], by=who(request))
        _offer_to_rank_again(request, game.name, None)
        message = f"The {'lowest' if typed['lowest_wins'] else 'highest'} score wins in {game}."
        return done(request, message, "league_result_changelist")

    intro = "New results follow this, unless their season's terms say that the lowest score wins."
    back = url_of("league_result_changelist")
    return form_page(request, f"Which score wins in {game}", form, act, intro=intro, back=back)


def _offer_to_rank_again(request: HttpRequest, game: str, season: Season | None) -> None:
    affected = list(score_order.ranked_otherwise(game, season).select_related("season").order_by("pk"))
    if not affected:
        return
    with transaction.atomic():
        before = effects.snapshots(result.season for result in affected)
        lines = [
            f"{result}: {result.summary} → {results.reverse_score_order(result, by=who(request)).summary}"
            for result in affected
        ]
        question = Question(
            [f"{plural(len(lines), 'result was', 'results were')} ranked the other way. If they follow:"],
            [snapshot.effect() for snapshot in before],
            lines,
            {"follow": "Rank these results again", "leave": "Leave them as they are"},
        )
        transaction.set_rollback(ask(request, question) == "leave")


@routed("season/game/<pk>/switch/", "season_switch")
def switch_cards(request: HttpRequest, pk: str) -> HttpResponse:
    row = found(SeasonGame.objects.all(), pk)

    def act(typed: dict[str, Any]) -> HttpResponse:
        seasons.switch_cards(row.season, row.game, **typed, by=who(request))
        return done(request, f"The cards change in round {typed['from_round']}.", "league_season_games", row.season_id)

    intro = "Earlier rounds keep their cards. Only a published card set can be chosen."
    return _game_form(request, row, "Switch the cards of {}", SwitchForm(posted(request), row), act, intro=intro)


@routed("season/game/<pk>/remove/", "season_game_remove")
@require_POST
def remove(request: HttpRequest, pk: str) -> HttpResponse:
    row = found(SeasonGame.objects.all(), pk)
    seasons.remove_game(row.season, row.game, by=who(request))
    return done(request, "Took the game out of the season.", "league_season_games", row.season_id)


def _game_form(request: HttpRequest, row: SeasonGame, title: str, *args: Any, **context: Any) -> HttpResponse:
    title = title.format(games.titles().get(row.game, row.game))
    return season_form(request, row.season, title, *args, back=url_of("league_season_games", row.season_id), **context)


def _switches(row: SeasonGame) -> list[tuple[object, str]]:
    """Each switch, with the address of the page that shows what it changes."""
    compare, previous, listed = url_of("cards_compare"), row.card_set_id, []
    for switch in row.switches.all():
        query = urlencode({"game": row.game, "old": previous or "", "new": switch.card_set_id or ""})
        listed.append((switch, compare and f"{compare}?{query}"))
        previous = switch.card_set_id
    return list(listed)
