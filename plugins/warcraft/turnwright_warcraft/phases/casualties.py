"""Choosing a phase's casualties: the defender first, and then by turns."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft import armies, decks, moments, wording
from turnwright_warcraft.moves import Pick
from turnwright_warcraft.phases.base import Choice
from turnwright_warcraft.state import KINDS, NOBODY, Fighter, Match


class Casualties(tw.Automatic):
    """Its detail is the army whose turn it is to choose."""

    name = "casualties"

    def run(self, match: Match, seat: int) -> None:
        battle = armies.battle_of(match)
        for number in (match.detail, 1 - match.detail):
            army = battle.armies[number]
            if army.losses and armies.exposed(battle, army):
                battle.owing = number
                match.again(1 - number)
                if army.lead < match.seats:
                    match.push(Casualty.name, army.lead)
                else:
                    match.push(GuardCasualty.name, seat)
                decks.offer(match, moments.BEFORE_ENEMY_CASUALTY, armies.seats_in(battle.armies[1 - number]))
                return
            if army.losses and army.fighters:
                match.tell(f"Melee can't reach flyers, which spares them {tw.plural(army.losses, 'hit')}.")
            army.losses = 0


class Casualty(Choice):
    """For the army's own lead, unless a marksman has already chosen."""

    name = "casualty"
    usage = (("lose KIND HEX", "give up that unit"), ("kill KIND HEX", "with Marksmanship, take that enemy unit"))

    def moves(self, match: Match, seat: int) -> Sequence[Pick]:
        battle = armies.battle_of(match)
        if battle.owing == NOBODY:
            return ()
        army = battle.armies[battle.owing]
        verb = "lose" if seat == army.lead else "kill"
        exposed = sorted(set(armies.exposed(battle, army)))
        return [Pick(f"{verb} {armies.label(match, army, fighter)}", *fighter) for fighter in exposed]

    def play(self, match: Match, seat: int, move: Pick) -> None:
        _fall(match, Fighter(move.seat, move.kind, move.hex), seat)

    def prompt(self, match: Match, seat: int) -> str:
        battle = armies.battle_of(match)
        army = battle.armies[battle.owing]
        if seat != army.lead:
            return "Which enemy unit falls?"
        owed = tw.plural(army.losses, "casualty", "casualties")
        return f"The {KINDS[battle.kind]} phase costs you {owed}. Choose one. `always cheapest` stops this question."

    def describe(self, match: Match, seat: int, move: Pick) -> str:
        battle = armies.battle_of(match)
        is_last = move.hex == battle.hex and armies.holders(battle, battle.armies[battle.owing]) == 1
        return "the last in the contested hex" if is_last else ""


class GuardCasualty(tw.Automatic):
    name = "guard-casualty"

    def run(self, match: Match, seat: int) -> None:
        battle = armies.battle_of(match)
        if battle.owing != NOBODY:
            army = battle.armies[battle.owing]
            cheapest = min(armies.exposed(battle, army), key=lambda unit: armies.reluctance(match, army, unit))
            _fall(match, cheapest, army.lead)


def _fall(match: Match, fighter: Fighter, chooser: int) -> None:
    battle = armies.battle_of(match)
    army, victors = battle.armies[battle.owing], battle.armies[1 - battle.owing]
    # Of two alike, an owner gives up the one that can't attack, and a marksman takes the one that can.
    if fighter in army.sheep and (chooser == army.lead or fighter not in armies.awake(army)):
        army.sheep.remove(fighter)
    army.fighters.remove(fighter)
    army.fallen.append(fighter)
    army.losses -= 1
    battle.owing, battle.last_fallen = NOBODY, fighter
    if match.telling:
        loss = f"loses {wording.one(fighter.kind)} at {match.tables.names[fighter.hex]}"
        match.tell(wording.sentence(f"{wording.who(match, fighter.seat)} {loss}."))
    decks.offer(match, moments.AFTER_ENEMY_CASUALTY, armies.seats_in(victors))
