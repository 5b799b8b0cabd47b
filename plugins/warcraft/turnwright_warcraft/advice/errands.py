"""Advice for moving workers and captives: to what is scarcest, and away from enemies."""

from collections.abc import Container

from turnwright_warcraft.advice import economy
from turnwright_warcraft.advice.plans import FADING_AT_SPEED, Plan, best_of
from turnwright_warcraft.hexes import includes
from turnwright_warcraft.moves import Step
from turnwright_warcraft.pieces import CAPTIVE, WORKER
from turnwright_warcraft.state import EXHAUSTED, Match

RESCUE = 6.0
BUILDER = 1.5  # The need for one in the town, on the scale of the need for gold or lumber.
BESIDE_ENEMIES = 0.8  # What is left of a site's worth with enemy units beside it and no escort.


class Errands:
    """Where one seat's workers are needed. `threats` has the hexes with enemy units that can move."""

    def __init__(self, match: Match, seat: int, threats: Container[int]) -> None:
        self.match, self.seat, self.threats = match, seat, threats
        self.player, self.side = match.state.players[seat], match.state.side_of(seat)

    def plan(self, kind: int, source: int) -> Plan:
        if kind == CAPTIVE:
            return Plan([self.player.town], RESCUE)
        workers, walk = self.side.workers, self.match.tables.walks[source]
        needs = self._needs(source)
        values, most = {}, 0.0
        if source in needs:
            values[source] = most = needs.pop(source) * (1.35 - 0.125 * workers[source]) * self._safety(source)
        for hex, need in needs.items():
            value = need * FADING_AT_SPEED[walk[hex]] * (1 - 0.1 * workers[hex])
            if value >= most and self.side.room_for(WORKER, hex):
                values[hex] = value * self._safety(hex)
                most = max(most, values[hex])
        return best_of(values)

    def merit(self, step: Step, gain: float) -> float:
        """Of a step towards one of the plan's goals."""
        return -0.5 if step.target in self.threats else 0.05 + 0.1 * gain * self._safety(step.target)

    def _needs(self, source: int) -> dict[int, float]:
        """What a worker from `source` would be worth at each site, and in the town as a builder."""
        depletion, tables, player = self.match.state.depletion, self.match.tables, self.player
        supply = {"gold": 4.0 + player.gold, "lumber": 5.0 + player.lumber, "": 0.0}
        for hex, count in player.pieces[WORKER].items():
            if depletion[hex] < EXHAUSTED:
                supply[tables.yields[hex]] += 4 * (count - (hex == source))
        needs = {hex: 10 / supply[tables.yields[hex]] for hex in tables.sites if depletion[hex] < EXHAUSTED}
        others_in_town = self.side.workers[player.town] - (source == player.town)
        if not others_in_town and economy.wants_a_builder(self.match, self.seat):
            needs[player.town] = BUILDER
        return needs

    def _safety(self, hex: int) -> float:
        if self.side.units[hex]:
            return 1.0
        if includes(self.match.state.hostile, hex):
            return 0.0
        for near in self.match.tables.layout.neighbours[hex]:
            if near in self.threats:
                return BESIDE_ENEMIES
        return 1.0
