"""Advice for Harvest, Deploy and Spend."""

from functools import cached_property

import turnwright as tw
from turnwright_warcraft import forces
from turnwright_warcraft.advice import odds
from turnwright_warcraft.advice.odds import Group
from turnwright_warcraft.moves import Order, Play
from turnwright_warcraft.pieces import FLYING, MELEE, OUTPOST, RANGED, ROOM, UNITS, WORKER
from turnwright_warcraft.state import EXHAUSTED, Match, Player

WORKERS_WANTED = 8
ARMY_WANTED = 8
OUTMATCHED = 0.4  # With less chance than this against the largest enemy army, units come before upgrades.
GARRISON = 1  # The units that never leave the town, and so take room from recruits.
CLOSING = 6  # Within this many points of the target, top levels come before everything else.
EDGE = {MELEE: 0, RANGED: 1, FLYING: 2}  # What firing earlier, and flying, are worth in strength.


def _buildings_to_go(match: Match, player: Player, kind: int) -> int:
    """How many more it must start to reach the top level."""
    last_level_to_leave = player.levels[kind] + match.tables.levels_to_go(player, kind) - 1
    return max(0, match.tables.buildings_to_leave(last_level_to_leave, kind) - player.buildings_begun(kind))


def wants_a_builder(match: Match, seat: int) -> bool:
    player = match.state.players[seat]
    is_arriving = player.training[WORKER] or match.round == 1
    return not is_arriving and any(_buildings_to_go(match, player, kind) for kind in UNITS)


def deploying(match: Match, seat: int, move: Order) -> float:
    """Works first. Units go nearest to the enemy, and workers to the town."""
    if move.verb == "finish":
        return 3.0
    state, player = match.state, match.state.players[seat]
    if move.kind == WORKER:
        return -1.0 if forces.is_occupied(state, player, move.hex) else 1.0 + (move.hex == player.town)
    distance = match.tables.flights[move.hex]
    nearest = min((distance[hex] for hex in tw.spaces_in(forces.enemy_units(state, player))), default=0)
    return 1.0 + 1 / (1 + nearest) + 0.01 * move.kind


class Budget:
    """What one seat needs most in its Spend. The highest merit is bought first."""

    def __init__(self, match: Match, seat: int) -> None:
        self.match, self.seat, self.tables, self.player = match, seat, match.tables, match.state.players[seat]

    def merit(self, move: tw.Move | str) -> float:
        if isinstance(move, Play):
            return self._playing(move)
        if not isinstance(move, Order):
            return 0.0
        if move.verb == "train":
            return self._hiring() if move.kind == WORKER else self._recruiting(move.kind)
        if move.verb == "upgrade":
            return self._upgrading(move.kind)
        if move.verb == "build":
            return self._outpost(move.hex) if move.kind == OUTPOST else self._building(move.kind)
        return self._giving(move)

    def _owned(self, kind: int) -> int:
        """On the map or in training."""
        return self.tables.supply[kind] - self.player.reserve[kind]

    def _army_of(self, seat: int) -> list[Group]:
        return odds.groups_of(self.match, [seat]) + odds.recruits_of(self.match, seat)

    @cached_property
    def _rivals(self) -> list[int]:
        state = self.match.state
        return [seat for seat in range(self.match.seats) if not state.are_allied(seat, self.seat)]

    @cached_property
    def _is_outmatched(self) -> bool:
        largest = max(map(self._army_of, self._rivals), key=odds.size)
        return odds.chance(self._army_of(self.seat), largest) < OUTMATCHED

    @cached_property
    def _lacks_an_answer_to_flyers(self) -> bool:
        """Melee units can't hit flyers, so each that an enemy has calls for a ranged unit or a flyer."""
        reserves = [self.match.state.players[seat].reserve[FLYING] for seat in self._rivals]
        flyers = self.tables.supply[FLYING] - min(reserves)
        return self._owned(RANGED) + self._owned(FLYING) < flyers

    @cached_property
    def _is_closing(self) -> bool:
        return self.match.scores[self.seat] >= self.tables.target - CLOSING

    def _hiring(self) -> float:
        sites = sum(self.match.state.depletion[hex] < EXHAUSTED for hex in self.tables.sites)
        return 9.5 if self._owned(WORKER) < min(WORKERS_WANTED, 2 * sites) else -0.5

    def _recruiting(self, kind: int) -> float:
        player, price = self.player, self.tables.trains[kind]
        strength = self.tables.factions[player.faction].strengths[kind][player.levels[kind] - 1]
        value = (strength + EDGE[kind]) / (2 + price.gold + price.lumber)
        if self._lacks_an_answer_to_flyers:
            return value + (2.0 if kind == MELEE else 8.0)
        if self._is_outmatched:
            return value + 7.0
        if sum(player.training[unit] for unit in UNITS) >= ROOM * len(player.deploy_sites()) - GARRISON:
            return -0.5  # It would only wait for room.
        if sum(map(self._owned, UNITS)) < ARMY_WANTED:
            return value + 7.0
        return value + (4.0 if kind == MELEE and not player.training[kind] else 1.0)

    def _upgrading(self, kind: int) -> float:
        to_go = self.tables.levels_to_go(self.player, kind)
        if to_go == 1 and self._is_closing:
            return 10.0
        return 7.0 + 2 / to_go + 0.1 * self._owned(kind)

    def _building(self, kind: int) -> float:
        player = self.player
        if kind not in UNITS or not (to_go := _buildings_to_go(self.match, player, kind)):
            return 0.2 if min(player.gold, player.lumber) > 8 else -0.5
        merit = 3.0 + 3 / (to_go + self.tables.levels_to_go(player, kind))
        can_train_shooters = player.buildings_begun(RANGED) or player.buildings_begun(FLYING)
        fears_flyers = any(self.match.state.players[seat].buildings_begun(FLYING) for seat in self._rivals)
        is_urgent = self._is_closing or (fears_flyers and not can_train_shooters and kind != MELEE)
        return merit + 5.0 * is_urgent + 0.01 * kind

    def _outpost(self, hex: int) -> float:
        player = self.player
        is_forward = self.tables.walks[player.town][hex] >= 2 and hex not in player.pieces[OUTPOST]
        return 0.3 if is_forward and min(player.gold, player.lumber) > 5 else -1.0

    def _giving(self, gift: Order) -> float:
        state, player = self.match.state, self.player
        ally = next(state.players[seat] for seat in state.side_of(self.seat).seats if seat != self.seat)
        surplus = player.gold - ally.gold if gift.gold else player.lumber - ally.lumber
        return 0.1 if surplus > 6 else -1.0

    def _playing(self, move: Play) -> float:
        effect = self.tables.effects[move.card].card.effect
        if effect == "resources":
            gold, _ = move.target
            is_the_scarcer = (self.player.gold <= self.player.lumber) == bool(gold)
            return 12.0 + is_the_scarcer
        if effect == "summon-building":
            merit = self._building(*move.target)
            return merit + 0.1 if merit > 0 else merit
        return 11.0
