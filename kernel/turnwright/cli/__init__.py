"""The `turnwright` command."""

import atexit
import gc
import logging
import os
import sys
from collections.abc import Sequence
from typing import Any

import typer
from typer.core import TyperGroup
from typer.main import get_command_name, get_group

from turnwright import shell
from turnwright.cli import authoring, catalogue, lab, playing, recordings, remote_commands, streams
from turnwright.cli.output import warn
from turnwright.cli.remedies import with_remedy
from turnwright.core import plugins
from turnwright.core.errors import Refusal

REFUSED, INTERNAL_ERROR = 1, 70


class _GroupedCommands(TyperGroup):
    """Plain help under headings. Typer's Rich help would double the time that `--help` takes."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        groups: dict[str, list[tuple[str, str]]] = {}
        for name, command in self.commands.items():
            heading = getattr(command, "rich_help_panel", None)
            summary = command.get_short_help_str(limit=2 * formatter.width)
            groups.setdefault(heading if isinstance(heading, str) else "Other", []).append((name, summary))
        for heading, rows in groups.items():
            with formatter.section(heading):
                formatter.write_dl(rows)


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Play board games in the terminal, and run a league of them.",
        cls=_GroupedCommands,
        rich_markup_mode=None,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for group in (catalogue, playing, recordings, remote_commands, lab, authoring):
        group.add_commands(app)
    for plugin in plugins.installed(plugins.HOST_GROUP):
        plugin.call("commands", app=app)
    return app


def _drop_other_commands(app: typer.Typer, words: Sequence[str]) -> None:
    """Keep only the command that the words name, if they name one, since Typer would build every one."""
    if not words:
        return
    commands = [
        command
        for command in app.registered_commands
        if command.callback and (command.name or get_command_name(command.callback.__name__)) == words[0]
    ]
    groups = [group for group in app.registered_groups if group.name == words[0]]
    if commands or groups:
        app.registered_commands, app.registered_groups = commands, groups
    for group in groups:
        if group.typer_instance:
            _drop_other_commands(group.typer_instance, words[1:])


def _skip_needless_work() -> None:
    # Importing makes many objects and little garbage, and at exit the system takes all the memory back anyway.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Pydantic would read every installed package's metadata to look for plugins of its own.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")


def main() -> None:
    _skip_needless_work()
    logging.getLogger("turnwright.faults").propagate = False
    streams.configure()
    try:
        # Bytes that aren't text arrive as lone surrogates, which no database or JSON reader takes.
        words = [word.encode(errors="replace").decode() for word in sys.argv[1:]]
        app = build_app()
        _drop_other_commands(app, words)
        get_group(app)(words, prog_name="turnwright")
    except Refusal as refusal:
        if os.environ.get("TURNWRIGHT_DEBUG"):
            raise
        warn(with_remedy(refusal))
        sys.exit(REFUSED)
    except Exception as error:
        if os.environ.get("TURNWRIGHT_DEBUG"):
            raise
        for plugin in plugins.installed(plugins.HOST_GROUP):
            if explanation := plugin.call("explain", error=error):
                warn(explanation)
                sys.exit(REFUSED)
        warn(f"Internal error: {type(error).__name__}: {error}")
        warn(f"To see where, run it again after: {shell.set_variable('TURNWRIGHT_DEBUG', 1)}")
        sys.exit(INTERNAL_ERROR)
