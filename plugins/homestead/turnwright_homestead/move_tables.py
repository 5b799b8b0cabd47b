"""Every move that an empty map would allow, with its text. The phases pick out those that are legal."""

from collections.abc import Callable, Collection, Iterable
from typing import Generic, TypeVar

import turnwright as tw
from turnwright_homestead import moves
from turnwright_homestead.maps import Front, Ground
from turnwright_homestead.spaces import Spaces, includes
from turnwright_homestead.state import TOKEN, Piece, UnitInPlay

MOST_PATTERNS_KEPT = 64  # A street has few patterns of open spaces, but a desert has too many to keep.

K = TypeVar("K")
V = TypeVar("V")
M = TypeVar("M", moves.Place, moves.March, moves.Dismount)


class Memo(dict[K, V]):
    """A table that fills as it is read. Most of what could be looked up never is."""

    def __init__(self, build: Callable[[K], V]) -> None:
        self._build = build

    def __missing__(self, key: K) -> V:
        self[key] = value = self._build(key)
        return value


class Destinations(Generic[M]):
    """The moves that take one piece to each of several spaces."""

    __slots__ = ("_known", "_moves", "_spaces")

    def __init__(self, every_move: Iterable[M]) -> None:
        self._moves: tuple[M, ...] = tuple(every_move)
        self._spaces: Spaces = tw.mask_of(move.arrived.space for move in self._moves)
        self._known: dict[Spaces, tuple[M, ...]] = {}

    def among(self, spaces: Spaces) -> tuple[M, ...]:
        """The moves that end on one of these spaces."""
        try:
            return self._known[spaces & self._spaces]
        except KeyError:
            found = tuple([move for move in self._moves if includes(spaces, move.arrived.space)])
            if len(self._known) < MOST_PATTERNS_KEPT:
                self._known[spaces & self._spaces] = found
            return found


class MoveTables:
    def __init__(self, ground: Ground, speeds: Memo[str, int], can_ride: Collection[str]) -> None:
        self._ground, self._names, self._speeds, self._can_ride = ground, ground.names, speeds, can_ride
        self.placings = Memo(self._placings)  # By kind and the token's space.
        self.rider_placings = Memo(self._rider_placing)  # By kind and the mount's name.
        self.marches = Memo(self._marches)  # By piece.
        self.token_marches = [self._marches(Piece(TOKEN, space)) for space in ground.spaces]  # By its space.
        self.mountings = Memo(self._mountings)  # By mount, and then by each piece that has it within its move.
        self.dismounts = Memo(self._dismounts)  # By rider and mount.
        self.attacks = Memo(self._attack)  # By front.
        self.clearings = Memo(self._clearing)  # By front.
        self.aids = Memo(self._aid)  # By square.
        self.shots = Memo(self._shot)  # By unit.
        self.bringings = Memo(self._bringing)  # By unit and destination.

    def clearing_by_target(self, front: Front) -> moves.Clear:
        """A clearing whose text doesn't say who does it."""
        return moves.Clear(f"clear {self._names[front.target]}", *front)

    def _notation(self, piece: Piece, rider: str = "") -> str:
        """How a move names a piece, or one of its riders."""
        return f"{rider} {piece.name}" if rider else f"{piece.name} {self._names[piece.space]}"

    def _placings(self, key: tuple[str, int]) -> Destinations[moves.Place]:
        kind, token = key
        pieces = [Piece(kind, space) for space in self._ground.zones[token]]
        return Destinations(moves.Place(f"place {self._notation(piece)}", piece) for piece in pieces)

    def _rider_placing(self, key: tuple[str, str]) -> moves.PlaceRider:
        kind, mount = key
        return moves.PlaceRider(f"place {kind} {mount}", kind, mount)

    def _marches(self, piece: Piece) -> Destinations[moves.March]:
        walk = self._ground.distances[piece.space]
        in_range = [to for to in sorted(walk) if 0 < walk[to] <= self._speeds[piece.name]]
        return Destinations(
            moves.March(f"move {self._notation(piece)} {self._names[to]}", piece, Piece(piece.name, to))
            for to in in_range
        )

    def _mountings(self, mount: Piece) -> dict[Piece, moves.MountUp]:
        walk = self._ground.distances[mount.space]
        riders = [Piece(kind, at) for kind in self._can_ride for at in walk if walk[at] <= self._speeds[kind]]
        return {rider: moves.MountUp(f"mount {self._notation(rider)} {mount.name}", rider, mount) for rider in riders}

    def _dismounts(self, key: tuple[str, Piece]) -> Destinations[moves.Dismount]:
        rider, mount = key
        return Destinations(
            moves.Dismount(f"dismount {rider} {mount.name} {self._names[to]}", mount.name, Piece(rider, to))
            for to in self._ground.landings[mount.space]
        )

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

    def _bringing(self, key: tuple[UnitInPlay, int]) -> moves.Bring:
        unit, to = key
        return moves.Bring(f"bring {self._notation(*unit)} {self._names[to]}", unit, to)
