"""Each simple strategy against the greedy bot, which has all the other seats. The strategy takes the seats in turn.

python -m tests.benchmarks.strategies GAME [STRATEGY ...] [--matches N] [--seats N] [--option KEY=VALUE] [--seed N]
"""

import argparse
import importlib
import sys
from collections import Counter
from random import Random

from turnwright.bots.simple import choose_greedily
from turnwright.cli.flags import pairs
from turnwright.core.bots import play_out
from turnwright.core.chance import FastChance
from turnwright.core.host_match import HostMatch
from turnwright.core.rules import rules_for
from turnwright.lab.statistics import wilson

MOST_WON_OR_DRAWN = 0.25
DRAW_CAN_BE_FORCED = {("tree-hunters", 2)}
RESULTS = {0: "lost", 1: "won"}


def contest(rules, strategy, matches, seed):
    results = Counter()
    for number in range(matches):
        seat, choosers = number % rules.seats, [choose_greedily] * rules.seats
        choosers[seat] = strategy
        match = HostMatch(rules, FastChance(Random(f"dice {seed} {number}"))).begin()
        play_out(match, choosers, Random(f"bots {seed} {number}"))
        results[RESULTS.get(match.evaluate(seat), "drew")] += 1
    return results


def report(rules, name, results):
    if (rules.game.id, rules.seats) in DRAW_CAN_BE_FORCED:
        measure, paid, most = "Won", results["won"], 0
    else:
        measure, paid, most = "Won or drew", results["won"] + results["drew"], MOST_WON_OR_DRAWN
    share, (low, high) = paid / results.total(), wilson(paid, results.total())
    print(
        f"{name}: won {results['won']}, drew {results['drew']}, lost {results['lost']}. {measure} {share:.0%} "
        f"(95% interval {low:.0%} to {high:.0%}). Target {'met' if share <= most else 'MISSED'}.",
        flush=True,
    )
    return share <= most


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("names", nargs="*", metavar="strategy", help="Without any: all of the game's.")
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--option", action="append", metavar="KEY=VALUE")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    strategies = importlib.import_module(f"{__package__}.{arguments.game.replace('-', '_')}").STRATEGIES
    rules = rules_for(arguments.game, arguments.seats, pairs(arguments.option))
    met = [
        report(rules, name, contest(rules, strategies[name], arguments.matches, arguments.seed))
        for name in arguments.names or strategies
    ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
