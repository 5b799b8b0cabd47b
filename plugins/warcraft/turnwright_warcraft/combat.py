"""What one exchange of dice comes to. A pure function, which house rules may wrap."""

from functools import lru_cache

import turnwright as tw

AREA_ATTACK, HEAL, SLOW_POISON, BLOODLUST, RAISE_DEAD = "area-attack", "heal", "slow-poison", "bloodlust", "raise-dead"
EASED = "eased"  # How much less each die counts.


def highest_hit(force: tw.Force) -> int:
    return force.strength + force.modifier(EASED) if force.modifiers else force.strength


def hits(force: tw.Force) -> int:
    highest = highest_hit(force)
    return sum(die <= highest for die in force.dice)


@lru_cache(maxsize=4096)
def resolve(attacker: tw.Force, defender: tw.Force) -> tuple[tw.Toll, tw.Toll]:
    """Each side's hits, and the casualties that it suffers."""
    return (
        tw.Toll(hits(attacker), _casualties(defender, attacker)),
        tw.Toll(hits(defender), _casualties(attacker, defender)),
    )


def _casualties(firing: tw.Force, target: tw.Force) -> int:
    extra_for_a_one = bool(firing.modifier(AREA_ATTACK)) - bool(target.modifier(HEAL))
    return max(0, hits(firing) + firing.dice.count(1) * extra_for_a_one)
