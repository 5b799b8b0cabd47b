"""`league publish`. Django is imported only when it runs."""

from pathlib import Path
from typing import Annotated

import typer

from turnwright.cli.output import JsonFlag, emit, say
from turnwright_web import boot


def register(league: typer.Typer) -> None:
    league.command()(publish)


def publish(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder, or the one from last time.")],
    as_json: JsonFlag = False,
) -> None:
    """Write the public pages as a static site, for a club with no server."""
    boot.start()
    from . import static_site

    pages = static_site.publish(folder)
    if as_json:
        emit({"folder": str(folder), "pages": pages})
    else:
        say(f"Wrote {pages} pages. Open {folder / 'index.html'}, or copy the folder to any web host.")
