"""The effects of the cards that are played in battles."""

from typing import TYPE_CHECKING

from turnwright_warcraft import forces, moments
from turnwright_warcraft.battle import armies, casualties, combat, volleys
from turnwright_warcraft.effects.base import UNPLAYABLE, UNTARGETED, Effect, Target, Targets
from turnwright_warcraft.narration import battle_events as events
from turnwright_warcraft.pieces import FLYING
from turnwright_warcraft.state import NOBODY, Army, Fighter, Match

if TYPE_CHECKING:
    from turnwright_warcraft.content import effects as printed  # noqa: F401


def _among(match: Match, army: Army, fighters: list[Fighter]) -> Targets:
    """Each of these fighters as a target, which `Fighter(*target)` turns back."""
    return [(tuple(fighter), armies.label(match, army, fighter)) for fighter in sorted(set(fighters))]


class DispelMagic(Effect["printed.DispelMagic"]):
    """Cancels a card that the enemy has just played in a battle."""

    moment = moments.ANSWER

    def apply(self, match: Match, seat: int, target: Target) -> None:
        casts = armies.battle_of(match).casts
        casts[-1] = casts[-1]._replace(cancelled=True)


class Invisibility(Effect["printed.Invisibility"]):
    """Your side takes fewer casualties."""

    moment = moments.BEFORE_CASUALTIES

    def targets(self, match: Match, seat: int) -> Targets:
        return UNTARGETED if armies.own(match, seat).losses else UNPLAYABLE

    def apply(self, match: Match, seat: int, target: Target) -> None:
        army = armies.own(match, seat)
        army.losses = max(0, army.losses - self.card.fewer)


class Polymorph(Effect["printed.Polymorph"]):
    """One enemy unit doesn't attack this round."""

    moment = moments.BATTLE_ROUND

    def targets(self, match: Match, seat: int) -> Targets:
        enemy = armies.enemy(match, seat)
        return _among(match, enemy, armies.awake(enemy))

    def apply(self, match: Match, seat: int, target: Target) -> None:
        armies.enemy(match, seat).polymorphed.append(Fighter(*target))


class Devour(Effect["printed.Devour"]):
    """One enemy ground unit sits out, and dies unless its side wins."""

    moment = moments.BATTLE_ROUND

    def targets(self, match: Match, seat: int) -> Targets:
        enemy = armies.enemy(match, seat)
        return _among(match, enemy, [fighter for fighter in enemy.fighters if fighter.kind != FLYING])

    def apply(self, match: Match, seat: int, target: Target) -> None:
        enemy, prey = armies.enemy(match, seat), Fighter(*target)
        if prey not in armies.awake(enemy):
            enemy.polymorphed.remove(prey)
        enemy.fighters.remove(prey)
        enemy.devoured.append(prey)
        forces.lift(match, match.state.players[prey.seat], prey.kind, prey.hex)  # Until `battle.ending` settles it.


class Ensnare(Effect["printed.Ensnare"]):
    """Ensnare and Web: enemy flyers can be melee casualties for this battle."""

    moment = moments.MELEE_PHASE

    def targets(self, match: Match, seat: int) -> Targets:
        enemy = armies.enemy(match, seat)
        has_flyers = any(unit.kind == FLYING for unit in enemy.fighters)
        return UNTARGETED if has_flyers and not enemy.grounded else UNPLAYABLE

    def apply(self, match: Match, seat: int, target: Target) -> None:
        armies.enemy(match, seat).grounded = True


class EnvenomedSpears(Effect["printed.EnvenomedSpears"]):
    """Roll your misses again, once, this phase."""

    moment = moments.BEFORE_ROLLING

    def targets(self, match: Match, seat: int) -> Targets:
        return UNPLAYABLE if seat in armies.battle_of(match).rerolling else UNTARGETED

    def apply(self, match: Match, seat: int, target: Target) -> None:
        armies.battle_of(match).rerolling.append(seat)


class Pillage(Effect["printed.Pillage"]):
    """Take the cost of an enemy casualty from its owner."""

    moment = moments.AFTER_ENEMY_CASUALTY

    def apply(self, match: Match, seat: int, target: Target) -> None:
        fallen = armies.battle_of(match).last_fallen
        assert fallen is not None
        cost, players = match.tables.trains[fallen.kind], match.state.players
        looter, owner = players[seat], players[fallen.seat]
        gold, lumber = min(cost.gold, owner.gold), min(cost.lumber, owner.lumber)
        owner.gold, owner.lumber = owner.gold - gold, owner.lumber - lumber
        looter.gold, looter.lumber = looter.gold + gold, looter.lumber + lumber
        match.report(events.pillaged, seat, gold, lumber, fallen.seat)


class FaerieFire(Effect["printed.FaerieFire"]):
    """Each of your dice counts less this phase."""

    moment = moments.BEFORE_ROLLING

    def apply(self, match: Match, seat: int, target: Target) -> None:
        eased = armies.battle_of(match).eased
        eased[seat] = eased.get(seat, 0) + self.card.less


class Marksmanship(Effect["printed.Marksmanship"]):
    """You choose the enemy's next casualty."""

    moment = moments.BEFORE_ENEMY_CASUALTY

    def targets(self, match: Match, seat: int) -> Targets:
        return UNPLAYABLE if armies.battle_of(match).owing == NOBODY else UNTARGETED

    def apply(self, match: Match, seat: int, target: Target) -> None:
        # This step runs before the owner's, which then finds the casualty chosen and has no moves.
        match.push(casualties.Casualty.name, seat)


class MoonGlaive(Effect["printed.MoonGlaive"]):
    """Roll one more die for each of your hits."""

    moment = moments.AFTER_ROLLING

    def targets(self, match: Match, seat: int) -> Targets:
        has_hit = any(volley.seat == seat and combat.hits(volley) for volley in armies.own(match, seat).volleys)
        return UNTARGETED if has_hit else UNPLAYABLE

    def apply(self, match: Match, seat: int, target: Target) -> None:
        army = armies.own(match, seat)
        for at, volley in enumerate(army.volleys):
            if volley.seat == seat:
                army.volleys[at] = volleys.roll(match, army, volley, combat.hits(volley))


class Curse(Effect["printed.Curse"]):
    """Roll for each enemy hit, and a low roll cancels it."""

    moment = moments.AFTER_ROLLING

    def targets(self, match: Match, seat: int) -> Targets:
        return UNTARGETED if any(map(combat.hits, armies.enemy(match, seat).volleys)) else UNPLAYABLE

    def apply(self, match: Match, seat: int, target: Target) -> None:
        enemy, rolls, cancelled = armies.enemy(match, seat), [], 0
        for at, volley in enumerate(enemy.volleys):
            standing = []
            for die in volley.dice:
                if die <= combat.highest_hit(volley):
                    roll = match.chance.roll()
                    rolls.append(roll)
                    if roll <= self.card.up_to:
                        cancelled += 1
                        continue
                standing.append(die)
            enemy.volleys[at] = volley._replace(dice=tuple(standing))
        match.report(events.cursed, rolls, cancelled)
