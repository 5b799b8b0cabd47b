"""Why pieces can't be moved as someone typed."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_tree_hunters.arrangements import changed_pieces, flaw, settled_pieces_lifted
from turnwright_tree_hunters.commands import read_arrangement
from turnwright_tree_hunters.content import NAMES
from turnwright_tree_hunters.moves import clause, in_words
from turnwright_tree_hunters.state import Match, arrangement_of


def why_not(match: Match, seat: int, words: Sequence[str]) -> str | None:
    before = arrangement_of(match, seat)
    wanted = read_arrangement(words, before)
    if wanted is None:
        return (
            "Name a piece and one place for it: flat, upright, or on, in or leans on another. "
            f"You have {in_words(before)}."
        )
    changed = changed_pieces(before, wanted)
    lifted = settled_pieces_lifted(before, changed)
    if len(lifted) <= 1:
        return flaw(wanted, match.tables.trio)
    names = tw.listing(f"the {NAMES[piece]}" for piece in lifted)
    held = [clause(piece, before[piece]) for piece in lifted if piece not in changed]
    because = f", because you have {tw.listing(held)}" if held else ""
    return f"That would lift {names}{because}. Only one piece that isn't poised may move."
