"""The rounds of a battle, and their three phases."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft import decks, endings, forces, moments
from turnwright_warcraft.battle import abilities, armies, ending, volleys
from turnwright_warcraft.moves import Order
from turnwright_warcraft.narration import battle_events as events
from turnwright_warcraft.narration import prompts
from turnwright_warcraft.phases.base import Choice
from turnwright_warcraft.pieces import FLYING, KINDS, MELEE, RANGED
from turnwright_warcraft.state import ATTACKERS, DEFENDERS, Army, Battle, Match

PHASES = (RANGED, FLYING, MELEE)
PHASE_AFTER = {RANGED: FLYING, FLYING: MELEE}
_POISON = {phase: Order(f"poison {KINDS[phase]}", "poison", phase) for phase in PHASES}


def start_round(match: Match, battle: Battle) -> None:
    """Cards for the start of a round come first, then the choices for Slow Poison, then the ranged phase."""
    battle.round += 1
    battle.phase = RANGED
    match.report(events.round_begun, battle.round)
    match.push(StartPhase.name, match.turn)
    for army in reversed(battle.armies):
        army.polymorphed, army.fires_first = [], []
        if abilities.slow_poison_doses(match, army):
            match.push(Poison.name, army.lead)
    decks.offer(match, moments.BATTLE_ROUND, armies.everyone(battle))


class Poison(Choice):
    """For each unit with Slow Poison, its army's lead picks a phase of this round in which to fire first."""

    name = "poison"
    usage = (("poison KIND", "fire first in the ranged, flying or melee phase of this round"),)
    prompt = staticmethod(prompts.poison)

    def moves(self, match: Match, seat: int) -> Sequence[Order]:
        army = armies.own(match, seat)
        doses = abilities.slow_poison_doses(match, army) - len(army.fires_first)
        open_phases = [phase for phase in PHASES if phase not in army.fires_first and armies.shooters(army, phase)]
        if doses <= 0 or not open_phases:
            return ()
        if doses >= len(open_phases):  # There is a dose for each, so nothing to choose.
            return [_POISON[open_phases[0]]]
        return [_POISON[phase] for phase in open_phases]

    def play(self, match: Match, seat: int, move: Order) -> None:
        armies.own(match, seat).fires_first.append(move.kind)
        match.report(events.poisoned, seat, move.kind)
        match.again()


class StartPhase(tw.Automatic):
    """Begins `Battle.phase`, passing over those in which nobody would roll."""

    name = "start-phase"

    def run(self, match: Match, seat: int) -> None:
        battle = armies.battle_of(match)
        match.push(EndPhase.name, seat)
        while not any(armies.shooters(army, battle.phase) for army in battle.armies):
            if battle.phase not in PHASE_AFTER or _is_decided(battle):
                return
            battle.phase = PHASE_AFTER[battle.phase]
        for roles in reversed(_firing_order(battle)):
            match.push(volleys.Aim.name, seat, roles)
        if battle.phase == MELEE:
            decks.offer(match, moments.MELEE_PHASE, armies.everyone(battle))


def _firing_order(battle: Battle) -> list[volleys.Roles]:
    """Both armies roll at once, unless just one of them has picked this phase for Slow Poison."""
    attackers_first, defenders_first = (battle.phase in army.fires_first for army in battle.armies)
    if attackers_first == defenders_first:
        return [(ATTACKERS, DEFENDERS)]
    return [(ATTACKERS,), (DEFENDERS,)] if attackers_first else [(DEFENDERS,), (ATTACKERS,)]


class EndPhase(tw.Automatic):
    """Casualties leave, and the battle ends or goes on. There is no retreat."""

    name = "end-phase"

    def run(self, match: Match, seat: int) -> None:
        battle = armies.battle_of(match)
        battle.eased, battle.rerolling, battle.last_fallen = {}, [], None
        _remove_casualties(match, battle)
        if _is_decided(battle):
            winner = next(iter(_in_the_hex(battle)), None)
            ending.end_battle(match, battle, winner)
        elif battle.phase in PHASE_AFTER:
            battle.phase = PHASE_AFTER[battle.phase]
            match.push(StartPhase.name, seat)
        else:
            start_round(match, battle)
        endings.tend_captives(match)


def _remove_casualties(match: Match, battle: Battle) -> None:
    """Both sides' leave together, so that neither scores a hex that it is about to lose. Then the dead rise."""
    for army in battle.armies:
        for fighter in army.fallen:
            forces.destroy(match, match.state.players[fighter.seat], fighter.kind, fighter.hex)
    for army in battle.armies:
        for owner in army.raising:
            abilities.raise_dead(match, battle, army, owner)
        army.fallen, army.raising = [], []


def _in_the_hex(battle: Battle) -> list[Army]:
    return [army for army in battle.armies if armies.holders(battle, army)]


def _is_decided(battle: Battle) -> bool:
    """Whether only one army, or neither, is left in the contested hex itself, whatever stands beside it."""
    return len(_in_the_hex(battle)) <= 1
