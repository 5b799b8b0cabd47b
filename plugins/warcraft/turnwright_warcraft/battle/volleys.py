"""The dice of one phase, and the casualties that they cause. A volley is one player's dice, as a `tw.Force`."""

from itertools import zip_longest

import turnwright as tw
from turnwright_warcraft import decks, moments
from turnwright_warcraft.battle import abilities, armies, casualties, combat
from turnwright_warcraft.narration import battle_events as events
from turnwright_warcraft.state import DEFENDERS, Army, Battle, Match

Roles = tuple[int, ...]  # The detail of `Aim` and `Fire`: the attackers, the defenders, or both.


class Aim(tw.Automatic):
    """Those who are about to roll may play cards."""

    name = "aim"

    def run(self, match: Match, seat: int) -> None:
        battle = armies.battle_of(match)
        firing: Roles = match.detail
        rolling = [owner for role in firing for owner in armies.shooters(battle.armies[role], battle.phase)]
        if rolling:
            match.push(Fire.name, seat, firing)
            decks.offer(match, moments.BEFORE_ROLLING, rolling)


class Fire(tw.Automatic):
    """Each player rolls a die for every unit of the phase's kind. Then anyone in the battle may play cards."""

    name = "fire"

    def run(self, match: Match, seat: int) -> None:
        battle = armies.battle_of(match)
        firing: Roles = match.detail
        for role in firing:
            army = battle.armies[role]
            for owner, units in armies.shooters(army, battle.phase).items():
                army.volleys.append(_volley(match, battle, army, owner, units))
        match.push(Tally.name, seat)
        decks.offer(match, moments.AFTER_ROLLING, armies.everyone(battle))


def _volley(match: Match, battle: Battle, army: Army, seat: int, units: int) -> tw.Force:
    modifiers, dice = [], units
    if seat in battle.eased:
        modifiers.append((combat.EASED, battle.eased[seat]))
    if abilities.has_area_attack(match, army, seat, battle.phase):
        modifiers.append((combat.AREA_ATTACK, 1))
    if abilities.has_bloodlust(match, army, seat):
        dice += 1
        match.report(events.bloodlust, seat)
    unrolled = tw.Force(seat, (), armies.strength(match, seat, battle.phase), tuple(modifiers))
    return roll(match, army, unrolled, dice)


def roll(match: Match, army: Army, volley: tw.Force, count: int) -> tw.Force:
    """The volley with this many more dice. With Envenomed Spears, their misses are rolled again."""
    seat, highest = volley.seat, combat.highest_hit(volley)
    assert seat is not None
    dice = first = match.chance.dice(count)
    second: tuple[int, ...] = ()
    if seat in armies.battle_of(match).rerolling:
        hits = tuple(die for die in first if die <= highest)
        second = match.chance.dice(count - len(hits))
        dice = hits + second
    abilities.note_dead_to_raise(match, army, seat, dice)
    match.report(events.rolled, seat, highest, first, second, dice)
    return tw.Force(seat, volley.dice + dice, volley.strength, volley.modifiers)


class Tally(tw.Automatic):
    """The combat hook turns the volleys into each army's losses. The defender will choose the first."""

    name = "tally"

    def run(self, match: Match, seat: int) -> None:
        battle = armies.battle_of(match)
        attackers, defenders = battle.armies
        # A force has one strength, so allies' volleys go through the hook separately.
        for attacking, defending in zip_longest(attackers.volleys, defenders.volleys):
            attack, defence = _force(match, attackers, attacking), _force(match, defenders, defending)
            attackers_toll, defenders_toll = match.combat(attack, defence)
            attackers.losses += max(0, attackers_toll.losses)
            defenders.losses += max(0, defenders_toll.losses)
            match.report(events.ones_counted, attack, defence)
        attackers.volleys, defenders.volleys = [], []
        suffering = [army for army in battle.armies if army.losses]
        if suffering:
            match.push(casualties.Casualties.name, seat, DEFENDERS)
            at_risk = [owner for army in suffering if armies.exposed(battle, army) for owner in armies.seats_in(army)]
            decks.offer(match, moments.BEFORE_CASUALTIES, at_risk)


def _force(match: Match, army: Army, volley: tw.Force | None) -> tw.Force:
    """An army as the combat hook sees it: one of its volleys or no dice, with any Heal. Guards have no seat."""
    owner, dice, strength, modifiers = volley or tw.Force(army.lead)
    if abilities.has_heal(match, army):
        modifiers += ((combat.HEAL, 1),)
    return tw.Force(None if owner == match.tables.guards else owner, dice, strength, modifiers)
