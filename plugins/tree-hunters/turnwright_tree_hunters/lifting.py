"""Which pieces may move in one turn: one, and with it any that are poised."""

import turnwright as tw
from turnwright_tree_hunters.arrangements import PIECES, Arrangement, Pose, beneath
from turnwright_tree_hunters.content import NAMES
from turnwright_tree_hunters.moves import clause


def changed_pieces(before: Arrangement, after: Arrangement) -> tuple[int, ...]:
    return tuple([piece for piece in PIECES if before[piece] != after[piece]])


def why_not_lift(before: Arrangement, changed: tuple[int, ...]) -> str | None:
    """What forbids giving these pieces new places, if anything. Whatever is in or on them must come up too."""
    disturbed = [piece for piece in PIECES if piece in changed or beneath(before, piece).intersection(changed)]
    not_poised = [piece for piece in disturbed if before[piece].pose is not Pose.POISED]
    if len(not_poised) <= 1:
        return None
    names = tw.listing(f"the {NAMES[piece]}" for piece in not_poised)
    in_the_way = [clause(piece, before[piece]) for piece in not_poised if piece not in changed]
    because = f", because you have {tw.listing(in_the_way)}" if in_the_way else ""
    return f"That would lift {names}{because}. Only one piece that isn't poised may move."
