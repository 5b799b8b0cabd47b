"""The moves, each with the text that a player types. They are built once; the phases say which are legal."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import turnwright as tw
from turnwright_warrior_owls.combat import MOST_ATTACK_DICE
from turnwright_warrior_owls.teams import OWLS_A_TEAM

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


@dataclass(frozen=True, slots=True)
class Way:
    """The moves from one space to an adjacent one."""

    take: Take
    attacks_up_to: list[tuple[Attack, ...]]  # By a number of dice: the attacks with one die to that many.
    flights_up_to: list[tuple[Fly, ...]]  # By a number of owls: the flights of one owl to that many.


def way_between(origin: int, target: int, names: Sequence[str]) -> Way:
    route = f"{names[origin]} {names[target]}"
    attacks_up_to: list[tuple[Attack, ...]] = [()]
    for dice in range(1, MOST_ATTACK_DICE + 1):
        attacks_up_to.append((*attacks_up_to[-1], Attack(f"attack {route} {dice}", origin, target, dice)))
    flights_up_to: list[tuple[Fly, ...]] = [()]
    for owls in range(1, OWLS_A_TEAM + 1):
        flights_up_to.append((*flights_up_to[-1], Fly(f"fly {route} {owls}", origin, target, owls)))
    return Way(Take(f"take {route}", origin, target), attacks_up_to, flights_up_to)


@cache
def advances(fewest_owls: int, most_owls: int, most_specks: int) -> tuple[Advance, ...]:
    """Every advance of that many owls, carrying from no Specks to that many."""
    return tuple(
        Advance(f"advance {owls} carry {specks}" if specks else f"advance {owls}", owls, specks)
        for owls in range(fewest_owls, most_owls + 1)
        for specks in range(most_specks + 1)
    )
