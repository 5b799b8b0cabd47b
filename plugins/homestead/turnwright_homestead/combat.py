"""What each side brings to a combat, and what the totals come to."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_homestead import content
from turnwright_homestead.state import Army, Face, Match, Sum
from turnwright_homestead.tables import Tables, leader_of

ICON, ABILITY = "icon", "ability"

Fighter = tuple[str, int]  # A unit's kind and its attack.


def resolve(attacker: tw.Force, defender: tw.Force) -> tuple[tw.Toll, tw.Toll]:
    """The lower total loses its one line, and a tie changes nothing."""
    attack, defence = _total(attacker), _total(defender)
    return tw.Toll(attack, int(attack < defence)), tw.Toll(defence, int(defence < attack))


def _total(force: tw.Force) -> int:
    return force.strength + sum(force.dice) + sum([amount for _, amount in force.modifiers])


def fighters_on(tables: Tables, army: Army, spaces: Sequence[int]) -> list[Fighter]:
    """Riders fight, and so does a mount that has any."""
    attacks = tables.leaders[army.character].attacks
    fighters = [(piece.name, attacks[piece.name]) for piece in army.foot if piece.space in spaces]
    for mount in army.mounts:
        if mount.riders and mount.piece.space in spaces:
            load = tables.attack_per_rider[mount.kind] * len(mount.riders)
            fighters.append((mount.kind, attacks[mount.kind] + load))
            fighters += [(rider, attacks[rider]) for rider in mount.riders]
    return fighters


def icon_bonus(tables: Tables, icon: str, fighters: Sequence[Fighter], enemies: int) -> int:
    """What the best of the fighters with this icon adds to the total."""
    attacks = [attack for kind, attack in fighters if kind == icon]
    if not attacks:
        return 0
    bonus = tables.units[icon].bonus
    if type(bonus) is content.DoubleAttack:
        return max(attacks)
    if type(bonus) is content.AddAttack:
        return bonus.amount
    return bonus.amount * enemies if type(bonus) is content.AttackPerEnemy else 0


def forces(match: Match) -> tuple[tuple[tw.Force, tw.Force], tuple[list[Fighter], list[Fighter]]]:
    """The two sides of the combat in hand, attacker first, and the fighters that make them up."""
    state, attacker, defender = match.state, match.turn, 1 - match.turn
    attackers = fighters_on(match.tables, state.armies[attacker], state.fighting[attacker])
    defenders = fighters_on(match.tables, state.armies[defender], state.fighting[defender])
    sides = _force(match, attacker, attackers, len(defenders)), _force(match, defender, defenders, len(attackers))
    return sides, (attackers, defenders)


def _force(match: Match, seat: int, fighters: Sequence[Fighter], enemies: int) -> tw.Force:
    leader, face = leader_of(match, seat), match.state.rolled(seat)
    modifiers = (
        (ICON, icon_bonus(match.tables, face.icon, fighters, enemies)),
        (ABILITY, leader.attack_bonus if seat == match.turn else leader.defence_bonus),
    )
    return tw.Force(seat, (face.number,), sum([attack for _, attack in fighters]), modifiers)


def sum_of(seat: int, face: Face, fighters: Sequence[Fighter], force: tw.Force, toll: tw.Toll) -> Sum:
    """The terms are the fighters' kinds, the modifiers and the die. The icon's goes by `icon KIND`."""
    (_, icon), (_, ability) = force.modifiers
    terms = list(fighters)
    if icon:
        terms.append((f"{ICON} {face.icon}", icon))
    if ability:
        terms.append((f"{ABILITY} bonus", ability))
    terms.append(("die roll", face.number))
    return Sum(seat, tuple(terms), toll.total)


def spelled_out(tables: Tables, found: Sum) -> str:
    """As in "Gun-Slinger 2 + Gun-Slinger 2 + Gun-Slinger icon 2 + die 8 = 14"."""
    terms = []
    for label, amount in found.terms:
        what, _, detail = label.partition(" ")
        if not detail:
            what = tables.units[label].name
        elif what == ICON:
            what = f"{tables.units[detail].name} icon"
        if amount or detail:
            terms.append(f"{what} {amount}")
    if unexplained := found.total - sum(amount for _, amount in found.terms):
        terms.append(f"house rule {unexplained}")
    return f"{' + '.join(terms)} = {found.total}"
