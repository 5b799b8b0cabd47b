"""What changes during a match. Spaces are known by their numbers on the board."""

from dataclasses import dataclass

import turnwright as tw
from turnwright_warrior_owls.board import GameBoard
from turnwright_warrior_owls.teams import OWLS_A_TEAM


@dataclass(slots=True)
class Roll:
    """The dice of one attack."""

    origin: int
    target: int
    attack_dice: tuple[int, ...]
    defence_dice: tuple[int, ...]


@dataclass(slots=True)
class Conquest:
    """A space that has been won or taken, before the owls advance into it."""

    origin: int
    target: int
    fewest_owls: int  # That must advance.


@dataclass(slots=True)
class State:
    teams: tuple[int, ...]  # By seat. Secret until `revealed`.
    tactic_doors: tuple[int, ...]  # By team. Secret until played.
    owls: list[int]  # By space.
    holder: list[int]  # By space: the team that holds it, or NOBODY. See holding.py.
    held: list[list[int]]  # The same by team: the spaces that it holds, in order.
    specks: list[int]  # By space.
    scores: list[int]  # By seat. See scoring.py.
    alive: list[int]  # By team: its owls, counting those that are still to be placed.
    tactic_played: list[bool]  # By team.
    tokens: list[int | None]  # By team: the room that its spy or net holds.
    shut_door: int | None = None  # The door that the net has shut.
    to_place: int = OWLS_A_TEAM  # The placing turns that are left.
    revealed: bool = False
    conquest: Conquest | None = None
    last_roll: Roll | None = None
    has_flown: bool = False  # In this turn.
    has_carried: bool = False


Match = tw.Match[State, GameBoard]
