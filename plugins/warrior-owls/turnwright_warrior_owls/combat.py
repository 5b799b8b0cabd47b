"""One roll of the dice, and the odds of a whole battle."""

from collections import Counter
from functools import cache
from itertools import product

import turnwright as tw

MOST_ATTACK_DICE, MOST_DEFENCE_DICE = 3, 2


def resolve(attacker: tw.Force, defender: tw.Force) -> tuple[tw.Toll, tw.Toll]:
    return _tolls(attacker.dice, defender.dice)


def _tolls(attack: tuple[int, ...], defence: tuple[int, ...]) -> tuple[tw.Toll, tw.Toll]:
    return _sorted_tolls(tuple(sorted(attack)), tuple(sorted(defence)))


@cache
def _sorted_tolls(attack: tuple[int, ...], defence: tuple[int, ...]) -> tuple[tw.Toll, tw.Toll]:
    wins = [ours > theirs for ours, theirs in zip(reversed(attack), reversed(defence), strict=False)]
    return tw.Toll(sum(attack), wins.count(False)), tw.Toll(sum(defence), wins.count(True))


@cache
def roll_odds(attack_dice: int, defence_dice: int) -> dict[tuple[int, int], float]:
    """The chance of each (attacker's losses, defender's losses)."""
    rolls = product(range(1, 7), repeat=attack_dice + defence_dice)
    tolls = (_tolls(roll[:attack_dice], roll[attack_dice:]) for roll in rolls)
    counts = Counter((ours.losses, theirs.losses) for ours, theirs in tolls)
    return {losses: count / counts.total() for losses, count in counts.items()}


@cache
def battle_odds(attackers: int, defenders: int) -> float:
    """The chance of conquest with the most dice every time. `attackers` excludes the owl that stays behind."""
    if not attackers or not defenders:
        return float(not defenders)
    odds = roll_odds(min(attackers, MOST_ATTACK_DICE), min(defenders, MOST_DEFENCE_DICE))
    return sum(chance * battle_odds(attackers - lost, defenders - slain) for (lost, slain), chance in odds.items())
