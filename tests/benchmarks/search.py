"""The search bot against the greedy one, at the game's usual table, for as many matches as fit in the time.

python -m tests.benchmarks.search [GAME ...] [--iterations N] [--minutes M] [--seed N]
"""

import argparse
import sys

from turnwright import lab
from turnwright.bots.search import LAB_ITERATIONS
from turnwright.core import plugins
from turnwright.lab.playing import play_span
from turnwright.lab.statistics import wilson
from turnwright.lab.summary import summarise
from turnwright.lab.tally import Tally


def contest(game, iterations, minutes, seed):
    """Matches come in sets, so that search has each seat equally often."""
    seats = plugins.find_game(game).usual_players or 2
    bots = [f"bot:search:{iterations}", *["bot:greedy"] * (seats - 1)]
    plan, tally = lab.make_plan(game, 10**6, bots, seed=seed), Tally()
    while sum(tally.cpu_seconds.values()) < 60 * minutes:
        tally += play_span(plan, range(tally.games, tally.games + seats))
    summary = summarise(plan, tally)
    won, *others = (seat["wins"] for seat in summary["seats"])
    lost = sum(others)
    decided, (low, high) = won + lost, wilson(won, won + lost)
    met = won >= 0.6 * decided and 2 * decided >= tally.games
    print(
        f"{game}, {iterations} iterations, {tally.games} matches: won {won}, lost {lost}, drew {summary['draws']}, "
        f"crashed {summary['crashes']}. {won / max(decided, 1):.0%} of decided (95% interval {low:.0%} to {high:.0%}). "
        f"Target {'met' if met else 'MISSED'}.",
        flush=True,
    )
    return met and not summary["crashes"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="Without any: every installed game that two can play.")
    parser.add_argument("--iterations", type=int, default=LAB_ITERATIONS)
    parser.add_argument("--minutes", type=float, default=20, help="Of CPU time, for each game.")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    games = arguments.games or [game.id for game, _ in plugins.games() if game.min_players <= 2 <= game.max_players]
    met = [contest(game, arguments.iterations, arguments.minutes, arguments.seed) for game in games]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
