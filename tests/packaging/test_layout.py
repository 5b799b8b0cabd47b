"""Imports point one way, and the check that says so can fail."""

import os
import re
import shutil
import subprocess
import sysconfig
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GAME_PACKAGES = sorted(path.parent for path in ROOT.glob("plugins/*/turnwright_*/__init__.py"))


def test_import_linter_is_told_of_every_game():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    assert len(GAME_PACKAGES) == 5
    assert {package.name for package in GAME_PACKAGES} <= set(settings["root_packages"])


@pytest.mark.parametrize(
    ("package", "planted"),
    [
        ("turnwright/core", "typer"),
        ("turnwright/cli", "turnwright_web"),
        ("turnwright/lab", "turnwright_homestead"),
        ("turnwright_web/cards", "turnwright_web.league.models"),
        ("turnwright_web/public", "turnwright.core.rules"),
        *((package.name, "turnwright.core.rules") for package in GAME_PACKAGES),
    ],
)
def test_a_planted_import_is_caught(tmp_path, package, planted):
    for source in (ROOT / "kernel/turnwright", ROOT / "webadmin/turnwright_web", *GAME_PACKAGES):
        shutil.copytree(source, tmp_path / source.name, ignore=shutil.ignore_patterns("__pycache__", "static"))
    (tmp_path / package / "planted.py").write_text(f"import {planted}\n")
    command = [Path(sysconfig.get_path("scripts")) / "lint-imports", "--no-cache", "--config", ROOT / "pyproject.toml"]
    done = subprocess.run(command, cwd=tmp_path, env={**os.environ, "COLUMNS": "200"}, capture_output=True, text=True)
    assert done.returncode == 1
    assert f"{package.replace('/', '.')}.planted -> {planted}" in done.stdout


def test_the_kernel_names_no_game():
    names = re.compile("|".join(package.parent.name.replace("-", "[-_ ]") for package in GAME_PACKAGES), re.IGNORECASE)
    assert [path.name for path in (ROOT / "kernel").rglob("*.py") if names.search(path.read_text())] == []


@pytest.mark.parametrize("package", GAME_PACKAGES, ids=lambda package: package.name)
def test_no_game_asks_an_index_for_the_host(package):
    project = tomllib.loads((package.parent / "pyproject.toml").read_text())["project"]
    assert not [need for need in project.get("dependencies", []) if need.lower().startswith("turnwright")]
    assert project["entry-points"]["turnwright.plugins"] == {package.parent.name: package.name}
