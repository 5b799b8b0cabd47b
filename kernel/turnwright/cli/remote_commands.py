"""Commands for playing on a league's server: signing in, challenges, and reporting games played at a table."""

import getpass
import os
import re
import sys
from contextlib import suppress
from typing import Annotated

import typer

from turnwright.cli import remote_login, remote_results
from turnwright.cli.flags import Cards, GameName, HouseRules, Options, card_file, pairs
from turnwright.cli.output import JsonFlag, emit, say, table, warn
from turnwright.cli.playing import MatchId, Season
from turnwright.cli.remedies import notices
from turnwright.cli.remote import require_remote
from turnwright.cli.remote_client import Client
from turnwright.cli.remote_login import Login
from turnwright.core.errors import Refusal, SignedOut
from turnwright.core.values import Json
from turnwright.home import writable_data_folder
from turnwright.referee.stores import NewMatch


def add_commands(app: typer.Typer) -> None:
    results = (remote_results.report, remote_results.confirm, remote_results.dispute)
    for command in (login, logout, whoami, challenge, accept, decline, *results):
        app.command(rich_help_panel="Playing from home")(command)


def login(
    url: Annotated[str, typer.Argument(metavar="URL", help="Your invitation's link, or the league's address.")],
    secret: Annotated[
        str | None, typer.Option("--code", "--token", metavar="TEXT", help="An invitation's code, or a token.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Sign in to a league's server. From then on your matches are there."""
    server = remote_login.server_address(url)
    writable_data_folder()  # Before an invitation is spent on a token that couldn't be kept.
    if Client(server).get("").get("turnwright") != 1:
        raise Refusal(f"{server} doesn't answer as a Turnwright server. Check the address.")
    if server.startswith("http:") and not remote_login.is_loopback(server):
        warn("This connection isn't encrypted. Use it only on a network that you trust.")
    secret = secret or _code_in(url) or os.environ.get("TURNWRIGHT_TOKEN") or _ask_for_secret(as_json)
    if secret.strip().startswith("tw_"):
        token = remote_login.checked_token(secret)
        Client(server, token).get("me/")
    else:
        token = Client(server).send("POST", "login/", body={"code": _code_in(secret) or secret})["token"]
    remote_login.save(Login(server, token))
    _print_identity(Client(server, token), as_json)
    if remote_login.current_login() != Login(server, token):
        warn("TURNWRIGHT_SERVER or TURNWRIGHT_TOKEN is set, and is used instead of this until you unset it.")
    elif not as_json:
        say("`turnwright matches` lists yours; `turnwright challenge GAME NAME` starts one.", "dim")


def _code_in(link: str) -> str | None:
    found = re.search(r"/join/([\w-]+)", link)
    return found[1] if found else None


def _ask_for_secret(as_json: bool) -> str:
    secret = ""
    if not sys.stdin.isatty():
        secret = sys.stdin.readline(1000)
    elif not as_json:
        with suppress(EOFError):
            secret = getpass.getpass("Your invitation's code, or a token (it won't show): ")
    if not secret.strip():
        raise Refusal("Give your invitation's link, or add --code CODE. An organiser can invite you.")
    return secret


def _print_identity(client: Client, as_json: bool) -> None:
    me = client.get("me/")
    if as_json:
        emit({"server": client.server, **me})
    else:
        say(f"You are {me['player']} in {me['league']}, at {client.server}")


def logout(as_json: JsonFlag = False) -> None:
    """Sign out, and revoke this machine's token. Your matches are then local again."""
    try:
        saved = remote_login.saved_login()
    except Refusal:
        saved = None
        remote_login.forget()
    if saved:
        remote_login.forget()
        try:
            with suppress(SignedOut):
                Client(saved.server, saved.token).send("POST", "logout/")
        except Refusal as refusal:
            warn(f"The token is gone from here, but wasn't revoked: an organiser can do that. {refusal}")
    if os.environ.get("TURNWRIGHT_SERVER"):
        warn("TURNWRIGHT_SERVER is set, so commands go to that server until you unset it.")
    if as_json:
        emit({"server": saved.server if saved else None})
    else:
        say(f"Signed out of {saved.server}" if saved else "You aren't signed in anywhere.")


def whoami(as_json: JsonFlag = False) -> None:
    """Say which server you play on, as whom, and which games it has."""
    client = require_remote().client
    _print_identity(client, as_json)
    if not as_json:
        games = client.get("games/", {"page_size": 200})["results"]
        table(
            ["Game", "Title", "Fewest", "Most"],
            [(g["id"], g["title"], g["min_players"], g["max_players"]) for g in games],
        )


def challenge(
    game: GameName,
    opponents: Annotated[list[str], typer.Argument(metavar="NAME...", help="Who sits down after you.")],
    options: Options = None,
    house_rules: HouseRules = None,
    cards: Cards = None,
    season: Season = None,
    as_json: JsonFlag = False,
) -> None:
    """Challenge other players. The match starts when they accept."""
    store = require_remote()
    request = NewMatch(
        game=game,
        seats=[store.client.get("me/")["player"], *opponents],
        options=pairs(options),
        house_rules=house_rules or (),
        card_set=cards,
        card_text=card_file(cards),
        season=season,
    )
    _print_outcome(store.new(request), as_json)


def accept(match: MatchId, as_json: JsonFlag = False) -> None:
    """Accept a challenge."""
    _print_outcome(require_remote().accept(match), as_json)


def decline(match: MatchId, as_json: JsonFlag = False) -> None:
    """Turn down or withdraw a challenge, or a request to undo."""
    _print_outcome(require_remote().decline(match), as_json)


def _print_outcome(shown: Json, as_json: bool) -> None:
    if as_json:
        emit(shown)
        return
    say(f"Match {shown['match']}, {shown['title']}: {', '.join(seat['player'] for seat in shown['seats'])}", "strong")
    for message in notices(shown):
        say(message)
    if shown["status"] in ("challenge", "running"):
        say(f"Sit down with: turnwright play {shown['match']}", "dim")
