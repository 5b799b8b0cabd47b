"""Advice for the Move phase. Each stack picks a goal, and a step is good if it leads there."""

from collections.abc import Sequence

from turnwright_warcraft.advice import economy
from turnwright_warcraft.moves import Step
from turnwright_warcraft.state import CAPTIVE, EXHAUSTED, FLYING, NOBODY, ROOM, UNITS, WORKER, Match

PUNCH = (1.0, 1.2, 1.3)  # By kind: firing earlier, or out of melee's reach, is worth something.
FADING = [0.7**steps for steps in range(110)]  # What a goal is worth from this far away.
SCENARIO_GOAL = 6.0
BOLDEST_BY_ROUND = 30


class Survey:
    """The forces on the map as one seat sees them."""

    def __init__(self, match: Match, seat: int) -> None:
        self.match, self.seat = match, seat
        self.state, self.tables = state, tables = match.state, match.tables
        self.player = player = state.players[seat]
        self.side = state.sides[player.side]
        self.ours: dict[int, tuple[int, float]] = {}  # By hex: how many units, and the sum of their strengths.
        self.theirs: dict[int, tuple[int, float]] = {}
        for other in state.players:
            found, strengths = (
                self.ours if other.side == player.side else self.theirs,
                tables.factions[other.faction].strengths,
            )
            for kind in UNITS:
                for hex, count in other.pieces[kind].items():
                    number, strength = found.get(hex, (0, 0.0))
                    found[hex] = (
                        number + count,
                        strength + count * PUNCH[kind] * strengths[kind][other.levels[kind] - 1],
                    )
        # A side grows bolder as the rounds run out, so that matches end.
        self.odds_wanted = 1.5 - 0.9 * min(1.0, match.round / BOLDEST_BY_ROUND)
        self.goals = self._goals()

    def merits(self, moves: Sequence[Step | str]) -> list[float]:
        plans: dict[int, tuple[int, float]] = {}
        found = []
        for step in moves:
            if isinstance(step, str):
                found.append(0.0)
                continue
            kind, source = step.kind, step.source
            if step.from_stack not in plans:
                plans[step.from_stack] = (self._unit_plan if kind < WORKER else self._worker_plan)(kind, source)
            goal, gain = plans[step.from_stack]
            distance = (self.tables.flights if kind == FLYING else self.tables.walks)[goal]
            if distance[step.target] >= distance[source] or step.tired:
                found.append(-1.0 - 0.1 * (distance[step.target] - distance[source]))
            else:
                found.append(self._advance(step, gain) if kind < WORKER else self._errand(step, gain))
        return found

    def _power(self, found: dict[int, tuple[int, float]], hex: int, reach: int) -> float:
        """Numbers count twice in a battle: as dice, and as casualties to spare."""
        distance, number, strength = self.tables.flights[hex], 0, 0.0
        for post, (count, total) in found.items():
            if distance[post] <= reach:
                number += count
                strength += total
        return number * strength

    def odds(self, hex: int, reach: int = 1) -> float:
        return self._power(self.ours, hex, reach) / (self._power(self.theirs, hex, 1) or 0.01)

    def _goals(self) -> dict[int, float]:
        state, tables, player = self.state, self.tables, self.player
        worth = {hex: float(points) for hex, points in enumerate(tables.points) if points}
        if tables.scenario:
            worth = {hex: points / 8 for hex, points in worth.items()}
            worth |= dict.fromkeys(self._scenario_goals(), SCENARIO_GOAL)
        for other in state.players:
            if other.side != player.side:
                for hex, count in other.pieces[WORKER].items():
                    worth[hex] = worth.get(hex, 0.0) + 0.25 * count
            elif not other.left_in and other.town in self.theirs:
                worth[other.town] = 12.0
        goals = {}
        for hex, value in worth.items():
            if hex in self.theirs:
                goals[hex] = 1.5 * value * min(1.0, self.odds(hex, 2) / self.odds_wanted + 0.1)
            elif hex not in self.ours:
                goals[hex] = value
            elif (threat := self._power(self.theirs, hex, 2)) > (guard := self._power(self.ours, hex, 1)):
                if self.side.units[hex] < ROOM:
                    goals[hex] = 0.8 * value * (1 - guard / threat)
        return goals

    def _scenario_goals(self) -> list[int]:
        state, tables = self.state, self.tables
        if tables.gate != NOBODY:
            return [tables.gate, *(hex for hex in tables.layout.neighbours[tables.gate] if hex in self.theirs)]
        at_large = [hex for player in state.players for hex in player.pieces[CAPTIVE]]
        return at_large + [tables.prisons[self.seat]] * self.player.reserve[CAPTIVE]

    def _unit_plan(self, kind: int, source: int) -> tuple[int, float]:
        distance = (self.tables.flights if kind == FLYING else self.tables.walks)[source]
        best, most = source, 0.0
        for hex, value in self.goals.items():
            if hex != source and (value := value * FADING[distance[hex] - 1]) > most:
                best, most = hex, value
        return best, most - self._duty(source)

    def _duty(self, hex: int) -> float:
        """What it costs for one unit to leave the hex."""
        tables = self.tables
        is_home = hex == self.player.town
        points = SCENARIO_GOAL if hex == tables.gate else tables.points[hex] / (8 if tables.scenario else 1)
        if self.side.units[hex] == 1:
            is_relieved = is_home and any(self.player.training[kind] for kind in UNITS)
            return 0.0 if is_relieved and not self._power(self.theirs, hex, 2) else points * 1.1
        if (points or is_home) and self._power(self.theirs, hex, 2) > self._power(self.ours, hex, 1):
            return 2.0 if is_home else 0.5 * points
        return 0.0

    def _advance(self, step: Step, gain: float) -> float:
        target, near = step.target, self.tables.flights[step.source]
        if gain <= 0:
            return gain - 0.01
        if target in self.theirs:
            # Attacks come after the other steps, so that their odds count the units that have closed in.
            is_desperate = target == self.player.town and self.player.besieged
            is_worth_it = target in self.ours or is_desperate or self.odds(target) >= self.odds_wanted
            return 0.01 + 0.001 * gain if is_worth_it else -0.5
        far = self.tables.flights[target]
        if any(near[hex] == 1 < far[hex] and hex in self.ours for hex in self.theirs):
            return -0.5  # It would walk away from a battle that has begun.
        threat = self._power(self.theirs, target, 1)
        if threat > self._power(self.ours, target, 2) * 3 / self.odds_wanted:
            return -0.2
        return 0.1 + gain + 0.05 * self.tables.points[target] + 0.01 * (target in self.ours)

    def _worker_plan(self, kind: int, source: int) -> tuple[int, float]:
        state, tables, player = self.state, self.tables, self.player
        if kind == CAPTIVE:
            return player.town, SCENARIO_GOAL
        supply = {"gold": 4.0 + player.gold, "lumber": 5.0 + player.lumber, "": 0.0}
        for hex, count in player.pieces[WORKER].items():
            if state.depletion[hex] < EXHAUSTED:
                supply[tables.yields[hex]] += 4 * (count - (hex == source))
        best, most = source, 0.0
        for hex, distance in enumerate(tables.walks[source]):
            others = self.side.workers[hex] - (hex == source)
            if tables.yields[hex] and state.depletion[hex] < EXHAUSTED and others < ROOM:
                value = 10 / supply[tables.yields[hex]] * (1 - 0.1 * others)
            elif hex == player.town and not others and economy.wants_a_builder(self.match, self.seat):
                value = 1.5
            else:
                continue
            value *= FADING[max(0, distance - 1) // 2] * (1.25 if hex == source else 1 - 0.02 * distance)
            if value > most and (value := value * self._safety(hex)) > most:
                best, most = hex, value
        return best, most

    def _safety(self, hex: int) -> float:
        if self.state.hostile >> hex & 1 and hex not in self.ours:
            return 0.0
        distance = self.tables.flights[hex]
        return 0.4 if hex not in self.ours and any(distance[post] <= 1 for post in self.theirs) else 1.0

    def _errand(self, step: Step, gain: float) -> float:
        return -0.5 if step.target in self.theirs else 0.05 + 0.1 * gain * self._safety(step.target)
