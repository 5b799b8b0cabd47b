"""Windows and macOS need no compiler: every pinned dependency has a wheel there, on each Python that we declare."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
PYTHONS = re.findall(r"Python :: (3\.\d+)", " ".join(PROJECT["classifiers"]))
PLATFORMS = ["x86_64-pc-windows-msvc", "x86_64-apple-darwin", "aarch64-apple-darwin"]
pytestmark = pytest.mark.install


def resolve(requirements, platform, python):
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--only-binary", ":all:", "--quiet"]
    command += ["--constraints", ROOT / "constraints.txt", "--python", sys.executable]
    command += ["--python-platform", platform, "--python-version", python]
    return subprocess.run(command, input="\n".join(requirements), capture_output=True, text=True)


def pins(text):
    return {canonicalize_name(name) for name in re.findall(r"^([\w.-]+)==", text, re.MULTILINE)}


def test_the_pythons_that_may_install_it_are_those_that_are_checked():
    assert list(SpecifierSet(PROJECT["requires-python"]).filter(f"3.{minor}" for minor in range(100))) == PYTHONS


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_dependency_is_pinned_and_has_a_wheel(platform, python):
    done = resolve([*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["postgres"]], platform, python)
    assert done.returncode == 0, done.stderr
    # Time zones change by law, so the newest are the right ones.
    assert pins(done.stdout) - pins((ROOT / "constraints.txt").read_text()) == {"tzdata"}


def test_a_dependency_that_would_need_a_compiler_is_caught():
    older_than_the_python = ["ephem==4.1.5"]
    assert resolve(older_than_the_python, PLATFORMS[0], "3.11").returncode == 0
    assert "no usable wheels" in " ".join(resolve(older_than_the_python, PLATFORMS[0], "3.14").stderr.split())
