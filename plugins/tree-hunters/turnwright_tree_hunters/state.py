"""What changes in a match. All of it is public."""

from dataclasses import dataclass

import turnwright as tw
from turnwright_tree_hunters.arrangements import Arrangement
from turnwright_tree_hunters.catalogue import Catalogue


@dataclass(slots=True)
class State:
    arrangements: list[int]  # Each seat's, by its number in the catalogue.
    points: list[int]
    first_player: int


Match = tw.Match[State, Catalogue]


def arrangement_of(match: Match, seat: int) -> Arrangement:
    return match.tables.arrangements[match.state.arrangements[seat]]
