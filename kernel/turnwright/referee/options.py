"""A game's options as JSON, for the command line and the API."""

from contextlib import suppress

from turnwright.core.game import Game, Option, all_options
from turnwright.core.values import Json


def describe_options(game: Game, cards: Json | None = None) -> Json:
    """By name. An option that names entries lists those of `cards`, or of the stock cards."""
    described = {}
    for option in all_options(game):
        described[option.name] = {"default": option.default, "help": option.help, "choices": list(option.choices)}
        if option.section:
            entries = _entries(game, option, cards)
            described[option.name] |= {"entries": entries, "words": list(option.words), "per_seat": option.per_seat}
    return described


def _entries(game: Game, option: Option, cards: Json | None) -> list[str]:
    from turnwright.kit.cardfiles import stock_data

    with suppress(Exception):  # One plugin's broken cards must not spoil a listing. `check` and `play` report them.
        return list((cards or stock_data(game))[option.section])
    return []
