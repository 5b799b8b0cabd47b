"""Who is destroyed in a smush, a smush-off or a shot."""

from functools import lru_cache
from typing import NamedTuple

import turnwright as tw
from turnwright_vankor_wars.pieces import Piece
from turnwright_vankor_wars.scoring import capture
from turnwright_vankor_wars.state import Match

SMUSH, SHOT = "smush", "shot"


@lru_cache(maxsize=4096)
def resolve(attacker: tw.Force, defender: tw.Force) -> tuple[tw.Toll, tw.Toll]:
    """A defender without a die is destroyed. Otherwise the lower die is, and a tie destroys neither."""
    if not defender.dice:
        return tw.Toll(attacker.strength, 0), tw.Toll(0, 1)
    attack, defense = sum(attacker.dice), sum(defender.dice)
    return tw.Toll(attack, int(attack < defense)), tw.Toll(defense, int(defense < attack))


class Fighter(NamedTuple):
    """One side of a fight that is over."""

    piece: Piece
    square: int
    total: int
    is_destroyed: bool


def fight(match: Match, kind: str, start: int, end: int, with_dice: bool = False) -> tuple[Fighter, Fighter]:
    """The piece at start attacks the one at end, by `resolve` and any house rules. Each captures what it destroys."""
    state = match.state
    attacker, defender = state.occupant(start), state.occupant(end)
    attack_dice = match.chance.dice(1) if with_dice else ()
    defense_dice = match.chance.dice(1) if with_dice else ()
    attack, defense = match.combat(
        tw.Force(attacker.seat, attack_dice, attacker.size, modifiers=((kind, 1),)),
        tw.Force(defender.seat, defense_dice, defender.size),
    )
    if defense.losses > 0:
        capture(state, attacker.seat, end)
    if attack.losses > 0:
        capture(state, defender.seat, start)
    return (
        Fighter(attacker, start, attack.total, is_destroyed=attack.losses > 0),
        Fighter(defender, end, defense.total, is_destroyed=defense.losses > 0),
    )
