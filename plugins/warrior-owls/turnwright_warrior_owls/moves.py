"""The moves, each with the text that a player types."""

from dataclasses import dataclass

STOP, END = "stop", "end"


@dataclass(frozen=True, slots=True)
class Move:
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Place(Move):
    outside: int
    room: int


@dataclass(frozen=True, slots=True)
class Attack(Move):
    origin: int
    target: int
    dice: int


@dataclass(frozen=True, slots=True)
class Take(Move):
    origin: int
    target: int


@dataclass(frozen=True, slots=True)
class Advance(Move):
    owls: int
    specks: int


@dataclass(frozen=True, slots=True)
class Fly(Move):
    origin: int
    target: int
    owls: int


@dataclass(frozen=True, slots=True)
class Carry(Move):
    origin: int
    target: int
