"""Choosing a phase's casualties: the defender first, and then by turns."""

from collections.abc import Sequence
from functools import partial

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
    """For the army's lead, unless a marksman has chosen. A third player picks its own, when the lead names it."""

    name = "casualty"
    usage = (
        ("lose KIND HEX", "give up that unit"),
        ("lose FACTION", "have the third player who aids you give up a unit of their choice"),
        ("kill KIND HEX", "with Marksmanship, take that enemy unit"),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Pick]:
        battle = armies.battle_of(match)
        if battle.owing == NOBODY:
            return ()
        army = battle.armies[battle.owing]
        exposed = sorted(set(armies.exposed(battle, army)))
        if armies.is_marksman(match, seat):
            return [Pick(f"kill {armies.label(match, army, fighter)}", *fighter) for fighter in exposed]
        ours = [fighter for fighter in exposed if _are_allied(match, seat, fighter.seat)]
        found = [Pick(f"lose {armies.label(match, army, fighter)}", *fighter) for fighter in ours]
        if seat == army.lead:
            for helper in sorted({fighter.seat for fighter in exposed if fighter not in ours}):
                theirs = [fighter for fighter in exposed if fighter.seat == helper]
                likeliest = min(theirs, key=partial(armies.reluctance, match, army))  # For bots and standing answers.
                found.append(Pick(f"lose {match.state.players[helper].faction}", *likeliest))
        return found

    def play(self, match: Match, seat: int, move: Pick) -> None:
        _choose(match, seat, Fighter(move.seat, move.kind, move.hex))

    def prompt(self, match: Match, seat: int) -> str:
        battle = armies.battle_of(match)
        army = battle.armies[battle.owing]
        if armies.is_marksman(match, seat):
            return "Which enemy unit falls?"
        if seat != army.lead:
            return "The next casualty is one of your units. Choose it. `always cheapest` stops this question."
        owed = tw.plural(army.losses, "casualty", "casualties")
        return f"The {KINDS[battle.kind]} phase costs you {owed}. Choose one. `always cheapest` stops this question."

    def describe(self, match: Match, seat: int, move: Pick) -> str:
        battle = armies.battle_of(match)
        if _is_left_to_its_owner(match, seat, move.seat):
            return f"{tw.who(move.seat)} picks the unit"
        is_last = move.hex == battle.hex and armies.holders(battle, battle.armies[battle.owing]) == 1
        return "the last in the contested hex" if is_last else ""


class GuardCasualty(tw.Automatic):
    name = "guard-casualty"

    def run(self, match: Match, seat: int) -> None:
        battle = armies.battle_of(match)
        if battle.owing != NOBODY:
            army = battle.armies[battle.owing]
            cheapest = min(armies.exposed(battle, army), key=lambda unit: armies.reluctance(match, army, unit))
            _choose(match, army.lead, cheapest)


def _are_allied(match: Match, seat: int, other: int) -> bool:
    return match.state.players[seat].side == match.state.players[other].side


def _is_left_to_its_owner(match: Match, chooser: int, owner: int) -> bool:
    return not _are_allied(match, chooser, owner) and not armies.is_marksman(match, chooser)


def _choose(match: Match, chooser: int, fighter: Fighter) -> None:
    if _is_left_to_its_owner(match, chooser, fighter.seat):
        match.push(Casualty.name, fighter.seat)
    else:
        _fall(match, fighter, chooser)


def _fall(match: Match, fighter: Fighter, chooser: int) -> None:
    battle = armies.battle_of(match)
    army, victors = battle.armies[battle.owing], battle.armies[1 - battle.owing]
    # Of two alike, an owner gives up the one that can't attack, and a marksman takes the one that can.
    if fighter in army.sheep and (not armies.is_marksman(match, chooser) or fighter not in armies.awake(army)):
        army.sheep.remove(fighter)
    army.fighters.remove(fighter)
    army.fallen.append(fighter)
    army.losses -= 1
    battle.owing, battle.last_fallen = NOBODY, fighter
    if match.telling:
        loss = f"loses {wording.one(fighter.kind)} at {match.tables.names[fighter.hex]}"
        match.tell(wording.sentence(f"{wording.who(match, fighter.seat)} {loss}."))
    decks.offer(match, moments.AFTER_ENEMY_CASUALTY, armies.seats_in(victors))
