"""The moves that carry more than a word. Each is built once, with its text, and then looked up."""

from dataclasses import dataclass

import turnwright as tw
from turnwright_homestead.state import Piece

DONE, END, ROLL, REROLL, KEEP = "done", "end", "roll", "reroll", "keep"


@dataclass(frozen=True, slots=True)
class Buy(tw.Move):
    kind: str
    cost: int


@dataclass(frozen=True, slots=True)
class Place(tw.Move):
    piece: Piece
    seats: int
    needs: int  # The space that must have room, as a mask.


@dataclass(frozen=True, slots=True)
class PlaceRider(tw.Move):
    kind: str
    mount: str


@dataclass(frozen=True, slots=True)
class March(tw.Move):
    """A unit on foot, a mount or the token goes to another space."""

    piece: Piece
    arrived: Piece
    needs: int
    speed: int


@dataclass(frozen=True, slots=True)
class Board(tw.Move):
    piece: Piece
    mount: str
    speed: int


@dataclass(frozen=True, slots=True)
class Dismount(tw.Move):
    mount: str
    arrived: Piece
    needs: int


@dataclass(frozen=True, slots=True)
class Attack(tw.Move):
    origin: int
    target: int


@dataclass(frozen=True, slots=True)
class Clear(tw.Move):
    target: int


@dataclass(frozen=True, slots=True)
class Aid(tw.Move):
    square: int


@dataclass(frozen=True, slots=True)
class Shoot(tw.Move):
    """The target is the piece itself, unless `rider` names one of its riders."""

    piece: Piece
    rider: str


@dataclass(frozen=True, slots=True)
class Bring(tw.Move):
    piece: Piece
    rider: str
    to: int
