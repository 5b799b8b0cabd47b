"""Between greedy bots: how often the first combat's winner takes the match, how matches end, and which side wins.

python plugins/homestead/benchmarks/comebacks.py [--matches N] [--seed N] [--cards FILE]
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple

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


class Result(NamedTuple):
    reason: str
    winner: int | None
    first_blood: int | None  # The winner of the first combat that had one and left the match to be played.
    starter: int
    lawman: int | None  # The seat of the only lawman.


def play(map_name: str, cards: str | None, seed: int) -> Result:
    match = Trial("homestead", options={"map": map_name}, cards=cards, seed=seed).match
    random, first_blood = Random(f"bots {seed}"), None
    while match.outcome is None:
        if first_blood is None:
            first_blood = latest_winner(match)
        match.play(greedy_move(match, random))
    ranks = match.outcome.ranks
    sides = [match.content.characters[army.character].side for army in match.state.armies]
    winner = ranks.index(1) if len(set(ranks)) == 2 else None
    lawman = sides.index("lawman") if len(set(sides)) == 2 else None
    return Result(match.outcome.reason, winner, first_blood, match.state.first, lawman)


def share(count: int, total: int) -> str:
    if not total:
        return "in no match"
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
        print(f"In the {map_name}:")
        fought = [result.winner == result.first_blood for result in results if result.first_blood is not None]
        print(f"  the first combat's winner wins {share(sum(fought), len(fought))}")
        mixed = [result for result in results if result.lawman is not None]
        lawmen = sum(result.winner == result.lawman for result in mixed)
        bandits = sum(result.winner not in (result.lawman, None) for result in mixed)
        print(f"  a lawman beats a bandit {share(lawmen, len(mixed))}")
        print(f"  a bandit beats a lawman {share(bandits, len(mixed))}")
        alike = [result.winner == result.starter for result in results if result.lawman is None]
        print(f"  between two of one side, the starter wins {share(sum(alike), len(alike))}")
        endings = Counter(result.reason for result in results)
        for reason in ("token killed", "overran", "round limit"):
            print(f"  {reason}: {share(endings[reason], len(results))}", flush=True)


if __name__ == "__main__":
    main()
