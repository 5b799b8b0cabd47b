"""Everything that changes during a match. Hexes are numbers, and a set of hexes is a mask with one bit for each."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import turnwright as tw

if TYPE_CHECKING:
    from turnwright_warcraft.tables import Tables

KINDS = ("melee", "ranged", "flying", "worker", "captive", "outpost")
MELEE, RANGED, FLYING, WORKER, CAPTIVE, OUTPOST = range(len(KINDS))
UNITS = (MELEE, RANGED, FLYING)
TRAINED = (*UNITS, WORKER)
MOBILE = (*TRAINED, CAPTIVE)
CIVILIANS = (WORKER, CAPTIVE, OUTPOST)

ROOM = 3  # For a side's units in one hex, and again for its workers.
EXHAUSTED = 2
NOBODY = -1
ATTACKERS, DEFENDERS = 0, 1


def stack_of(kind: int, hex: int) -> int:
    """One number for a player's pieces of one kind in one hex."""
    return hex * len(MOBILE) + kind


def hex_and_kind(stack: int) -> tuple[int, int]:
    return divmod(stack, len(MOBILE))


class Work(NamedTuple):
    """An outpost, or a building for one kind of unit, that a Deploy has yet to finish."""

    kind: int
    hex: int
    has_builder: bool


@dataclass(slots=True)
class Player:
    """A seat, or a scenario's neutral guards, who come after the last seat. Most lists go by kind."""

    faction: str
    side: int
    town: int
    gold: int
    lumber: int
    pieces: list[dict[int, int]]  # How many stand in each hex.
    reserve: list[int]
    levels: list[int]
    buildings: list[int]  # Finished ones.
    training: list[int]
    deck: list[str]
    hand: list[str] = field(default_factory=list)
    discards: list[str] = field(default_factory=list)
    face_up: list[str] = field(default_factory=list)
    works: list[Work] = field(default_factory=list)
    harvested: dict[int, int] = field(default_factory=dict)  # Workers that have rolled this round, by hex.
    besieged: bool = False  # Enemy units were in the town after the last round of Moves.
    left_in: int = 0  # The round of its elimination.

    def builders(self, hex: int) -> int:
        return sum(work.has_builder and work.hex == hex for work in self.works)

    def idle_workers(self, hex: int) -> int:
        idle = self.pieces[WORKER].get(hex, 0) - self.harvested.get(hex, 0)
        return idle - self.builders(hex) if self.works else idle


@dataclass(slots=True)
class Side:
    """Totals over a team, or over one player, kept up to date by `forces`."""

    seats: tuple[int, ...]
    units: list[int]  # By hex.
    workers: list[int]
    manned: int = 0  # The hexes with any of its units.
    full_of_units: int = 0
    full_of_workers: int = 0
    forfeited: int = 0  # The hex points that it held when its last player left.


class Fighter(NamedTuple):
    """A unit in a battle, or a worker called to arms."""

    seat: int
    kind: int
    hex: int


@dataclass(slots=True)
class Army:
    lead: int  # The seat that chooses for it.
    fighters: list[Fighter]
    fallen: list[Fighter] = field(default_factory=list)  # They stay on the map until the phase ends.
    devoured: list[Fighter] = field(default_factory=list)
    sheep: list[Fighter] = field(default_factory=list)  # Fighters that don't attack this round.
    fires_first: list[int] = field(default_factory=list)  # This round's phases, by kind.
    volleys: list[tw.Force] = field(default_factory=list)  # One for each player who has just rolled.
    raising: list[int] = field(default_factory=list)  # A seat for each unit to be raised after this phase.
    losses: int = 0  # Casualties still to be chosen.
    grounded: bool = False  # Melee hits can take its flyers.


class Cast(NamedTuple):
    """A card played in a battle, which may yet be answered."""

    seat: int
    card: str
    target: tuple[int, ...]
    cancelled: bool = False


@dataclass(slots=True)
class Battle:
    hex: int
    armies: list[Army]  # The attackers, then the defenders.
    round: int = 0
    kind: int = RANGED  # The phase.
    owing: int = NOBODY  # The army whose casualty is being chosen.
    last_fallen: Fighter | None = None
    eased: dict[int, int] = field(default_factory=dict)  # How much less each seat's dice count this phase.
    rerolling: list[int] = field(default_factory=list)  # Seats that roll their misses again this phase.
    casts: list[Cast] = field(default_factory=list)


@dataclass(slots=True)
class State:
    players: list[Player]
    sides: list[Side]
    first: int  # Who went first in round 1.
    scores: list[int]
    holders: list[int]  # The side that scores each hex.
    depletion: list[int]
    # In a Move, the steps left to each piece of a stack that can still move, fewest first.
    movers: dict[int, tuple[int, ...]] = field(default_factory=dict)
    hostile: int = 0  # In a Move, the hexes with any piece of the mover's enemies.
    militia: list[tuple[int, int]] = field(default_factory=list)  # (seat, hex) of workers called to arms.
    clash: bool = False  # Enemies may have come to share a hex.
    battle: Battle | None = None
    ending: str = ""  # Why the match is over, unless by points.
    winner: int = NOBODY  # The side that met a scenario's condition.


Match: TypeAlias = "tw.Match[State, Tables]"
