"""The many ways in which people type an arrangement."""

import re
from collections.abc import Iterable, Sequence

from turnwright_tree_hunters.arrangements import (
    FLAT,
    NEST,
    TREE,
    UPRIGHT,
    Arrangement,
    Contact,
    Placement,
    Pose,
    leaning_on,
    others_than,
)
from turnwright_tree_hunters.content import NAMES
from turnwright_tree_hunters.moves import Rearrange
from turnwright_tree_hunters.state import Match, arrangement_of


def expand(match: Match, seat: int, words: Sequence[str]) -> list[Rearrange] | None:
    """The listed move that leads to what the words describe. Commas here part the clauses of one move."""
    by_result = {match.tables.arrangements[move.result]: move for move in match.moves}
    for ground_supports in (False, True):
        wanted = read_arrangement(words, arrangement_of(match, seat), ground_supports)
        if wanted is not None and wanted in by_result:
            return [by_result[wanted]]
    # Given None, the host would split an impossible arrangement at its commas, and play the first clause as the move.
    return [] if wanted is not None and "," in "".join(words) else None


def _meaning(words: str, meaning: object) -> Iterable[tuple[str, object]]:
    return ((word, meaning) for word in words.split())


_BREAK, _FILLER, _BOTH = object(), object(), object()
_VOCABULARY = dict(
    [
        *(pair for piece, name in enumerate(NAMES) for pair in _meaning(f"{name} {name[0]}", piece)),
        *_meaning("upright up stand stands standing", Pose.UPRIGHT),
        *_meaning("flat down lay lie lies lying", Pose.FLAT),
        *_meaning("poised poise lean leans leaning", Pose.POISED),
        *_meaning("on onto over atop cover covers", Contact.ON),
        *_meaning("in into inside", Contact.IN),
        *_meaning("against", Contact.LEANING),
        *_meaning("both", _BOTH),
        *_meaning(", ; and then", _BREAK),
        *_meaning("move put place set stack slide the my a piece top of mouth apart alone others", _FILLER),
    ]
)
_NICKNAMES = {"nest": NEST, "tree": TREE}


def read_arrangement(words: Sequence[str], before: Arrangement, ground_supports: bool = False) -> Arrangement | None:
    """What the words describe, stable or not, with unnamed pieces as they were. None if they describe nothing.

    With `ground_supports`, a piece that is named only as holding another goes on the table, posed to suit.
    """
    tokens = re.findall(r"[,;]|[^\s,;.-]+", " ".join(words))
    if len(tokens) == 1 and tokens[0] in _NICKNAMES:
        return _NICKNAMES[tokens[0]]
    placed = _read_clauses(tokens)
    named = dict(placed or ())
    if not placed or len(named) < len(set(placed)):  # No piece has a place, or one has two.
        return None
    if ground_supports:
        for _, placement in placed:
            if placement.contact in (Contact.IN, Contact.ON):
                named.setdefault(placement.supports[0], FLAT if placement.contact is Contact.IN else UPRIGHT)
    return tuple(named.get(piece, placement) for piece, placement in enumerate(before))


def _read_clauses(tokens: Sequence[str]) -> list[tuple[int, Placement]] | None:
    """Each piece that the tokens place, with its place. None if they make no sense."""
    placed: list[tuple[int, Placement]] = []
    piece: int | None = None
    pose: Pose | None = None
    contact: Contact | None = None
    is_support = False  # In "large on medium on small" the medium is first a support, then a subject.
    for meaning in [*map(_VOCABULARY.get, tokens), _BREAK]:
        wants_a_support = contact is not None or pose is Pose.POISED
        if meaning is None:
            return None
        if isinstance(meaning, Pose):
            pose = meaning
        elif isinstance(meaning, Contact):
            contact = meaning
        elif meaning is _BOTH:
            if piece is None or not wants_a_support or not _means_leaning(pose, contact):
                return None
            placed.append((piece, leaning_on(*others_than(piece))))
            piece, pose, contact = None, None, None
        elif isinstance(meaning, int) and piece is not None and wants_a_support:
            placed.append((piece, _resting(pose, contact, meaning)))
            piece, pose, contact, is_support = meaning, None, None, True
        elif isinstance(meaning, int) and piece is None:
            piece, is_support = meaning, False
        elif meaning is not _FILLER:  # The clause ends, at a break or at the next piece's name.
            if contact:
                return None
            if piece is not None and pose:
                placed.append((piece, Placement(pose)))
            elif piece is not None and not is_support and not _add_second_support(placed, piece):
                return None
            piece = meaning if isinstance(meaning, int) else None
            pose, is_support = None, False
    return placed


def _add_second_support(placed: list[tuple[int, Placement]], support: int) -> bool:
    """Read the bare "large" of "small leans on medium and large" into the clause before it, if it fits there."""
    if not placed:
        return False
    leaner, placement = placed[-1]
    if placement.contact is not Contact.LEANING or sorted([*placement.supports, support]) != others_than(leaner):
        return False
    placed[-1] = (leaner, leaning_on(*others_than(leaner)))
    return True


def _means_leaning(pose: Pose | None, contact: Contact | None) -> bool:
    return pose is Pose.POISED or contact is Contact.LEANING


def _resting(pose: Pose | None, contact: Contact | None, support: int) -> Placement:
    if _means_leaning(pose, contact):
        return leaning_on(support)
    if contact is Contact.IN:
        return Placement(pose or Pose.FLAT, Contact.IN, (support,))
    return Placement(pose or Pose.UPRIGHT, Contact.ON, (support,))
