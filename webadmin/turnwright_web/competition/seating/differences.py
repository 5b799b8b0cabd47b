"""Designs that are the shifts of one round, such as {0, 1, 2, 4} modulo 7: difference families and whist tournaments.

Two players meet as often as their difference occurs within the first round's tables, so only that round is sought.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import exp, isqrt
from random import Random

from turnwright_web.competition.seating.designs import Seating

_MOST_PLAYERS = 64
_PAIRS_TO_WEIGH = 1_000_000
_PARTNER = 2
_TEMPERATURE = 1.6

Shifts = list[list[int]]
"""For each shift, the place to which it takes each place."""


@lru_cache(maxsize=64)
def shifted_design(players: int, size: int, team_size: int, games: int) -> Seating:
    """The most even tables found that give everyone `games`, in rounds, or none if shifts can't give that many."""
    if not 2 < players <= _MOST_PLAYERS:
        return []
    if games % size == 0 and games <= players:
        moving, seats = players, games
    elif games == players - 1 and players % size == 0:
        moving, seats = players - 1, players  # one player stays put
    else:
        return []
    found = []
    for shifts in _groups(moving, players):
        excess, first = _first_round(shifts, seats, size, team_size)
        tables = [first[start : start + size] for start in range(0, seats, size)]
        found.append((excess, [[shift[place] for place in table] for shift in shifts for table in tables]))
        if excess == (0, 0):
            break
    return min(found)[1]


def _groups(order: int, players: int) -> Iterator[Shifts]:
    """Addition on a square grid, if the order allows one, and then on a ring."""
    side = isqrt(order)
    for width in [side, order] if side * side == order and 2 < side < 6 else [order]:
        yield [
            [(a // width + b // width) * width % order + (a + b) % width for b in range(order)]
            + list(range(order, players))
            for a in range(order)
        ]


def _first_round(shifts: Shifts, seats: int, size: int, team_size: int) -> tuple[tuple[int, int], list[int]]:
    """Anneal an order of the places, whose first `seats` fill the tables. Gives how uneven it is too."""
    order, players, random = len(shifts), len(shifts[0]), Random(0)
    negative = [shift.index(0) for shift in shifts]
    links = [(a, b, order * (a // team_size == b // team_size)) for a, b in combinations(range(size), 2)]
    times = [0] * (2 * order)
    """How often each difference occurs between opponents, and then between partners."""
    squares = [0, 0]

    def count(table: int, step: int) -> None:
        if (table + 1) * size > seats:
            return
        seated = places[table * size : (table + 1) * size]
        for a, b, kind in links:
            one, other = seated[a], seated[b]
            if one < order and other < order:
                difference = shifts[one][negative[other]]
                for index in kind + difference, kind + negative[difference]:
                    squares[kind > 0] += 2 * step * times[index] + 1
                    times[index] += step

    def swap(one: int, other: int, length: int) -> None:
        tables = {one // size, other // size}
        for table in tables:
            count(table, -1)
        here, there = slice(one, one + length), slice(other, other + length)
        places[here], places[there] = places[there], places[here]
        for table in tables:
            count(table, 1)

    # Each place beside its negative: in a group of odd order, those partners have every difference once.
    places = list(dict.fromkeys([*(p for a in range(1, order) for p in (a, negative[a])), *range(players)]))
    for table in range(seats // size):
        count(table, 1)
    least = [_least_squares(sum(times[kind : kind + order]), order - 1) for kind in (0, order)]
    best = (squares[1] - least[1], squares[0] - least[0]), places.copy()
    for _ in range(min(_PAIRS_TO_WEIGH // (4 * len(links)), 20 * players**3)):
        if best[0] == (0, 0):
            break
        length = random.choice((1, team_size))  # a player or a whole side
        one, other = length * random.randrange(seats // length), length * random.randrange(players // length)
        before = squares[0] + _PARTNER * squares[1]
        swap(one, other, length)
        rise = squares[0] + _PARTNER * squares[1] - before
        if rise > 0 and random.random() > exp(-rise / _TEMPERATURE):
            swap(one, other, length)
        elif (excess := (squares[1] - least[1], squares[0] - least[0])) < best[0]:
            best = excess, places.copy()
    return best


def _least_squares(total: int, parts: int) -> int:
    share, larger = divmod(total, parts)
    return larger * (share + 1) ** 2 + (parts - larger) * share**2
