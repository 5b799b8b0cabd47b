"""The physical model: how three pyramids can lie, what that rates, and what must be lifted to change it.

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
    """How one piece lies, and the piece that it is in, on or leaning against."""

    pose: Pose
    contact: Contact = Contact.APART
    support: int | None = None


class Ratings(NamedTuple):
    offense: int
    defense: int


Arrangement = tuple[Placement, ...]  # One for each piece.

UPRIGHT, FLAT = Placement(Pose.UPRIGHT), Placement(Pose.FLAT)
NEST = (UPRIGHT, Placement(Pose.UPRIGHT, Contact.ON, SMALL), Placement(Pose.UPRIGHT, Contact.ON, MEDIUM))
TREE = (Placement(Pose.UPRIGHT, Contact.ON, MEDIUM), Placement(Pose.UPRIGHT, Contact.ON, LARGE), UPRIGHT)


def stable_arrangements(trio: Sequence[Pyramid]) -> list[Arrangement]:
    return [found for found in product(*map(_placements, PIECES)) if flaw(found, trio) is None]


def _placements(piece: int) -> Iterator[Placement]:
    yield from (UPRIGHT, FLAT)
    for other in PIECES:
        if other != piece:
            yield Placement(Pose.UPRIGHT, Contact.ON, other)
            yield Placement(Pose.FLAT, Contact.IN, other)
            yield Placement(Pose.UPRIGHT, Contact.IN, other)
            yield Placement(Pose.POISED, Contact.LEANING, other)


def flaw(arrangement: Arrangement, trio: Sequence[Pyramid]) -> str | None:
    """Why the pieces can't lie like this, or None if they can."""
    for piece, (pose, contact, support) in enumerate(arrangement):
        if support is None:
            if pose is Pose.POISED:
                return f"The {NAMES[piece]} can't be poised alone: name the piece that it leans on."
        elif piece in beneath(arrangement, piece):
            return "Pieces can't hold each other up: one of them must be on the table."
        elif contact is Contact.LEANING:
            if _is_enclosed(arrangement, support):
                return f"The {NAMES[piece]} can't lean on the {NAMES[support]}, which is inside another piece."
        elif problem := _misfit(arrangement, trio, piece, support):
            return problem
    return None


def _misfit(arrangement: Arrangement, trio: Sequence[Pyramid], piece: int, support: int) -> str | None:
    mine, theirs, name, other = arrangement[piece], arrangement[support], NAMES[piece], NAMES[support]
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
    if sum((placed.contact, placed.support) == (mine.contact, support) for placed in arrangement) > 1:
        return f"Only one piece can be directly {mine.contact} the {other}."
    return None


def _is_enclosed(arrangement: Arrangement, piece: int) -> bool:
    is_covered = any(arrangement[other][1:] == (Contact.ON, piece) for other in PIECES if other > piece)
    return is_covered or arrangement[piece].contact is Contact.IN


def beneath(arrangement: Arrangement, piece: int) -> list[int]:
    """The piece's support, that one's support, and so on down to the table."""
    found: list[int] = []
    while (support := arrangement[piece].support) is not None and support not in found:
        found.append(piece := support)
    return found


def units(arrangement: Arrangement) -> list[list[int]]:
    """Pieces that touch and overlap, directly or through a third, each after its support. Lone pieces too."""
    by_foot: dict[int, list[int]] = {}
    for piece in from_the_ground(arrangement):
        by_foot.setdefault([piece, *beneath(arrangement, piece)][-1], []).append(piece)
    return list(by_foot.values())


def from_the_ground(arrangement: Arrangement) -> list[int]:
    """The pieces in an order in which they could be put down."""
    return sorted(PIECES, key=lambda piece: (len(beneath(arrangement, piece)), -piece))


def rate(arrangement: Arrangement, trio: Sequence[Pyramid], lone_pieces_count: bool) -> Ratings:
    counted = [unit for unit in units(arrangement) if len(unit) > 1 or lone_pieces_count]
    extra_pieces = sum(len(unit) - 1 for unit in counted)

    def pips(pose: Pose) -> int:
        return sum(trio[piece].pips for unit in counted for piece in unit if arrangement[piece].pose is pose)

    return Ratings(pips(Pose.FLAT) + extra_pieces, pips(Pose.UPRIGHT) + extra_pieces)


def changed_pieces(before: Arrangement, after: Arrangement) -> tuple[int, ...]:
    return tuple([piece for piece in PIECES if before[piece] != after[piece]])


def settled_pieces_lifted(before: Arrangement, changed: Sequence[int]) -> list[int]:
    """The pieces, poised ones aside, that come up when these do: themselves and whatever they hold. One is allowed."""
    return [
        piece
        for piece in PIECES
        if before[piece].pose is not Pose.POISED and any(held in changed for held in (piece, *beneath(before, piece)))
    ]
