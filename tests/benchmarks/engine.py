"""Random play and copying, in every installed game and in other engines: interleaved, in CPU time.

python -m tests.benchmarks.engine [GAME ...] [--seats N] [--option KEY=VALUE] [--rounds N] [--seconds S]
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from turnwright.bots.simple import choose_at_random
from turnwright.cli.flags import pairs
from turnwright.cli.output import say, table
from turnwright.core import plugins
from turnwright.core.bots import play_out
from turnwright.core.chance import FastChance
from turnwright.core.host_match import HostMatch
from turnwright.core.rules import Rules, rules_for
from turnwright.lab import smallest_table

ROOT = Path(__file__).parents[2]
PEERS = ROOT / ".venv-peers"
PEER_PACKAGES = ["catanatron==3.2.1", "open-spiel==2.0.2"]
CATAN, TIC_TAC_TOE, PYTHON_TIC_TAC_TOE = "catanatron", "tic-tac-toe", "python_tic_tac_toe"
OPEN_SPIEL = {
    PYTHON_TIC_TAC_TOE: "Python",
    "python_block_dominoes": "Python",
    "tic_tac_toe": "C++",
    "backgammon": "C++",
}
COMPLETE_GAMES = 255_168


class Sample(NamedTuple):
    decisions: int
    forced: int
    matches: int
    seconds: float

    @property
    def rate(self):
        return self.decisions / self.seconds


def start_peers():
    python, installed = PEERS / "bin" / "python", PEERS / "installed.txt"
    if not installed.exists() or installed.read_text().split() != PEER_PACKAGES:
        say(f"Installing {' and '.join(PEER_PACKAGES)} into {PEERS.name} ...")
        subprocess.run([sys.executable, "-m", "venv", PEERS], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *PEER_PACKAGES], check=True)
        installed.write_text("\n".join(PEER_PACKAGES))
    script = Path(__file__).with_name("peers.py")
    return subprocess.Popen([python, "-I", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(peers, name, seconds):
    print(name, seconds, file=peers.stdin, flush=True)
    return Sample(*json.loads(peers.stdout.readline()))


def play(rules, stream, seconds):
    """Whole matches with their setup, by the loop and the bot that `simulate` uses."""
    choosers, chance = [choose_at_random] * rules.seats, FastChance(stream)
    decisions = forced = matches = 0
    began = time.process_time()
    while not matches or time.process_time() - began < seconds:
        for _ in range(10):
            match = play_out(HostMatch(rules, chance).begin(), choosers, stream)
            decisions, forced, matches = decisions + match.decisions, forced + match.forced, matches + 1
    return Sample(decisions, forced, matches, time.process_time() - began)


def in_mid_game(rules, seed):
    def after(moves):
        stream = Random(seed)
        match = HostMatch(rules, FastChance(stream)).begin()
        played = 0
        while not match.outcome and played != moves:
            match.play(stream.choice(match.moves))
            played += 1
        return match, played

    return after(after(None)[1] // 2)[0]


def copy(positions, seconds):
    copies, began = 0, time.process_time()
    while not copies or time.process_time() - began < seconds:
        for match in positions * 20:
            match.copy()
        copies += 20 * len(positions)
    return Sample(copies, 0, 1, time.process_time() - began)


def complete_games(match):
    if match.outcome:
        return 1
    total = 0
    for move in match.moves:
        after = match.copy()
        after.play(move)
        total += complete_games(after)
    return total


def tic_tac_toe():
    sys.path.append(str(ROOT / "fixtures" / "plugins" / TIC_TAC_TOE))
    from turnwright_tic_tac_toe import GAME

    return Rules(GAME, 2)


def chosen_rules(arguments):
    options = pairs(arguments.option)
    names = arguments.games or dict.fromkeys([*(game.id for game, _ in plugins.games()), TIC_TAC_TOE])
    return {
        name: tic_tac_toe()
        if name == TIC_TAC_TOE
        else rules_for(name, arguments.seats or smallest_table(name, options), options)
        for name in names
    }


def measure(games, peers, rounds, seconds):
    """Every runner takes a turn in every round, so that a busy spell falls on all of them alike."""
    others = [CATAN, *(OPEN_SPIEL if TIC_TAC_TOE in games else ())]
    runners = {name: partial(ask, peers, name) for name in [*others, f"{CATAN}-copy"]}
    for name, rules in games.items():
        runners[name] = partial(play, rules, Random(1))
        runners[f"{name}-copy"] = partial(copy, [in_mid_game(rules, seed) for seed in range(5)])
    samples = {name: [] for name in runners}
    for warm in [False] + [True] * rounds:
        for name, run in runners.items():
            sample = run(seconds / 5 if name.endswith("-copy") else seconds)
            if warm:
                samples[name].append(sample)
    return samples


def ratio(samples, name, other):
    """The median of the rounds' ratios."""
    return statistics.median(a.rate / b.rate for a, b in zip(samples[name], samples[other], strict=True))


