"""The many ways in which people type an arrangement."""

import re
from collections.abc import Iterable, Sequence

from turnwright_tree_hunters.arrangements import FLAT, NEST, TREE, UPRIGHT, Arrangement, Contact, Placement, Pose
from turnwright_tree_hunters.content import NAMES
from turnwright_tree_hunters.moves import Rearrange
from turnwright_tree_hunters.state import Match, arrangement_of


def expand(match: Match, seat: int, words: Sequence[str]) -> list[Rearrange] | None:
    tables = match.tables
    by_result = {tables.arrangements[move.result]: move for move in tables.moves[match.state.arrangements[seat]]}
    for ground_supports in (False, True):
        wanted = read_arrangement(words, arrangement_of(match, seat), ground_supports)
        if wanted is not None and wanted in by_result:
            return [by_result[wanted]]
    return None


def _meaning(words: str, meaning: object) -> Iterable[tuple[str, object]]:
    return ((word, meaning) for word in words.split())


_BREAK, _FILLER = object(), object()
_VOCABULARY = dict(
    [
        *(pair for piece, name in enumerate(NAMES) for pair in _meaning(f"{name} {name[0]}", piece)),
        *_meaning("upright up stand stands standing", Pose.UPRIGHT),
        *_meaning("flat down lay lie lies lying", Pose.FLAT),
        *_meaning("poised poise lean leans leaning", Pose.POISED),
        *_meaning("on onto over atop cover covers", Contact.ON),
        *_meaning("in into inside", Contact.IN),
        *_meaning("against", Contact.LEANING),
        *_meaning(", ; and then", _BREAK),
        *_meaning("move put place set stack slide the my a piece top of mouth apart alone", _FILLER),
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
    placed: list[tuple[int, Placement]] = []
    piece: int | None = None
    pose: Pose | None = None
    contact: Contact | None = None
    is_support = False  # In "large on medium on small" the medium is first a support, then a subject.
    for meaning in [*map(_VOCABULARY.get, tokens), _BREAK]:
        if meaning is None:
            return None
        if isinstance(meaning, Pose):
            pose = meaning
        elif isinstance(meaning, Contact):
            contact = meaning
        elif isinstance(meaning, int) and piece is not None and (contact or pose is Pose.POISED):
            placed.append((piece, _resting(pose, contact, meaning)))
            piece, pose, contact, is_support = meaning, None, None, True
        elif isinstance(meaning, int) and piece is None:
            piece, is_support = meaning, False
        elif meaning is not _FILLER:
            if contact or (piece is not None and not pose and not is_support):
                return None
            if piece is not None and pose:
                placed.append((piece, Placement(pose)))
            piece, pose, is_support = meaning if isinstance(meaning, int) else None, None, False
    named = dict(placed)
    if not named or len(named) < len(set(placed)):
        return None
    for _, (_, contact, support) in placed if ground_supports else ():
        if support is not None and contact is not Contact.LEANING:
            named.setdefault(support, FLAT if contact is Contact.IN else UPRIGHT)
    return tuple(named.get(piece, placement) for piece, placement in enumerate(before))


def _resting(pose: Pose | None, contact: Contact | None, support: int) -> Placement:
    if pose is Pose.POISED or contact in (None, Contact.LEANING):
        return Placement(Pose.POISED, Contact.LEANING, support)
    if contact is Contact.IN:
        return Placement(pose or Pose.FLAT, Contact.IN, support)
    return Placement(pose or Pose.UPRIGHT, Contact.ON, support)
