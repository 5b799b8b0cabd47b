"""Runs `league` commands in this process, where they cost no start-up."""

import json
import shlex
from functools import cache

from click.testing import CliRunner
from typer.main import get_command

from turnwright.cli import build_app


@cache
def _turnwright():
    return get_command(build_app())


def league(line, *words):
    """What the command prints, or with --json its document. A refusal is raised."""
    arguments = ["league", *shlex.split(line), *map(str, words)]
    done = CliRunner().invoke(_turnwright(), arguments, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout) if "--json" in arguments else done.output
