"""The town and the desert: the rules in which they differ, and nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import lru_cache

import turnwright as tw
from turnwright_homestead.content import BUSH, OVERRAN, ROCK, STARTS, Map
from turnwright_homestead.state import Army


class Ground(ABC):
    capacity: int  # The units that a space holds.
    most_helpers: int  # The spaces beside a main fighter that may join a combat.
    token_takes_room: bool
    has_detours: bool  # Whether there is a way round an enemy, so that a path has to be found.
    goals: tuple[int, ...]  # By seat: the Overran space that its token makes for.
    zones: Sequence[tuple[int, ...]]  # By the token's space: where units are placed.
    landings: Sequence[tuple[int, ...]]  # By a mount's space: where its riders dismount.
    sights: Sequence[int]  # By a sniper's space: the spaces that it can hit.
    rallies: Sequence[Sequence[int]]  # By seat and an Intel's space: the spaces that it brings units to.
    onward: Sequence[Sequence[int]]  # By seat and a unit's space: the spaces to which it may be brought.

    def __init__(self, card: Map, grid: tw.SquareGrid) -> None:
        self.title, self.grid, self.terrain = card.name, grid, "".join(card.rows)
        self.spaces = grid.squares
        self.names = grid.names
        self.starts = tuple(self.terrain.index(start) for start in STARTS)
        self.walkable = tw.mask_of(space for space in self.spaces if self.terrain[space] != ROCK)
        self.neighbours = [tuple(n for n in near if self.walkable >> n & 1) for near in grid.neighbours]
        self.distances = [tw.distances([space], self.neighbours.__getitem__) for space in self.spaces]
        self.reach = lru_cache(maxsize=4096)(self._reach)

    def _reach(self, space: int, steps: int, enemies: int) -> int:
        """The spaces within so many steps, passing friends but not enemies."""
        reached, frontier = 1 << space, [space]
        for _ in range(steps):
            last, frontier = frontier, []
            for here in last:
                for there in self.neighbours[here]:
                    if not (reached | enemies) >> there & 1:
                        reached |= 1 << there
                        frontier.append(there)
        return reached

    @abstractmethod
    def room(self, seat: int, army: Army, enemy: Army) -> int:
        """The spaces on which one more of the army's units may stop."""

    @abstractmethod
    def income(self, seat: int, army: Army) -> int:
        """What the army collects from a full bank."""

    @abstractmethod
    def fronts(self, seat: int, army: Army, enemy: Army) -> Sequence[tuple[int, int]]:
        """Each space from which the army could fight, with the enemy's space that it faces."""


class Town(Ground):
    """One street. Seat 0 heads up its numbers, and seat 1 down."""

    capacity, most_helpers, token_takes_room, has_detours = 3, 0, False, False

    def __init__(self, card: Map) -> None:
        super().__init__(card, tw.SquareGrid(len(card.rows[0]), 1))
        self.names = [str(space) for space in self.spaces]
        self.goals = (self.terrain.rindex(OVERRAN), self.terrain.index(OVERRAN))
        self.zones = [tuple(sorted((space, *self.neighbours[space]))) for space in self.spaces]
        self.landings = [(space,) for space in self.spaces]
        self.sights = [self.walkable for _ in self.spaces]
        self.rallies = [
            [tw.mask_of((at, at + ahead) if at + ahead in self.spaces else (at,)) for at in self.spaces]
            for ahead in (1, -1)
        ]
        self.onward = [
            [tw.mask_of(self.spaces[at + 1 :]) for at in self.spaces],
            [tw.mask_of(self.spaces[:at]) for at in self.spaces],
        ]

    @staticmethod
    def foremost(seat: int, spaces: int) -> int:
        return (spaces & -spaces if seat else spaces).bit_length() - 1

    def room(self, seat: int, army: Army, enemy: Army) -> int:
        enemies = enemy.held | 1 << enemy.token
        if seat:
            return self.walkable & (-1 << enemies.bit_length()) & ~army.full
        return ((enemies & -enemies) - 1) & ~army.full

    def income(self, seat: int, army: Army) -> int:
        return 1 + abs(self.foremost(seat, army.manned) - army.token) // 2

    def fronts(self, seat: int, army: Army, enemy: Army) -> Sequence[tuple[int, int]]:
        enemies = enemy.held | 1 << enemy.token
        faced = self.foremost(1 - seat, enemies)
        line = faced + 1 if seat else faced - 1
        if (army.held | 1 << army.token) >> line & 1 and army.manned >> line & 1:
            return ((line, faced),)
        return ()


class Desert(Ground):
    capacity, most_helpers, token_takes_room, has_detours = 1, 2, True, True

    def __init__(self, card: Map) -> None:
        super().__init__(card, tw.SquareGrid(len(card.rows[0]), len(card.rows)))
        self.goals = self.starts[::-1]
        self.zones = self.landings = self.neighbours
        self.sights = [tw.mask_of(self._in_sight(square)) for square in self.spaces]
        self.rallies = [[tw.mask_of(near) for near in self.neighbours]] * 2
        self.onward = [[self.walkable for _ in self.spaces]] * 2

    def _in_sight(self, square: int) -> Iterable[int]:
        for ray in self.grid.rays[square]:
            for seen in ray:
                if self.terrain[seen] == ROCK:
                    break
                if self.terrain[seen] != BUSH:
                    yield seen

    def room(self, seat: int, army: Army, enemy: Army) -> int:
        return self.walkable & ~(army.held | 1 << army.token | enemy.held | 1 << enemy.token)

    def income(self, seat: int, army: Army) -> int:
        walk = self.distances[army.token]
        return 1 + max([walk[square] for square in tw.spaces_in(army.manned)])

    def fronts(self, seat: int, army: Army, enemy: Army) -> Sequence[tuple[int, int]]:
        enemies = enemy.held | 1 << enemy.token
        return [
            (here, there)
            for here in tw.spaces_in(army.manned)
            for there in self.neighbours[here]
            if enemies >> there & 1
        ]
