"""The moves, and their text. The common ones are built once, in the tables."""

from dataclasses import dataclass

import turnwright as tw

DONE = "done"
PASS = "pass"


@dataclass(frozen=True, slots=True)
class Step(tw.Move):
    """One piece goes to a neighbouring hex: the one with the most steps left, or if `tired` with the fewest."""

    kind: int
    source: int
    target: int
    tired: bool
    from_stack: int
    to_stack: int


@dataclass(frozen=True, slots=True)
class Order(tw.Move):
    """Something done with a kind of piece, at a hex, or for a price."""

    verb: str
    kind: int = 0
    hex: int = 0
    gold: int = 0
    lumber: int = 0


@dataclass(frozen=True, slots=True)
class Pick(tw.Move):
    """One of the fighters in or beside a battle."""

    seat: int
    kind: int
    hex: int


@dataclass(frozen=True, slots=True)
class Aid(tw.Move):
    """A third player's choice of the attackers or the defenders."""

    role: int


@dataclass(frozen=True, slots=True)
class Play(tw.Move):
    """A card, and what it is aimed at. Only the card's effect knows what the target's numbers are."""

    card: str
    target: tuple[int, ...]
