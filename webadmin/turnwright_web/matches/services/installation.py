"""The plugins that this process started with, and whether pip has changed them since."""

from importlib import metadata
from typing import Any

from turnwright.host import Bot, Game, HouseRule, plugins

_OFFERED = {"games": Game, "house_rules": HouseRule, "bots": Bot}


def _on_disk() -> dict[str, tuple[str, str | None]]:
    """Each installed plugin's version and list of files, whose hashes change even if its version doesn't."""
    points = metadata.entry_points(group=plugins.PLUGIN_GROUP)
    return {point.name: (point.dist.version, point.dist.read_text("RECORD")) for point in points if point.dist}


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
    now = _on_disk()
    return [
        f"{name} was {'removed' if name not in now else 'changed' if name in _STARTED_WITH else 'installed'}"
        for name in sorted({*now, *_STARTED_WITH})
        if now.get(name) != _STARTED_WITH.get(name)
    ]
