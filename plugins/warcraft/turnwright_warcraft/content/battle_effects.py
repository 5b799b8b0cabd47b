"""The effects of the cards that are played in battles."""

from typing import Literal

from pydantic import Field

import turnwright as tw
from turnwright_warcraft import armies, combat, forces, moments, wording
from turnwright_warcraft.content.effect import UNTARGETED, Effect, Target, Targets
from turnwright_warcraft.state import FLYING, NOBODY, Army, Fighter, Match


def _among(match: Match, army: Army, fighters: list[Fighter]) -> Targets:
    return [(tuple(fighter), armies.label(match, army, fighter)) for fighter in sorted(set(fighters))]


class DispelMagic(Effect):
    effect: Literal["dispel-magic"] = Field(description="Cancels a card that the enemy has just played in a battle.")
    moment = moments.ANSWER

    def text(self) -> str:
        return "cancel the card that the enemy has just played"

    def apply(self, match: Match, seat: int, target: Target) -> None:
        casts = armies.battle_of(match).casts
        casts[-1] = casts[-1]._replace(cancelled=True)


class Invisibility(Effect):
    effect: Literal["invisibility"] = Field(description="Your side takes fewer casualties.")
    fewer: int = Field(1, ge=1, le=10, description="The casualties that it prevents.")
    moment = moments.BEFORE_CASUALTIES

    def text(self) -> str:
        return f"take {tw.plural(self.fewer, 'casualty', 'casualties')} fewer"

    def targets(self, match: Match, seat: int) -> Targets:
        return UNTARGETED if armies.own(match, seat).losses else ()

    def apply(self, match: Match, seat: int, target: Target) -> None:
        army = armies.own(match, seat)
        army.losses = max(0, army.losses - self.fewer)


class Polymorph(Effect):
    effect: Literal["polymorph"] = Field(description="One enemy unit doesn't attack this round.")
    moment = moments.BATTLE_ROUND

    def text(self) -> str:
        return "one enemy unit doesn't attack this round"

    def targets(self, match: Match, seat: int) -> Targets:
        enemy = armies.enemy(match, seat)
        return _among(match, enemy, armies.awake(enemy))

    def apply(self, match: Match, seat: int, target: Target) -> None:
        armies.enemy(match, seat).sheep.append(Fighter(*target))


class Devour(Effect):
    effect: Literal["devour"] = Field(description="One enemy ground unit sits out, and dies unless its side wins.")
    moment = moments.BATTLE_ROUND

    def text(self) -> str:
        return "one enemy ground unit sits out, and dies unless its side wins"

    def targets(self, match: Match, seat: int) -> Targets:
        enemy = armies.enemy(match, seat)
        return _among(match, enemy, [fighter for fighter in enemy.fighters if fighter.kind != FLYING])

    def apply(self, match: Match, seat: int, target: Target) -> None:
        enemy, prey = armies.enemy(match, seat), Fighter(*target)
        if prey not in armies.awake(enemy):
            enemy.sheep.remove(prey)
        enemy.fighters.remove(prey)
        enemy.devoured.append(prey)
        forces.lift(match, match.state.players[prey.seat], prey.kind, prey.hex)


class Ensnare(Effect):
    effect: Literal["ensnare"] = Field(description="Enemy flyers can be melee casualties for this battle.")
    moment = moments.MELEE_PHASE

    def text(self) -> str:
        return "melee hits can take enemy flyers for this battle"

    def targets(self, match: Match, seat: int) -> Targets:
        enemy = armies.enemy(match, seat)
        return UNTARGETED if not enemy.grounded and any(unit.kind == FLYING for unit in enemy.fighters) else ()

    def apply(self, match: Match, seat: int, target: Target) -> None:
        armies.enemy(match, seat).grounded = True


class EnvenomedSpears(Effect):
    effect: Literal["envenomed-spears"] = Field(description="Roll your misses again, once, this phase.")
    moment = moments.BEFORE_ROLLING

    def text(self) -> str:
        return "roll your misses again, once, this phase"

    def targets(self, match: Match, seat: int) -> Targets:
        return () if seat in armies.battle_of(match).rerolling else UNTARGETED

    def apply(self, match: Match, seat: int, target: Target) -> None:
        armies.battle_of(match).rerolling.append(seat)


