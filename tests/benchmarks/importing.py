"""Imports 10,000 and then 100,000 results with the real command, each into an empty league.

python -m tests.benchmarks.importing [--results N] [--layout row-per-player|row-per-game] [--while-playing]

A run counts from the command's start to its end. The larger must take under 60 s and 500 MB, and no more than 12 times
as long as the smaller. Ratings are derived when they are next read, which is timed apart. With --while-playing, a
second process makes moves throughout the larger import.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from random import Random

from tests.support.processes import Cli

PLAYERS, GAMES = 1000, ["Homestead", "Vankor Wars", "Hearts", "Azul", "Go"]
KEEP_PLAYING = """
import json, pathlib, sys, time
from turnwright_web import boot
boot.start()
from turnwright_web.matches.store import LocalStore
store, match, waits = LocalStore(), sys.argv[1], []
print("ready", flush=True)
while not pathlib.Path(sys.argv[2]).exists():
    shown = store.show(match, store.show(match, None)["to_act"])
    if shown["result"]:
        break
    began = time.perf_counter()
    store.move(match, shown["moves"][0], shown["to_act"], None)
    waits.append(time.perf_counter() - began)
    time.sleep(0.25)
print(json.dumps(waits))
"""


def write_sheet(path, count, layout):
    random = Random(count)
    with path.open("w", newline="") as file:
        sheet = csv.writer(file)
        if layout == "row-per-player":
            sheet.writerow(["game_id", "date", "game", "player", "card_points", "total_points"])
        else:
            sheet.writerow(["Date", "Game", *(f"{what} {seat}" for seat in "1234" for what in ("Player", "Score"))])
        for number in range(count):
            about = date(2020, 1, 1) + timedelta(number * 2000 // count), random.choice(GAMES)
            seated = [
                (f"Member {n}", random.randrange(150)) for n in random.sample(range(PLAYERS), random.randint(2, 4))
            ]
            if layout == "row-per-player":
                sheet.writerows([number, *about, name, score // 3, score] for name, score in seated)
            else:
                sheet.writerow([*about, *(cell for seat in seated for cell in seat)])


def start_playing(cli, stop):
    match = cli.json("new", "vankor-wars", "--seat", "Ada", "--seat", "Bo")["match"]
    player = subprocess.Popen([sys.executable, "-c", KEEP_PLAYING, match, stop], env=cli.env, stdout=subprocess.PIPE)
    assert player.stdout.readline() == b"ready\n"
    return player


def measure(folder, count, layout, while_playing=False):
    sheet, cli, stop = folder / f"{count}.csv", Cli(folder / f"home-{count}"), folder / f"stop-{count}"
    write_sheet(sheet, count, layout)
    cli("league", "new-season", "All")
    player = start_playing(cli, stop) if while_playing else None
    done, seconds, megabytes = timed(cli, f"Importing {count:,}", "import", sheet, "--season", "All")
    stop.touch()
    assert done["imported"] == count
    if player:
        waits = json.loads(player.communicate()[0])
        print(f"{len(waits)} moves meanwhile, none failed; the slowest took {max(waits):.2f} s")
    timed(cli, "Reading ratings after it", "ratings")
    return seconds, megabytes


def timed(cli, label, *words):
    began = time.perf_counter()
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen([cli.command, "league", *words, "--json"], env=cli.env, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, megabytes = time.perf_counter() - began, usage.ru_maxrss / 1024
        assert status == 0
        print(
            f"{label:25}{seconds:6.1f} s, {usage.ru_utime + usage.ru_stime:5.1f} s of CPU, {megabytes:4.0f} MB",
            flush=True,
        )
        output.seek(0)
        return json.load(output), seconds, megabytes


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--results", type=int, default=100_000)
    parser.add_argument("--layout", choices=["row-per-player", "row-per-game"], default="row-per-player")
    parser.add_argument("--while-playing", action="store_true")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        smaller, _ = measure(Path(folder), given.results // 10, given.layout)
        larger, megabytes = measure(Path(folder), given.results, given.layout, given.while_playing)
    met = larger < 60 and megabytes < 500 and larger <= 12 * smaller
    print(f"The larger took {larger / smaller:.1f} times as long. Targets {'met' if met else 'MISSED'}.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
