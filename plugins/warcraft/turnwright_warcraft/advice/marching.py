"""Advice for the Move phase. Each stack picks its goals, and a step is good if it leads towards one."""

from collections.abc import Iterable, Sequence

from turnwright_warcraft.advice import economy
from turnwright_warcraft.moves import Step
from turnwright_warcraft.pieces import CAPTIVE, FLYING, ROOM, UNITS, WORKER
from turnwright_warcraft.state import EXHAUSTED, NOBODY, Match

Troops = dict[int, tuple[int, float]]  # By hex: how many units, and the sum of their strengths.
Plan = tuple[list[int], float]  # The best goals, and what is gained by going.

PUNCH = (1.0, 1.2, 1.3)  # By kind: firing earlier, or out of melee's reach, is worth something.
FADING = [0.7**steps for steps in range(110)]  # What a goal is worth from this far away.
ERRAND = [FADING[max(0, steps - 1) // 2] * 0.98**steps for steps in range(110)]  # The same, for a worker.
SCENARIO_GOAL = 6.0
POINT_IN_A_SCENARIO = 0.1
BOLDEST_BY_ROUND = 30


class Survey:
    """The forces on the map as one seat sees them."""

    def __init__(self, match: Match, seat: int) -> None:
        self.match, self.seat, self.state, self.tables = match, seat, match.state, match.tables
        self.player = match.state.players[seat]
        self.side = match.state.sides[self.player.side]
        seats = range(len(match.state.players))
        self.ours = self._troops(self.side.seats)
        self.theirs = self._troops(other for other in seats if other not in self.side.seats)
        self.threats = self.theirs
        if len(seats) > match.seats:  # Guards never attack.
            self.threats = self._troops(other for other in range(match.seats) if other not in self.side.seats)
        # A side grows bolder as the rounds go by, so that matches end.
        self.odds_wanted = 1.5 - 0.9 * min(1.0, match.round / BOLDEST_BY_ROUND)
        self.point = POINT_IN_A_SCENARIO if match.tables.scenario else 1.0
        self._goals: dict[int, float] | None = None

    def merits(self, moves: Sequence[Step | str]) -> list[float]:
        found: list[float] = []
        stack, gain, flights, walks = NOBODY, 0.0, self.tables.flights, self.tables.walks
        for step in moves:
            if isinstance(step, str):
                found.append(0.0)
                continue
            kind, source, target = step.kind, step.source, step.target
            if step.from_stack != stack:
                stack = step.from_stack
                goals, gain = (self._unit_plan if kind < WORKER else self._worker_plan)(kind, source)
                ways = [(flights if kind == FLYING else walks)[goal] for goal in goals]
            for distance in ways:
                if distance[target] < distance[source] and not step.tired:
                    found.append(self._advance(step, gain) if kind < WORKER else self._errand(step, gain))
                    break
            else:
                found.append(self._detour(step, goals if gain > 0 else []) if kind < WORKER else -1.5)
        return found

    def _troops(self, seats: Iterable[int]) -> Troops:
        found: Troops = {}
        for seat in seats:
            player = self.state.players[seat]
            strengths = self.tables.factions[player.faction].strengths
            for kind in UNITS:
                for hex, count in player.pieces[kind].items():
                    number, total = found.get(hex, (0, 0.0))
                    found[hex] = number + count, total + count * PUNCH[kind] * strengths[kind][player.levels[kind] - 1]
        return found

    def _power(self, troops: Troops, hex: int, reach: int) -> float:
        """Numbers count twice in a battle: as dice, and as casualties to spare."""
        distance, number, strength = self.tables.flights[hex], 0, 0.0
        for post, (count, total) in troops.items():
            if distance[post] <= reach:
                number += count
                strength += total
        return number * strength

    def _odds(self, hex: int, reach: int) -> float:
        return self._power(self.ours, hex, reach) / self._power(self.theirs, hex, 1)

    def _worths(self) -> dict[int, float]:
        state, tables = self.state, self.tables
        worths = {hex: points * self.point for hex, points in enumerate(tables.points) if points}
        if tables.gate != NOBODY:
            keepers = [hex for hex in tables.layout.neighbours[tables.gate] if hex in self.theirs]
            worths |= dict.fromkeys([tables.gate, *keepers], SCENARIO_GOAL)
        elif tables.prisons:
            at_large = [hex for player in state.players for hex in player.pieces[CAPTIVE]]
            jailed = [tables.prisons[self.seat]] * self.player.reserve[CAPTIVE]
            worths |= dict.fromkeys(at_large + jailed, SCENARIO_GOAL)
        for other in state.players:
            if other.side != self.player.side:
                for hex, count in other.pieces[WORKER].items():
                    worths[hex] = worths.get(hex, 0.0) + 0.25 * count
            elif not other.left_in and other.town in self.theirs:
                worths[other.town] = 12.0
        return worths

    def _unit_goals(self) -> dict[int, float]:
        if self._goals is None:
            self._goals = goals = {}
            for hex, worth in self._worths().items():
                if hex in self.theirs:
                    goals[hex] = 1.5 * worth * min(1.0, self._odds(hex, 2) / self.odds_wanted + 0.1)
                elif hex not in self.ours:
                    goals[hex] = worth
                elif self.side.units[hex] < ROOM and (shortfall := self._shortfall(hex)):
                    goals[hex] = 0.8 * worth * shortfall
        return self._goals

    def _shortfall(self, hex: int) -> float:
        """How far its defence falls short of what could attack it, from 0 to 1."""
        threat = self._power(self.threats, hex, 2)
        return threat and max(0.0, 1 - self._power(self.ours, hex, 1) / threat)

    def _unit_plan(self, kind: int, source: int) -> Plan:
        distance = (self.tables.flights if kind == FLYING else self.tables.walks)[source]
        values = {hex: worth * FADING[distance[hex] - 1] for hex, worth in self._unit_goals().items() if hex != source}
        goals, most = _best(values)
        return goals, most - self._duty(source)

    def _duty(self, hex: int) -> float:
        """What it costs for one unit to leave the hex."""
        is_home = hex == self.player.town
        worth = SCENARIO_GOAL if hex == self.tables.gate else self.tables.points[hex] * self.point
        if self.side.units[hex] == 1:
            is_relieved = is_home and any(self.player.training[:WORKER]) and not self._power(self.threats, hex, 2)
            return 0.0 if is_relieved else worth * 1.1
        if (worth or is_home) and self._shortfall(hex):
            return 2.0 if is_home else 0.5 * worth
        return 0.0

    def _advance(self, step: Step, gain: float) -> float:
        target = step.target
        if gain <= 0:
            return gain / 10 - 0.01
        if target in self.theirs:
            # Attacks come after the other steps, so that their odds count the units that have closed in.
            is_desperate = target == self.player.town and self.player.besieged
            is_worth_it = target in self.ours or is_desperate or self._odds(target, 1) >= self.odds_wanted
            return 0.01 + 0.001 * gain if is_worth_it else -0.05
        near, far = self.tables.flights[step.source], self.tables.flights[target]
        if self.state.clash and any(near[hex] == 1 < far[hex] and hex in self.ours for hex in self.theirs):
            return -0.5  # It would walk away from a battle that has begun.
        if (threat := self._power(self.threats, target, 1)) and self._power(self.ours, target, 2) < threat / 2:
            return -0.2
        return 0.1 + gain + 0.05 * self.tables.points[target] + 0.01 * (target in self.ours)

    def _detour(self, step: Step, goals: list[int]) -> float:
        """Going round an enemy's hex to where there is more room lets others close in. Other detours are poor."""
        source, target = step.source, step.target
        if target in self.theirs:
            return -0.3
        if goals and goals[0] in self.theirs and self.side.units[source] - self.side.units[target] > 1:
            distance = self.tables.walks[goals[0]]
            if distance[target] == distance[source] and not self.state.clash:
                return 0.005
        return -1.0 + 0.2 * (self.tables.points[target] - self.tables.points[source])

    def _worker_plan(self, kind: int, source: int) -> Plan:
        depletion, yields, player = self.state.depletion, self.tables.yields, self.player
        if kind == CAPTIVE:
            return [player.town], SCENARIO_GOAL
        supply = {"gold": 4.0 + player.gold, "lumber": 5.0 + player.lumber, "": 0.0}
        for hex, count in player.pieces[WORKER].items():
            if depletion[hex] < EXHAUSTED:
                supply[yields[hex]] += 4 * (count - (hex == source))
        workers, walk = self.side.workers, self.tables.walks[source]
        needs = {hex: 10 / supply[yields[hex]] for hex in self.tables.sites if depletion[hex] < EXHAUSTED}
        if workers[player.town] == (player.town == source) and economy.wants_a_builder(self.match, self.seat):
            needs[player.town] = 1.5
        values, most = {}, 0.0
        if source in needs:
            values[source] = most = needs.pop(source) * (1.35 - 0.125 * workers[source]) * self._safety(source)
        for hex, need in needs.items():
            if (value := need * ERRAND[walk[hex]] * (1 - 0.1 * workers[hex])) >= most and workers[hex] < ROOM:
                values[hex] = value = value * self._safety(hex)
                most = max(most, value)
        return _best(values)

    def _safety(self, hex: int) -> float:
        if hex in self.ours:
            return 1.0
        if self.state.hostile >> hex & 1:
            return 0.0
        return 1.0 if self.threats.keys().isdisjoint(self.tables.layout.neighbours[hex]) else 0.4

    def _errand(self, step: Step, gain: float) -> float:
        return -0.5 if step.target in self.theirs else 0.05 + 0.1 * gain * self._safety(step.target)


def _best(values: dict[int, float]) -> Plan:
    """Every goal that ties for best, so that no corner of the map is favoured."""
    most = max(values.values(), default=0.0)
    return [hex for hex, value in values.items() if value == most > 0], most
