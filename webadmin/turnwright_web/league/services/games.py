"""The games that a league plays, with a plugin or without."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

import turnwright
from turnwright.host import NotFound, Refusal, plugins, read_options, rules_for
from turnwright_web.cards.models import CardSet
from turnwright_web.common import names

from ..models import Game

UNNAMED = "Unnamed game"
# To annotate rows that have a `game` with its title.
TITLE = Coalesce(Subquery(Game.objects.filter(name=OuterRef("game")).values("title")), "game")


def plugin(game: str) -> turnwright.Game | None:
    """The installed game that a stored name means, if it loads. It may be newer than the game's first result."""
    try:
        return plugins.find_game(game_key(game))
    except NotFound:
        return None


def identify(name: str) -> str:
    """What results store for a typed name: a plugin's id, or the spelling that the league first used."""
    return _game(name).name


def remember(name: str) -> str:
    """As `identify`, and from now on the league knows the game."""
    game = _game(name)
    if game.pk is None:
        game, _ = Game.objects.get_or_create(key=game.key, defaults={"name": game.name, "title": game.title})
    return game.name


def titles() -> dict[str, str]:
    """The title of each game that the league has used. No plugin is loaded."""
    return dict(Game.objects.values_list("name", "title"))


def choices() -> dict[str, str]:
    """The titles of the installed games and of those that the league has used."""
    known = titles()
    keys = set(map(game_key, known))
    known |= {game.id: game.title for game, _ in plugins.games() if game_key(game.id) not in keys}
    return dict(sorted(known.items(), key=lambda pair: pair[1].casefold()))


def checked_settings(
    game: str, options: Mapping[str, object], house_rules: Sequence[str]
) -> tuple[dict[str, Any], list[str]]:
    """The given options with their types and the house rules' proper names, if the game has them."""
    if not options and not house_rules:
        return {}, []
    found = plugin(game)
    if found is None:
        raise Refusal(f"{game} has no working plugin, so it takes no options or house rules.")
    given = {option_name(key) for key in options}
    typed = {key: value for key, value in read_options(found, options).items() if key in given}
    chosen = list(dict.fromkeys(plugins.find_house_rule(name).name for name in house_rules))
    return typed, chosen


def option_name(key: str) -> str:
    return key.strip().lower().replace("_", "-")


def suitable_sizes(
    game: str, options: Mapping[str, object], house_rules: Sequence[str], card_set: CardSet | None, sizes: range
) -> list[int]:
    """Those of the table sizes at which the game can be played with these cards. Refuses if there are none."""
    found = plugin(game) if game else None
    if found is None:
        return list(sizes)
    seats = [size for size in sizes if found.min_players <= size <= found.max_players]
    if not seats:
        raise Refusal(
            f"{found.title} takes {span(found.min_players, found.max_players)} players, "
            f"so it doesn't suit tables of {span(sizes[0], sizes[-1])}. Change the table size."
        )
    suitable, cards = [], card_set.data if card_set else None
    for size in seats:
        with suppress(Refusal):
            rules_for(found.id, size, options, house_rules, cards)
            suitable.append(size)
    if not suitable:
        rules_for(found.id, seats[0], options, house_rules, cards)  # Raises the game's own reason.
    return suitable


def span(smallest: int, largest: int) -> str:
    return str(smallest) if smallest == largest else f"{smallest} to {largest}"


def game_key(name: str) -> str:
    return re.sub(r"[\s_:-]+", "-", names.key_of(name))


def _game(name: str) -> Game:
    name = names.checked(name, "game")
    key = game_key(name)
    if known := Game.objects.filter(key=key).first():
        return known
    found = plugin(key) or next((game for game, _ in plugins.games() if game_key(game.title) == key), None)
    if found:
        return Game(name=found.id, key=game_key(found.id), title=found.title)
    titled = (game for game in Game.objects.all() if game_key(game.title) == key)
    return next(titled, None) or Game(name=name, key=key, title=name)
