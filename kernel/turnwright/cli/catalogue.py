"""Commands that tell what is installed: games, their rules and their cards."""

from pathlib import Path
from typing import Annotated, Any

import typer

from turnwright import shell
from turnwright.cli.flags import Cards, GameName, card_content
from turnwright.cli.output import JsonFlag, console, emit, safe, say, table, warn, write_file
from turnwright.cli.remote import remote_store
from turnwright.core import plugins
from turnwright.core.errors import NotFound
from turnwright.core.game import Game, rules_text
from turnwright.core.values import Json
from turnwright.referee.options import describe_options

NARROW_COLUMN = 9
MOST_COLUMNS, COLUMNS_BESIDE_DETAILS = 7, 4


def add_commands(app: typer.Typer) -> None:
    for command in (games, rules, cards):
        app.command(rich_help_panel="Playing")(command)


def games(as_json: JsonFlag = False) -> None:
    """List the installed games, where each came from, and plugins that failed to load."""
    listed = [_game_json(game, plugin.origin) for game, plugin in plugins.games()]
    house_rules = [{"name": r.name, "summary": r.summary, "games": list(r.games)} for r in plugins.house_rules()]
    broken = [{"name": plugin.name, "error": plugin.error} for plugin in plugins.broken()]
    if as_json:
        for described, (game, _) in zip(listed, plugins.games(), strict=True):
            described["options"] = describe_options(game)  # Only here, since it loads each game's cards.
        emit({"games": listed, "house_rules": house_rules, "broken": broken})
        return
    sizes = ["-".join(map(str, sorted({game["min_players"], game["max_players"]}))) for game in listed]
    rows = [(game["id"], game["title"], size, game["origin"]) for game, size in zip(listed, sizes, strict=True)]
    table(["Game", "Title", "Players", "Origin"], rows)
    if house_rules:
        say()
        rules = [(rule["name"], ", ".join(rule["games"]) or "any game", rule["summary"]) for rule in house_rules]
        table(["House rule", "For", "What it does"], rules)
    for plugin in broken:
        say(f"\nFailed to load: {plugin['name']}: {plugin['error']}. Reinstall or uninstall it.", "red")
    say("\nLearn one with `turnwright rules GAME`; start with `turnwright play GAME`.")


def _game_json(game: Game, origin: str) -> Json:
    return {
        "id": game.id,
        "title": game.title,
        "min_players": game.min_players,
        "max_players": game.max_players,
        "lowest_wins": game.lowest_wins,
        "rules_version": game.rules_version,
        "origin": origin,
    }


def rules(game: GameName, card_set: Cards = None, as_json: JsonFlag = False) -> None:
    """Teach a game, with its move notation and options."""
    found = with_rules(game, card_content(game, card_set))
    if as_json:
        emit({"game": found["id"], "rules": found["rules"], "options": found["options"]})
    else:
        print_rules(found)


def with_rules(game: str, cards: Json | None = None) -> Json:
    """A game's description and rules, from its plugin or else from the server that the user is signed in to."""
    try:
        found = plugins.find_game(game)
    except NotFound:
        if (server := remote_store()) is None:
            raise
        return server.game(game)
    return {**_game_json(found, ""), "options": describe_options(found, cards), "rules": rules_text(found)}


def print_rules(game: Json) -> None:
    from rich.markdown import Markdown

    console().print(Markdown(safe(game["rules"]), hyperlinks=False, code_theme="ansi_dark"))
    rows = []
    for name, option in game["options"].items():
        values = dict.fromkeys(filter(None, [*option["choices"], *option.get("entries", ()), *option.get("words", ())]))
        how = " Put commas between the seats:" if option.get("per_seat") else ""
        rows.append((name, str(option["default"]).lower(), f"{option['help']}{how} {' | '.join(values)}"))
    say()
    table(["Option", "Default", "Meaning"], rows, "Options, given as --option KEY=VALUE")


def cards(
    game: GameName,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Write them as a TOML file to edit.")] = None,
    card_set: Cards = None,
    as_json: JsonFlag = False,
) -> None:
    """Show a game's cards as tables, or write them to a file to edit."""
    from turnwright.kit.cardfiles import card_file_text, stock_data

    found = plugins.find_game(game)
    data = card_content(game, card_set) or stock_data(found)
    if output:
        write_file(output, card_file_text(found, data))
        play = shell.command("turnwright", "play", found.id, "--cards", output)
        (warn if as_json else say)(f"Wrote {output}. Edit it, then: {play}")
    if as_json:
        emit({"game": found.id, "cards": data})
    elif not output:
        for section, entries in data.items():
            _print_section(section, entries)


def _print_section(section: str, entries: Json) -> None:
    """Print one section of a card file as a table. Short fields get a column each; long ones share the last."""
    texts = {name: {field: _in_words(value) for field, value in entry.items()} for name, entry in entries.items()}
    widths = {field: max(len(entry[field]) for entry in texts.values()) for field in next(iter(texts.values()), {})}
    fields = sorted((field for field, width in widths.items() if width), key=lambda field: field == "origin")
    short = [field for field in fields if field == "name" or max(widths[field], len(field)) <= NARROW_COLUMN]
    has_long = len(short) < len(fields)
    columns = short[: COLUMNS_BESIDE_DETAILS if has_long else MOST_COLUMNS]
    rows = []
    for name, entry in texts.items():
        rest = [field for field in fields if field not in columns and entry[field] not in ("", "0", "no", "none")]
        details = "\n".join(f"{_spaced(field)}: {entry[field]}" for field in rest)
        rows.append([name, *(entry[field] for field in columns), details])
    table(["id", *map(_spaced, columns), ""], rows, _spaced(section).capitalize())
    say()


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _in_words(value: Any) -> str:
    if isinstance(value, dict):
        said = {key: _in_words(item) for key, item in value.items()}
        return ", ".join(text if key == "effect" else f"{_spaced(key)} {text}" for key, text in said.items() if text)
    if isinstance(value, list):
        if len(value) > 2 and all(isinstance(item, str) and len(item) == len(value[0]) > 5 for item in value):
            return "".join(f"\n{row}" for row in value)  # The rows of a map.
        if all(isinstance(item, dict) and len(item) == 2 for item in value):
            return ", ".join("/".join(map(_in_words, item.values())) for item in value)
        return ("; " if any(isinstance(item, dict | list) for item in value) else ", ").join(map(_in_words, value))
    return {None: "", True: "yes", False: "no"}[value] if value is None or isinstance(value, bool) else str(value)
