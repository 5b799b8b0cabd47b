"""The plugins that this process started with, and whether pip has changed them since."""

import json
import sys
from contextlib import suppress
from importlib import metadata
from typing import Any

from turnwright.home import data_folder, private_draft
from turnwright.host import Bot, Game, HouseRule, digest, plugins

_OFFERED = {"games": Game, "house_rules": HouseRule, "bots": Bot}
_SERVED_WITH = "served-plugins.json"


def _on_disk() -> dict[str, str]:
    """A digest of each plugin's version and list of files, whose hashes change even if its version doesn't."""
    installed = metadata.entry_points()
    points = [*installed.select(group=plugins.PLUGIN_GROUP), *installed.select(group=plugins.LEAGUE_GROUP)]
    return {point.name: digest([point.dist.version, point.dist.read_text("RECORD")]) for point in points if point.dist}


# Read as the server starts, because an upgrade deletes the files that describe the copy which is still running.
_STARTED_WITH = _on_disk()
_DESCRIBED = {plugin.name: (plugin.version, plugin.origin) for plugin in plugins.installed()}


def listed() -> list[dict[str, Any]]:
    """Those that failed come first."""
    failed_hosts = [plugin for plugin in plugins.installed(plugins.HOST_GROUP) if plugin.error]
    rows = []
    for plugin in [*plugins.installed(), *failed_hosts]:
        offers = {hook: plugin.offers(hook, kind) for hook, kind in _OFFERED.items()}
        version, origin = _DESCRIBED.get(plugin.name) or (plugin.version, plugin.origin)
        rows.append({"name": plugin.name, "version": version, "origin": origin, "error": plugin.error, **offers})
    return sorted(rows, key=lambda row: (not row["error"], not row["games"]))


def changes_since_start() -> list[str]:
    return _changes_since(_STARTED_WITH)


def remember_start() -> None:
    """Notes what the server started with, for commands in another terminal."""
    with suppress(OSError), private_draft(data_folder() / _SERVED_WITH) as draft:  # A full disk needn't stop it.
        draft.write_text(json.dumps({sys.prefix: _STARTED_WITH}))


def changes_since_served() -> list[str]:
    """Since a server last started from this Python environment, in whichever process."""
    try:
        return _changes_since(json.loads((data_folder() / _SERVED_WITH).read_text())[sys.prefix])
    except (OSError, ValueError, KeyError):
        return []


def _changes_since(then: dict[str, str]) -> list[str]:
    now = _on_disk()
    return [
        f"{name} was {'removed' if name not in now else 'changed' if name in then else 'installed'}"
        for name in sorted({*now, *then})
        if now.get(name) != then.get(name)
    ]
