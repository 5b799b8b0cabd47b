"""How often a season's online match passes from one person to another. The greedy bot chooses for each of them.

python -m tests.benchmarks.handovers GAME [--seats N] [--matches N] [--option KEY=VALUE]
"""

import argparse
import statistics

from turnwright.bots.simple import choose_greedily
from turnwright.cli.flags import pairs
from turnwright.core.rules import rules_for
from turnwright.referee.referee import Referee


def handovers(rules, seed):
    referee = Referee.start(rules, [None] * rules.seats, seed, routine_answers=True)
    count, holder = 0, referee.to_act
    while (seat := referee.to_act) is not None:
        count, holder = count + (seat != holder), seat
        referee.command(seat, str(choose_greedily(referee.decision(seat))))
    return count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--matches", type=int, default=60)
    parser.add_argument("--option", action="append", metavar="KEY=VALUE")
    arguments = parser.parse_args()
    rules = rules_for(arguments.game, arguments.seats, pairs(arguments.option))
    counts = [handovers(rules, seed) for seed in range(arguments.matches)]
    low, median, high = statistics.quantiles(counts, n=4)
    print(f"{arguments.game}, {rules.seats} people: median {median:g} times, the middle half from {low:g} to {high:g}.")


if __name__ == "__main__":
    main()
