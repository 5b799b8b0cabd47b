"""The moves that carry more than a word. Each is built once, with its text, and then looked up."""

from dataclasses import dataclass

from turnwright_homestead.state import Piece

DONE, END, ROLL, REROLL, KEEP = "done", "end", "roll", "reroll", "keep"


@dataclass(frozen=True, slots=True)
class Move:
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Buy(Move):
    kind: str
    cost: int


@dataclass(frozen=True, slots=True)
class Place(Move):
    piece: Piece
    seats: int
    needs: int  # The space that must have room, as a mask.


@dataclass(frozen=True, slots=True)
class PlaceRider(Move):
    kind: str
    mount: str


@dataclass(frozen=True, slots=True)
class March(Move):
    """A unit on foot, a mount or the token goes to another space."""

    piece: Piece
    arrived: Piece
    needs: int
    speed: int


@dataclass(frozen=True, slots=True)
class Board(Move):
    piece: Piece
    mount: str
    speed: int


@dataclass(frozen=True, slots=True)
class Dismount(Move):
    mount: str
    arrived: Piece
    needs: int


@dataclass(frozen=True, slots=True)
class Attack(Move):
    origin: int
    target: int


@dataclass(frozen=True, slots=True)
class Clear(Move):
    target: int


@dataclass(frozen=True, slots=True)
class Aid(Move):
    square: int


@dataclass(frozen=True, slots=True)
class Shoot(Move):
    """The target is the piece itself, unless `rider` names one of its riders."""

    piece: Piece
    rider: str


@dataclass(frozen=True, slots=True)
class Bring(Move):
    piece: Piece
    rider: str
    to: int
