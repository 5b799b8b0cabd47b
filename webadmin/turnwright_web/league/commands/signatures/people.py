"""The commands about players and organisers."""

from typing import Annotated

import typer

from turnwright.cli.output import JsonFlag
from turnwright_web import boot

from . import SeasonName, valued


def enrol(
    season: SeasonName,
    names: Annotated[
        list[str], typer.Argument(metavar="NAME", help="A new name creates the player. Ada/Bo is a lasting team.")
    ],
    group: Annotated[str | None, valued("NAME", "Their division, squad or group. '' is none.")] = None,
    tier: Annotated[int | None, valued("N", "That division's tier. 1 is the top.")] = None,
    table: Annotated[int | None, valued("N", "Always seat them at this table. 0 is any.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Enrol players in a season, bring them back, or move them to a group."""
    boot.start()
    from .. import entrants

    entrants.enrol(season, names, group=group, tier=tier, table=table, as_json=as_json)


def withdraw(
    season: SeasonName,
    name: str,
    remove: Annotated[bool, typer.Option("--remove", help="Take back an entry that was made by mistake.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Withdraw a player or a lasting team. Their results stay."""
    boot.start()
    from .. import entrants

    (entrants.remove if remove else entrants.withdraw)(season, name, as_json)


def ratings(
    game: Annotated[str, valued("GAME", "Default: all games together.")] = "",
    model: Annotated[str, typer.Option(help="openskill or elo.")] = "openskill",
    as_json: JsonFlag = False,
) -> None:
    """Show the players' ratings."""
    boot.start()
    from .. import people

    people.show_ratings(game, model, as_json)


def organiser(name: str, as_json: JsonFlag = False) -> None:
    """Print a one-time link that sets an organiser's password."""
    boot.start()
    from .. import people

    people.show_organiser_link(name, as_json)


def join_link(season: SeasonName, as_json: JsonFlag = False) -> None:
    """Print a season's sign-up link, and its QR code."""
    boot.start()
    from .. import people

    people.show_sign_up_link(season, as_json)
