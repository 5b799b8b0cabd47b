"""The commands that host a league. Django is imported only when one of them runs."""

import typer


def register(app: typer.Typer, league: typer.Typer) -> None:
    pass
