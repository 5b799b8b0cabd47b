"""The `turnwright` command."""

import os
import sys

import typer

from turnwright.cli import catalogue, designing, lab, playing, recordings, remote_commands
from turnwright.cli.output import warn
from turnwright.core import plugins
from turnwright.core.errors import Refusal

REFUSED, INTERNAL_ERROR = 1, 70


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Play board games in the terminal, and run a league of them.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for group in (catalogue, playing, recordings, remote_commands, lab, designing):
        group.add_commands(app)
    for plugin in plugins.installed(plugins.HOST_GROUP):
        plugin.call("commands", app=app)
    return app


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if stream is not None and hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")  # A terminal that lacks a character shows "?" for it.
    try:
        # Bytes that aren't text arrive as lone surrogates, which no database or JSON reader takes.
        build_app()([word.encode(errors="replace").decode() for word in sys.argv[1:]], prog_name="turnwright")
    except Refusal as refusal:
        if os.environ.get("TURNWRIGHT_DEBUG"):
            raise
        warn(str(refusal))
        sys.exit(REFUSED)
    except Exception as error:
        if os.environ.get("TURNWRIGHT_DEBUG"):
            raise
        warn(f"Internal error: {type(error).__name__}: {error}\nRun it again with TURNWRIGHT_DEBUG=1 to see where.")
        sys.exit(INTERNAL_ERROR)
