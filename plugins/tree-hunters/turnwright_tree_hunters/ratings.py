"""An arrangement's offense and defense."""

from collections.abc import Sequence
from typing import NamedTuple

from turnwright_tree_hunters.arrangements import Arrangement, Pose, groups
from turnwright_tree_hunters.content import Pyramid


class Ratings(NamedTuple):
    offense: int
    defense: int


def rate(arrangement: Arrangement, trio: Sequence[Pyramid], lone_pieces_count: bool) -> Ratings:
    """A unit is a group of two pieces or more. A poised piece in it adds no pips."""
    units = [group for group in groups(arrangement) if len(group) > 1 or lone_pieces_count]
    pieces = [piece for unit in units for piece in unit]
    flat_pips = sum(trio[piece].pips for piece in pieces if arrangement[piece].pose is Pose.FLAT)
    upright_pips = sum(trio[piece].pips for piece in pieces if arrangement[piece].pose is Pose.UPRIGHT)
    pieces_after_the_first = sum(len(unit) - 1 for unit in units)
    return Ratings(offense=flat_pips + pieces_after_the_first, defense=upright_pips + pieces_after_the_first)
