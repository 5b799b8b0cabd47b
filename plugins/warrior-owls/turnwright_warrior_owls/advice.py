"""Rules of thumb for bots. They are given redealt matches, so they may read the whole state."""

import math
from collections.abc import Sequence
from typing import Any

from turnwright_warrior_owls import tactics
from turnwright_warrior_owls.combat import MOST_ATTACK_DICE
from turnwright_warrior_owls.distances import steps_between, steps_to_ring, steps_to_specks
from turnwright_warrior_owls.ending import BEATEN_AT
from turnwright_warrior_owls.moves import Advance, Attack, Carry, Fly, Place, Take
from turnwright_warrior_owls.odds import battle_odds
from turnwright_warrior_owls.phases.advancing import conquest_in_hand
from turnwright_warrior_owls.scoring import specks_held
from turnwright_warrior_owls.state import Match
from turnwright_warrior_owls.teams import EVIL, GOOD, NOBODY, OWLS_A_TEAM, TACTIC_NAMES

FAR = 9


def chance_of_winning(match: Match, seat: int) -> float:
    """Specks count for more as the end nears, and owls for less."""
    state = match.state
    if not state.revealed:
        return 0.5
    team, specks = state.teams[seat], specks_held(state)
    time_left = min((min(state.alive) - BEATEN_AT) / (OWLS_A_TEAM - BEATEN_AT), 1.0)
    lead = (specks[team] - specks[1 - team]) * (0.9 - 0.6 * time_left)
    lead += (state.alive[team] - state.alive[1 - team]) * (0.05 + 0.2 * time_left)
    return 1 / (1 + math.exp(-lead))


def merits(match: Match, seat: int, moves: Sequence[Any]) -> list[float] | None:
    """Stopping and ending are worth 0, so a move above that is worth making."""
    team = match.state.teams[seat]
    if match.phase == "place":
        return _rate_places(match, team, moves)
    if match.phase not in ("attack", "advance", "movement"):
        return None
    outlook = Outlook(match, team)
    return [outlook.merit(move) for move in moves]


def _rate_places(match: Match, team: int, moves: Sequence[Place]) -> list[float]:
    """Evil masses near the Specks, Good guards the most exposed of them, and each scatters the other far away."""
    tables, merits = match.tables, []
    for space, owls in enumerate(match.state.owls):
        away = steps_to_specks(tables)[space]
        if (space in tables.rooms) != (team == GOOD):
            merits.append(away - 0.4 * owls)
        elif team == EVIL:
            merits.append(0.1 * owls - away)
        else:
            merits.append(-0.01 * owls - steps_to_ring(tables)[space] - FAR * away)
    return [merits[move.outside] + merits[move.room] for move in moves]


class Outlook:
    """One team's reading of a position."""

    def __init__(self, match: Match, team: int) -> None:
        self.match, self.state, self.team = match, match.state, team
        state, held = match.state, specks_held(match.state)
        self.lead = held[team] - held[1 - team]
        # Waiting helps less and less, so the odds that are worth taking fall as the rounds pass.
        self.patience = max(0.1, 1 - match.round / 14)
        self._distances: dict[int, int] = {}
        self._forces: dict[int, int] = {}
        self.steps = steps_between(match.tables, state.shut_door)
        self.prizes = [space for space, count in enumerate(state.specks) if count and state.holder[space] != team]
        self.enemies = [space for space, count in enumerate(state.owls) if count and state.holder[space] != team]
        # A team that leads wants the end, which any fight brings nearer.
        self.goals = self.enemies if self.lead > 0 or not self.prizes else self.prizes

    def merit(self, move: Any) -> float:
        kind = type(move)
        if kind is Attack:
            return self._attack(move)
        if kind is Take:
            return self._take(move)
        if kind is Advance:
            return self._advance(move)
        if kind is Fly:
            return self._flight(move)
        if kind is Carry:
            return self._danger(move.origin) - self._danger(move.target) - 0.01
        return self._tactic() if move in TACTIC_NAMES else 0.0

    def _away(self, space: int) -> int:
        if space not in self._distances:
            self._distances[space] = min(map(self.steps[space].__getitem__, self.goals), default=FAR)
        return self._distances[space]

    def _threat(self, space: int, owls: int) -> float:
        """The chance that the strongest enemy within reach takes the space from this many owls."""
        if space not in self._forces:
            steps, stacks = self.steps[space], self.state.owls
            self._forces[space] = max([stacks[enemy] - steps[enemy] for enemy in self.enemies], default=0)
        return battle_odds(force, owls) if (force := self._forces[space]) > 0 else 0.0

    def _danger(self, space: int) -> float:
        return self._threat(space, self.state.owls[space]) + 0.02 / (1 + self._away(space))

    def _attack(self, move: Attack) -> float:
        state = self.state
        attackers, defenders = state.owls[move.origin] - 1, state.owls[move.target]
        if move.dice < min(attackers, MOST_ATTACK_DICE):
            return -5.0
        odds, specks = battle_odds(attackers, defenders), state.specks[move.target]
        if self.lead > 0:
            return odds * (1 + specks) - 0.4 * self.patience - 0.25 * state.specks[move.origin]
        if state.alive[1 - self.team] - defenders <= BEATEN_AT and self.lead + 2 * specks < 0:
            return -2.0
        nearer = self._away(move.target) < self._away(move.origin)
        return odds * (0.6 + specks + 0.5 * nearer) - 0.6 * self.patience

    def _take(self, move: Take) -> float:
        if specks := self.state.specks[move.target]:
            return 2.0 + specks
        nearer = self._away(move.target) < self._away(move.origin)
        return 0.1 + 0.02 * self.state.owls[move.origin] if nearer else -0.5

    def _advance(self, move: Advance) -> float:
        state = self.state
        conquest = conquest_in_hand(state)
        origin, target = conquest.origin, conquest.target
        staying = state.owls[origin] - move.owls
        at_risk: float = (state.specks[origin] - move.specks) * self._threat(origin, staying)
        at_risk += (state.specks[target] + move.specks) * self._threat(target, move.owls)
        return 0.3 * move.owls - at_risk

    def _flight(self, move: Fly) -> float:
        state, origin, target = self.state, move.origin, move.target
        here, there = state.owls[origin], state.owls[target]
        merit = 0.1 * move.owls * (self._away(origin) - self._away(target)) + 0.02 * (there + move.owls - here) - 0.01
        if specks := state.specks[origin]:
            left = here - move.owls
            merit -= specks * (self._threat(origin, left) - self._threat(origin, here) + 2 * (not left))
        if specks := state.specks[target]:
            merit += specks * (self._threat(target, there) - self._threat(target, there + move.owls))
        return merit

    def _tactic(self) -> float:
        state, room = self.state, tactics.tactic_room(self.match, self.team)
        slain = tactics.victims(self.match, self.team)
        gain = 0 if state.holder[room] == self.team else state.specks[room] * (1 if state.holder[room] == NOBODY else 2)
        if state.alive[1 - self.team] - slain <= BEATEN_AT:
            return 9.0 if self.lead + gain >= 0 else -9.0
        return slain + 2.0 * gain - 0.5
