"""What programs rely on, as a set of lines: Python names, hooks, commands, flags, JSON keys, routes and addresses.

`python -m tests.release.surface` adds today's lines to fixtures/release/surface.txt. It never takes one out.
"""

import dataclasses
import inspect
import os
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import typer

import turnwright
import turnwright.league
import turnwright.testing
from tests.support.processes import Cli
from turnwright.cli import build_app
from turnwright.core import plugins
from turnwright.core.game import all_options
from turnwright.core.hooks import HostHooks, LeagueHooks, MatchHooks
from turnwright_web.environment import SQLITE_FILE

RELEASE = Path(__file__).parents[2] / "fixtures/release"
SURFACE = RELEASE / "surface.txt"
# What is under these keys is named by a game or a person.
OPEN_KEYS = {"view", "options", "notes", "cards", "tiebreaks", "columns", "endings", "board"}
JSON_COMMANDS = [
    "games",
    "matches",
    "new tree-hunters --seat Ada --seat Bo --option first-player=1",
    "show 1",
    "show 6 --as Ada",
    "log 1",
    "simulate tree-hunters --games 2 --seed 1 --option round-limit=1",
    "check tree-hunters --players 2 --matches 1",
    "league standings Spring",
    "league ratings",
    "league record Ada=3 Bo=1 --game Chess",
    "league pair Summer",
    "league token Ada",
]


def open_released_database(cli, release=RELEASE):
    cli.home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(cli.home / SQLITE_FILE)) as database:
        database.executescript((release / "league.sql").read_text(encoding="utf-8"))
    return cli


def _parameters(name, function):
    """A parameter's place matters to callers unless it is keyword-only, and so does having a default."""
    yield name
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name not in ("self", "cls")]
    for place, parameter in enumerate(parameters):
        yield f"{name}({parameter.name}{'' if parameter.kind is parameter.KEYWORD_ONLY else f' at {place}'})"
        if parameter.default is not parameter.empty:
            yield f"{name}({parameter.name} optional)"


def python_names():
    for module in (turnwright, turnwright.league, turnwright.testing):
        for name in module.__all__:
            value, full = getattr(module, name), f"python {module.__name__}.{name}"
            yield full
            made_by_callers = dataclasses.is_dataclass(value) or hasattr(value, "_fields")
            if inspect.isfunction(value) or made_by_callers or name in ("Board", "SquareGrid", "Trial"):
                yield from _parameters(full, value)
            for member, held in vars(value).items() if inspect.isclass(value) else ():
                if not member.startswith(("_", "model_")):
                    yield from (
                        _parameters(f"{full}.{member}", held) if inspect.isfunction(held) else [f"{full}.{member}"]
                    )
    for specs in (HostHooks, LeagueHooks, MatchHooks):
        for name, spec in vars(specs).items():
            if not name.startswith("_"):
                yield from _parameters(f"hook {name}", spec)
    for game, _ in plugins.games():
        yield from (f"option {game.id} {option.name}" for option in all_options(game))


def commands_and_flags(command=None, path="command turnwright"):
    command = command or typer.main.get_command(build_app())
    yield path
    for parameter in command.params:
        yield from (f"{path} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts) if flag[0] == "-")
    for name, below in getattr(command, "commands", {}).items():
        yield from commands_and_flags(below, f"{path} {name}")


def _keys(value, path):
    for item in value if isinstance(value, list) else ():
        yield from _keys(item, path)
    for key, item in value.items() if isinstance(value, dict) else ():
        yield f"{path} .{key}"
        if key not in OPEN_KEYS:
            yield from _keys(item, f"{path} .{key}")


def json_keys(cli):
    open_released_database(cli)
    for command in JSON_COMMANDS:
        words = command.split()
        yield from _keys(cli.json(*words), "json " + " ".join(words[: 1 + (words[0] == "league")]))


def routes():
    from drf_spectacular.generators import SchemaGenerator

    from turnwright_web import urls
    from turnwright_web.members import urls as members
    from turnwright_web.public import urls as public

    join = [pattern for pattern in urls.urlpatterns if getattr(pattern, "name", None) == "join"]
    yield from (f"page /{pattern.pattern}" for pattern in [*public.urlpatterns, *members.urlpatterns, *join])
    schema = SchemaGenerator().get_schema(public=True)
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            yield f"api {method.upper()} {path}"
            yield from (f"api {method.upper()} {path} ?{p['name']}" for p in operation.get("parameters", ()))
    for name, component in schema["components"]["schemas"].items():
        yield from (f"api {name} .{key}" for key in component.get("properties", ()))


def admin_addresses(patterns=None, above="admin /admin/"):
    """Each with `*` for its variable parts, whose names and converters are no business of a bookmark."""
    from django.contrib import admin
    from django.urls import URLResolver, get_resolver

    if patterns is None:
        assert get_resolver().url_patterns  # Loading them registers the pages.
        patterns = admin.site.get_urls()
    for pattern in patterns:
        address = above + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from admin_addresses(pattern.url_patterns, address)
        elif "(?P<" not in address:  # Django's catch-all and its index of each app aren't pages of ours.
            yield re.sub("<[^>]+>", "*", address)


def promised():
    return set(SURFACE.read_text().splitlines()) if SURFACE.exists() else set()


def main():
    from turnwright_web import boot

    os.environ["TURNWRIGHT_HOME"] = folder = tempfile.mkdtemp()
    boot.start()
    today = {*python_names(), *commands_and_flags(), *routes(), *admin_addresses()}
    today |= set(json_keys(Cli(Path(folder) / "released")))
    SURFACE.write_text("".join(f"{line}\n" for line in sorted(promised() | today)))
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
