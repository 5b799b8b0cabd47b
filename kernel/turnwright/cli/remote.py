"""The store that keeps matches on a league's server. It needs no game's plugin, and no Django."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import asdict
from urllib.parse import quote

from turnwright.cli.remote_client import Client
from turnwright.cli.remote_login import current_login
from turnwright.core.errors import NotFound, SignedOut, Unreachable
from turnwright.core.values import Json
from turnwright.referee.stores import NewMatch

SECONDS_WAITED_FOR_BOTS = 120


class RemoteStore:
    remote = True

    def __init__(self, client: Client) -> None:
        self.client = client
        # The keys of requests that got no answer. Asking the same again uses the same key, so nothing is done twice.
        self._unanswered: dict[str, str] = {}

    def new(self, request: NewMatch) -> Json:
        body = {name: value for name, value in asdict(request).items() if name != "player"}
        return self._change("matches/", request.player, body)

    def matches(self, player: str | None = None) -> Json:
        return self.client.get("matches/mine/", {"as": player})

    def show(self, match: str, player: str | None = None) -> Json:
        return self.client.get(_path(match), {"as": player})

    def tabletop(self, match: str, player: str | None = None) -> Json:
        try:
            return self.client.get(_path(match, "tabletop/"), {"as": player})
        except NotFound:  # The server may be of an earlier release.
            shown = self.show(match, player)
            return {**shown, "tabletop": None, "picks": {}}

    def move(self, match: str, text: str, player: str | None = None, expect: int | None = None) -> Json:
        version = self.show(match, player)["version"] if expect is None else expect
        return self._change(_path(match, "moves/"), player, {"move": text, "version": version})

    def plan(self, match: str, texts: Sequence[str], player: str | None = None) -> Json:
        return self._change(_path(match, "plan/"), player, {"moves": list(texts)})

    def log(self, match: str, player: str | None = None, since: int = -1) -> Json:
        return self.client.get(_path(match, "events/"), {"as": player, "since": since})

    def hint(self, match: str, player: str | None = None) -> Json:
        return self.client.get(_path(match, "hint/"), {"as": player})

    def undo(self, match: str, player: str | None = None) -> Json:
        return self._change(_path(match, "undo/"), player)

    def resign(self, match: str, player: str | None = None) -> Json:
        return self._change(_path(match, "resign/"), player)

    def answer(self, match: str, changes: dict[str, bool], player: str | None = None) -> Json:
        if not changes:
            return self.show(match, player)
        return self._change(_path(match, "answers/"), player, {"answers": changes})

    def accept(self, match: str) -> Json:
        return self._change(_path(match, "accept/"), None)

    def decline(self, match: str) -> Json:
        return self._change(_path(match, "decline/"), None)

    def export(self, match: str) -> Json:
        return self.client.get(_path(match, "record/"))

    def game(self, game: str) -> Json:
        """One of the server's games, with its rules."""
        return self.client.get(f"games/{quote(game.strip().strip('.') or '-', safe='')}/")

    def card_set(self, game: str, name: str) -> Json:
        for found in self.client.get("card-sets/", {"game": game, "name": name.strip() or "-"})["results"]:
            content: Json = self.client.get(f"card-sets/{found['id']}/")["content"]
            return content
        raise NotFound(f"{self.client.server} has no published card set of {game} called {name[:100]!r}.")

    def _change(self, path: str, player: str | None, body: Json | None = None) -> Json:
        request = repr((path, body))
        key = self._unanswered.pop(request, None) or secrets.token_hex(16)
        try:
            shown = self.client.send("POST", path, {"as": player}, body, retry_key=key)
        except Unreachable:
            self._unanswered = {request: key}
            raise
        self._unanswered = {}
        return self._wait_for_bots(shown)

    def _wait_for_bots(self, shown: Json) -> Json:
        """Wait for the server's task queue to move the bots, so that a command ends as it does locally."""
        said, pause, until = shown["messages"], 0.1, time.monotonic() + SECONDS_WAITED_FOR_BOTS
        while shown["bot_to_act"] and not shown["problem"] and time.monotonic() < until:
            time.sleep(pause)
            pause = min(1.3 * pause, 1.0)
            try:
                shown = self.show(shown["match"])
            except Unreachable:
                break  # The change itself has been acknowledged.
        return {**shown, "messages": list(dict.fromkeys([*said, *shown["messages"]]))}


def _path(match: str, rest: str = "") -> str:
    number = match.strip().removeprefix("#")
    if not (number.isascii() and number.isdigit() and len(number) < 19):
        raise NotFound(f"There is no match {match[:40]!r}. `turnwright matches` lists yours.")
    return f"matches/{number}/{rest}"


def remote_store() -> RemoteStore | None:
    """The store of the server that this user is signed in to, if there is one."""
    login = current_login()
    return RemoteStore(Client(login.server, login.token)) if login else None


def require_remote() -> RemoteStore:
    if store := remote_store():
        return store
    raise SignedOut("This command is for a league's server. Sign in first with `turnwright login URL`.")
