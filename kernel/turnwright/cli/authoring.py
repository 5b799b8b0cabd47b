"""Commands for game authors: start a plugin, and check it."""

import re
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from turnwright import shell
from turnwright.cli.flags import Cards, GameName, HouseRules, Options, Seed, card_content, pairs
from turnwright.cli.output import JsonFlag, emit, say
from turnwright.core import plugins
from turnwright.core.errors import Refusal

TEMPLATE = Path(__file__).parent / "template"
GAME_ID = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
MAX_ID_LENGTH = 40
RESERVED_IDS = ("web", "bots")


def add_commands(app: typer.Typer) -> None:
    for command in (new_plugin, check):
        app.command(rich_help_panel="Designing")(command)


def new_plugin(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The game's name, such as dragon-hoard.")],
    directory: Annotated[
        Path | None, typer.Option(metavar="DIR", help="An empty or new folder. Default: NAME.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Write a small working game, ready to install."""
    game = "-".join(name.lower().replace("_", " ").split())
    if not GAME_ID.fullmatch(game) or len(game) > MAX_ID_LENGTH:
        raise Refusal(
            f"A game's name is up to {MAX_ID_LENGTH} letters a to z, digits and hyphens, beginning with a letter, "
            f"such as dragon-hoard. {name[:80]!r} isn't."
        )
    if game in RESERVED_IDS or game in (found.id for found, _ in plugins.games()):
        raise Refusal(f"{game} is already installed, and yours would take its place. Choose another name.")
    folder = directory or Path(game)
    _write_template(folder, game)
    if as_json:
        emit({"game": game, "directory": str(folder)})
    else:
        install = shell.pip_command("install", "-e", folder if folder.is_absolute() else f"./{folder.as_posix()}")
        say(f"Wrote {game} into {folder}. Next:")
        say(f"  {install}\n  turnwright play {game}\n  turnwright check {game}")


def _write_template(folder: Path, game: str) -> None:
    module = "turnwright_" + game.replace("-", "_")
    values = {"game": game, "module": module, "title": game.replace("-", " ").title()}
    try:
        if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
            raise Refusal(f"{folder} is not empty. Choose a new folder with --directory.")
        for source in TEMPLATE.rglob("*.template"):
            target = folder / source.relative_to(TEMPLATE).with_suffix("").as_posix().replace("package", module)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(Template(source.read_text(encoding="utf-8")).substitute(values), encoding="utf-8")
    except OSError as error:
        raise Refusal(f"Can't write into {folder}: {error.strerror}. Choose another --directory.") from None


def check(
    game: GameName,
    players: Annotated[int | None, typer.Option(min=1, help="One table size. Default: every size.")] = None,
    matches: Annotated[int, typer.Option(min=1, max=10_000, help="Matches at each table size.")] = 3,
    options: Options = None,
    house_rules: HouseRules = None,
    cards: Cards = None,
    seed: Seed = None,
    as_json: JsonFlag = False,
) -> None:
    """Run the conformance kit on a game."""
    from turnwright.kit.cardfiles import card_file_text
    from turnwright.testing import ConformanceError, check_game

    found = plugins.find_game(game)
    text = None if cards is None else card_file_text(found, card_content(game, cards))
    try:
        moves = check_game(
            found,
            players,
            options=pairs(options),
            house_rules=house_rules or (),
            cards=text,
            matches=matches,
            seed=seed or 0,
        )
    except ConformanceError as error:
        if as_json:
            fields = {name: getattr(error, name) for name in ("fault", "problem", "remedy", "seats", "seed", "moves")}
            emit({"game": found.id, "passed": False, **fields})
        again = f"--players {error.seats} --seed {error.seed} --matches 1"
        raise Refusal(f"{error}\nTo see it again, add: {again}") from error
    if as_json:
        emit({"game": found.id, "passed": True, "moves_checked": moves})
    else:
        say(f"{found.title} passes: {moves} moves checked.")
