"""The exact chance of winning a battle on dice alone, for a player who is about to start one.

It leaves out cards, abilities and anyone who may choose to join. Each army gives up its cheapest fighters first, and
its last in the contested hex last.
"""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from turnwright_warcraft import forces
from turnwright_warcraft.battle import armies
from turnwright_warcraft.battle.armies import PHASE_OF
from turnwright_warcraft.battle.rounds import PHASES
from turnwright_warcraft.battle.start import opposing_armies
from turnwright_warcraft.hexes import includes
from turnwright_warcraft.moves import Step
from turnwright_warcraft.narration import wording
from turnwright_warcraft.pieces import FLYING, MELEE, UNITS
from turnwright_warcraft.state import Army, Match

FACES = 6
MOST_FIGHTERS = 16  # In both armies. Beyond that the sums take too long.


class Unit(NamedTuple):
    """What matters of a fighter. Units sort in the order in which they fall."""

    cost: int
    is_in_the_hex: bool
    phase: int
    strength: int


Units = tuple[Unit, ...]


def describe_step(match: Match, seat: int, move: Step | str) -> str:
    state = match.state
    if isinstance(move, str) or move.kind not in UNITS or not includes(state.hostile, move.target):
        return ""
    if not forces.is_occupied(state, state.players[seat], move.target):
        return "raids it, unopposed"
    after = match.copy()
    forces.lift(after, after.state.players[seat], move.kind, move.source)
    forces.drop(after, after.state.players[seat], move.kind, move.target)
    return describe_battle(after, seat, move.target)


def describe_battle(match: Match, mover: int, hex: int) -> str:
    both = opposing_armies(match, mover, hex)
    sides = " against ".join(wording.several(fighter.kind for fighter in army.fighters) for army in both)
    attackers, defenders = (_units(match, army, hex) for army in both)
    if len(attackers) + len(defenders) > MOST_FIGHTERS:
        return sides
    return f"{sides}: wins {chance_of_winning(attackers, defenders):.0%} on dice alone"


def _units(match: Match, army: Army, hex: int) -> Units:
    units = []
    for seat, kind, post in army.fighters:
        price = match.tables.trains[kind]
        units.append(Unit(price.gold + price.lumber, post == hex, PHASE_OF[kind], armies.strength(match, seat, kind)))
    return tuple(sorted(units))


@lru_cache(maxsize=20_000)
def chance_of_winning(ours: Units, theirs: Units, turn: int = 0) -> float:
    """From the phase with this place in the round. Winning is being left alone in the contested hex."""
    if not (_holders(ours) and _holders(theirs)):
        return float(_holders(ours) > 0)
    won, nobody_has_fallen = 0.0, 1.0
    for step in range(turn, turn + len(PHASES)):
        phase, next_turn, bloodless = PHASES[step % len(PHASES)], (step + 1) % len(PHASES), 0.0
        for our_left, our_chance in _survivors(ours, theirs, phase).items():
            for their_left, their_chance in _survivors(theirs, ours, phase).items():
                if (our_left, their_left) == (ours, theirs):
                    bloodless = our_chance * their_chance
                else:
                    chance = nobody_has_fallen * our_chance * their_chance
                    won += chance * chance_of_winning(our_left, their_left, next_turn)
        nobody_has_fallen *= bloodless
    return won / (1 - nobody_has_fallen)  # A whole round without a casualty starts the same sum again.


def _holders(units: Units) -> int:
    return sum(unit.is_in_the_hex for unit in units)


def _survivors(army: Units, enemy: Units, phase: int) -> dict[Units, float]:
    return _after_volley(army, tuple(unit.strength for unit in enemy if unit.phase == phase), phase)


@lru_cache(maxsize=20_000)
def _after_volley(army: Units, strengths: tuple[int, ...], phase: int) -> dict[Units, float]:
    """Each army that dice of these strengths may leave, with its chance."""
    if not strengths:
        return {army: 1.0}
    hit, chances = min(strengths[0] / FACES, 1), defaultdict[Units, float](float)
    for left, chance in _after_volley(army, strengths[1:], phase).items():
        chances[left] += chance * (1 - hit)
        chances[_after_a_hit(left, phase)] += chance * hit
    return chances


def _after_a_hit(army: Units, phase: int) -> Units:
    exposed = [unit for unit in army if unit.phase != FLYING or phase != MELEE]
    if not exposed:
        return army
    at = army.index(min(exposed, key=lambda unit: (unit.is_in_the_hex and _holders(army) == 1, unit)))
    return (*army[:at], *army[at + 1 :])
