"""What each side brings to a combat, and what the totals come to."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import turnwright as tw
from turnwright_homestead import content
from turnwright_homestead.state import Army, Face, Match, Sum
from turnwright_homestead.tables import Tables, leader_of

ICON, ABILITY = "icon", "ability"


class Fighter(NamedTuple):
    kind: str
    attack: int


_fighter = cache(Fighter)  # Looking one up is several times quicker than building it.


class Side(NamedTuple):
    """One seat's part in the combat in hand: who fights, its die, and the force that they make."""

    seat: int
    fighters: list[Fighter]
    face: Face
    force: tw.Force

    def sum_to(self, total: int) -> Sum:
        """The terms are the fighters' kinds, the modifiers and the die. The icon's goes by `icon KIND`."""
        terms = [(fighter.kind, fighter.attack) for fighter in self.fighters]
        for name, amount in self.force.modifiers:
            if amount:
                detail = self.face.icon if name == ICON else "bonus"
                terms.append((f"{name} {detail}", amount))
        terms.append(("die roll", self.face.number))
        return Sum(self.seat, tuple(terms), total)


def resolve(attacker: tw.Force, defender: tw.Force) -> tuple[tw.Toll, tw.Toll]:
    """The lower total loses its one line, and a tie changes nothing."""
    attack, defence = _total(attacker), _total(defender)
    return tw.Toll(attack, int(attack < defence)), tw.Toll(defence, int(defence < attack))


def _total(force: tw.Force) -> int:
    return force.strength + sum(force.dice) + sum([amount for _, amount in force.modifiers])


def fighters_on(tables: Tables, army: Army, spaces: Sequence[int]) -> list[Fighter]:
    """The units on foot there, the riders, and the mounts that have any."""
    attacks = tables.leaders[army.character].attacks
    fighters = [_fighter(piece.name, attacks[piece.name]) for piece in army.foot if piece.space in spaces]
    for mount in army.mounts:
        if mount.riders and mount.piece.space in spaces:
            load = tables.attack_per_rider[mount.kind] * len(mount.riders)
            fighters.append(_fighter(mount.kind, attacks[mount.kind] + load))
            fighters += [_fighter(rider, attacks[rider]) for rider in mount.riders]
    return fighters


def attack_of(fighters: Sequence[Fighter]) -> int:
    return sum([fighter.attack for fighter in fighters])


def icon_bonus(tables: Tables, icon: str, fighters: Sequence[Fighter], enemies: int) -> int:
    """What the best of the fighters with this icon adds to the total."""
    attacks = [fighter.attack for fighter in fighters if fighter.kind == icon]
    if not attacks:
        return 0
    bonus = tables.units[icon].bonus
    if type(bonus) is content.DoubleAttack:
        return max(attacks)
    if type(bonus) is content.AddAttack:
        return bonus.amount
    if type(bonus) is content.AttackPerEnemy:
        return bonus.amount * enemies
    return 0


def is_gathering_aid(match: Match) -> bool:
    """Whether helpers are being named before the roll. One that an Intel brings joins after it."""
    return match.outcome is None and match.phase == "aid" and match.detail is None


def sides(match: Match) -> tuple[Side, Side]:
    """The attacker and the defender of the combat in hand, once both have rolled."""
    state, attacker, defender = match.state, match.turn, 1 - match.turn
    attackers = fighters_on(match.tables, state.armies[attacker], state.fighting[attacker])
    defenders = fighters_on(match.tables, state.armies[defender], state.fighting[defender])
    return _side(match, attacker, attackers, len(defenders)), _side(match, defender, defenders, len(attackers))


def _side(match: Match, seat: int, fighters: list[Fighter], enemies: int) -> Side:
    leader, face = leader_of(match, seat), match.state.rolled(seat)
    modifiers = (
        (ICON, icon_bonus(match.tables, face.icon, fighters, enemies)),
        (ABILITY, leader.attack_bonus if seat == match.turn else leader.defence_bonus),
    )
    return Side(seat, fighters, face, tw.Force(seat, (face.number,), attack_of(fighters), modifiers))
