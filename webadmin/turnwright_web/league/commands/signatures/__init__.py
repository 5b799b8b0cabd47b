"""The commands' arguments, flags and help, and here those that several share. Nothing in them imports Django."""

from typing import Annotated, Any

import typer


def valued(metavar: str, help: str, *flag: str) -> Any:
    """A flag that takes a value."""
    return typer.Option(*flag, metavar=metavar, help=help, show_default=False)


SeasonName = Annotated[str, typer.Argument(metavar="SEASON", help="The season's name.")]
OneGame = Annotated[str, valued("GAME", "Any game, with a plugin or without.")]
Reason = Annotated[str, valued("TEXT", "Why. It is needed, and goes in the log.")]
