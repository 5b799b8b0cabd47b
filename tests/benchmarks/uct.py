"""The search bot against plain UCT at Connect Four, with the same CPU time for a move. Seats alternate.

python -m tests.benchmarks.uct [--matches N] [--seconds S] [--exploration C] [--seed N]
"""

import argparse
import math
import sys
import time
from collections import Counter
from random import Random

from tests.support.connect_four import CONNECT_FOUR
from turnwright.bots import search
from turnwright.core.bots import play_out
from turnwright.core.chance import FastChance
from turnwright.core.host_match import HostMatch
from turnwright.core.rules import Rules
from turnwright.lab.statistics import wilson

TARGET = 0.6


class Node:
    def __init__(self, match, move, mover, random):
        self.match, self.move, self.mover = match, move, mover
        self.untried = random.sample(list(match.moves), len(match.moves))
        self.children, self.total, self.visits = [], 0.0, 0


def plain_uct(seconds, exploration):
    """Kocsis and Szepesvári's search: UCB1 down the tree, one new node, and a random playout."""

    def most_promising(node):
        log = math.log(node.visits)
        return max(node.children, key=lambda c: c.total / c.visits + exploration * math.sqrt(log / c.visits))

    def choose(decision):
        random, until = decision.random, time.process_time() + seconds
        root = Node(decision.imagine(), None, decision.seat, random)
        while time.process_time() < until:
            node, path = root, [root]
            while node.children and not node.untried:
                path.append(node := most_promising(node))
            if node.untried:
                after, move = node.match.copy(), node.untried.pop()
                after.play(move)
                node.children.append(Node(after, move, node.match.seat, random))
                path.append(node := node.children[-1])
            end = node.match.copy()
            while moves := end.moves:
                end.play(moves[int(random.random() * len(moves))])
            shares = end.evaluate(0), end.evaluate(1)
            for visited in path:
                visited.visits += 1
                visited.total += shares[visited.mover]
        return max(root.children, key=lambda child: child.visits).move

    return choose


def timed(choose, name, spent):
    def timed_choice(decision):
        began = time.process_time()
        move = choose(decision)
        spent[name] += time.process_time() - began
        return move

    return timed_choice


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=0.05, help="Of CPU time, for each move.")
    parser.add_argument("--exploration", type=float, default=math.sqrt(2), help="Plain UCT's constant.")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    search.monotonic = time.process_time
    rules, shares, spent = Rules(CONNECT_FOUR, 2), Counter(), Counter()
    ours = timed(search.make_search(f"{arguments.seconds}s"), "search", spent)
    theirs = timed(plain_uct(arguments.seconds, arguments.exploration), "UCT", spent)
    for number in range(arguments.matches):
        seat, stream = number % 2, Random(f"{arguments.seed} {number}")
        match = HostMatch(rules, FastChance(stream)).begin()
        shares[play_out(match, [theirs, ours] if seat else [ours, theirs], stream).evaluate(seat)] += 1
    won, (low, high) = shares[1] / arguments.matches, wilson(shares[1], arguments.matches)
    print(
        f"Search won {shares[1]}, drew {shares[0.5]} and lost {shares[0]}: it won {won:.0%} (95% interval {low:.0%} to "
        f"{high:.0%}), in {spent['search']:.0f} s against {spent['UCT']:.0f} s. "
        f"Target {'met' if won >= TARGET else 'MISSED'}."
    )
    sys.exit(won < TARGET)


if __name__ == "__main__":
    main()
