"""Choosing a phase's casualties."""

from collections.abc import Sequence
from functools import partial

import turnwright as tw
from turnwright_warcraft import decks, moments
from turnwright_warcraft.battle import armies
from turnwright_warcraft.commands import Typed
from turnwright_warcraft.moves import Pick
from turnwright_warcraft.narration import battle_events as events
from turnwright_warcraft.narration import prompts, refusals
from turnwright_warcraft.phases.base import Choice
from turnwright_warcraft.state import NOBODY, Army, Fighter, Match


class Casualties(tw.Automatic):
    """The armies take turns to lose one unit each, until neither owes any. The detail is the role whose turn it is."""

    name = "casualties"

    def run(self, match: Match, seat: int) -> None:
        battle, due = armies.battle_of(match), match.detail
        for role in (due, armies.opposite(due)):
            army = battle.armies[role]
            if army.losses and armies.exposed(battle, army):
                _ask_for_one(match, seat, role)
                match.again(armies.opposite(role))
                return
            if army.losses and army.fighters:
                match.report(events.flyers_spared, army.losses)
            army.losses = 0  # Surplus hits are lost.


def _ask_for_one(match: Match, mover: int, role: int) -> None:
    battle = armies.battle_of(match)
    battle.owing = role
    lead, enemy = battle.armies[role].lead, battle.armies[armies.opposite(role)]
    if lead == match.tables.guards:
        match.push(GuardCasualty.name, mover)
    else:
        match.push(Casualty.name, lead)
    decks.offer(match, moments.BEFORE_ENEMY_CASUALTY, armies.seats_in(enemy))


class Casualty(Choice):
    """An army's lead picks a casualty for itself and its ally, or passes it to a third player who aids it."""

    name = "casualty"
    usage = (
        ("lose KIND HEX", "give up that unit"),
        ("lose FACTION", "have the third player who aids you give up a unit of their choice"),
        ("kill KIND HEX", "with Marksmanship, take that enemy unit"),
    )
    prompt = staticmethod(prompts.casualty)
    describe = staticmethod(prompts.describe_casualty)

    def moves(self, match: Match, seat: int) -> Sequence[Pick]:
        battle = armies.battle_of(match)
        if battle.owing == NOBODY:  # A marksman has chosen instead.
            return ()
        army = armies.owing(match)
        exposed = sorted(set(armies.exposed(battle, army)))
        if armies.is_marksman(match, seat):
            return [Pick(f"kill {armies.label(match, army, fighter)}", *fighter) for fighter in exposed]
        ours = [fighter for fighter in exposed if match.state.are_allied(seat, fighter.seat)]
        found = [Pick(f"lose {armies.label(match, army, fighter)}", *fighter) for fighter in ours]
        if seat == army.lead:
            for helper in sorted({fighter.seat for fighter in exposed if fighter not in ours}):
                theirs = [fighter for fighter in exposed if fighter.seat == helper]
                likeliest = _cheapest(match, army, theirs)  # For bots and standing answers to judge the move by.
                found.append(Pick(f"lose {match.state.players[helper].faction}", *likeliest))
        return found

    def play(self, match: Match, seat: int, move: Pick) -> None:
        _choose(match, seat, Fighter(move.seat, move.kind, move.hex))

    def why_not(self, match: Match, seat: int, typed: Typed) -> str | None:
        if typed.verb not in ("lose", "kill"):
            return None
        if typed.kind is not None and not armies.can_be_hit(armies.battle_of(match), armies.owing(match), typed.kind):
            return refusals.OUT_OF_MELEES_REACH
        return refusals.HOW_TO_NAME_A_CASUALTY


class GuardCasualty(tw.Automatic):
    """Neutral guards lose their cheapest."""

    name = "guard-casualty"

    def run(self, match: Match, seat: int) -> None:
        battle = armies.battle_of(match)
        if battle.owing != NOBODY:
            army = armies.owing(match)
            _choose(match, army.lead, _cheapest(match, army, armies.exposed(battle, army)))


def _cheapest(match: Match, army: Army, fighters: list[Fighter]) -> Fighter:
    return min(fighters, key=partial(armies.reluctance, match, army))


def _choose(match: Match, chooser: int, fighter: Fighter) -> None:
    if armies.is_left_to_its_owner(match, chooser, fighter.seat):
        match.push(Casualty.name, fighter.seat)
    else:
        _fall(match, fighter, chooser)


def _fall(match: Match, fighter: Fighter, chooser: int) -> None:
    """The fighter attacks no more, but stays on the map until `rounds.EndPhase`."""
    battle = armies.battle_of(match)
    army, victors = battle.armies[battle.owing], battle.armies[armies.opposite(battle.owing)]
    if fighter in army.polymorphed:
        # Of two alike, an owner gives up the one that can't attack, and a marksman takes the one that can.
        takes_the_other = armies.is_marksman(match, chooser) and fighter in armies.awake(army)
        if not takes_the_other:
            army.polymorphed.remove(fighter)
    army.fighters.remove(fighter)
    army.fallen.append(fighter)
    army.losses -= 1
    battle.owing, battle.last_fallen = NOBODY, fighter
    match.report(events.fell, fighter)
    decks.offer(match, moments.AFTER_ENEMY_CASUALTY, armies.seats_in(victors))
