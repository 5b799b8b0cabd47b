"""The tutorial runs, and the reference leaves nothing out."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import turnwright
import turnwright.testing
from turnwright.core.hooks import MATCH_HOOKS, HostHooks

ROOT = Path(__file__).parents[2]
REFERENCE = (ROOT / "docs/hooks.md").read_text() + (ROOT / "docs/tabletop.md").read_text()
HOOKS = [*MATCH_HOOKS, *(name for name in vars(HostHooks) if not name.startswith("_"))]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("plugins/*/README.md")]


def test_the_tutorials_code_passes_its_own_tests(tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/writing-a-game.md").read_text(), re.DOTALL)
    (tmp_path / "test_joust.py").write_text("\n\n".join(blocks))
    command = [sys.executable, "-m", "pytest", "-p", "no:django", "-p", "no:schemathesis", "-q"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "3 passed" in done.stdout, done.stdout


@pytest.mark.parametrize("hook", HOOKS)
def test_every_hook_has_a_row_in_the_reference(hook):
    assert f"| `{hook}(" in REFERENCE


def test_every_public_name_and_member_is_in_the_reference():
    classes = (turnwright.Match, turnwright.Phase, turnwright.Board, turnwright.Chance, turnwright.Decision)
    members = [name for kind in (*classes, turnwright.testing.Trial) for name in vars(kind) if name[0] != "_"]
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", REFERENCE))))
    assert {*turnwright.__all__, *turnwright.testing.__all__, *members} - words == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