def row(samples, name, label):
    total = Sample(*map(sum, zip(*samples[name], strict=True)))
    copies = samples.get(f"{name}-copy")
    return [
        label,
        f"{total.rate:,.0f}",
        f"{ratio(samples, name, CATAN):.1f}",
        f"{total.matches / total.seconds:,.0f}",
        f"{total.forced / total.decisions:.0%}",
        copies and f"{1e6 / statistics.median(sample.rate for sample in copies):.1f}",
    ]


def targets(games, samples):
    """Each as (what, measured, target, whether it is met)."""
    ratios = {name: ratio(samples, name, CATAN) for name in games if name != TIC_TAC_TOE}
    least = [(f"{name}: decisions against Catanatron", times, 3) for name, times in ratios.items()]
    if len(ratios) > 1:
        least.append(("Geometric mean of those", statistics.geometric_mean(ratios.values()), 5))
    for name in ratios:
        least.append((f"{name}: copies against Catanatron", ratio(samples, f"{name}-copy", f"{CATAN}-copy"), 1))
    if TIC_TAC_TOE in games:
        least.append((f"tic-tac-toe against {PYTHON_TIC_TAC_TOE}", ratio(samples, TIC_TAC_TOE, PYTHON_TIC_TAC_TOE), 2))
    found = [(what, f"{times:.1f}x", f"{target}x", times >= target) for what, times, target in least]
    if TIC_TAC_TOE in games:
        total = complete_games(HostMatch(games[TIC_TAC_TOE], FastChance(Random(0))).begin())
        found.append(("tic-tac-toe: complete games", f"{total:,}", f"{COMPLETE_GAMES:,}", total == COMPLETE_GAMES))
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="Without any: every installed game, and tic-tac-toe.")
    parser.add_argument("--seats", type=int, help="Without it: the smallest table.")
    parser.add_argument("--option", action="append", metavar="KEY=VALUE")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.4, help="Of CPU time, for each engine in each round.")
    arguments = parser.parse_args()
    games = chosen_rules(arguments)
    with start_peers() as peers:
        samples = measure(games, peers, arguments.rounds, arguments.seconds)
    labels = {name: f"{name}, {rules.seats} seats" for name, rules in games.items()} | {CATAN: "Catanatron, 4 seats"}
    labels |= {name: f"OpenSpiel {kind} {name.removeprefix('python_')}" for name, kind in OPEN_SPIEL.items()}
    rows = [row(samples, name, label) for name, label in labels.items() if name in samples]
    table(["Random play", "Decisions/s", "Ratio", "Matches/s", "Forced", "Copy µs"], rows)
    say()
    checked = targets(games, samples)
    table(["What", "Measured", "Target", "Met"], [[*cells, "yes" if met else "NO"] for *cells, met in checked])
    sys.exit(not all(met for *_, met in checked))


if __name__ == "__main__":
    main()
