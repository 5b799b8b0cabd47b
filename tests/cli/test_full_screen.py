"""`turnwright play` full screen, on a real pseudo-terminal."""

import os
import termios

import pytest

from tests.support.plugins import add_plugin
from tests.support.terminal import DOWN, ENTER, ENTERS_FULL_SCREEN, ESCAPE, LEAVES_FULL_SCREEN, RIGHT, Terminal
from turnwright.bots.simple import choose_greedily
from turnwright.cli.fullscreen.drawing import drawn_to_fit
from turnwright.core.rules import rules_for
from turnwright.referee.referee import Referee

NAMES = ["Ada", "bot:greedy"]
SEATS = ["--seat", "Ada", "--seat", "bot:greedy"]
BOARDS = [
    ("warrior-owls", {}),
    ("tree-hunters", {}),
    ("vankor-wars", {}),
    ("homestead", {}),
    ("homestead", {"map": "desert"}),
    ("warcraft", {}),
]
# The longer games are cut short, unless TURNWRIGHT_TEST_WHOLE_MATCHES is set.
ROUNDS = {"warrior-owls": 3, "vankor-wars": 4, "warcraft": 3}


def at_prompt(typed="", who="Ada"):
    return lambda text: text.splitlines()[-1:] == [f"{who}> {typed}".rstrip()]


def owls(cli, *seats, **terminal):
    return Terminal(cli, "play", "warrior-owls", *(seats or SEATS), "--seed", "1", **terminal)


def board_rows(table, columns=55, rows=18):
    if not table["spaces"]:
        return []
    return ["".join(cell.text for cell in line).rstrip() for line in drawn_to_fit(table, columns, rows).lines]


@pytest.mark.parametrize(("game", "options"), BOARDS, ids=[" ".join([game, *more.values()]) for game, more in BOARDS])
def test_every_prompt_of_a_match_has_the_whole_board_the_scores_and_the_question(cli, game, options):
    if game in ROUNDS and not os.environ.get("TURNWRIGHT_TEST_WHOLE_MATCHES"):
        options = {**options, "round-limit": ROUNDS[game]}
    twin = Referee.start(rules_for(game, 2, options), [None, "bot:greedy"], seed=1)
    flags = [f"--option={name}={value}" for name, value in options.items()]
    with Terminal(cli, "play", game, *SEATS, "--seed", "1", *flags) as terminal:
        while twin.play_bots() or not twin.result:
            shown = twin.show(0, NAMES, with_tabletop=True)
            table, (own, other) = shown["tabletop"], (seat["score"] for seat in shown["seats"])
            scores = f"▸Ada {own}   bot:greedy {other}" if own or other else "▸Ada   bot:greedy"
            labels = [space["label"] for space in table["spaces"]] + table["columns"] + table["rows"]
            terminal.wait_for(at_prompt(), scores, f"Ada: {shown['prompt'][:40]}", *labels, *board_rows(table))
            move = str(choose_greedily(twin.decision(0)))
            terminal.send(move)
            terminal.wait_for(at_prompt(move) if len(move) < 70 else move[-9:])
            terminal.send(ENTER)
            twin.command(0, move)
        terminal.wait_for(f"The match is over ({twin.result['reason']})")


@pytest.mark.parametrize("game", ["warrior-owls", "vankor-wars", "warcraft"])
def test_a_larger_window_gets_a_larger_board_and_more_beside_it(cli, game):
    with Terminal(cli, "play", game, *SEATS, "--seed", "1") as terminal:
        small = terminal.wait_for(at_prompt())
        terminal.resize(120, 40)
        large = terminal.wait_for(lambda text: text.split("\n")[-1] == "Ada>", "Moves ─")
    table = Referee.start(rules_for(game, 2), [None, "bot:greedy"], seed=1).show(0, NAMES, with_tabletop=True)[
        "tabletop"
    ]
    assert len(board_rows(table, 89, 34)) > 1.4 * len(board_rows(table))
    assert sum(map(bool, large.splitlines())) >= 28 and len("".join(large.split())) > 1.3 * len("".join(small.split()))


def test_the_arrow_keys_pick_a_move_and_escape_goes_back(cli):
    with owls(cli) as terminal:
        terminal.wait_for(at_prompt())
        terminal.send(RIGHT, ENTER)
        terminal.wait_for("moon ›")
        terminal.send(ESCAPE)
        terminal.wait_for(lambda text: "moon ›" not in text)
        terminal.send(DOWN)
        terminal.wait_for("wind.")
        terminal.send(ENTER)
        terminal.wait_for("wind ›")
        terminal.send(ENTER)
        terminal.wait_for(at_prompt("place wind perch"))
        terminal.send(ENTER)
        terminal.wait_for("13 of each")


def test_the_mouse_picks_a_move_or_asks_what_a_thing_does(cli):
    with owls(cli) as terminal:
        terminal.wait_for(at_prompt())
        terminal.click("Speck")
        terminal.wait_for("1 × Speck. A point")
        terminal.click("stars")
        terminal.wait_for("stars ›")
        terminal.click("limb")
        terminal.wait_for(at_prompt("place stars limb"))
        terminal.click("╭limb")
        terminal.wait_for("13 of each")


