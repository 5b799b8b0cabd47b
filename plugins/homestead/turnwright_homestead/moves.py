"""The moves. Those that carry more than a word are built once, with their texts, and then looked up."""

from dataclasses import dataclass

import turnwright as tw
from turnwright_homestead.state import Piece, UnitInPlay

DONE, END, ROLL, REROLL, KEEP = "done", "end", "roll", "reroll", "keep"


@dataclass(frozen=True, slots=True)
class Buy(tw.Move):
    kind: str
    cost: int


@dataclass(frozen=True, slots=True)
class Place(tw.Move):
    """A unit that has travelled comes into play on a space. A mount has no number yet."""

    arrived: Piece


@dataclass(frozen=True, slots=True)
class PlaceRider(tw.Move):
    """A unit that has travelled comes into play on a mount."""

    kind: str
    mount: str


@dataclass(frozen=True, slots=True)
class March(tw.Move):
    """A unit on foot, a mount or the token goes to another space."""

    piece: Piece
    arrived: Piece


@dataclass(frozen=True, slots=True)
class MountUp(tw.Move):
    """A unit on foot goes to a mount and gets on."""

    piece: Piece
    mount: Piece


@dataclass(frozen=True, slots=True)
class Dismount(tw.Move):
    mount: str
    arrived: Piece


@dataclass(frozen=True, slots=True)
class Attack(tw.Move):
    origin: int
    target: int


@dataclass(frozen=True, slots=True)
class Clear(tw.Move):
    """The fighters on `origin` destroy the empty mounts on `target`."""

    origin: int
    target: int


@dataclass(frozen=True, slots=True)
class Aid(tw.Move):
    square: int


@dataclass(frozen=True, slots=True)
class Shoot(tw.Move):
    target: UnitInPlay


@dataclass(frozen=True, slots=True)
class Bring(tw.Move):
    unit: UnitInPlay
    to: int
