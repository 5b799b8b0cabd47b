"""`turnwright play --plain` on a real pseudo-terminal."""

import re
import signal

import pexpect
import pytest

from tests.support.processes import COMMAND

CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[2J\x1b[0;0H\x1b[3J"


@pytest.fixture
def play(cli):
    children = []

    def play(*words, **env):
        env = {**cli.env, "TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": "", **env}
        children.append(pexpect.spawn(COMMAND, ["play", "--plain", *words], env=env, encoding="utf-8", timeout=90))
        return children[-1]

    yield play
    for child in children:
        child.close(force=True)


def test_completion_history_and_leaving_at_any_moment(cli, play):
    terminal = play("warrior-owls", "--seat", "Ada", "--seat", "bot:random", "--seed", "1")
    terminal.expect("Ada>")
    assert re.search(r"\x1b\[[\d;]*3\d", terminal.before), "The board is in colour."
    terminal.send("pl\t")
    terminal.expect("ace")
    terminal.send("moon hall\r")
    terminal.expect("13 of each")
    terminal.expect("Ada>")
    terminal.send("\x1b[A")
    terminal.expect("hall")
    terminal.send("\r")
    terminal.expect("11 of each")
    terminal.expect("Ada>")
    terminal.sendintr()
    terminal.expect("turnwright play 1")

    terminal = play("1", NO_COLOR="1")
    terminal.expect("Ada>")
    assert not re.search(r"\x1b\[[\d;]*[39]\dm", terminal.before)
    terminal.send("place moon hall\r")
    terminal.expect("9 of each")
    terminal.kill(signal.SIGKILL)
    assert cli.json("show", "1")["version"] == 6


def test_the_keyboard_is_handed_over_before_a_secret_is_shown(play):
    terminal = play("warrior-owls", "--seat", "Ada", "--seat", "Bo")
    for player, other in (("Ada", "Bo"), ("Bo", "Ada")):
        terminal.expect("Press Enter when ready")
        on_screen = terminal.before.rpartition(CLEAR_SCREEN_AND_SCROLLBACK)
        assert on_screen[1]
        assert f"Pass the keyboard to {player}" in on_screen[2]
        assert "secretly" not in on_screen[2]
        terminal.send("\r")
        terminal.expect(f"{player}>")
        assert f"{player} is secretly" in terminal.before
        assert f"{other} is secretly" not in terminal.before
        terminal.send("place moon hall\r")


@pytest.mark.parametrize("game", ["homestead", "tree-hunters", "vankor-wars", "warcraft", "warrior-owls"])
def test_every_game_fits_80_columns(cli, game):
    out = cli("play", game, "--as", "Ada", "--seed", "2", input="help\nmoves\nnonsense\nanswers\nrules\nlog\n")
    assert "Can't play 'nonsense'" in out
    assert [line for line in out.splitlines() if len(line) > 80] == []
