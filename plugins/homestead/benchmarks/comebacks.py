"""How often the first combat's winner takes the match, and how matches end, between greedy bots.

python plugins/homestead/benchmarks/comebacks.py [--matches N] [--seed N] [--cards FILE]
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random

import turnwright as tw
from turnwright.lab.statistics import wilson
from turnwright.testing import Trial


def greedy_move(match: tw.Match, random: Random) -> object:
    advice = match.advise()
    assert advice is not None
    best = max(advice)
    return random.choice([move for move, merit in zip(match.moves, advice, strict=True) if merit == best])


def latest_winner(match: tw.Match) -> int | None:
    """The seat that won the latest combat, or None if there has been none or it was tied."""
    if len({found.total for found in match.state.sums}) < 2:
        return None
    return int(max(match.state.sums, key=lambda found: found.total).seat)


def play(map_name: str, cards: str | None, seed: int) -> tuple[tw.Outcome, int | None]:
    """A match's outcome, and the winner of the first combat that had one and left the match to be played."""
    match = Trial("homestead", options={"map": map_name}, cards=cards, seed=seed).match
    random, first = Random(f"bots {seed}"), None
    while match.outcome is None:
        if first is None:
            first = latest_winner(match)
        match.play(greedy_move(match, random))
    return match.outcome, first


def share(count: int, total: int) -> str:
    low, high = wilson(count, total)
    return f"{count} of {total}, {count / total:.1%} (95% interval {low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000, help="On each map.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cards", type=Path, help="A card file, in place of the stock set.")
    arguments = parser.parse_args()
    cards = arguments.cards and arguments.cards.read_text(encoding="utf-8")
    seeds = range(arguments.seed * arguments.matches, (arguments.seed + 1) * arguments.matches)
    for map_name in ("town", "desert"):
        results = [play(map_name, cards, seed) for seed in seeds]
        kept = [outcome.ranks[first] < outcome.ranks[1 - first] for outcome, first in results if first is not None]
        print(f"{map_name}: the first combat's winner takes {share(sum(kept), len(kept))}")
        endings = Counter(outcome.reason for outcome, _ in results)
        for reason in ("token killed", "overran", "round limit"):
            print(f"  {reason}: {share(endings[reason], len(results))}", flush=True)


if __name__ == "__main__":
    main()
