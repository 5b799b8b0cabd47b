"""The commands that correct results, and put a play-off right afterwards."""

import shlex
from dataclasses import replace

import pytest

from tests.league import helpers as h
from tests.league.command_line import league
from turnwright import Refusal
from turnwright_web.league.entries import Bot, Guest, ResultInput, SideInput
from turnwright_web.league.models import Result
from turnwright_web.league.services import results

pytestmark = pytest.mark.django_db


def record(line):
    return league(f"record --season Winter --json {line}")["result"]


def entry(number):
    return results.as_entry(results.get(number))


def test_a_correction_keeps_the_date_game_and_table_and_says_what_changed():
    h.pair(h.season("A B", format="swiss"))
    number = record("A=3 B=1 --game Go --date 2026-01-31T19:30")
    before = entry(number)
    assert league(f"correct {number} A=1 B=3 --reason Swapped").splitlines() == [
        f"Corrected result {number}: 1. B (3), 2. A (1)",
        "It was: 1. A (3), 2. B (1)",
        *("In Winter:", "  B: rank 2 → 1", "  A: rank 1 → 2"),
    ]
    assert replace(entry(number), sides=before.sides) == before and before.table


def test_a_correction_without_sides_keeps_them_and_a_repeat_changes_nothing():
    h.season("A B")
    number = record("A=3 B=1 --game Go")
    line = f"correct {number} --game Hearts --lowest-wins --date 2026-01-31 --reason Mixed"
    assert "Game: Go → Hearts" in league(line)
    assert "nothing has changed: 1. B (1), 2. A (3)" in league(line)
    assert results.get(number).version == 2


def test_a_correction_keeps_guests_bots_and_factions():
    sides = [SideInput([h.player("A")], score=3, faction="Orcs"), SideInput([Guest("Jo")], score=2)]
    result = results.record(ResultInput([*sides, SideInput([Bot("bot:greedy")], score=1)]), by=None)
    league(f"correct {result.pk} A=0 jo=2 bot:greedy=1 --reason Miscounted")
    assert [(side.members, side.faction) for side in entry(result.pk).sides] == [
        ([Guest("Jo")], ""),
        ([Bot("bot:greedy")], ""),
        ([h.player("A")], "Orcs"),
    ]


def test_a_result_can_move_to_another_table_or_out_of_its_season():
    h.season("A B", format="double-round-robin")
    league("pair Winter --all --publish")
    number = record("A=1 B=0")
    league(f"correct {number} --round 2 --reason Early")
    assert [(row["result"], row["round"]) for row in league("results Winter --json")["results"]] == [(number, 2)]
    league(f"correct {number} --season '' --reason Friendly")
    assert (entry(number).season, entry(number).table) == (None, None)


def test_a_void_result_frees_its_table_and_is_listed_as_void():
    h.pair(h.season("A B", format="swiss"))
    number = record("A=1 B=0")
    assert "Round 1, table 1 can take another result." in league(f"void {number} --reason Twice")
    record("A=0 B=1")
    assert "(void) 1. A (1)" in league("results Winter")


@pytest.mark.parametrize("line", ["correct {} A=0 B=1", "void {}"])
def test_a_change_needs_a_reason_and_an_open_season(line):
    h.season("A B")
    line = line.format(record("A=1 B=0"))
    with pytest.raises(Refusal, match="--reason"):
        league(line)
    assert league("close Winter --json")["classification"][0] == {"rank": 1, "player": "A", "reached": ""}
    with pytest.raises(Refusal, match="closed"):
        league(line, "--reason", "Slip")
    with pytest.raises(Refusal, match="--reason"):
        league("reopen Winter")
    assert Result.objects.get().version == 1
    league("reopen Winter --reason Slip")
    assert league(f"{line} --reason Slip --json")["effects"][0]["ranks"]


def playoff(flags=""):
    return league(f"playoff Winter --json {flags}")["playoff"]


@pytest.fixture
def played():
    """A league result, the two semi-finals and the final, which A wins."""
    h.season("A B C D E")
    numbers = [record("--places A B")]
    for line in ["--places A B", "--places A C", "--places B C", "--places B D", "--places C D", "A=0 D=0"]:
        record(line)
    assert playoff()["seeds"] == ["A", "B", "C", "D"]
    for lines in ["A=1 D=0", "B=1 C=0"], ["A=1 B=0"]:
        league("pair Winter --publish")
        numbers += map(record, lines)
    return numbers


def follow(said, flag):
    """Runs the command with this flag that the output suggests."""
    assert "admin" not in said and "page" not in said
    (line,) = (line for line in said.splitlines() if flag in line)
    return league(shlex.join(shlex.split(line)[2:]))


def test_a_corrected_semi_final_names_the_command_that_voids_the_final(played):
    said = league(f"correct {played[1]} A=0 D=1 --reason Swapped")
    assert "A is no longer champion." in said and "Round 2, table 1: 1. A (1), 2. B (0)" in said
    with pytest.raises(Refusal, match="--void-tables"):
        league("pair Winter")
    follow(said, "--void-tables")
    assert results.get(played[3]).status == "void"
    assert league("pair Winter --json")["tables"] == [["B", "D"]]


def test_the_final_can_be_kept_instead(played):
    league(f"correct {played[1]} A=0 D=1 --reason Swapped")
    assert playoff()["champion"] is None and playoff()["rounds"][1]["tables"][0]["in_doubt"]
    assert "Champion: A" in follow(league("standings Winter"), "--keep-tables")


def test_seeds_that_no_longer_follow_can_be_kept(played):
    said = league(f"correct {played[0]} --places B A --reason Swapped")
    assert playoff()["seeds_in_doubt"]
    follow(said, "--keep-seeds")
    assert (playoff()["seeds_in_doubt"], playoff()["seeds"][0]) == (False, "A")


def test_reseeding_voids_the_playoffs_results_only_when_told_to(played):
    said = league(f"correct {played[0]} --places B A --reason Swapped")
    with pytest.raises(Refusal, match=r"(?s)Round 2, table 1.*--void-results"):
        follow(said, "--reseed")
    with pytest.raises(Refusal, match="has results"):
        playoff("--cancel")
    again = playoff("--reseed --void-results --ties replay")
    assert (again["seeds"], again["ties"], again["rounds"]) == (["B", "A", "C", "D"], "replay", [])
    assert playoff("--cancel") is None


def test_a_tie_at_the_cut_needs_a_choice_and_a_reason():
    h.season("A B C")
    record("A=1 B=0")
    for flags in "--cut 2", "--cut 2 --prefer C":
        with pytest.raises(Refusal, match=r"B and C are level.*--prefer NAME, and --reason"):
            playoff(flags)
    assert playoff("--cut 2 --prefer C --reason Toss")["seeds"] == ["A", "C"]
    with pytest.raises(Refusal, match="add --reseed"):
        playoff("--cut 3")
    assert "counts in the season's table" in league("record --season Winter A=1 C=0")
