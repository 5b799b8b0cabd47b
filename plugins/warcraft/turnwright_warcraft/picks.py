"""What each move touches on the tabletop."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft.moves import DONE, Order, Pick, Play, Step
from turnwright_warcraft.pieces import KINDS
from turnwright_warcraft.state import Match

ENDINGS = {"move": "End Move", "harvest": "End Harvest", "deploy": "End Deploy", "spend": "End Spend"}


def touches(match: Match, seat: int, move: tw.Move | str) -> Sequence[tw.Pick | str]:
    names, (verb, *words) = match.tables.names, str(move).split()
    match move:
        case Step():
            steps_left = match.state.movers[move.from_stack]
            which = ["One that has moved" if move.tired else "A fresh one"] if steps_left[0] != steps_left[-1] else []
            piece = tw.Pick.piece(KINDS[move.kind], names[move.source], seat)
            return [piece, tw.Pick.space(names[move.target]), *which]
        case Pick() if names[move.hex] in words:
            return [tw.Pick.piece(KINDS[move.kind], names[move.hex], move.seat)]
        case Play():
            return [tw.Pick.card(move.card), *_hexes_or_words(match, words[1:])]
        case Order(verb="harvest" | "fight"):
            return [tw.Pick.space(names[move.hex])]
        case Order():
            label = " ".join([verb.title(), *words[:1]])
            return [label, *_hexes_or_words(match, words[1:])]
    return [ENDINGS.get(match.phase, "Done") if move == DONE else str(move).capitalize()]


def _hexes_or_words(match: Match, words: Sequence[str]) -> list[tw.Pick | str]:
    return [tw.Pick.space(word) if word in match.tables.layout.by_name else word for word in words]
