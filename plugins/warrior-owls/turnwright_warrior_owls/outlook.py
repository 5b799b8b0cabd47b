"""A team's reading of a position, for the bots: what it is worth, and what a stack could gain by marching on."""

import math
from typing import NamedTuple

from turnwright_warrior_owls.ending import BEATEN_AT
from turnwright_warrior_owls.odds import battle_odds, forecast
from turnwright_warrior_owls.scoring import specks_held
from turnwright_warrior_owls.state import Match
from turnwright_warrior_owls.tactics import first_round
from turnwright_warrior_owls.teams import GOOD, OPPONENT

# Weights in the log-odds of winning.
SPECK = 0.54  # Each Speck of lead.
LEAD = 0.52  # Any lead at all,
LEAD_NEAR_END = 0.1  # and this over the losses that would end the match,
LEAD_LATE = 15.0  # and up to this as the rounds run out.
OWL = 0.03  # Each owl more than the enemy.
STACKED_OWL = 0.09  # Each owl in the marching stack, where it can still fight.
RISK = 0.18  # Each Speck that the enemy is sure to take.
AMBUSH = 0.28  # Each owl or Speck that the enemy's tactic is sure to take.

LONGEST_MARCH = 4  # The spaces that a bot looks ahead.
TOLL = 0.88  # The attackers that it costs the enemy to pass each of a space's first two defenders.


class Tally(NamedTuple):
    """How a team stands. After a battle its owls are an average."""

    lead: int  # In Specks.
    owls: float
    enemy_owls: float


class Stack(NamedTuple):
    """Owls that march together, with their Specks."""

    space: int
    owls: int
    specks: int
    passed: tuple[int, ...] = ()  # The spaces that it has left on its way.


class Outlook:
    def __init__(self, match: Match, team: int) -> None:
        self.state = state = match.state
        self.team, self.enemy = team, OPPONENT[team]
        self.ways = match.tables.ways(state.shut_door)
        held = specks_held(state)
        self.tally = Tally(held[team] - held[self.enemy], state.alive[team], state.alive[self.enemy])
        self._lead_weight = LEAD + LEAD_LATE * (match.round / match.options["round-limit"]) ** 2
        self._enemy_force = self._enemy_forces()
        self._ambush = [0.0] * len(state.owls)  # By space. The enemy's door is secret, so every door has its share.
        enemys_next_round = match.round + 1 if team == GOOD else match.round
        if not state.tactic_played[self.enemy] and enemys_next_round >= first_round(match, self.enemy):
            for door in match.tables.doors:
                self._ambush[door.room] += AMBUSH / len(match.tables.doors)

    def chance(self, tally: Tally, bonus: float = 0.0) -> float:
        """The chance of winning from this tally, with a bonus to the log-odds."""
        lead, owls, enemy_owls = tally
        margin = min(owls, enemy_owls) - BEATEN_AT
        if margin <= 0:
            return self._wins_if_it_ends(tally)
        odds = SPECK * lead + OWL * (owls - enemy_owls) + bonus
        if lead:
            odds += math.copysign(self._lead_weight + LEAD_NEAR_END / margin, lead)
        return 1 / (1 + math.exp(-odds))

    def lead_with(self, space: int, lead: int) -> int:
        """The lead once the team holds this space too."""
        holder, specks = self.state.holder[space], self.state.specks[space]
        if holder == self.team:
            return lead
        return lead + 2 * specks if holder == self.enemy else lead + specks

    def exposure(self, space: int, owls: int, specks: int) -> float:
        """What the enemy's next turn may take from these owls and Specks, in log-odds."""
        risk = self._ambush[space] * (owls + 2 * specks)
        if specks and (force := self._enemy_force[space]):
            risk += RISK * specks * battle_odds(force, owls)
        return risk

    def stay(self, stack: Stack, tally: Tally) -> float:
        """The chance of winning if the stack stops where it is."""
        return self.chance(tally, STACKED_OWL * stack.owls - self.exposure(stack.space, stack.owls, stack.specks))

    def march(self, stack: Stack, tally: Tally) -> float:
        """The chance of winning if the stack stops or goes on, whichever is better."""
        best = self.stay(stack, tally)
        if stack.owls > 1 and len(stack.passed) < LONGEST_MARCH and min(tally.owls, tally.enemy_owls) > BEATEN_AT:
            for target in self.ways[stack.space]:
                if self.state.holder[target] != self.team and target not in stack.passed:
                    best = max(best, self.enter(target, stack, tally))
        return best

    def enter(self, target: int, stack: Stack, tally: Tally) -> float:
        """The chance of winning if the stack fights for the target, and advances with all that it can."""
        attackers, defenders = stack.owls - 1, self.state.owls[target]
        lead = self.lead_with(target, tally.lead)
        specks, passed = stack.specks + self.state.specks[target], (*stack.passed, stack.space)
        if not defenders:
            return self.march(Stack(target, attackers, specks, passed), Tally(lead, tally.owls, tally.enemy_owls))
        own_margin, enemy_margin = math.ceil(tally.owls) - BEATEN_AT, math.ceil(tally.enemy_owls) - BEATEN_AT
        battle = forecast(attackers, defenders, own_margin, enemy_margin)
        chance = battle.match_ends * self._wins_if_it_ends(tally)
        if battle.conquest:
            owls_left = max(tally.owls - (attackers - battle.survivors), BEATEN_AT + 0.5)  # Victors are not beaten.
            victors = Stack(target, round(battle.survivors), specks, passed)
            chance += battle.conquest * self.march(victors, Tally(lead, owls_left, tally.enemy_owls - defenders))
        if (defeat := 1 - battle.conquest - battle.match_ends) > 0.001:
            after_defeat = Tally(tally.lead, tally.owls - attackers, tally.enemy_owls - battle.slain)
            chance += defeat * self.stay(Stack(stack.space, 1, stack.specks), after_defeat)
        return chance

    def _wins_if_it_ends(self, tally: Tally) -> float:
        edge = tally.lead or tally.owls - tally.enemy_owls
        return float(edge > 0 if edge else self.team == GOOD)

    def _enemy_forces(self) -> list[int]:
        """By space: the most attackers that the enemy could bring against it in one turn."""
        state, force = self.state, [0] * len(self.state.owls)
        marching = [(space, state.owls[space] - 1.0) for space in state.held[self.enemy] if state.owls[space] > 1]
        for space, attackers in marching:  # The list grows as the enemy goes on.
            for target in self.ways[space]:
                if state.holder[target] != self.enemy and round(attackers) > force[target]:
                    force[target] = round(attackers)
                    marching.append((target, attackers - 1 - TOLL * min(state.owls[target], 2)))
        return force
