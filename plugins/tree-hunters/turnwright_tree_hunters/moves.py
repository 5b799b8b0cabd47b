"""Moves, and the one way in which we write an arrangement."""

from dataclasses import dataclass

import turnwright as tw
from turnwright_tree_hunters.arrangements import Arrangement, Contact, Placement, Pose, from_the_ground
from turnwright_tree_hunters.content import NAMES

PASS = "pass"


@dataclass(frozen=True, slots=True)
class Rearrange(tw.Move):
    result: int  # The arrangement's number in the catalogue.


_PHRASES = {
    (Pose.UPRIGHT, Contact.ON): "on",
    (Pose.FLAT, Contact.IN): "in",
    (Pose.UPRIGHT, Contact.IN): "stands in",
    (Pose.POISED, Contact.LEANING): "leans on",
}


def clause(piece: int, placement: Placement) -> str:
    if not placement.supports:
        return f"{NAMES[piece]} {placement.pose}"
    support = "both" if placement.leans_on_both else NAMES[placement.supports[0]]
    return f"{NAMES[piece]} {_PHRASES[placement.pose, placement.contact]} {support}"


def clauses(arrangement: Arrangement) -> dict[int, str]:
    """Each piece's place in words, from the ground up."""
    return {piece: clause(piece, arrangement[piece]) for piece in from_the_ground(arrangement)}


def in_words(arrangement: Arrangement) -> str:
    return ", ".join(clauses(arrangement).values())
