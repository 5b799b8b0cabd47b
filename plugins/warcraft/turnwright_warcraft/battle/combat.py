"""What one exchange of dice comes to. A pure function, which house rules may wrap."""

from functools import lru_cache

import turnwright as tw

# The modifiers that a force may have.
AREA_ATTACK = "area-attack"
HEAL = "heal"
EASED = "eased"  # How much less each die counts, by Faerie Fire.


def highest_hit(force: tw.Force) -> int:
    """A die hits on its unit's strength or less."""
    return force.strength + force.modifier(EASED) if force.modifiers else force.strength


def hits(force: tw.Force) -> int:
    highest = highest_hit(force)
    return sum(die <= highest for die in force.dice)


@lru_cache(maxsize=4096)
def resolve(attacker: tw.Force, defender: tw.Force) -> tuple[tw.Toll, tw.Toll]:
    """Each side's hits, and the casualties that it suffers."""
    return (
        tw.Toll(hits(attacker), _casualties(firing=defender, target=attacker)),
        tw.Toll(hits(defender), _casualties(firing=attacker, target=defender)),
    )


def _casualties(firing: tw.Force, target: tw.Force) -> int:
    """Each hit costs a unit. Area Attack adds one for each 1 rolled, and Heal takes one off."""
    casualties, ones = hits(firing), firing.dice.count(1)
    if firing.modifier(AREA_ATTACK):
        casualties += ones
    if target.modifier(HEAL):
        casualties -= ones
    return max(0, casualties)
