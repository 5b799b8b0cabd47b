"""Finding plugins, and loading each one lazily and guarded."""

import difflib
import importlib
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import metadata
from typing import Any

import pluggy

from turnwright.core.bots import Bot
from turnwright.core.errors import GameFault, NotFound, Refusal
from turnwright.core.game import Game, HouseRule
from turnwright.core.hooks import API_VERSION, PROJECT, HostHooks, LeagueHooks

PLUGIN_GROUP = "turnwright.plugins"
HOST_GROUP = "turnwright.hosts"  # Commands and stores have their own group, so that `--help` imports no game.
LEAGUE_GROUP = "turnwright.league"  # And so have a league's rules, so that a table imports no game.
BUNDLED = "bundled"


@dataclass
class Plugin:
    name: str
    target: str
    distribution: metadata.Distribution | None = None
    error: str | None = None
    _answers: dict[str, list[Any]] = field(default_factory=dict)

    @property
    def version(self) -> str:
        return self.distribution.version if self.distribution else metadata.version(PROJECT)

    @property
    def origin(self) -> str:
        if self.distribution is None:
            return BUNDLED
        source = json.loads(self.distribution.read_text("direct_url.json") or "{}").get("url", "")
        # Only a folder is shown: an address may hold a password.
        place = f" from {source.removeprefix('file://')}" if source.startswith("file://") else ""
        return f"{self.distribution.name} {self.version}, installed{place}"

    @cached_property
    def _manager(self) -> pluggy.PluginManager:
        module_name, _, attribute = self.target.partition(":")
        with redirect_stdout(sys.stderr):  # Standard output may be a script's JSON.
            module = importlib.import_module(module_name)
        wanted = getattr(module, "TURNWRIGHT_API", None)
        if wanted != API_VERSION:
            raise GameFault(f"it targets kernel API {wanted}, and this kernel needs TURNWRIGHT_API = {API_VERSION}")
        manager = pluggy.PluginManager(PROJECT)
        manager.add_hookspecs(HostHooks)
        manager.add_hookspecs(LeagueHooks)
        manager.register(getattr(module, attribute) if attribute else module)
        return manager

    def call(self, hook: str, **arguments: Any) -> Any:
        """A host hook's answer. A plugin that fails answers None from then on, and `error` says why."""
        if self.error is None:
            try:
                return getattr(self._manager.hook, hook)(**arguments)
            except (Exception, SystemExit) as error:
                if isinstance(error, Refusal) and hook == "store":
                    raise
                self.error = str(error) if isinstance(error, GameFault) else f"{type(error).__name__}: {error}"
        return None

    def offers(self, hook: str, kind: type) -> list[Any]:
        if hook not in self._answers:
            answers = self.call(hook) or []
            if not all(isinstance(a, list | tuple) and all(isinstance(item, kind) for item in a) for a in answers):
                self.error = f"its {hook} hook must return a list of {kind.__name__}"
            self._answers[hook] = [] if self.error else [item for answer in answers for item in answer]
        return self._answers[hook]


@cache
def _entry_points() -> metadata.EntryPoints:
    """Those of all our groups at once, since each search reads every installed package's metadata."""
    everything = metadata.entry_points()
    groups = (PLUGIN_GROUP, HOST_GROUP, LEAGUE_GROUP)
    return metadata.EntryPoints(point for group in groups for point in everything.select(group=group))


@cache
def installed(group: str = PLUGIN_GROUP) -> list[Plugin]:
    points = _entry_points().select(group=group)
    found = {point.name: Plugin(point.name, point.value, point.dist) for point in points}
    if group == PLUGIN_GROUP:
        # Imported by name, because the core knows nothing of what ships beside it.
        for name, module in importlib.import_module("turnwright.bundled").plugins().items():
            found.setdefault(name, Plugin(name, module))
    return sorted(found.values(), key=lambda plugin: plugin.name)


def _offered(hook: str, kind: type, likely: str = "") -> Iterator[tuple[Any, Plugin]]:
    for plugin in sorted(installed(), key=lambda plugin: plugin.name != likely):
        for item in plugin.offers(hook, kind):
            yield item, plugin


def games() -> list[tuple[Game, Plugin]]:
    """Every working game with its plugin. Where two offer one id, the plugin of that name comes first."""
    found: dict[str, tuple[Game, Plugin]] = {}
    for game, plugin in _offered("games", Game):
        if game.id not in found or plugin.name == game.id:
            found[game.id] = game, plugin
    return [found[name] for name in sorted(found)]


def house_rules() -> list[HouseRule]:
    return [rule for rule, _ in _offered("house_rules", HouseRule)]


def broken() -> list[Plugin]:
    games()
    house_rules()
    for plugin in installed(LEAGUE_GROUP):
        plugin.call("django_apps")
    return [plugin for plugin in (*installed(), *installed(HOST_GROUP), *installed(LEAGUE_GROUP)) if plugin.error]


def find_game(name: str) -> Game:
    game: Game = _find("game", "games", Game, "id", name, likely=name.strip().lower())
    return game


def find_house_rule(name: str) -> HouseRule:
    rule: HouseRule = _find("house rule", "house_rules", HouseRule, "name", name, likely=name.strip().lower())
    return rule


def find_bot(name: str) -> Bot:
    bot: Bot = _find("bot", "bots", Bot, "name", name, likely="bots")
    return bot


def _find(noun: str, hook: str, kind: type, key: str, name: str, likely: str) -> Any:
    wanted, known = name.strip().lower(), []
    for item, _ in _offered(hook, kind, likely):
        if getattr(item, key) == wanted:
            return item
        known.append(getattr(item, key))
    for plugin in installed():
        if plugin.name == wanted and plugin.error:
            raise NotFound(f"The plugin {wanted} failed to load: {plugin.error}. Reinstall or upgrade it.")
        if plugin.name == wanted and not plugin.offers(hook, kind):
            raise NotFound(f"The plugin {wanted} offers no {noun}: that takes a {hook}() function under @tw.hook.")
    raise NotFound(no_such(noun, name, known))


def no_such(noun: str, name: str, known: Iterable[str]) -> str:
    choices = sorted(known)
    near = difflib.get_close_matches(name.lower()[:80], choices, n=1)
    guess = f" Did you mean {near[0]}?" if near else ""
    return f"There is no {noun} {name[:80]!r}.{guess} " + (
        f"Choose from: {', '.join(choices)}." if choices else "None exist."
    )
