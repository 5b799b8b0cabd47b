"""The pages of one player."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from turnwright.host import listing, plural
from turnwright_web.common import names
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.questions import Question, ask

from .. import hooks
from ..admin_site import url_of
from ..models import Enrolment, Player
from ..roles import Role
from ..services import careers, games, merges, players, playoffs, ratings, removals
from .forms.fields import NamesField, PlayerField
from .forms.traces import TracesForm
from .pages import done, form_page, found, page, paged, posted, who
from .site import routed


class NewPlayersForm(forms.Form):
    names = NamesField(help_text="One name on each line. You can paste a column from a spreadsheet.")


class PlayerForm(forms.Form):
    name = forms.CharField(max_length=names.LONGEST_NAME, help_text="If you change it, the old name becomes an alias.")
    email = forms.EmailField(label="E-mail", required=False, max_length=254, help_text="Only organisers see it.")
    aliases = NamesField(required=False, help_text="Other names that mean this player, one on each line.")


class MergeForm(forms.Form):
    keeper = PlayerField(label="Is the same person as", help_text="This name is the one that stays.")


@routed("player/add/", "player_add")
def add(request: HttpRequest) -> HttpResponse:
    def act(typed: dict[str, Any]) -> HttpResponse:
        distinct = {names.key_of(name): name for name in reversed(typed["names"])}
        added = [players.create(name, by=who(request)) for name in reversed(distinct.values())]
        for warning in players.repeats(map(players.get, typed["names"])):
            messages.warning(request, warning)
        return done(request, f"Added {several(added)}.", "league_player_changelist")

    back = url_of("league_player_changelist")
    return form_page(request, "Add players", NewPlayersForm(posted(request)), act, submit="Add", back=back)


@routed("player/<pk>/change/", "player_change", Role.PLAYER)
def show(request: HttpRequest, pk: str) -> HttpResponse:
    if keeper := Player.everything.filter(duplicates__pk=pk if pk.isdecimal() else 0).first():
        return redirect(url_of("league_player_change", keeper.pk))
    player, titles = found(Player.objects.all(), pk), {ratings.OVERALL: "Overall", **games.titles()}
    history = paged(request, careers.results_of(player).prefetch_related("season", "participants"), 20)
    return page(
        request,
        "league/player.html",
        player.name,
        player=player,
        ratings=[(titles.get(rated.game, rated.game), rated) for rated in ratings.of_player(player, wait=False)],
        is_current=ratings.is_current(),
        rivals=paged(request, careers.head_to_head(player), 15, "rivals"),
        history=history,
        results=[(result, titles.get(result.game, result.game)) for result in history],
        entries=Enrolment.objects.filter(player=player).select_related("season").order_by("-season_id"),
    )


@routed("player/<pk>/edit/", "player_edit")
def edit(request: HttpRequest, pk: str) -> HttpResponse:
    player = found(Player.objects.all(), pk)
    initial = {"name": player.name, "email": player.email, "aliases": "\n".join(map(str, player.aliases.all()))}

    def act(typed: dict[str, Any]) -> HttpResponse:
        return done(request, f"Saved {players.update(player, by=who(request), **typed)}.", "league_player_change", pk)

    return _player_form(request, player, f"Edit {player}", PlayerForm(posted(request), initial=initial), act)


@routed("player/<pk>/merge/", "player_merge")
def merge(request: HttpRequest, pk: str) -> HttpResponse:
    player = found(Player.objects.all(), pk)

    def act(typed: dict[str, Any]) -> HttpResponse:
        merges.merge(player, typed["keeper"], by=who(request))
        return done(request, f"Merged {player} into {typed['keeper']}.", "league_player_change", typed["keeper"].pk)

    intro = f"All results of {player} go to the other player, and the name becomes their alias. You can undo it later."
    others = Player.objects.exclude(pk=player.pk).values_list("name", flat=True)
    context = {"intro": intro, "warnings": _closed_seasons(player), "names": others, "submit": "Merge"}
    return _player_form(request, player, f"Merge {player}", MergeForm(posted(request)), act, **context)


@routed("player/<pk>/unmerge/", "player_unmerge")
@require_POST
@atomic_change()
def unmerge(request: HttpRequest, pk: str) -> HttpResponse:
    duplicate = found(Player.everything.all(), pk)
    merges.undo(duplicate, by=who(request))
    if closed := _closed_seasons(duplicate):
        ask(request, Question(closed))
    return done(request, f"{duplicate} is a separate player again.", "league_player_change", duplicate.pk)


@routed("player/<pk>/remove-name/", "player_remove_name")
def remove_name(request: HttpRequest, pk: str) -> HttpResponse:
    player = found(Player.objects.all(), pk)
    form = TracesForm(posted(request), player, tick_namesakes=True)

    def act(typed: dict[str, Any]) -> HttpResponse:
        remaining = removals.remove_name(found(Player.objects.all(), pk), by=who(request), edits=form.edits())
        _warn_of_remains(request, remaining)
        message = "The player's name is removed" if remaining else "The name is gone"
        return done(request, f"{message}, and the results stay.", "league_player_change", pk)

    intro = (
        "This wipes the name, aliases, e-mail address and login, and withdraws them from open seasons. "
        "The results stay, under a placeholder. It can't be undone."
    )
    running = [
        f"Match {match.name} is still running, and they will no longer be able to move. Adjudicate or void it."
        for match in hooks.online_tables.running_for(player)
    ]
    context = {"intro": intro, "warnings": running, "submit": "Remove the name", "danger": True}
    return _player_form(request, player, f"Remove the name of {player}", form, act, "league/traces.html", **context)


@routed("player/<pk>/delete/", "player_delete")
def delete(request: HttpRequest, pk: str) -> HttpResponse:
    player = found(Player.objects.all(), pk)
    form = TracesForm(posted(request), player, tick_namesakes=False)

    def act(typed: dict[str, Any]) -> HttpResponse:
        removals.delete(player, by=who(request), edits=form.edits())
        return done(request, f"Deleted {player}.", "league_player_changelist")

    intro = "Only a player without results can be deleted. Their login goes too, and it can't be undone."
    context = {"intro": intro, "submit": "Delete", "danger": True}
    return _player_form(request, player, f"Delete {player}", form, act, "league/traces.html", **context)


def _closed_seasons(player: Player) -> list[str]:
    """A warning for each closed season in whose table a merge, or its undoing, changes this player's name."""
    return [
        f"{season} is closed, and this changes a name in its table"
        + (f": {player} is its champion." if player in playoffs.champions(season) else ".")
        for season in merges.closed_seasons_of(player)
    ]


def _warn_of_remains(request: HttpRequest, remaining: list[str]) -> None:
    if remaining:
        more = [plural(len(remaining) - 20, "other place")] if len(remaining) > 20 else []
        messages.warning(request, f"The name may remain in {listing([*remaining[:20], *more])}.")


def several(people: list[Player]) -> str:
    return listing(people) if 0 < len(people) <= 10 else plural(len(people), "player")


def _player_form(request: HttpRequest, player: Player, title: str, *args: Any, **context: Any) -> HttpResponse:
    return form_page(request, title, *args, back=url_of("league_player_change", player.pk), **context)
