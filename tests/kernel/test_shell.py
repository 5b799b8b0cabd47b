"""Printed commands can be pasted into the user's own shell."""

import json
import subprocess
import sys

import pytest
import shellingham

from turnwright import shell
from turnwright.shell import Shell

# A word, and its spelling for PowerShell and for cmd.
AWKWARD = [
    ("$5 Cup", "'$5 Cup'", '"$5 Cup"'),
    ("Bo's ‘Cup’!", "'Bo''s ‘‘Cup’’!'", '"Bo\'s ‘Cup’!"'),
    ('The "Big" & Small', "'The \"Big\" & Small'", '"The ""Big"" & Small"'),
    ("50%PATH%", "'50%PATH%'", '"50"^%"PATH"^%'),
    ("C:\\Users\\Ada\\cards.toml", "C:\\Users\\Ada\\cards.toml", "C:\\Users\\Ada\\cards.toml"),
    ("C:\\My games\\", "'C:\\My games\\'", '"C:\\My games\\\\"'),
]
ORDINARY = {"Winter": "Winter", "Łódź-2026": "Łódź-2026", "Bo's Cup, (A&B)": '"Bo\'s Cup, (A&B)"', "": '""'}


@pytest.fixture
def use(monkeypatch):
    return lambda kind: monkeypatch.setattr(shell, "user_shell", lambda: kind)


@pytest.mark.parametrize("kind", Shell)
def test_an_ordinary_name_is_spelt_alike_in_every_shell(use, kind):
    use(kind)
    assert {word: shell.quote(word) for word in ORDINARY} == ORDINARY


@pytest.mark.parametrize(("word", "in_powershell", "in_cmd"), AWKWARD)
def test_an_awkward_word_is_spelt_for_the_windows_shell_in_use(use, word, in_powershell, in_cmd):
    use(Shell.POWERSHELL)
    assert shell.quote(word) == in_powershell
    use(Shell.CMD)
    assert shell.quote(word) == in_cmd


def test_a_posix_shell_gives_back_every_word(use):
    use(Shell.POSIX)
    words = [*ORDINARY, *(word for word, _, _ in AWKWARD), "`id`", "*", "~", "#1"]
    echo = "import json, os, sys; print(json.dumps([os.environ['NAME'], *sys.argv[1:]]))"
    script = f"{shell.set_variable('NAME', 'a $b')}\n{shell.command(sys.executable, '-c', echo, *words)}"
    assert json.loads(subprocess.check_output(["sh", "-c", script])) == ["a $b", *words]


@pytest.mark.parametrize(
    ("kind", "runs", "sets"),
    [
        (Shell.POWERSHELL, "& 'C:\\My games\\tw.exe' serve", "$env:DEBUG = '1'"),
        (Shell.CMD, '"C:\\My games\\tw.exe" serve', 'set "DEBUG=1"'),
    ],
)
def test_windows_shells_run_programs_and_set_variables_in_their_own_ways(use, kind, runs, sets):
    use(kind)
    assert (shell.command("C:\\My games\\tw.exe", "serve"), shell.set_variable("DEBUG", 1)) == (runs, sets)


@pytest.mark.parametrize(
    ("name", "kind"),
    [("pwsh", Shell.POWERSHELL), ("powershell", Shell.POWERSHELL), ("cmd", Shell.CMD), ("zsh", Shell.POSIX)],
)
def test_the_shell_is_known_by_its_name(monkeypatch, name, kind):
    monkeypatch.setattr(shellingham, "detect_shell", lambda: (name, name))
    assert shell.user_shell.__wrapped__() is kind


def test_our_command_is_given_in_full_unless_it_is_the_one_on_the_path(monkeypatch, tmp_path):
    script = tmp_path / "my tools" / "turnwright"
    script.parent.mkdir()
    script.touch(mode=0o700)
    monkeypatch.setattr(sys, "argv", [str(script)])
    monkeypatch.setenv("PATH", str(tmp_path))
    assert shell.turnwright_command("serve") == f'"{script}" serve'
    (tmp_path / "turnwright").symlink_to(script)
    assert shell.turnwright_command("serve") == "turnwright serve"
