"""One roll of the dice: how many each side rolls, and who loses owls."""

from functools import cache

import turnwright as tw

MOST_ATTACK_DICE, MOST_DEFENCE_DICE = 3, 2


@cache
def most_attack_dice(spare_owls: int) -> int:
    """The attacker rolls one die to three, and no more than the owls that could leave their space."""
    return min(spare_owls, MOST_ATTACK_DICE)


@cache
def defence_dice(defenders: int) -> int:
    """The defender rolls one die for one owl, and otherwise two."""
    return min(defenders, MOST_DEFENCE_DICE)


@cache
def compare_dice(attack: tuple[int, ...], defence: tuple[int, ...]) -> tuple[tw.Toll, tw.Toll]:
    """The attacker's losses and the defender's. Dice pair off from the highest, and the defender wins ties."""
    attackers_lost = defenders_lost = 0
    for attack_die, defence_die in zip(sorted(attack, reverse=True), sorted(defence, reverse=True), strict=False):
        if attack_die > defence_die:
            defenders_lost += 1
        else:
            attackers_lost += 1
    return tw.Toll(sum(attack), attackers_lost), tw.Toll(sum(defence), defenders_lost)