class Pillage(Effect):
    effect: Literal["pillage"] = Field(description="Take the cost of an enemy casualty from its owner.")
    moment = moments.AFTER_ENEMY_CASUALTY

    def text(self) -> str:
        return "take that unit's cost from its owner"

    def apply(self, match: Match, seat: int, target: Target) -> None:
        fallen = armies.battle_of(match).last_fallen
        assert fallen is not None
        cost, players = match.tables.trains[fallen.kind], match.state.players
        looter, owner = players[seat], players[fallen.seat]
        gold, lumber = min(cost.gold, owner.gold), min(cost.lumber, owner.lumber)
        owner.gold, owner.lumber = owner.gold - gold, owner.lumber - lumber
        looter.gold, looter.lumber = looter.gold + gold, looter.lumber + lumber
        match.tell(f"{tw.who(seat)} takes {wording.goods(gold, lumber)} from {wording.who(match, fallen.seat)}.")


class FaerieFire(Effect):
    effect: Literal["faerie-fire"] = Field(description="Each of your dice counts less this phase.")
    less: int = Field(1, ge=1, le=5, description="How much less each die counts.")
    moment = moments.BEFORE_ROLLING

    def text(self) -> str:
        return f"each of your dice counts {self.less} less this phase"

    def apply(self, match: Match, seat: int, target: Target) -> None:
        eased = armies.battle_of(match).eased
        eased[seat] = eased.get(seat, 0) + self.less


class Marksmanship(Effect):
    effect: Literal["marksmanship"] = Field(description="You choose the enemy's next casualty.")
    moment = moments.BEFORE_ENEMY_CASUALTY

    def text(self) -> str:
        return "you choose the enemy's next casualty"

    def targets(self, match: Match, seat: int) -> Targets:
        return () if armies.battle_of(match).owing == NOBODY else UNTARGETED

    def apply(self, match: Match, seat: int, target: Target) -> None:
        match.push("casualty", seat)


class MoonGlaive(Effect):
    effect: Literal["moon-glaive"] = Field(description="Roll one more die for each of your hits.")
    moment = moments.AFTER_ROLLING

    def text(self) -> str:
        return "roll one more die for each of your hits"

    def targets(self, match: Match, seat: int) -> Targets:
        volleys = armies.own(match, seat).volleys
        return UNTARGETED if any(volley.seat == seat and combat.hits(volley) for volley in volleys) else ()

    def apply(self, match: Match, seat: int, target: Target) -> None:
        army = armies.own(match, seat)
        at, volley = next((at, volley) for at, volley in enumerate(army.volleys) if volley.seat == seat)
        more = armies.roll(match, army, volley, combat.hits(volley))
        army.volleys[at] = volley._replace(dice=volley.dice + more)


class Curse(Effect):
    effect: Literal["curse"] = Field(description="Roll for each enemy hit, and a low roll cancels it.")
    up_to: int = Field(3, ge=1, le=6, description="The highest roll that cancels a hit.")
    moment = moments.AFTER_ROLLING

    def text(self) -> str:
        return f"roll for each enemy hit, and {self.up_to} or less cancels it"

    def targets(self, match: Match, seat: int) -> Targets:
        return UNTARGETED if any(map(combat.hits, armies.enemy(match, seat).volleys)) else ()

    def apply(self, match: Match, seat: int, target: Target) -> None:
        volleys, rolls = armies.enemy(match, seat).volleys, []
        for at, volley in enumerate(volleys):
            standing = []
            for die in volley.dice:
                if die <= combat.highest_hit(volley):
                    rolls.append(match.chance.roll())
                    if rolls[-1] <= self.up_to:
                        continue
                standing.append(die)
            volleys[at] = volley._replace(dice=tuple(standing))
        cancelled = tw.plural(sum(roll <= self.up_to for roll in rolls), "hit")
        match.tell(f"The curse rolls {tw.listing(rolls)}, and cancels {cancelled}.")
