"""How often a season's online match passes from one person to another. The greedy bot chooses for each of them.

python -m tests.benchmarks.handovers GAME [--seats N] [--matches N] [--plan PHASE] [--option KEY=VALUE]
"""

import argparse
import statistics

from turnwright import Decision
from turnwright.bots.simple import choose_greedily
from turnwright.cli.flags import pairs
from turnwright.core.rules import rules_for
from turnwright.referee.referee import Referee


def moves_through(phase, decision):
    """The seat's own moves until the phase ends, in a match as it imagines it."""
    imagined, own = decision.imagine(), []
    while imagined.phase == phase:
        move = choose_greedily(Decision(imagined, imagined.seat, decision.random))
        own += [str(move)] if imagined.seat == decision.seat else []
        imagined.play(move)
    return own


def handovers(rules, seed, planned_phase=None):
    referee = Referee.start(rules, [None] * rules.seats, seed, routine_answers=True)
    count, holder = 0, referee.to_act
    while (seat := referee.to_act) is not None:
        count, holder = count + (seat != holder), seat
        if referee.position.match.phase == planned_phase:
            referee.plan(seat, moves_through(planned_phase, referee.decision(seat)))
        else:
            referee.command(seat, str(choose_greedily(referee.decision(seat))))
    return count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--matches", type=int, default=60)
    parser.add_argument("--option", action="append", metavar="KEY=VALUE")
    parser.add_argument("--plan", metavar="PHASE", help="Each person plans all their moves in it, when first asked.")
    arguments = parser.parse_args()
    rules = rules_for(arguments.game, arguments.seats, pairs(arguments.option))
    counts = [handovers(rules, seed, arguments.plan) for seed in range(arguments.matches)]
    low, median, high = statistics.quantiles(counts, n=4)
    print(f"{arguments.game}, {rules.seats} people: median {median:g} times, the middle half from {low:g} to {high:g}.")


if __name__ == "__main__":
    main()
