import sys
import types

import pytest

import turnwright as tw
from tests.support.toy import TOY
from turnwright.core import plugins


@pytest.fixture
def install(monkeypatch):
    """Makes a game look installed, for this test. Calling it again upgrades that plugin, or with no game removes it."""
    bundled = list(plugins.installed())
    hosts = plugins.installed(plugins.HOST_GROUP)

    def install(*games):
        module = types.ModuleType("pretended_plugin")
        module.TURNWRIGHT_API = 1
        module.games = tw.hook(lambda: list(games))
        monkeypatch.setitem(sys.modules, module.__name__, module)
        found = [*bundled, plugins.Plugin("toy", module.__name__)] if games else bundled
        others = {plugins.HOST_GROUP: hosts, plugins.LEAGUE_GROUP: []}
        monkeypatch.setattr(plugins, "installed", lambda group=None: others.get(group, found))

    install(TOY)
    return install
