"""Every arrangement with its ratings and moves, generated once from the physical model."""

from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any

import turnwright as tw
from turnwright_tree_hunters import arrangements as model
from turnwright_tree_hunters.arrangements import Arrangement, Ratings
from turnwright_tree_hunters.content import Cards, Pyramid
from turnwright_tree_hunters.moves import PASS, Rearrange, clauses


@dataclass(frozen=True, slots=True)
class Tables:
    """Lists are by arrangement number, unless they say otherwise."""

    trio: tuple[Pyramid, ...]
    arrangements: list[Arrangement]
    ratings: list[Ratings]
    moves: list[tuple[Rearrange, ...]]
    attacks: list[list[tw.Force]]  # By seat, then arrangement.
    defenses: list[list[tw.Force]]
    prey: list[int]  # By seat.
    predator: list[int]
    schedules: list[tuple[tuple[str, int], ...]]  # By first player.
    target: int


def build_tables(options: dict[str, Any], seats: int, cards: Cards) -> Tables:
    arrangements, moves = _arrangements_and_moves(cards.trio)
    ratings = [model.rate(arrangement, cards.trio, options["lone-pieces"]) for arrangement in arrangements]
    table = range(seats)
    return Tables(
        trio=cards.trio,
        arrangements=arrangements,
        ratings=ratings,
        moves=moves,
        attacks=[[tw.Force(seat, strength=rated.offense) for rated in ratings] for seat in table],
        defenses=[[tw.Force(seat, strength=rated.defense) for rated in ratings] for seat in table],
        prey=[(seat + 1) % seats for seat in table],
        predator=[(seat - 1) % seats for seat in table],
        schedules=[
            tuple((phase, seat) for seat in tw.clockwise(first, seats) for phase in ("score", "move"))
            for first in table
        ],
        target=options["target"],
    )


@lru_cache(maxsize=8)
def _arrangements_and_moves(trio: tuple[Pyramid, ...]) -> tuple[list[Arrangement], list[tuple[Rearrange, ...]]]:
    arrangements = model.stable_arrangements(trio)
    wordings = [clauses(arrangement) for arrangement in arrangements]

    def moves_from(before: Arrangement) -> tuple[Rearrange, ...]:
        lifted = cache(partial(model.settled_pieces_lifted, before))
        found = []
        for number, after in enumerate(arrangements):
            changed = model.changed_pieces(before, after)
            if len(lifted(changed)) <= 1:
                text = " and ".join(words for piece, words in wordings[number].items() if piece in changed)
                found.append((len(changed), text or PASS, number))
        return tuple(Rearrange(text, number) for _, text, number in sorted(found))

    return arrangements, [moves_from(before) for before in arrangements]
