"""Flags that several commands share, and the choice between the local and the remote match store."""

from pathlib import Path
from typing import Annotated

import typer

from turnwright.core import plugins
from turnwright.core.errors import Refusal
from turnwright.core.values import Json
from turnwright.referee.stores import Store

GameName = Annotated[str, typer.Argument(metavar="GAME", help="As `turnwright games` lists it.")]
Seats = Annotated[
    list[str] | None,
    typer.Option(
        "--seat", metavar="NAME", help="A player, or bot:random, bot:greedy or bot:search. One for each seat."
    ),
]
Options = Annotated[list[str] | None, typer.Option("--option", metavar="KEY=VALUE", help="An option of the game.")]
HouseRules = Annotated[list[str] | None, typer.Option("--house-rule", metavar="NAME", help="An installed house rule.")]
Cards = Annotated[str | None, typer.Option("--cards", metavar="SET", help="A card set's name, or a card file.")]
WhichScoreWins = Annotated[
    bool | None,
    typer.Option("--lowest-wins/--highest-wins", help="Which score is best. The league remembers it for the game."),
]
Seed = Annotated[int | None, typer.Option("--seed", help="Fixes the dice, so that a run can be repeated.")]


def pairs(options: list[str] | None) -> dict[str, str]:
    found: dict[str, str] = {}
    for option in options or ():
        key, equals, value = (part.strip() for part in option.partition("="))
        if not (key and equals):
            raise Refusal(f"Write an option as KEY=VALUE, such as round-limit=20, not {option[:80]!r}.")
        if found.setdefault(key.lower(), value) != value:
            raise Refusal(f"The option {key} is given twice, with different values. Keep one.")
    return found


def card_file(cards: str | None) -> str | None:
    """The text of the file that `--cards` names, or None if it names a stored set."""
    from turnwright.kit.cardfiles import read_text_file

    if cards is None:
        return None
    path = Path(cards)
    try:
        is_file = path.suffix.lower() == ".toml" or path.is_file() or (len(path.parts) > 1 and path.parent.is_dir())
    except OSError:
        is_file = False
    return read_text_file(path) if is_file else None


def card_content(game: str, cards: str | None) -> Json | None:
    """The whole content that `--cards` stands for."""
    from turnwright.kit.cardfiles import parse_card_file

    if cards is None:
        return None
    found = plugins.find_game(game)
    text = card_file(cards)
    return open_store().card_set(found.id, cards) if text is None else parse_card_file(found, text, cards)


def open_store() -> Store:
    """The server that this user signed in to, or else the store on this machine."""
    from turnwright.cli.remote import remote_store

    if (remote := remote_store()) is not None:
        return remote
    hosts = plugins.installed(plugins.HOST_GROUP)
    for plugin in hosts:
        store: Store | None = plugin.call("store")
        if store is not None:
            return store
    causes = "".join(f" {plugin.name}: {plugin.error}." for plugin in hosts if plugin.error)
    raise Refusal(f"No store for matches is working.{causes} Reinstall Turnwright, or use `turnwright login URL`.")
