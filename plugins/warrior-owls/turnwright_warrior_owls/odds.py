"""The odds of a roll and of a whole battle, for the bots and for the notes beside moves."""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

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
    return odds_starting_with(most_attack_dice(attackers), attackers, defenders)


def odds_starting_with(dice: int, attackers: int, defenders: int) -> float:
    """The same, if the first roll is of this many dice."""
    odds = roll_odds(dice, defence_dice(defenders))
    return sum(chance * battle_odds(attackers - lost, defenders - slain) for (lost, slain), chance in odds.items())


class Forecast(NamedTuple):
    """How a battle that is fought out will end. The chances of conquest and of `match_ends` leave that of defeat."""

    conquest: float
    survivors: float  # The attackers left, if they conquer.
    match_ends: float  # A team is beaten before the space falls.
    slain: float  # The defenders killed, if the attackers are defeated.


@cache
def forecast(attackers: int, defenders: int, attackers_margin: int, defenders_margin: int) -> Forecast:
    """A team's margin is the number of further losses that would end the match."""
    if not defenders:
        return Forecast(1.0, attackers, 0.0, 0.0)
    if attackers_margin <= 0 or defenders_margin <= 0:
        return Forecast(0.0, 0.0, 1.0, 0.0)
    if not attackers:
        return Forecast(0.0, 0.0, 0.0, 0.0)
    conquest = survivors = match_ends = defeat = slain = 0.0
    for (lost, killed), chance in roll_odds(most_attack_dice(attackers), defence_dice(defenders)).items():
        rest = forecast(attackers - lost, defenders - killed, attackers_margin - lost, defenders_margin - killed)
        conquest += chance * rest.conquest
        survivors += chance * rest.conquest * rest.survivors
        match_ends += chance * rest.match_ends
        defeated = chance * (1 - rest.conquest - rest.match_ends)
        defeat += defeated
        slain += defeated * (killed + rest.slain)
    return Forecast(conquest, survivors / conquest if conquest else 0.0, match_ends, slain / max(defeat, 1e-9))
