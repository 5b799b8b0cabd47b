"""The organiser's commands that let players in from home. Django is imported only when one of them runs."""

from typing import Annotated

import typer

from turnwright.cli.output import JsonFlag, emit, say, warn
from turnwright_web import boot

Name = Annotated[str, typer.Argument(metavar="NAME", help="A player of the league.")]


def register(league: typer.Typer) -> None:
    for command in (invite, token, revoke):
        league.command()(command)


def invite(name: Name, as_json: JsonFlag = False) -> None:
    """Make a one-time link that signs a player in, on a phone or in a terminal."""
    boot.start()
    from turnwright_web.common import address
    from turnwright_web.league.services import access, players

    invited = access.invite(players.get(name), by=None)
    if caution := address.caution(invited.link):
        warn(caution)
    if as_json:
        emit({"player": invited.player.name, "code": invited.code, "link": invited.link})
    else:
        say(f"Send this to {invited.player}. It works once, within {access.INVITATION_LIFE.days} days:")
        say(f"  On a phone:     {invited.link}")
        say(f"  In a terminal:  turnwright login {invited.link}")


def token(name: Name, as_json: JsonFlag = False) -> None:
    """Make a new API token for a player."""
    boot.start()
    from turnwright_web.league.services import access, players

    player = players.get(name)
    secret = access.issue(player, by=None)
    if as_json:
        emit({"token": secret, "player": player.name})
    else:
        warn(f"This token acts as {player}, and can't be shown again:")
        say(secret)


def revoke(name: Name, as_json: JsonFlag = False) -> None:
    """Sign a player out everywhere: their devices, any invitation and their password."""
    boot.start()
    from turnwright_web.league.services import accounts, players

    player = players.get(name)
    revoked = accounts.sign_out_everywhere(player, by=None)
    if as_json:
        emit({"revoked": revoked})
    else:
        say(accounts.signed_out_message(player) if revoked else f"{player} had no token or invitation.")
