"""The web side as a plugin of the kernel: commands, the local match store and outages. Imports Django late."""

from typing import TYPE_CHECKING

import turnwright
from turnwright_web import boot

if TYPE_CHECKING:
    import typer

    from turnwright.host import Store

TURNWRIGHT_API = 1


@turnwright.hook
def commands(app: "typer.Typer") -> None:
    import typer

    from turnwright_web.api import commands as access
    from turnwright_web.hosting import commands as hosting
    from turnwright_web.importers import commands as importers
    from turnwright_web.league import commands as organising
    from turnwright_web.public import commands as publishing

    league = typer.Typer(help="Run the league: seasons, results, tables and backups.", no_args_is_help=True)
    organising.register(league)
    importers.register(league)
    access.register(league)
    publishing.register(league)
    hosting.register(app, league)
    app.add_typer(league, name="league", rich_help_panel="Organising")


@turnwright.hook
def store() -> "Store":
    boot.start()
    from turnwright_web.matches.store import LocalStore

    return LocalStore()


@turnwright.hook
def explain(error: Exception) -> str | None:
    from turnwright_web.common import outages

    outage = outages.behind(error)
    return outage.for_organisers if outage else None
