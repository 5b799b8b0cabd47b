"""Advice for the Move phase. Each stack picks its goals, and a step is good if it leads towards one."""

import math
from collections.abc import Sequence
from functools import cached_property

from turnwright_warcraft.advice import defence, odds
from turnwright_warcraft.advice.errands import Errands
from turnwright_warcraft.advice.odds import Group
from turnwright_warcraft.advice.plans import FADING, FADING_AT_SPEED, Plan, best_of
from turnwright_warcraft.moves import Step
from turnwright_warcraft.pieces import CAPTIVE, FLYING, MELEE, UNITS, WORKER
from turnwright_warcraft.state import NOBODY, Match

# Worths, in points.
SCENARIO_GOAL = 6.0
POINT_IN_A_SCENARIO = 0.1
OCCUPIED_TOWN = 12.0
THREATENED_TOWN = 8.0
ENEMY_WORKER = 0.7
THE_MATCH = 20.0
REINFORCING = 0.25  # The share of a hex's worth for which a weak defence is strengthened.

SAFE_ENOUGH = 0.35  # The danger to its town that a side puts up with.
# The chance of winning for which a side attacks. It grows bolder as the rounds go by, so that matches end.
WARIEST, BOLDEST, BOLDEST_BY_ROUND = 0.75, 0.3, 30
DESPERATE = 0.3  # The same, for a hex that would win the match.


