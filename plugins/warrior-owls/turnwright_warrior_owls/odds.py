"""The odds of a roll and of a whole battle, for the bots and for the notes beside moves."""

from collections import Counter
from functools import cache
from itertools import product

from turnwright_warrior_owls.combat import compare_dice, defence_dice, most_attack_dice


@cache
def roll_odds(attack_count: int, defence_count: int) -> dict[tuple[int, int], float]:
    """The chance of each (attacker's losses, defender's losses), with these numbers of dice."""
    attacks = product(range(1, 7), repeat=attack_count)
    defences = product(range(1, 7), repeat=defence_count)
    tolls = (compare_dice(attack, defence) for attack, defence in product(attacks, defences))
    counts = Counter((attacker.losses, defender.losses) for attacker, defender in tolls)
    return {losses: count / counts.total() for losses, count in counts.items()}


@cache
def battle_odds(attackers: int, defenders: int) -> float:
    """The chance of conquest with the most dice every time. `attackers` excludes the owl that stays behind."""
    if not attackers or not defenders:
        return float(not defenders)
    odds = roll_odds(most_attack_dice(attackers), defence_dice(defenders))
    return sum(chance * battle_odds(attackers - lost, defenders - slain) for (lost, slain), chance in odds.items())