def test_completion_hints_undo_questions_and_the_rules_all_work(cli):
    with owls(cli) as terminal:
        terminal.wait_for(at_prompt())
        terminal.send("pl\tmo\tha\t")
        terminal.wait_for(at_prompt("place moon hall"))
        terminal.send(ENTER)
        terminal.wait_for("13 of each")
        for typed, answer in [
            ("undo", "15 of each"),
            ("? speck", "Speck: A point"),
            ("fly", "Can't play 'fly'"),
            ("hint", "Chance of winning"),
            ("rules", "PgDn for more"),
            ("plan place moon hall, place moon hall", "11 of each"),
            ("resign", "Type yes"),
            ("yes", "bot:greedy wins"),
        ]:
            terminal.send(typed, ENTER)
            terminal.wait_for(answer)


def test_a_player_can_plan_while_waiting_and_sees_the_others_move(cli):
    cli("new", "warrior-owls", "--seat", "Bo", "--seat", "Ada", "--seed", "1")
    with Terminal(cli, "play", "1", "--as", "Ada") as terminal:
        terminal.wait_for("Waiting for Bo")
        terminal.send("plan place wind forge", ENTER)
        terminal.wait_for("Planned: place wind forge")
        cli("move", "1", "place moon hall")
        terminal.wait_for("Ada puts an Evil", lambda text: "Planned" not in text)


def test_the_screen_is_covered_before_the_next_player_at_the_keyboard_sees_a_secret(cli):
    with owls(cli, "--seat", "Ada", "--seat", "Bo") as terminal:
        for player, other in (("Ada", "Bo"), ("Bo", "Ada")):
            covered = terminal.wait_for(f"Pass the keyboard to {player}", "Press Enter when ready")
            assert "secretly" not in covered and "Your tactic" not in covered
            terminal.send(ENTER)
            own = terminal.wait_for(at_prompt(who=player), f"({player})", "Your tactic")
            assert f"({other})" not in own and f"{other} is secretly" not in own
            terminal.send("place moon hall", ENTER)


def test_ctrl_c_leaves_the_terminal_as_it_was(cli):
    with owls(cli) as terminal:
        terminal.wait_for(at_prompt())
        terminal.child.sendintr()
        terminal.wait_for("Go on with: turnwright play 1")
        assert terminal.output.count(ENTERS_FULL_SCREEN) == terminal.output.count(LEAVES_FULL_SCREEN) == 1
        assert terminal.output.rindex("\x1b[?1000l") > terminal.output.rindex("\x1b[?1000h"), "The mouse is let go."
        assert termios.tcgetattr(terminal.child.child_fd)[3] & termios.ECHO


def test_a_window_that_is_or_becomes_too_small_gets_the_plain_prompt(cli):
    with owls(cli, columns=50, rows=60) as terminal:
        terminal.wait_for("The full screen needs 60", "Ada>")
        assert ENTERS_FULL_SCREEN not in terminal.output
    with Terminal(cli, "play", "1") as terminal:
        terminal.wait_for(at_prompt())
        terminal.resize(80, 12)
        terminal.wait_for("so this is the plain prompt", "Ada>")
        assert LEAVES_FULL_SCREEN in terminal.output


def test_a_board_too_large_for_the_window_follows_the_action(cli):
    with Terminal(cli, "play", "vankor-wars", *SEATS, "--seed", "1", rows=18) as terminal:
        terminal.wait_for(at_prompt())
        terminal.send("move a1")
        terminal.wait_for("\n 1 ", "▼")
        terminal.send("4")
        terminal.wait_for("\n14 ", "▲")


def test_a_plugin_without_a_tabletop_is_played_to_the_end_by_picking_words(cli):
    add_plugin(cli, "tic-tac-toe")
    with Terminal(cli, "play", "tic-tac-toe", "--seat", "Ada", "--seat", "Bo") as terminal:
        for turn, square in enumerate(["a1", "a2", "b1", "b2", "c1"]):
            who = ["Ada", "Bo"][turn % 2]
            terminal.wait_for(at_prompt(who=who), f"[{square}]", "row 1")
            terminal.click(f"[{square}]")
            terminal.wait_for(at_prompt(square, who))
            terminal.send(ENTER)
        terminal.wait_for("Ada wins")


def test_a_plugins_text_cannot_send_escape_codes(cli):
    source = (add_plugin(cli, "tic-tac-toe").home.parent / "home-site/turnwright_tic_tac_toe.py").read_text()
    add_plugin(
        cli,
        "tic-tac-toe",
        source.replace('title="Tic-tac-toe"', r'title="\x1b]0;owned\x07"').replace('"row ', r'"\x1b[2J'),
    )
    with Terminal(cli, "play", "tic-tac-toe", *SEATS) as terminal:
        terminal.wait_for(at_prompt(), "]0;owned")
        assert "\x1b]0;" not in terminal.output and "\x1b[2J1" not in terminal.output
