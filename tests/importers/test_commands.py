import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.importers.sheets import SAMPLES


def test_a_sheet_is_previewed_imported_exported_and_undone(cli, tmp_path):
    sheet = tmp_path / "cup.csv"
    sheet.write_text("Date,HomeTeam,AwayTeam,FTHG,FTAG,HS,AS\n1/2/2026,Ada,Bo,2,1,3,9\n1/3/2026,Ada,Bo,x,1,3,9\n")
    cli("league", "new-season", "Cup")
    command = ["league", "import", sheet, "--season", "Cup"]
    assert "FTHG, FTAG, HS and AS" in cli.refused(*command)
    command += ["--score-columns", "FTHG,FTAG", "--date-order", "dmy", "--match", "Bo=Bob"]
    assert "1. Ada (2), 2. Bob (1)" in cli(*command, "--dry-run")

    done = cli.json(*command)
    assert (done["imported"], done["duplicates"], done["new_players"]) == (1, 0, ["Ada", "Bob"])
    assert done["skipped"] == [{"where": "row 3", "why": "Ada has no score"}]
    cli("league", "export", "--season", "Cup", "--standings", "--output", tmp_path / "table.CSV")
    assert (tmp_path / "table.CSV").read_text().splitlines()[1].startswith("Cup,1,Ada,1,1,0,0,0,3,2,1")
    assert cli.json("league", "undo-import", done["import"])["removed"] == 1
    assert cli.json("league", "imports") == {"imports": []}


def test_a_missing_file_or_an_unknown_ending_is_refused(cli, tmp_path):
    assert "Can't read" in cli.refused("league", "import", SAMPLES / "nothing.csv")
    assert ".csv, .xlsx, .json or .trf" in cli.refused("league", "export", "--output", tmp_path / "league.pdf")
    assert not (tmp_path / "league.pdf").exists()


KILLED_MIDWAY = """
import os, signal, sys
from turnwright_web import boot
boot.start()
from turnwright_web.importers.services import planning, saving
die = lambda written, total: written and os.kill(os.getpid(), signal.SIGKILL)
saving.run("long.csv", open(sys.argv[1], "rb").read(), planning.Request(), by=None, progress=die)
"""


def test_a_killed_import_counts_for_nothing_and_two_at_once_count_once(cli, tmp_path):
    sheet = tmp_path / "long.csv"
    sheet.write_text("Date,Winner,Loser\n" + "2026-02-18,Ada,Bo\n" * 1200)
    assert subprocess.run([sys.executable, "-c", KILLED_MIDWAY, sheet], env=cli.env).returncode == -9
    assert cli.json("league", "ratings")["ratings"] == []

    with ThreadPoolExecutor() as pool:
        both = list(pool.map(lambda _: cli.json("league", "import", sheet), range(2)))
    assert sorted((done["imported"], done["new_players"]) for done in both) == [(0, []), (1200, ["Ada", "Bo"])]
    assert [row["played"] for row in cli.json("league", "ratings")["ratings"]] == [1200, 1200]
