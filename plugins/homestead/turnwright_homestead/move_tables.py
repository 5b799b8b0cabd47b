"""Every move that an empty map would allow, with its text. The phases pick out those that are legal."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Generic, TypeVar

import turnwright as tw
from turnwright_homestead import moves
from turnwright_homestead.maps import Front, Ground
from turnwright_homestead.spaces import Spaces, includes
from turnwright_homestead.state import TOKEN, Piece, UnitInPlay, piece_at

# A street has few patterns of open spaces, but a desert has too many to keep.
PATTERNS_KEPT_IN_A_STREET, PATTERNS_KEPT_IN_A_DESERT = 512, 64
BRINGINGS_KEPT = 16_384

K = TypeVar("K")
V = TypeVar("V")
M = TypeVar("M", moves.March, moves.Dismount)


class Memo(dict[K, V]):
    """A table that fills as it is read. Most of what could be looked up never is."""

    __slots__ = ("_build",)

    def __init__(self, build: Callable[[K], V]) -> None:
        self._build = build

    def __missing__(self, key: K) -> V:
        self[key] = value = self._build(key)
        return value


class Destinations(Generic[M]):
    """The moves that take one piece to each of several spaces."""

    __slots__ = ("_by_space", "_known", "_most_kept", "_spaces")

    def __init__(self, ground: Ground, by_space: dict[int, M]) -> None:
        self._by_space: dict[int, M] = by_space
        self._spaces: Spaces = tw.mask_of(by_space)
        self._known: dict[Spaces, tuple[M, ...]] = {}
        self._most_kept = PATTERNS_KEPT_IN_A_DESERT if ground.is_grid else PATTERNS_KEPT_IN_A_STREET

    def among(self, spaces: Spaces) -> tuple[M, ...]:
        """The moves that end on one of these spaces."""
        try:
            return self._known[spaces & self._spaces]
        except KeyError:
            found = tuple([move for space, move in self._by_space.items() if includes(spaces, space)])
            if len(self._known) < self._most_kept:
                self._known[spaces & self._spaces] = found
            return found


@dataclass(frozen=True, slots=True)
class MountMoves:
    """All the moves that concern one mount on one space."""

    rides: Destinations[moves.March]
    mountings: dict[Piece, moves.MountUp]  # By each piece that has the mount within its move.
    dismounts: Memo[str, Destinations[moves.Dismount]]  # By rider.
    landings: Spaces  # Where they may dismount.


class MoveTables:
    def __init__(self, ground: Ground, speeds: Memo[str, int], can_ride: Collection[str]) -> None:
        self._ground, self._names, self._speeds, self._can_ride = ground, ground.names, speeds, can_ride
        self._zones = [tw.mask_of(zone) for zone in ground.zones]
        self._placings_by_zone = Memo(self._placings)
        self.rider_placings = Memo(self._rider_placings)  # By the mount's name, and then by each kind that can ride.
        self.marches = Memo(self._marches)  # By piece.
        on_foot = [piece_at(kind, space) for kind in can_ride for space in tw.spaces_in(ground.walkable)]
        self.walks = {piece: self.marches[piece] for piece in on_foot}  # The most read, so built at once.
        self.token_marches = [self._marches(Piece(TOKEN, space)) for space in ground.spaces]  # By its space.
        self.of_mounts = Memo(self._mount_moves)  # By mount.
        self.attacks = Memo(self._attack)  # By front.
        self.clearings = Memo(self._clearing)  # By front.
        self.aids = Memo(self._aid)  # By square.
        self.shots = Memo(self._shot)  # By unit.
        self._bringing_by_space = Memo(self._bringing)
        self.bringings = lru_cache(BRINGINGS_KEPT)(self._bringings)  # Of a unit, to each of some spaces.

    def placings(self, token: int, room: Spaces) -> Mapping[str, tuple[moves.Place, ...]]:
        """By kind: its placings on those spaces by the token that have room."""
        return self._placings_by_zone[token, room & self._zones[token]]

    def clearing_by_target(self, front: Front) -> moves.Clear:
        """A clearing whose text doesn't say who does it."""
        return moves.Clear(f"clear {self._names[front.target]}", *front)

    def _notation(self, piece: Piece, rider: str = "") -> str:
        """How a move names a piece, or one of its riders."""
        return f"{rider} {piece.name}" if rider else f"{piece.name} {self._names[piece.space]}"

    def _placings(self, key: tuple[int, Spaces]) -> Memo[str, tuple[moves.Place, ...]]:
        token, room = key
        spaces = [space for space in self._ground.zones[token] if includes(room, space)]
        return Memo(lambda kind: tuple(self._placing(piece_at(kind, space)) for space in spaces))

    def _placing(self, piece: Piece) -> moves.Place:
        return moves.Place(f"place {self._notation(piece)}", piece)

    def _rider_placings(self, mount: str) -> dict[str, moves.PlaceRider]:
        return {kind: moves.PlaceRider(f"place {kind} {mount}", kind, mount) for kind in self._can_ride}

    def _marches(self, piece: Piece) -> Destinations[moves.March]:
        walk = self._ground.distances[piece.space]
        in_range = [to for to in sorted(walk) if 0 < walk[to] <= self._speeds[piece.name]]
        return Destinations(self._ground, {to: self._march(piece, to) for to in in_range})

    def _march(self, piece: Piece, to: int) -> moves.March:
        return moves.March(f"move {self._notation(piece)} {self._names[to]}", piece, piece_at(piece.name, to))

    def _mount_moves(self, mount: Piece) -> MountMoves:
        dismounts = Memo(partial(self._dismounts, mount))
        landings = tw.mask_of(self._ground.landings[mount.space])
        return MountMoves(self.marches[mount], self._mountings(mount), dismounts, landings)

    def _mountings(self, mount: Piece) -> dict[Piece, moves.MountUp]:
        walk = self._ground.distances[mount.space]
        riders = [piece_at(kind, at) for kind in self._can_ride for at in walk if walk[at] <= self._speeds[kind]]
        return {rider: moves.MountUp(f"mount {self._notation(rider)} {mount.name}", rider, mount) for rider in riders}

    def _dismounts(self, mount: Piece, rider: str) -> Destinations[moves.Dismount]:
        by_space = {
            to: moves.Dismount(f"dismount {rider} {mount.name} {self._names[to]}", mount.name, piece_at(rider, to))
            for to in self._ground.landings[mount.space]
        }
        return Destinations(self._ground, by_space)

    def _attack(self, front: Front) -> moves.Attack:
        if not self._ground.is_grid:  # A street has one front, which needs no naming.
            return moves.Attack("attack", *front)
        return moves.Attack(f"attack {self._names[front.origin]} {self._names[front.target]}", *front)

    def _clearing(self, front: Front) -> moves.Clear:
        if not self._ground.is_grid:
            return self.clearing_by_target(front)
        return moves.Clear(f"clear {self._names[front.origin]} {self._names[front.target]}", *front)

    def _aid(self, square: int) -> moves.Aid:
        return moves.Aid(f"aid {self._names[square]}", square)

    def _shot(self, target: UnitInPlay) -> moves.Shoot:
        return moves.Shoot(f"snipe {self._notation(*target)}", target)

    def _bringings(self, unit: UnitInPlay, spaces: Spaces) -> tuple[moves.Bring, ...]:
        return tuple([self._bringing_by_space[unit, to] for to in tw.spaces_in(spaces)])

    def _bringing(self, key: tuple[UnitInPlay, int]) -> moves.Bring:
        unit, to = key
        return moves.Bring(f"bring {self._notation(*unit)} {self._names[to]}", unit, to)
