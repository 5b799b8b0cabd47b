"""How good each move looks to a bot. It reads the cards' figures, so it follows a changed set."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import turnwright as tw
from turnwright_homestead import odds
from turnwright_homestead.combat import Fighter, icon_bonus
from turnwright_homestead.moves import (
    KEEP,
    REROLL,
    ROLL,
    Aid,
    Attack,
    Bring,
    Buy,
    Clear,
    Dismount,
    March,
    MountUp,
    Place,
    PlaceRider,
    Shoot,
)
from turnwright_homestead.state import TOKEN, Match, Piece
from turnwright_homestead.tables import leader_of

WINNING = 1000.0
TOKEN_WORTH = 40  # In points of attack, as all worth is here.
SAFE_DISTANCE = 4  # How far a token likes to stay from the enemy.
CAUTION = 0.2  # What a piece gives up, for each point by which the enemy could outfight it there.
GUARDING = 0.7  # What standing beside a threatened token is worth, for each point of attack.
IMPATIENCE = 0.15  # What each round adds to an attack's merit, so that no stand-off lasts.


def merits(match: Match, seat: int, moves: Sequence[Any]) -> list[float]:
    if match.phase in ("choose", "roll-off"):
        return [float(move.endswith(" first")) for move in moves]
    survey = _Survey(match, seat, moves)
    return [_RATINGS[type(move)](survey, move) for move in moves]


class _Survey:
    """One seat's look at the position, shared by all of its moves."""

    def __init__(self, match: Match, seat: int, moves: Sequence[Any]) -> None:
        self.match, self.seat, self.moves = match, seat, moves
        self.state, self.tables, self.ground = match.state, match.tables, match.tables.ground
        self.army, self.enemy = match.state.armies[seat], match.state.armies[1 - seat]
        self.leader, self.rival = leader_of(match, seat), leader_of(match, 1 - seat)
        self.to_go = self.ground.distances[self.enemy.token]
        self.impatience = IMPATIENCE * match.round
        self._contacts: dict[int, float | None] = {}
        self._threats: dict[int, int] = {}
        self._departures: dict[tuple[int, int], float] = {}

    @cached_property
    def ours(self) -> list[int]:
        return odds.strengths(self.tables, self.army)

    @cached_property
    def theirs(self) -> list[int]:
        return odds.strengths(self.tables, self.enemy)

    @cached_property
    def enemy_lines(self) -> list[int]:
        return tw.spaces_in(self.enemy.manned)

    def gap(self, space: int) -> int:
        """The walk to the nearest enemy that can fight."""
        walk = self.ground.distances[space]
        return min([walk[line] for line in self.enemy_lines])

    @cached_property
    def raiders(self) -> list[tuple[int, int, int]]:
        """Each enemy piece that can fight, strongest first: its attack, its space, and how far off it can strike."""
        tables, attacks = self.tables, self.rival.attacks
        pieces = [(attacks[kind], space, tables.units[kind].move + 1) for kind, space in self.enemy.foot]
        for mount in self.enemy.mounts:
            load = sum([attacks[rider] + tables.attack_per_rider[mount.kind] for rider in mount.riders])
            pieces.append((load, mount.piece.space, tables.units[mount.kind].move + 1))
        return sorted(pieces, reverse=True)

    def threat(self, space: int) -> int:
        """The attack that the enemy could bring against this space next turn, if nothing stood in its way."""
        if space not in self._threats:
            walk = self.ground.distances[space]
            attack = sum([attack for attack, at, reach in self.raiders if walk[at] <= reach][:3])
            self._threats[space] = attack and attack + self.rival.attack_bonus - self.leader.defence_bonus
        return self._threats[space]

    def exposure(self, space: int, defence: int) -> float:
        """By how much the enemy could outfight this defence there. In the town, only the line can be attacked."""
        if not self.ground.is_grid and self.to_go[space] > self.line_to_go:
            return 0
        return max(0, min(self.threat(space) - defence - self.impatience, 6))

    @cached_property
    def line_to_go(self) -> int:
        return min([self.to_go[space] for space in tw.spaces_in(self.army.manned)])

    def owned(self, kind: str) -> int:
        return len(self.army.in_play(kind)) + self.army.travelling.get(kind, 0)

    def weight(self, name: str) -> int:
        """The attack that moves with this piece."""
        attacks = self.leader.attacks
        if name in attacks:
            return attacks[name]
        mount = self.army.mount_named(name)
        return sum([attacks[rider] + self.tables.attack_per_rider[mount.kind] for rider in mount.riders])

    def hangs_back(self, kind: str) -> bool:
        return kind in self.tables.snipers and self.leader.attacks[kind] < 2

    def word(self, move: str) -> float:
        if move is ROLL:
            return 0.5
        if move is REROLL or move is KEEP:
            hit = odds.icon_acts(self.match, self.seat, self.state.rolled(self.seat).icon)
            return float(hit == (move is KEEP))
        return self.saving() if self.match.phase == "buy" else 0.0

    def saving(self) -> float:
        """Coins are worth keeping for something better that the next income would pay for."""
        coins, costs = self.army.coins, self.leader.costs
        income = self.ground.income(self.seat, self.army) + self.leader.extra_income
        if self.gap(self.army.token) <= SAFE_DISTANCE:
            return 0.0
        return 0.85 * max([self.bargain(kind) for kind in costs if coins < costs[kind] <= coins + income], default=0)

    def buy(self, move: Buy) -> float:
        return self.bargain(move.kind)

    def bargain(self, kind: str) -> float:
        tables, unit, attack, owned = self.tables, self.tables.units[kind], self.leader.attacks[kind], self.owned(kind)
        faces = sum([face.icon == kind for face in self.leader.die])
        worth = attack + faces * icon_bonus(tables, kind, [Fighter(kind, attack)], 3) / 8
        worth *= (0.7 + 0.15 * min(unit.move, 4)) / (1 + 0.1 * owned)
        if unit.carries:
            worth += min(unit.carries, self.unseated) * (
                0.6 * min(unit.move - 1, 4) + 0.7 * tables.attack_per_rider[kind]
            )
        elif not owned and (kind in tables.snipers or kind in tables.intels):
            worth += faces * (3 if kind in tables.snipers else 1.2)
        return float(worth / self.leader.costs[kind] ** 0.7)

    @cached_property
    def unseated(self) -> int:
        """The fighters at home or on their way there, for whom no mount has a seat."""
        army, seats, near = self.army, self.tables.seats, self.ground.distances[self.army.token]
        count = sum([near[space] <= 2 and not self.hangs_back(kind) for kind, space in army.foot])
        count -= sum([mount.seats - len(mount.riders) for mount in army.mounts if near[mount.piece.space] <= 3])
        for kind, number in army.travelling.items():
            count += number * (-seats[kind] if seats[kind] else not self.hangs_back(kind))
        return max(0, count)

    def place(self, move: Place) -> float:
        kind, space = move.arrived
        forward = self.to_go[self.army.token] - self.to_go[space]
        if self.hangs_back(kind):
            return 0.5 - 0.1 * forward
        return 2 + forward + (3 if self.tables.seats[kind] else 0.1 * self.leader.attacks[kind])

    def place_rider(self, move: PlaceRider) -> float:
        if self.hangs_back(move.kind) or (self.state.moves_left == 1 and self.gap(self.army.token) > 2):
            return -1.0
        return 4 + 0.1 * self.leader.attacks[move.kind]

    def march(self, move: March) -> float:
        name, origin = move.piece
        if name == TOKEN:
            return self.token_step(origin, move.arrived.space)
        return self.relocation(name, self.weight(name), origin, move.arrived.space)

    def relocation(self, name: str, weight: int, origin: int, to: int) -> float:
        if name in self.tables.units and self.hangs_back(name):
            sights, targets = self.ground.sights, self.enemy.held
            return 2.0 * (bool(sights[to] & targets) - bool(sights[origin] & targets)) - 0.5
        progress = self.to_go[origin] - self.to_go[to]
        merit = (weight + 1) * (0.5 + 0.25 * progress if progress > 0 else 0.25 * progress - 0.1)
        if self.ours[to]:
            merit += 0.1 * min(self.ours[to], 10)
        if (resistance := self.resistance(to)) is not None:
            edge = self.backing(weight, origin, to) + self.leader.attack_bonus - resistance
            merit += 1 + 0.5 * weight + min(edge, 4) * 0.5 if edge >= 0 else (edge - 1) * 0.35 * (weight + 1)
        elif self.threat(to):
            merit -= CAUTION * (weight + 1) * self.exposure(to, self.backing(weight, origin, to))
        if self.ground.most_helpers and self.threat(self.army.token):
            guards = self.ground.neighbours[self.army.token]
            merit += GUARDING * (weight + 1) * ((to in guards) - (origin in guards))
        if (weight, origin) not in self._departures:
            self._departures[weight, origin] = self.departure(weight, origin)
        return merit + self._departures[weight, origin]

    def departure(self, weight: int, origin: int) -> float:
        """Leaving is bad where a fight is going well, and good where the enemy could win one."""
        if (facing := self.resistance(origin)) is not None and self.backing(0, -1, origin) >= facing:
            return -weight - 1
        defence = self.backing(weight, origin, origin) if self.ground.most_helpers else self.ours[origin]
        return CAUTION * weight * self.exposure(origin, defence) / 2

    def resistance(self, space: int) -> float | None:
        """The least defence that an attack from this space would meet, or None if it faces no enemy."""
        if space not in self._contacts:
            defences = [
                sum([self.theirs[at] for at in odds.best_party(self.tables, self.theirs, near)])
                + (self.rival.defence_bonus - 3 * (near == self.enemy.token))
                for near in self.ground.neighbours[space]
                if near in self.enemy_lines
            ]
            self._contacts[space] = min(defences) - self.impatience if defences else None
        return self._contacts[space]

    def backing(self, weight: int, origin: int, to: int) -> int:
        """The attack that could stand behind a piece of this weight on that space, by the end of the moves."""
        ours = self.ours
        if self.ground.most_helpers:
            return weight + sum([ours[at] for at in odds.best_party(self.tables, ours, to) if at != origin])
        room = min(self.ground.capacity - self.army.crowd[to], self.state.moves_left) - 1
        if not weight or room <= 0 or self.match.phase != "move":
            return weight + ours[to]
        others = self.arrivals[to].copy()
        if weight in others:
            others.remove(weight)
        return weight + ours[to] + sum(others[-room:])

    @cached_property
    def arrivals(self) -> list[list[int]]:
        """By space: the weight of each piece that could march there, lightest first."""
        found: list[list[int]] = [[] for _ in self.ground.spaces]
        for move in self.moves:
            if type(move) is March and move.piece.name != TOKEN:
                found[move.arrived.space] += [self.weight(move.piece.name)] * (self.state.ready.count(move.piece) or 1)
        return [sorted(weights) for weights in found]

    def token_step(self, origin: int, to: int) -> float:
        goal = self.ground.goals[self.seat]
        if to == goal:
            return WINNING
        if self.ground.is_grid:
            danger = [self.threat(at) and self.threat(at) + 3 - self.backing(0, -1, at) for at in (origin, to)]
            return max(danger[0], 0) - max(danger[1], 0) - 0.5
        before, after = self.gap(origin), self.gap(to)
        if before < 3:
            return 2.0 * (after - before) - 0.1 if before < 2 else -0.1
        closer = self.ground.distances[goal][to] < self.ground.distances[goal][origin]
        return 1.0 if closer and after > SAFE_DISTANCE else -1.0

    def board(self, move: MountUp) -> float:
        (kind, origin), mount = move.piece, self.army.mount_named(move.mount.name)
        space, attack = mount.piece.space, self.leader.attacks[kind]
        if self.hangs_back(kind):
            return -1.0
        gain = self.tables.attack_per_rider[mount.kind]
        if mount.has_moved or self.state.moves_left == 1 or self.gap(space) == 1:
            return self.relocation(kind, attack, origin, space) + 0.5 * gain + 0.3
        ride = min(self.tables.speeds[move.mount.name], self.gap(space) - 1) + self.to_go[origin] - self.to_go[space]
        # It has to outbid the mount's own move, or the mount would leave half empty.
        return (attack + gain + 1 + self.weight(move.mount.name)) * (0.5 + 0.25 * ride) + 0.5 if ride > 0 else -0.5

    def dismount(self, move: Dismount) -> float:
        kind, to = move.arrived
        if self.match.phase == "bail":
            return self.leader.attacks[kind] - 0.1 * self.to_go[to]
        return -1.0

    def attack(self, move: Attack) -> float:
        ours = odds.best_party(self.tables, self.ours, move.origin)
        theirs = odds.best_party(self.tables, self.theirs, move.target)
        wins, losses = odds.chances(self.match, self.seat, ours, theirs)
        prize = 2 + sum([self.theirs[at] for at in theirs]) + TOKEN_WORTH * (self.enemy.token == move.target)
        stake = sum([self.ours[at] for at in ours]) + TOKEN_WORTH * (self.army.token == move.origin)
        return wins * prize - losses * stake + self.impatience

    def clear(self, move: Clear) -> float:
        return 2.0

    def aid(self, move: Aid) -> float:
        """A friend joins unless the combat is lost even with all of them."""
        ours, theirs = self.state.fighting[self.seat], self.state.fighting[1 - self.seat]
        best = sum([self.ours[at] for at in odds.best_party(self.tables, self.ours, ours[0])])
        hopeless = best + 4 < sum([self.theirs[at] for at in theirs]) and ours[0] != self.army.token
        return -1.0 if hopeless else float(self.ours[move.square])

    def shoot(self, move: Shoot) -> float:
        name, space = move.target.piece
        kind = move.target.rider or name
        nearness = 3 / self.ground.distances[space][self.army.token] + 2 * self.is_fighting(1 - self.seat, space)
        if kind not in self.tables.units:
            mount = self.enemy.mount_named(name)
            load = len(mount.riders) * (1 + self.tables.attack_per_rider[mount.kind])
            return 0.5 + load + nearness
        is_last_sniper = kind in self.tables.snipers and len(self.enemy.in_play(kind)) == 1
        return 1 + self.rival.attacks[kind] + 1.5 * is_last_sniper + nearness

    def is_fighting(self, seat: int, space: int) -> bool:
        return bool(self.state.fighting) and space in self.state.fighting[seat]

    def bring(self, move: Bring) -> float:
        piece: Piece = move.unit.piece
        name = move.unit.rider or piece.name
        weight = self.weight(name)
        if not weight or self.is_fighting(self.seat, piece.space):
            return -1.0
        merit = self.relocation(name, weight, piece.space, move.to)
        if self.state.fighting:
            main = self.state.fighting[self.seat][0]
            merit += 2 * weight * (self.ground.distances[main][move.to] == bool(self.ground.most_helpers))
        return merit - 2 * bool(move.unit.rider)


_RATINGS: dict[type, Callable[[_Survey, Any], float]] = {
    str: _Survey.word,
    Buy: _Survey.buy,
    Place: _Survey.place,
    PlaceRider: _Survey.place_rider,
    March: _Survey.march,
    MountUp: _Survey.board,
    Dismount: _Survey.dismount,
    Attack: _Survey.attack,
    Clear: _Survey.clear,
    Aid: _Survey.aid,
    Shoot: _Survey.shoot,
    Bring: _Survey.bring,
}
