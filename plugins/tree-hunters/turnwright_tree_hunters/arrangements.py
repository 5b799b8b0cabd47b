"""The physical model: every way in which three pyramids can lie.

A piece is its index in `NAMES`, so a greater number is a larger piece.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from turnwright_tree_hunters.content import NAMES, Pyramid

PIECES = SMALL, MEDIUM, LARGE = range(3)


class Pose(StrEnum):
    UPRIGHT = "upright"
    FLAT = "flat"
    POISED = "poised"


class Contact(StrEnum):
    APART = "apart"
    ON = "on"
    IN = "in"
    LEANING = "leaning"


class Placement(NamedTuple):
    """How one piece lies, and the pieces that it is in, on or leaning against. Only a leaning piece can have two."""

    pose: Pose
    contact: Contact = Contact.APART
    supports: tuple[int, ...] = ()

    @property
    def leans_on_both(self) -> bool:
        return len(self.supports) == 2


Arrangement = tuple[Placement, ...]  # One for each piece.

UPRIGHT, FLAT = Placement(Pose.UPRIGHT), Placement(Pose.FLAT)


def stacked_on(support: int) -> Placement:
    return Placement(Pose.UPRIGHT, Contact.ON, (support,))


def leaning_on(*supports: int) -> Placement:
    return Placement(Pose.POISED, Contact.LEANING, tuple(sorted(supports)))


NEST = (UPRIGHT, stacked_on(SMALL), stacked_on(MEDIUM))
TREE = (stacked_on(MEDIUM), stacked_on(LARGE), UPRIGHT)


def others_than(piece: int) -> list[int]:
    return [other for other in PIECES if other != piece]


def stable_arrangements(trio: Sequence[Pyramid]) -> list[Arrangement]:
    return [found for found in product(*map(_placements, PIECES)) if why_unstable(found, trio) is None]


def _placements(piece: int) -> Iterator[Placement]:
    yield from (UPRIGHT, FLAT)
    for other in others_than(piece):
        yield stacked_on(other)
        yield Placement(Pose.FLAT, Contact.IN, (other,))
        yield Placement(Pose.UPRIGHT, Contact.IN, (other,))
        yield leaning_on(other)
    yield leaning_on(*others_than(piece))


def why_unstable(arrangement: Arrangement, trio: Sequence[Pyramid]) -> str | None:
    """Why the pieces can't lie like this, or None if they can."""
    for piece, placement in enumerate(arrangement):
        if placement.pose is Pose.POISED and not placement.supports:
            return f"The {NAMES[piece]} can't be poised alone: name the piece that it leans on."
        if piece in beneath(arrangement, piece):
            return "Pieces can't hold each other up: one of them must be on the table."
        for support in placement.supports:
            if problem := _why_not_supported(arrangement, trio, piece, support):
                return problem
    return None


def _why_not_supported(arrangement: Arrangement, trio: Sequence[Pyramid], piece: int, support: int) -> str | None:
    mine, theirs = arrangement[piece], arrangement[support]
    name, other = NAMES[piece], NAMES[support]
    if mine.contact is Contact.LEANING:
        is_inside = _is_inside_another(arrangement, support)
        return f"The {name} can't lean on the {other}, which is inside another piece." if is_inside else None
    if mine.contact is Contact.ON:
        if mine.pose is not Pose.UPRIGHT or theirs.pose is not Pose.UPRIGHT:
            return f"Only upright pieces stack. The {name} could lean on the {other} instead."
        if theirs.contact is Contact.IN:
            return f"There is no room above the {other} while it stands in another's mouth."
    elif theirs.pose is not Pose.FLAT:
        return f"The {other} must lie flat before anything goes in it."
    elif trio[piece].base >= trio[support].base:
        return f"The {name} is too wide to go in the {other}."
    elif mine.pose is Pose.UPRIGHT and trio[piece].height > trio[support].base:
        return f"The {name} is too tall to stand in the {other}."
    in_that_place = [placed for placed in arrangement if placed.contact is mine.contact and support in placed.supports]
    if len(in_that_place) > 1:
        return f"Only one piece can be directly {mine.contact} the {other}."
    return None


def _is_inside_another(arrangement: Arrangement, piece: int) -> bool:
    """It lies in a flat piece, or a larger one is stacked over it."""
    is_covered = any(arrangement[other] == stacked_on(piece) for other in PIECES if other > piece)
    return is_covered or arrangement[piece].contact is Contact.IN


def beneath(arrangement: Arrangement, piece: int) -> set[int]:
    """The piece's supports, their supports, and so on down to the table."""
    found: set[int] = set()
    waiting = list(arrangement[piece].supports)
    while waiting:
        support = waiting.pop()
        if support not in found:
            found.add(support)
            waiting += arrangement[support].supports
    return found


def from_the_ground(arrangement: Arrangement) -> list[int]:
    """The pieces in an order in which they could be put down."""
    return sorted(PIECES, key=lambda piece: (len(beneath(arrangement, piece)), -piece))


def groups(arrangement: Arrangement) -> list[list[int]]:
    """Pieces that are in, on or leaning on one another, directly or through the third. A lone piece is a group too."""
    found: list[list[int]] = []
    for piece in from_the_ground(arrangement):
        supports = arrangement[piece].supports
        touched = [group for group in found if any(support in group for support in supports)]
        if not touched:
            found.append([piece])
            continue
        joined, *others = touched
        for group in others:
            joined += group
            found.remove(group)
        joined.append(piece)
    return found


def has_a_piece_leaning_on_both(arrangement: Arrangement) -> bool:
    return any(placement.leans_on_both for placement in arrangement)
