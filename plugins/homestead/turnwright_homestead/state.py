"""What changes during a match. A set of spaces is a bit mask, in which space n is `1 << n`."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import turnwright as tw

if TYPE_CHECKING:
    from turnwright_homestead.tables import Tables

TOKEN = "token"
COINS, STARTING_COINS = 20, 5


class Piece(NamedTuple):
    """What stands on a space. Units on foot go by their kind, and a mount by its kind and a number: `horse2`."""

    name: str
    space: int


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

    def board(self, rider: str) -> None:
        self.riders += (rider,)

    def drop(self, rider: str) -> None:
        self.riders, self.settled = tw.without(self.riders, rider), tw.without(self.settled, rider)


@dataclass(slots=True)
class Army:
    token: int
    capacity: int  # How many units a space holds.
    crowd: list[int]  # By space: its units on foot and its mounts.
    held: int = 0  # The spaces that have any.
    full: int = 0
    foot: list[Piece] = field(default_factory=list)
    mounts: list[Mount] = field(default_factory=list)
    travelling: dict[str, int] = field(default_factory=dict)
    coins: int = STARTING_COINS
    character: str = ""
    colour: str = ""
    is_beaten: bool = False  # Its token has died.

    @property
    def manned(self) -> int:
        """The spaces that can be a line: those with the token, a unit on foot or a rider."""
        spaces = self.held
        empty = [mount.piece.space for mount in self.mounts if not mount.riders]
        for space in empty:
            if self.crowd[space] == empty.count(space):
                spaces &= ~(1 << space)
        return spaces | 1 << self.token

    def mount_named(self, name: str) -> Mount:
        for mount in self.mounts:
            if mount.piece.name == name:
                return mount
        raise KeyError(name)

    def in_play(self, kind: str) -> list[int]:
        """The space of each unit of this kind, whether it stands or rides."""
        spaces = [piece.space for piece in self.foot if piece.name == kind]
        for mount in self.mounts:
            spaces += [mount.piece.space] * (mount.riders.count(kind) + (mount.kind == kind))
        return spaces

    def add(self, piece: Piece) -> None:
        self.foot.append(piece)
        self._enter(piece.space)

    def remove(self, piece: Piece) -> None:
        self.foot.remove(piece)
        self._leave(piece.space)

    def add_mount(self, kind: str, seats: int, space: int) -> Mount:
        """It takes the lowest number that no other mount of its kind has."""
        taken, number = [mount.piece.name for mount in self.mounts], 1
        while (name := f"{kind}{number}") in taken:
            number += 1
        self.mounts.append(mount := Mount(Piece(name, space), kind, seats))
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
        self.held &= ~(1 << space)
        self.full &= ~(1 << space)
        self.is_beaten |= self.token == space

    def advance(self, space: int, to: int) -> None:
        """Everything on the space that can move does."""
        for piece in [piece for piece in self.foot if piece.space == space]:
            self.remove(piece)
            self.add(Piece(piece.name, to))
        for mount in self.mounts:
            if mount.piece.space == space and mount.riders:
                self.move_mount(mount, Piece(mount.piece.name, to))
        if self.token == space:
            self.token = to

    def _enter(self, space: int) -> None:
        self.crowd[space] = crowd = self.crowd[space] + 1
        self.held |= 1 << space
        if crowd == self.capacity:
            self.full |= 1 << space

    def _leave(self, space: int) -> None:
        self.crowd[space] = crowd = self.crowd[space] - 1
        self.full &= ~(1 << space)
        if not crowd:
            self.held ^= 1 << space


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
        return any(not army.manned >> spaces[0] & 1 for army, spaces in zip(self.armies, self.fighting, strict=False))

    def rolled(self, seat: int) -> Face:
        face = self.faces[seat]
        assert face is not None
        return face

    def set_fighters(self, seat: int, spaces: tuple[int, ...]) -> None:
        self.fighting = (self.fighting[0], spaces) if seat else (spaces, self.fighting[1])

    def dismiss_absent_helpers(self, seat: int) -> None:
        if self.fighting:
            main, *helpers = self.fighting[seat]
            manned = self.armies[seat].manned
            self.set_fighters(seat, (main, *[space for space in helpers if manned >> space & 1]))


Match: TypeAlias = "tw.Match[State, Tables]"
