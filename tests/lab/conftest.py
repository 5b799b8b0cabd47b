from pathlib import Path

import pytest

from tests.support.processes import Cli
from turnwright.core import plugins


def install_duel(folder, change=lambda source: source):
    """Lays the test game out as pip would, and returns the folder to put on the path."""
    record = folder / "turnwright_duel-1.0.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: turnwright-duel\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[turnwright.plugins]\nduel = turnwright_duel\n")
    (folder / "turnwright_duel.py").write_text(change(Path(__file__).with_name("turnwright_duel.py").read_text()))
    return str(folder)


@pytest.fixture(scope="session")
def duel_path(tmp_path_factory):
    return install_duel(tmp_path_factory.mktemp("duel"))


@pytest.fixture
def other_duel_path(tmp_path):
    return install_duel(tmp_path / "other", lambda source: source.replace("GOAL = 12", "GOAL = 13"))


@pytest.fixture(autouse=True)
def duel(duel_path, monkeypatch):
    monkeypatch.syspath_prepend(duel_path)
    plugins._entry_points.cache_clear()
    plugins.installed.cache_clear()
    yield
    plugins._entry_points.cache_clear()
    plugins.installed.cache_clear()


@pytest.fixture
def cli(tmp_path, duel_path):
    return Cli(tmp_path / "home", PYTHONPATH=duel_path)


@pytest.fixture
def untimed():
    def without_times(summary):
        return {k: without_times(v) if k == "compared" else v for k, v in summary.items() if k != "cpu_seconds"}

    return without_times
