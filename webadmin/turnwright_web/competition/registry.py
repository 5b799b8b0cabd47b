"""What the installed league plugins offer, by name. Ours come first, so no plugin can change what a name means."""

from functools import cache
from typing import TypeVar

from turnwright.host import plugins
from turnwright.league import FileReader, FormulaFunction, PairingSystem, Preset, TieBreak

_Offer = TypeVar("_Offer", PairingSystem, TieBreak, FormulaFunction, Preset, FileReader)


@cache
def _plugins() -> list[plugins.Plugin]:
    ours = plugins.Plugin("turnwright", "turnwright_web.competition.builtin")
    return [ours, *plugins.installed(plugins.LEAGUE_GROUP)]


def _by_name(hook: str, kind: type[_Offer]) -> dict[str, _Offer]:
    found: dict[str, _Offer] = {}
    for plugin in _plugins():
        for offer in plugin.offers(hook, kind):
            found.setdefault(offer.name, offer)
    return found


def pairing_systems() -> dict[str, PairingSystem]:
    return _by_name("pairing_systems", PairingSystem)


def tiebreaks() -> dict[str, TieBreak]:
    return _by_name("tiebreaks", TieBreak)


def formula_functions() -> dict[str, FormulaFunction]:
    return _by_name("formula_functions", FormulaFunction)


def presets() -> dict[str, Preset]:
    return _by_name("presets", Preset)


def file_readers() -> dict[str, FileReader]:
    return _by_name("file_readers", FileReader)


def django_apps() -> list[str]:
    """Ours adds none, so Django starts without loading it."""
    return [app for plugin in plugins.installed(plugins.LEAGUE_GROUP) for app in plugin.offers("django_apps", str)]


def failures() -> list[str]:
    """A sentence for each plugin that has failed so far."""
    return [f"The plugin {plugin.name} failed to load: {plugin.error}." for plugin in _plugins() if plugin.error]
