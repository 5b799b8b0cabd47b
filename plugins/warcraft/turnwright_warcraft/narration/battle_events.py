"""A sentence for each thing that happens in a battle. The rules pass these to `match.report`."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft.battle import armies, combat
from turnwright_warcraft.narration import wording
from turnwright_warcraft.pieces import KINDS
from turnwright_warcraft.state import Army, Fighter, Match

Dice = Sequence[int]


def battle_begun(match: Match, hex: int, attacker: int, defender: int) -> str:
    return (
        f"Battle at {match.tables.names[hex]}: {wording.who(match, attacker)} attacks {wording.who(match, defender)}."
    )


def stayed_out(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} stays out of the battle."


def side_taken(match: Match, seat: int, role: int) -> str:
    return f"{tw.who(seat)} sides with {wording.who(match, armies.battle_of(match).armies[role].lead)}."


def joined(match: Match, fighter: Fighter) -> str:
    return f"{tw.who(fighter.seat)} joins in with {wording.one(fighter.kind)} at {match.tables.names[fighter.hex]}."


def held_back(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} holds back their other units."


def mustered(match: Match) -> str:
    battle = armies.battle_of(match)
    attackers, defenders = (wording.several(unit.kind for unit in army.fighters) for army in battle.armies)
    return f"It is {attackers} against {defenders}. Each player in it draws a card."


def round_begun(match: Match, number: int) -> str | None:
    return f"The battle goes into round {number}." if number > 1 else None


def poisoned(match: Match, seat: int, phase: int) -> str:
    return f"Slow Poison lets the side of {tw.who(seat)} fire first in the {KINDS[phase]} phase."


def bloodlust(match: Match, seat: int) -> str:
    return f"Bloodlust gives {tw.who(seat)} one more die."


def rolled(match: Match, seat: int, highest_hit: int, first: Dice, second: Dice, final: Dice) -> str:
    phase = KINDS[armies.battle_of(match).phase].title()
    again = f", then {tw.listing(second)} for the misses" if second else ""
    hits = tw.plural(sum(die <= highest_hit for die in final), "hit")
    needs = f"{wording.who(match, seat)} needs {highest_hit} or less"
    return f"{phase}: {needs}, and rolls {tw.listing(first)}{again}: {hits}."


def ones_counted(match: Match, attack: tw.Force, defence: tw.Force) -> None:
    for firing, target in ((attack, defence), (defence, attack)):
        if ones := firing.dice.count(1):
            if firing.modifier(combat.AREA_ATTACK):
                match.tell(f"Area Attack adds {wording.casualties(ones)}.")
            if target.modifier(combat.HEAL):
                match.tell(f"Heal prevents {wording.casualties(ones)}.")


def flyers_spared(match: Match, hits: int) -> str:
    return f"Melee can't reach flyers, which spares them {tw.plural(hits, 'hit')}."


def fell(match: Match, fighter: Fighter) -> str:
    owner = wording.who(match, fighter.seat)
    return wording.sentence(f"{owner} loses {wording.one(fighter.kind)} at {match.tables.names[fighter.hex]}.")


def dead_raised(match: Match, seat: int, hex: int) -> str:
    return f"{tw.who(seat)} raises a melee unit from the dead at {match.tables.names[hex]}."


def card_cancelled(match: Match, card: str) -> str:
    return f"{match.tables.card_names[card]} is cancelled."


def pillaged(match: Match, seat: int, gold: int, lumber: int, victim: int) -> str:
    return f"{tw.who(seat)} takes {wording.goods(gold, lumber)} from {wording.who(match, victim)}."


def cursed(match: Match, rolls: Dice, cancelled: int) -> str:
    return f"The curse rolls {tw.listing(rolls)}, and cancels {tw.plural(cancelled, 'hit')}."


def battle_ended(match: Match, hex: int, winner: Army | None) -> str:
    place = match.tables.names[hex]
    if winner is None:
        return f"Nobody is left at {place}, so nobody wins the battle."
    if winner.lead == match.tables.guards:
        return f"The neutral guard holds {place}."
    return f"{tw.who(winner.lead)} wins the battle at {place}, and draws a card."


def devoured_settled(match: Match, prey: Fighter, is_freed: bool) -> str:
    return f"The devoured {KINDS[prey.kind]} unit {'is set free' if is_freed else 'dies'}."
