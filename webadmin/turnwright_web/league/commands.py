"""Commands. Django is imported only when one of them runs."""

import typer


def register(app: typer.Typer) -> None:
    pass
