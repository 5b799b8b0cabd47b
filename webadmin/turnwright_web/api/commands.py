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
    """Make a one-time link with which a player signs in from home."""
    boot.start()
    from turnwright_web.api.services import access
    from turnwright_web.common import address
    from turnwright_web.league.services import players

    invited = access.invite(players.get(name), by=None)
    if caution := address.caution(invited.link):
        warn(caution)
    if as_json:
        emit({"player": invited.player.name, "code": invited.code, "link": invited.link})
    else:
        say(f"Send this to {invited.player}. It works once, within {access.INVITATION_LIFE.days} days:")
        say(f"  turnwright login {invited.link}")


def token(name: Name, as_json: JsonFlag = False) -> None:
    """Make a new API token for a player."""
    boot.start()
    from turnwright_web.api.services import access
    from turnwright_web.league.services import players

    player = players.get(name)
    secret = access.issue(player, by=None)
    if as_json:
        emit({"token": secret, "player": player.name})
    else:
        warn(f"This token acts as {player}, and can't be shown again:")
        say(secret)


def revoke(name: Name, as_json: JsonFlag = False) -> None:
    """Revoke all of a player's tokens, and any invitation."""
    boot.start()
    from turnwright_web.api.services import access
    from turnwright_web.league.services import players

    player = players.get(name)
    revoked = access.revoke_all(player, by=None)
    if as_json:
        emit({"revoked": revoked})
    else:
        say(f"{player} is signed out everywhere." if revoked else f"{player} had no token or invitation.")
