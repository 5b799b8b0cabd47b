"""Everything that changes during a match. Hexes, kinds of piece, seats and sides are numbers."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import turnwright as tw
from turnwright_warcraft.hexes import NO_HEXES, HexSet
from turnwright_warcraft.moves import Order
from turnwright_warcraft.pieces import MOBILE, OUTPOST, RANGED, ROOM, WORKER

if TYPE_CHECKING:
    from turnwright_warcraft.tables import Tables

DEPLETED, EXHAUSTED = 1, 2  # A mine's or forest's steps of depletion.
NOBODY = -1
ATTACKERS, DEFENDERS = 0, 1  # The roles of a battle's two armies.

StepsLeft = tuple[int, ...]  # For each piece of a stack, fewest first.
Movers = dict[int, StepsLeft]  # By stack.

_KINDS_OF_STACK = len(MOBILE)


def stack_of(kind: int, hex: int) -> int:
    """One number for a player's pieces of one kind in one hex."""
    return hex * _KINDS_OF_STACK + kind


def hex_and_kind(stack: int) -> tuple[int, int]:
    return divmod(stack, _KINDS_OF_STACK)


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

    def pieces_at(self, hex: int, kinds: Iterable[int]) -> tuple[int, ...]:
        """The kind of each of its pieces in the hex, of those asked for."""
        return tuple(kind for kind in kinds for _ in range(self.pieces[kind].get(hex, 0)))

    def can_pay(self, order: Order) -> bool:
        return self.gold >= order.gold and self.lumber >= order.lumber

    def buildings_begun(self, kind: int) -> int:
        """Its buildings of this kind, finished or not."""
        begun = self.buildings[kind]
        for work in self.works:
            begun += work.kind == kind
        return begun

    def outposts_begun(self) -> list[int]:
        return [work.hex for work in self.works if work.kind == OUTPOST]

    def deploy_sites(self) -> tuple[int, ...]:
        """The town, and then the other hexes with a finished outpost."""
        outposts = self.pieces[OUTPOST]
        return tuple(dict.fromkeys((self.town, *outposts))) if outposts else (self.town,)

    def builders(self, hex: int) -> int:
        return sum(work.has_builder and work.hex == hex for work in self.works)

    def idle_workers(self, hex: int) -> int:
        """Those in the hex that are not building, and have not harvested this round."""
        idle = self.pieces[WORKER].get(hex, 0) - self.harvested.get(hex, 0)
        return idle - self.builders(hex) if self.works else idle


@dataclass(slots=True)
class Side:
    """Totals over a team, or over one player, kept up to date by `forces`."""

    seats: tuple[int, ...]
    units: list[int]  # By hex.
    workers: list[int]
    manned: HexSet = NO_HEXES  # The hexes with any of its units.
    full_of_units: HexSet = NO_HEXES
    full_of_workers: HexSet = NO_HEXES
    forfeited: int = 0  # The hex points that it held when its last player left.

    def room_for(self, kind: int, hex: int) -> int:
        """How many more units, or workers, the side may have in the hex."""
        return ROOM - (self.workers if kind == WORKER else self.units)[hex]


class Fighter(NamedTuple):
    """A unit in a battle, or a worker called to arms."""

    seat: int
    kind: int
    hex: int


@dataclass(slots=True)
class Army:
    """One side of a battle, with any allies and third players who have joined it."""

    lead: int  # The seat that chooses for it.
    fighters: list[Fighter]
    fallen: list[Fighter] = field(default_factory=list)  # They stay on the map until the phase ends.
    devoured: list[Fighter] = field(default_factory=list)
    polymorphed: list[Fighter] = field(default_factory=list)  # Fighters that don't attack this round.
    fires_first: list[int] = field(default_factory=list)  # This round's phases, by kind.
    volleys: list[tw.Force] = field(default_factory=list)  # One for each player who has just rolled.
    raising: list[int] = field(default_factory=list)  # A seat for each unit to be raised after this phase.
    losses: int = 0  # Casualties still to be chosen.
    grounded: bool = False  # By Ensnare or Web: melee hits can take its flyers.


class Cast(NamedTuple):
    """A card played in a battle, which may yet be answered."""

    seat: int
    card: str
    target: tuple[int, ...]
    cancelled: bool = False


@dataclass(slots=True)
class Battle:
    hex: int
    armies: list[Army]  # By role: the attackers, then the defenders.
    round: int = 0
    phase: int = RANGED  # The kind of unit that attacks now.
    owing: int = NOBODY  # The role of the army whose casualty is being chosen.
    last_fallen: Fighter | None = None
    eased: dict[int, int] = field(default_factory=dict)  # Faerie Fire: how much less each seat's dice count this phase.
    rerolling: list[int] = field(default_factory=list)  # Envenomed Spears: who rolls misses again this phase.
    casts: list[Cast] = field(default_factory=list)  # Cards that await their answers, the latest last.


@dataclass(slots=True)
class State:
    players: list[Player]
    sides: list[Side]
    first: int  # Who went first in round 1.
    scores: list[int]
    holders: list[int]  # The side that scores each hex.
    depletion: list[int]
    movers: Movers = field(default_factory=dict)  # In a Move, the pieces that can still move.
    hostile: HexSet = NO_HEXES  # In a Move, the hexes with any piece of the mover's enemies.
    militia: list[tuple[int, int]] = field(default_factory=list)  # (seat, hex) of workers called to arms.
    clash: bool = False  # Enemies may have come to share a hex.
    battle: Battle | None = None
    ending: str = ""  # Why the match is over, unless by points.
    winner: int = NOBODY  # The side that met a scenario's condition.

    def side_of(self, seat: int) -> Side:
        return self.sides[self.players[seat].side]

    def are_allied(self, seat: int, other: int) -> bool:
        """Whether two seats are one, or of one team."""
        return self.players[seat].side == self.players[other].side

    def ally_of(self, player: Player) -> int | None:
        """The seat of the player's team-mate, while that one is in the match."""
        for seat in self.sides[player.side].seats:
            if self.players[seat] is not player and not self.players[seat].left_in:
                return seat
        return None

    def sole_holder(self, hex: int) -> int:
        """The side whose units are alone in the hex, or `NOBODY`."""
        holder = NOBODY
        for number, side in enumerate(self.sides):
            if side.units[hex]:
                if holder != NOBODY:
                    return NOBODY
                holder = number
        return holder


Match: TypeAlias = "tw.Match[State, Tables]"
