"""The `turnwright` command."""

import logging
import os
import sys
from typing import Any

import typer
from typer.core import TyperGroup

from turnwright.cli import authoring, catalogue, lab, playing, recordings, remote_commands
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


def main() -> None:
    logging.getLogger("turnwright.faults").propagate = False
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if stream is not None and hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")  # A terminal that lacks a character shows "?" for it.
    try:
        # Bytes that aren't text arrive as lone surrogates, which no database or JSON reader takes.
        build_app()([word.encode(errors="replace").decode() for word in sys.argv[1:]], prog_name="turnwright")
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
        warn(f"Internal error: {type(error).__name__}: {error}\nRun it again with TURNWRIGHT_DEBUG=1 to see where.")
        sys.exit(INTERNAL_ERROR)
