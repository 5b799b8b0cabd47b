"""What changes during a match."""

from dataclasses import dataclass, field
from functools import cache
from string import digits
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar

import turnwright as tw
from turnwright_homestead.spaces import NOWHERE, Spaces, includes, only

if TYPE_CHECKING:
    from turnwright_homestead.tables import Tables

TOKEN = "token"
COINS, STARTING_COINS = 20, 5

T = TypeVar("T")


def kind_of(name: str) -> str:
    """A piece's name without a mount's number."""
    return name.rstrip(digits)


class Piece(NamedTuple):
    """What stands on a space. Units on foot go by their kind, and a mount by its kind and a number: `horse2`."""

    name: str
    space: int

    @property
    def is_mount(self) -> bool:
        return self.name[-1] in digits


class UnitInPlay(NamedTuple):
    """A unit on foot or a mount, or else the one of that mount's riders that `rider` names."""

    piece: Piece
    rider: str = ""


# Looking one up is several times quicker than building it, and the same object is quicker to find in a table.
piece_at = cache(Piece)
_unit = cache(UnitInPlay)


@cache
def distinct(riders: tuple[str, ...]) -> tuple[str, ...]:
    """Each kind once, since like riders of one mount have the same moves."""
    return tuple(dict.fromkeys(riders))


class Face(NamedTuple):
    number: int
    icon: str


class Sum(NamedTuple):
    """One side's part in a combat: each term with its amount, and the total."""

    seat: int
    terms: tuple[tuple[str, int], ...]
    total: int


@dataclass(slots=True)
class Mount:
    piece: Piece
    kind: str
    seats: int
    riders: tuple[str, ...] = ()
    settled: tuple[str, ...] = ()  # The riders who were aboard as the turn began, and so may dismount.
    has_moved: bool = False

    def can_move(self) -> bool:
        """A mount needs a rider, and moves once a turn."""
        return bool(self.riders) and not self.has_moved

    def has_free_seat(self) -> bool:
        return len(self.riders) < self.seats

    def board(self, rider: str) -> None:
        self.riders += (rider,)

    def drop(self, rider: str) -> None:
        self.riders, self.settled = tw.without(self.riders, rider), tw.without(self.settled, rider)


@dataclass(slots=True)
class Army:
    token: int
    capacity: int  # How many units a space holds.
    crowd: list[int]  # By space: its units on foot and its mounts.
    held: Spaces = NOWHERE  # The spaces that have any.
    full: Spaces = NOWHERE  # The spaces that have as many as they hold.
    foot: list[Piece] = field(default_factory=list)
    mounts: list[Mount] = field(default_factory=list)
    travelling: dict[str, int] = field(default_factory=dict)
    coins: int = STARTING_COINS
    character: str = ""
    colour: str = ""
    is_beaten: bool = False  # Its token has died.

    @property
    def occupied(self) -> Spaces:
        """The spaces with the token or any unit. They block the enemy."""
        return self.held | only(self.token)

    @property
    def manned(self) -> Spaces:
        """The spaces that can be a line: those with the token, a unit on foot or a rider."""
        spaces = self.occupied
        for mount in self.mounts:
            if not mount.riders and not self.can_fight_on(mount.piece.space):
                spaces &= ~only(mount.piece.space)
        return spaces

    def can_fight_on(self, space: int) -> bool:
        """Whether the space has the token, or any unit that isn't an empty mount."""
        if space == self.token:
            return True
        fighters = self.crowd[space]
        if fighters:
            for mount in self.mounts:
                if not mount.riders and mount.piece.space == space:
                    fighters -= 1
        return fighters > 0

    def pieces(self) -> list[Piece]:
        """The units on foot and the mounts."""
        return self.foot + [mount.piece for mount in self.mounts]

    def mount_named(self, name: str) -> Mount:
        for mount in self.mounts:
            if mount.piece.name == name:
                return mount
        raise KeyError(name)

    def in_play(self, kind: str) -> list[int]:
        """The space of each unit of this kind, whether it stands or rides."""
        spaces = [piece.space for piece in self.foot if piece.name == kind]
        for mount in self.mounts:
            if mount.kind == kind:
                spaces.append(mount.piece.space)
            elif kind in mount.riders:
                spaces += [mount.piece.space] * mount.riders.count(kind)
        return spaces

    def units_on(self, spaces: Spaces) -> list[UnitInPlay]:
        """The units in play there, with like units in one place listed once."""
        units = [_unit(piece) for piece in dict.fromkeys(self.foot) if includes(spaces, piece.space)]
        for mount in self.mounts:
            if includes(spaces, mount.piece.space):
                units.append(_unit(mount.piece))
                for rider in distinct(mount.riders):
                    units.append(_unit(mount.piece, rider))
        return units

    def kinds_moving_with(self, unit: UnitInPlay) -> tuple[str, ...]:
        """The unit's own kind, and its riders' if it is a mount."""
        if unit.rider or not unit.piece.is_mount:
            return (unit.rider or unit.piece.name,)
        mount = self.mount_named(unit.piece.name)
        return (mount.kind, *mount.riders)

    def add(self, piece: Piece) -> None:
        self.foot.append(piece)
        self._enter(piece.space)

    def remove(self, piece: Piece) -> None:
        self.foot.remove(piece)
        self._leave(piece.space)

    def add_mount(self, kind: str, seats: int, space: int) -> Mount:
        """It takes the lowest number that no other mount of its kind has."""
        taken = [mount.piece.name for mount in self.mounts]
        number = 1
        while (name := f"{kind}{number}") in taken:
            number += 1
        mount = Mount(piece_at(name, space), kind, seats)
        self.mounts.append(mount)
        self._enter(space)
        return mount

    def move_mount(self, mount: Mount, arrived: Piece) -> None:
        self._leave(mount.piece.space)
        self._enter(arrived.space)
        mount.piece = arrived

    def remove_mount(self, mount: Mount) -> None:
        self.mounts.remove(mount)
        self._leave(mount.piece.space)

    def lose(self, space: int) -> None:
        """Everything on the space dies."""
        self.foot = [piece for piece in self.foot if piece.space != space]
        self.mounts = [mount for mount in self.mounts if mount.piece.space != space]
        self.crowd[space] = 0
        self.held &= ~only(space)
        self.full &= ~only(space)
        self.is_beaten |= self.token == space

    def advance(self, space: int, to: int) -> None:
        """Everything on the space that can move does."""
        for piece in [piece for piece in self.foot if piece.space == space]:
            self.remove(piece)
            self.add(piece_at(piece.name, to))
        for mount in self.mounts:
            if mount.piece.space == space and mount.riders:
                self.move_mount(mount, piece_at(mount.piece.name, to))
        if self.token == space:
            self.token = to

    def _enter(self, space: int) -> None:
        self.crowd[space] += 1
        if self.crowd[space] == 1:
            self.held |= only(space)
        if self.crowd[space] == self.capacity:
            self.full |= only(space)

    def _leave(self, space: int) -> None:
        if self.crowd[space] == self.capacity:
            self.full &= ~only(space)
        self.crowd[space] -= 1
        if not self.crowd[space]:
            self.held &= ~only(space)


