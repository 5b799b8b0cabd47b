"""The moves, each with the text that a player types."""

from dataclasses import dataclass

import turnwright as tw

STOP, END = "stop", "end"


@dataclass(frozen=True, slots=True)
class Place(tw.Move):
    outside: int
    room: int


@dataclass(frozen=True, slots=True)
class Attack(tw.Move):
    origin: int
    target: int
    dice: int


@dataclass(frozen=True, slots=True)
class Take(tw.Move):
    origin: int
    target: int


@dataclass(frozen=True, slots=True)
class Advance(tw.Move):
    owls: int
    specks: int


@dataclass(frozen=True, slots=True)
class Fly(tw.Move):
    origin: int
    target: int
    owls: int


@dataclass(frozen=True, slots=True)
class Carry(tw.Move):
    origin: int
    target: int
