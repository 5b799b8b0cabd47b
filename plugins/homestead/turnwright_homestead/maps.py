"""The town and the desert: the rules in which they differ, and nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

import turnwright as tw
from turnwright_homestead.content import BUSH, OVERRAN, ROCK, STARTS, Map
from turnwright_homestead.spaces import Spaces, highest, includes, lowest, only
from turnwright_homestead.state import Army


class Front(NamedTuple):
    """A space from which an army can fight, and the enemy's space next to it."""

    origin: int
    target: int


class Ground(ABC):
    """A side of the board."""

    is_grid: bool
    capacity: int  # The units that a space holds.
    most_helpers: int  # The spaces beside a main fighter that may join a combat.
    goals: tuple[int, ...]  # By seat: the Overran space that its token makes for.
    zones: Sequence[tuple[int, ...]]  # By the token's space: where units are placed.
    landings: Sequence[tuple[int, ...]]  # By a mount's space: where its riders dismount.
    sights: Sequence[Spaces]  # By a sniper's space: the spaces that it can hit.
    rallies: Sequence[Sequence[Spaces]]  # By seat and an Intel's space: the spaces that it brings units to.
    onward: Sequence[Sequence[Spaces]]  # By seat and a unit's space: the spaces to which it may be brought.

    def __init__(self, card: Map, grid: tw.SquareGrid) -> None:
        self.title, self.grid, self.terrain = card.name, grid, "".join(card.rows)
        self.spaces = grid.squares
        self.names = grid.names
        self.starts = tuple(self.terrain.index(start) for start in STARTS)
        self.walkable = tw.mask_of(space for space in self.spaces if self.terrain[space] != ROCK)
        self.neighbours = [tuple(n for n in near if includes(self.walkable, n)) for near in grid.neighbours]
        self.distances = [tw.distances([space], self.neighbours.__getitem__) for space in self.spaces]
        self._beside = [tw.mask_of(near) for near in self.neighbours]
        self.reach = lru_cache(maxsize=4096)(self._reach)
        self.behind = lru_cache(maxsize=4096)(self._behind)

    def _reach(self, space: int, steps: int, enemies: Spaces) -> Spaces:
        """The spaces within so many steps, passing friends but no enemy."""
        reached = frontier = only(space)
        for _ in range(steps):
            known = reached
            for here in tw.spaces_in(frontier):
                reached |= self._beside[here]
            reached &= ~enemies
            frontier = reached & ~known
        return reached

    def _behind(self, seat: int, rally: Spaces) -> Spaces:
        """The spaces from which a unit may be brought to any of these."""
        return tw.mask_of(space for space in self.spaces if rally & self.onward[seat][space])

    @abstractmethod
    def room(self, seat: int, army: Army, enemy: Army) -> Spaces:
        """The spaces on which one more of the army's units may stop."""

    @abstractmethod
    def room_for_token(self, room: Spaces, army: Army) -> Spaces:
        """The spaces on which the army's token may stop, given the room for its units."""

    @abstractmethod
    def income(self, seat: int, army: Army) -> int:
        """What the army collects from a full bank."""

    @abstractmethod
    def fronts(self, seat: int, army: Army, enemy: Army) -> Sequence[Front]:
        """Every place where the army's fighters are next to an enemy piece."""


class Town(Ground):
    """One street. Seat 0 heads up its numbers, and seat 1 down."""

    is_grid = False
    capacity = 3
    most_helpers = 0
    headings = (1, -1)
    foremost = (highest, lowest)  # By seat: the function that finds which of some spaces is furthest on.

    def __init__(self, card: Map) -> None:
        super().__init__(card, tw.SquareGrid(len(card.rows[0]), 1))
        self.names = [str(space) for space in self.spaces]
        self.goals = (self.terrain.rindex(OVERRAN), self.terrain.index(OVERRAN))
        self.zones = [tuple(sorted((space, *self.neighbours[space]))) for space in self.spaces]
        self.landings = [(space,) for space in self.spaces]
        self.sights = [self.walkable for _ in self.spaces]
        self.onward = [[self._beyond(space, heading) for space in self.spaces] for heading in self.headings]
        self.rallies = [[self._with_next(space, heading) for space in self.spaces] for heading in self.headings]
        self._own_sides = [cache(partial(self._own_side, seat)) for seat in (0, 1)]

    def _beyond(self, space: int, heading: int) -> Spaces:
        return tw.mask_of(other for other in self.spaces if (other - space) * heading > 0)

    def _with_next(self, space: int, heading: int) -> Spaces:
        return tw.mask_of(other for other in (space, space + heading) if other in self.spaces)

    def line(self, seat: int, army: Army) -> int:
        """The army's space nearest the enemy, leaving out empty mounts."""
        foremost = self.foremost[seat]
        furthest = foremost(army.occupied)
        return furthest if army.can_fight_on(furthest) else foremost(army.manned)

    def room(self, seat: int, army: Army, enemy: Army) -> Spaces:
        """No unit passes an enemy, so there is room only on the army's own side of the nearest."""
        return self._own_sides[seat](enemy.occupied) & ~army.full

    def _own_side(self, seat: int, enemies: Spaces) -> Spaces:
        nearest_enemy = self.foremost[1 - seat](enemies)
        return self.onward[1 - seat][nearest_enemy]

    def room_for_token(self, room: Spaces, army: Army) -> Spaces:
        """A token doesn't count toward a space's three units."""
        return room | army.full

    def income(self, seat: int, army: Army) -> int:
        return 1 + abs(self.line(seat, army) - army.token) // 2

    def fronts(self, seat: int, army: Army, enemy: Army) -> Sequence[Front]:
        nearest_enemy = self.foremost[1 - seat](enemy.occupied)
        facing_it = nearest_enemy - self.headings[seat]
        if army.can_fight_on(facing_it):
            return (Front(facing_it, nearest_enemy),)
        return ()


class Desert(Ground):
    """A grid with rocks and bushes, on which a square holds one piece."""

    is_grid = True
    capacity = 1
    most_helpers = 2

    def __init__(self, card: Map) -> None:
        super().__init__(card, tw.SquareGrid(len(card.rows[0]), len(card.rows)))
        self.goals = tuple(reversed(self.starts))
        self.zones = self.landings = self.neighbours
        self.sights = [tw.mask_of(self._in_sight(square)) for square in self.spaces]
        self.rallies = [self._beside] * 2
        self.onward = [[self.walkable for _ in self.spaces]] * 2

    def _in_sight(self, square: int) -> Iterable[int]:
        for ray in self.grid.rays[square]:
            for seen in ray:
                if self.terrain[seen] == ROCK:
                    break
                if self.terrain[seen] != BUSH:
                    yield seen

    def room(self, seat: int, army: Army, enemy: Army) -> Spaces:
        return self.walkable & ~army.occupied & ~enemy.occupied

    def room_for_token(self, room: Spaces, army: Army) -> Spaces:
        return room

    def income(self, seat: int, army: Army) -> int:
        walk = self.distances[army.token]
        return 1 + max([walk[square] for square in tw.spaces_in(army.manned)])

    def fronts(self, seat: int, army: Army, enemy: Army) -> Sequence[Front]:
        enemies = enemy.occupied
        return [
            Front(origin, target)
            for origin in tw.spaces_in(army.manned)
            for target in tw.spaces_in(self._beside[origin] & enemies)
        ]
