import json
import os
import signal
import subprocess

import pexpect
import pytest


def test_the_json_has_the_promised_keys(cli):
    summary = cli.json("simulate", "duel", "--games", 30, "--seed", 1)
    assert summary["games"] == sum(summary["endings"].values()) == 30
    assert summary["decisions"] > summary["forced"] == 0 < summary["cpu_seconds"]
    assert [(seat["bot"], seat["win_rate"] * 30) for seat in summary["seats"]] == [
        ("bot:random", pytest.approx(seat["wins"])) for seat in summary["seats"]
    ]
    assert not cli.home.exists()


def test_a_comparison_is_printed_in_80_columns_and_reported_as_one_page(cli, tmp_path):
    (cards := tmp_path / "loaded.toml").write_text("[characters.ash]\nfaces = [5, 6]")
    text = cli("simulate", "duel", "--seed", 1, "--compare", cards.name, "--report", "report.html", cwd=tmp_path)
    page = (tmp_path / "report.html").read_text()
    assert "the difference is more than noise" in text and max(map(len, text.splitlines())) <= 80
    assert "the difference is more than noise" in page and "<svg" in page and "http" not in page


def test_a_crash_fails_the_command_after_the_results_and_its_record_verifies(cli, tmp_path):
    done = cli.run("simulate", "duel", "--seed", 1, "--option", "fault=raises", "--save", tmp_path / "new", "--json")
    assert done.returncode == 1 and "KeyError: 'six'" in done.stderr and "Traceback" not in done.stderr
    cli("verify", json.loads(done.stdout)["troubles"][0]["record"])


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["--jobs", 0], "--jobs takes 1 to"),
        (["--report", "missing/report.html"], "Can't write missing/report.html"),
        (["--save", "file/records"], "Can't save records"),
        (["--scheduler", " "], "Give the scheduler's address"),
    ],
)
def test_bad_flags_are_refused_before_a_long_run(cli, tmp_path, words, reason):
    (tmp_path / "file").touch()
    assert reason in cli.refused("simulate", "duel", "--games", 10**7, *words, cwd=tmp_path)


@pytest.mark.parametrize("jobs", [1, 2])
def test_progress_is_shown_and_ctrl_c_prints_what_was_played(cli, jobs):
    words = ["simulate", "duel", "--games", "90000000", "--jobs", str(jobs)]
    child = pexpect.spawn(cli.command, words, env=cli.env, encoding="utf-8", timeout=120)
    try:
        child.expect("of 90,000,000 matches")
        child.sendintr()
        text = child.read()
    except BaseException:
        os.killpg(child.pid, signal.SIGKILL)
        raise
    assert child.wait() == 130
    assert "Wins by role" in text and "Interrupted. These results are from" in text and "Traceback" not in text


def test_workers_follow_a_killed_parent_even_in_the_middle_of_a_match(cli):
    words = [cli.command, "simulate", "duel", "--jobs", "2", "--option", "fault=hangs"]
    with subprocess.Popen(words, env=cli.env, stderr=subprocess.PIPE, text=True) as parent:
        assert any("Hanging" in line for line in parent.stderr)
        parent.kill()
        parent.communicate(timeout=60)  # The pipe ends only when every process that shares it has gone.