class Survey:
    """The forces on the map as one seat sees them."""

    def __init__(self, match: Match, seat: int) -> None:
        self.match, self.seat, self.state, self.tables = match, seat, match.state, match.tables
        self.player, self.side = match.state.players[seat], match.state.side_of(seat)
        rivals = [other for other in range(match.seats) if other not in self.side.seats]
        guards = range(match.seats, len(match.state.players))  # They never attack, so they are no threat.
        self.ours = odds.groups_of(match, self.side.seats)
        self.threats = odds.groups_of(match, rivals)
        self.theirs = self.threats + odds.groups_of(match, guards)
        self.enemy_hexes = {group.hex for group in self.theirs}
        self.errands = Errands(match, seat, {group.hex for group in self.threats})
        lateness = min(1.0, match.round / BOLDEST_BY_ROUND)
        self.chance_wanted = WARIEST + (BOLDEST - WARIEST) * lateness
        # Points end no scenario, so there two sides that both stayed at home would never finish.
        self.safe_enough = SAFE_ENOUGH + (2 * lateness if match.tables.scenario else 0.0)
        # What a rival's loss is worth to us. With more rivals, the others gain as much by it.
        rival_sides = {match.state.players[other].side for other in rivals if not match.state.players[other].left_in}
        self.spite = 1 / max(1, len(rival_sides))
        self.points_to_go = match.tables.target - match.scores[seat]
        self.point = POINT_IN_A_SCENARIO if match.tables.scenario else 1.0

    def merits(self, moves: Sequence[Step | str]) -> list[float]:
        found: list[float] = []
        stack = NOBODY
        for step in moves:
            if isinstance(step, str):
                found.append(0.0)
                continue
            kind, source, target = step.kind, step.source, step.target
            is_unit = kind in UNITS
            if step.from_stack != stack:  # A stack's steps are listed together.
                stack = step.from_stack
                plan = self._plan(kind, source) if is_unit else self.errands.plan(kind, source)
                ways = [self._distances(kind, goal) for goal in plan.goals]
            is_onward = not step.tired and any(distance[target] < distance[source] for distance in ways)
            if is_unit:
                found.append(self._unit_merit(step, plan, is_onward))
            else:
                found.append(self.errands.merit(step, plan.gain) if is_onward else -1.5)
        return found

    def _unit_merit(self, step: Step, plan: Plan, is_onward: bool) -> float:
        if self._wins_at_once(step):
            return THE_MATCH
        if step.source == self.player.town and self.side.units[step.source] == 1:
            return -math.inf  # A town is never left empty.
        if self._makes_room(step):
            return 0.05 + is_onward * (0.1 + max(0.0, plan.gain)) - 0.01 * step.kind
        return self._advance(step, plan.gain) if is_onward else self._detour(step, plan)

    def _wins_at_once(self, step: Step) -> bool:
        points, units = self.tables.points, self.side.units
        if points[step.target] < self.points_to_go or units[step.target] or step.target in self.enemy_hexes:
            return False
        given_up = points[step.source] if units[step.source] == 1 else 0
        return points[step.target] - given_up >= self.points_to_go

    def _makes_room(self, step: Step) -> bool:
        """Whether it takes a unit to a safe hex beside a town that has no room for all its recruits."""
        town = self.player.town
        if step.source != town or step.target in self.enemy_hexes:
            return False
        return sum(self.player.training[kind] for kind in UNITS) > self.side.room_for(MELEE, town)

    def _distances(self, kind: int, hex: int) -> list[int]:
        return (self.tables.flights if kind == FLYING else self.tables.walks)[hex]

    def _near(self, groups: list[Group], hex: int, reach: int) -> list[Group]:
        distance = self.tables.flights[hex]
        return [group for group in groups if distance[group.hex] <= reach]

    def _chance_to_take(self, hex: int, reach: int) -> float:
        """With those of our units that are within this many hexes of it."""
        return odds.chance(self._near(self.ours, hex, reach), self._near(self.theirs, hex, 1))

    def _shortfall(self, hex: int) -> float:
        """How far the hex's defence falls short of what could attack it, from 0 to 1."""
        attackers = self._near(self.threats, hex, 2)
        return max(0.0, 1 - 2 * odds.chance(self._near(self.ours, hex, 1), attackers)) if attackers else 0.0

    @cached_property
    def _besiegers(self) -> list[Group]:
        return defence.besiegers(self.match, self.seat)

    @cached_property
    def _garrison(self) -> list[Group]:
        return defence.garrison(self.match, self.seat)

    def _danger(self, less: int | None = None) -> float:
        """To the town, as it stands or with one unit of this kind fewer to defend it."""
        if not self._besiegers:
            return 0.0
        leaving = [group._replace(size=-1) for group in self._garrison if group.kind == less]
        return 1 - odds.chance(self._garrison + leaving[:1], self._besiegers)

    def _is_at_home(self, hex: int) -> bool:
        """Whether units there would fight in a battle for the town."""
        return self.tables.flights[self.player.town][hex] <= 1

    def _worths(self) -> dict[int, float]:
        state, tables = self.state, self.tables
        worths = {hex: points * self.point for hex, points in enumerate(tables.points) if points}
        if tables.gate != NOBODY:
            keepers = [hex for hex in tables.layout.neighbours[tables.gate] if hex in self.enemy_hexes]
            worths |= dict.fromkeys([tables.gate, *keepers], SCENARIO_GOAL)
        elif tables.prisons:
            at_large = [hex for player in state.players for hex in player.pieces[CAPTIVE]]
            jailed = [tables.prisons[self.seat]] * self.player.reserve[CAPTIVE]
            worths |= dict.fromkeys(at_large + jailed, SCENARIO_GOAL)
        for other in state.players:
            if other.side != self.player.side:
                for hex, count in other.pieces[WORKER].items():
                    worths[hex] = worths.get(hex, 0.0) + ENEMY_WORKER * count * self.spite**2 * self.point
            elif not other.left_in and other.town in self.enemy_hexes:
                worths[other.town] = OCCUPIED_TOWN
        return worths

    @cached_property
    def _goals(self) -> dict[int, float]:
        """What one more unit would be worth at each hex."""
        goals = {}
        for hex, worth in self._worths().items():
            if hex in self.enemy_hexes:
                readiness = min(1.0, self._chance_to_take(hex, 2) / self.chance_wanted + 0.1)
                goals[hex] = (1 + self.spite) * worth * readiness
            elif not self.side.units[hex]:
                goals[hex] = worth
            elif self.side.room_for(MELEE, hex) and (shortfall := self._shortfall(hex)):
                goals[hex] = REINFORCING * worth * shortfall
        return goals

    def _plan(self, kind: int, source: int) -> Plan:
        goals, town = self._goals, self.player.town
        if not self._is_at_home(source) and self._danger() > self.safe_enough:
            goals = goals | {town: max(goals.get(town, 0.0), THREATENED_TOWN * self._danger())}
        distance = self._distances(kind, source)
        fading = FADING_AT_SPEED if kind == FLYING else FADING
        best = best_of({hex: worth * fading[distance[hex]] for hex, worth in goals.items() if hex != source})
        return Plan(best.goals, best.gain - self._duty(source))

    def _duty(self, hex: int) -> float:
        """What it costs for one unit to leave the hex."""
        worth = SCENARIO_GOAL if hex == self.tables.gate else self.tables.points[hex] * self.point
        if self.side.units[hex] == 1:
            return 1.1 * worth
        return 0.5 * worth if worth and hex != self.player.town and self._shortfall(hex) else 0.0

    def _deserts_the_town(self, step: Step) -> bool:
        is_leaving = self._is_at_home(step.source) and not self._is_at_home(step.target)
        return is_leaving and self._danger(less=step.kind) > self.safe_enough

    def _advance(self, step: Step, gain: float) -> float:
        """The merit of a step towards one of the unit's goals."""
        target = step.target
        if gain <= 0:
            return gain / 10 - 0.01
        if target in self.enemy_hexes:
            # Attacks come after the other steps, so that their odds count the units that have closed in.
            return 0.01 + 0.001 * gain if self._is_worth_attacking(target) else -0.05
        if self._leaves_a_battle(step):
            return -0.5
        if self._deserts_the_town(step):
            return -0.4
        if self._is_a_trap(target):
            return -0.2
        return 0.1 + gain + 0.05 * self.tables.points[target] + 0.01 * bool(self.side.units[target])

    def _is_a_trap(self, hex: int) -> bool:
        """Whether enemies beside the hex would overwhelm all that we could bring to it. At home we stand anyway."""
        attackers = self._near(self.threats, hex, 1)
        if not attackers or self._is_at_home(hex):
            return False
        return odds.chance(self._near(self.ours, hex, 2), attackers) < 0.2

    def _is_worth_attacking(self, hex: int) -> bool:
        has_begun = self.side.units[hex] > 0
        is_last_chance = hex == self.player.town and self.player.besieged
        would_win = self.tables.points[hex] >= self.points_to_go
        wanted = min(DESPERATE, self.chance_wanted) if would_win else self.chance_wanted
        return has_begun or is_last_chance or self._chance_to_take(hex, 1) >= wanted

    def _leaves_a_battle(self, step: Step) -> bool:
        if not self.state.clash:
            return False
        before, after = self.tables.flights[step.source], self.tables.flights[step.target]
        return any(before[hex] == 1 < after[hex] for hex in self.enemy_hexes if self.side.units[hex])

    def _detour(self, step: Step, plan: Plan) -> float:
        """Going round an enemy's hex to where there is more room lets others close in. Other detours are poor."""
        source, target = step.source, step.target
        if target in self.enemy_hexes:
            return -0.3
        is_closing_in = plan.gain > 0 and plan.goals[0] in self.enemy_hexes and not self.state.clash
        if is_closing_in and self.side.units[source] - self.side.units[target] > 1:
            distance = self.tables.walks[plan.goals[0]]
            if distance[target] == distance[source] and not self._deserts_the_town(step):
                return 0.005
        return -1.0 + 0.2 * (self.tables.points[target] - self.tables.points[source])