@dataclass(slots=True)
class State:
    armies: list[Army]
    bank: int = COINS - 2 * STARTING_COINS
    first: int = 0  # The seat that begins each round.
    moves_left: int = 0
    ready: list[Piece] = field(default_factory=list)  # The units on foot that may still move this turn.
    token_has_moved: bool = False
    # In a combat, by seat: the line or the main fighter's square, then the squares of those who aid it.
    fighting: tuple[tuple[int, ...], ...] = ()
    faces: tuple[Face | None, ...] = (None, None)  # By seat: its part in the latest roll.
    sums: tuple[Sum, ...] = ()  # The latest combat that came to its totals, attacker first.

    @property
    def combat_is_off(self) -> bool:
        """Whether a sniper has emptied one of the lines of the combat in hand."""
        if not self.fighting:
            return False
        one, other = self.armies
        return not (one.can_fight_on(self.main_fighter(0)) and other.can_fight_on(self.main_fighter(1)))

    def main_fighter(self, seat: int) -> int:
        """The space of the seat's line in the combat in hand, or in the desert that of its main fighter."""
        return self.fighting[seat][0]

    def helpers(self, seat: int) -> tuple[int, ...]:
        """The squares of those who aid the seat's main fighter."""
        return self.fighting[seat][1:]

    def rolled(self, seat: int) -> Face:
        face = self.faces[seat]
        assert face is not None
        return face

    def add_helper(self, seat: int, square: int) -> None:
        self._set_helpers(seat, [*self.helpers(seat), square])

    def dismiss_absent_helpers(self, seat: int) -> None:
        """A helper that was shot or called away leaves the combat, if there is one."""
        if self.fighting:
            army = self.armies[seat]
            self._set_helpers(seat, [square for square in self.helpers(seat) if army.can_fight_on(square)])

    def _set_helpers(self, seat: int, squares: list[int]) -> None:
        fighters = (self.main_fighter(seat), *squares)
        self.fighting = in_seat_order(seat, fighters, self.fighting[1 - seat])


def in_seat_order(seat: int, its: T, the_others: T) -> tuple[T, T]:
    return (its, the_others) if seat == 0 else (the_others, its)


Match: TypeAlias = "tw.Match[State, Tables]"
