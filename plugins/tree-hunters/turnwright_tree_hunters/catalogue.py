"""Every arrangement with its ratings and moves, generated once from the physical model."""

from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any

import turnwright as tw
from turnwright_tree_hunters.arrangements import Arrangement, stable_arrangements
from turnwright_tree_hunters.content import Cards, Pyramid
from turnwright_tree_hunters.lifting import changed_pieces, why_not_lift
from turnwright_tree_hunters.moves import PASS, Rearrange, clauses
from turnwright_tree_hunters.ratings import Ratings, rate


@dataclass(frozen=True, slots=True, eq=False)
class Catalogue:
    """It is `match.tables`. Lists are by arrangement number, unless they say otherwise."""

    trio: tuple[Pyramid, ...]
    arrangements: list[Arrangement]
    ratings: list[Ratings]
    moves: list[tuple[Rearrange, ...]]
    reach: list[Ratings]  # For bots: the highest offense, and the highest defense, that one move can give.
    highest_offense: int
    attacks: list[list[tw.Force]]  # By seat, then arrangement.
    defenses: list[list[tw.Force]]
    prey: list[int]  # By seat.
    predator: list[int]
    schedules: list[tuple[tuple[str, int], ...]]  # By first player.
    target: int


def build_catalogue(options: dict[str, Any], seats: int, cards: Cards) -> Catalogue:
    arrangements, moves = _arrangements_and_moves(cards.trio)
    ratings = [rate(arrangement, cards.trio, options["lone-pieces"]) for arrangement in arrangements]
    table = range(seats)
    return Catalogue(
        trio=cards.trio,
        arrangements=arrangements,
        ratings=ratings,
        moves=moves,
        reach=[_highest([ratings[move.result] for move in onward]) for onward in moves],
        highest_offense=_highest(ratings).offense,
        attacks=[[tw.Force(seat, strength=rated.offense) for rated in ratings] for seat in table],
        defenses=[[tw.Force(seat, strength=rated.defense) for rated in ratings] for seat in table],
        prey=[(seat + 1) % seats for seat in table],  # The next player.
        predator=[(seat - 1) % seats for seat in table],  # The player before.
        schedules=[_round_from(first, seats) for first in table],
        target=options["target"],
    )


def _highest(choices: list[Ratings]) -> Ratings:
    return Ratings(max(rated.offense for rated in choices), max(rated.defense for rated in choices))


def _round_from(first_player: int, seats: int) -> tuple[tuple[str, int], ...]:
    """Each player scores and then moves. Play passes to the prey."""
    return tuple((phase, seat) for seat in tw.clockwise(first_player, seats) for phase in ("score", "move"))


@lru_cache(maxsize=8)
def _arrangements_and_moves(trio: tuple[Pyramid, ...]) -> tuple[list[Arrangement], list[tuple[Rearrange, ...]]]:
    arrangements = stable_arrangements(trio)
    wordings = [clauses(arrangement) for arrangement in arrangements]

    def moves_from(before: Arrangement) -> tuple[Rearrange, ...]:
        """Those that change the fewest pieces first, and so `pass` before all."""
        is_forbidden = cache(partial(why_not_lift, before))
        found = []
        for number, after in enumerate(arrangements):
            changed = changed_pieces(before, after)
            if not is_forbidden(changed):
                text = " and ".join(words for piece, words in wordings[number].items() if piece in changed)
                found.append((len(changed), text or PASS, number))
        return tuple(Rearrange(text, number) for _, text, number in sorted(found))

    return arrangements, [moves_from(before) for before in arrangements]
