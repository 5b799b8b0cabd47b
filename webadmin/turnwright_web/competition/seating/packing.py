"""Pack tables into few rounds, with nobody at two tables of one round."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from turnwright.league import Table
from turnwright_web.competition.seating.drafts import players_at

_FITS_TO_TRY = 1_000_000


def first_fit(tables: Iterable[Table]) -> list[list[Table]]:
    """Put each table into the earliest round that has room for it."""
    rounds: list[list[Table]] = []
    busy: dict[int, int] = {}
    """Each player's rounds, as bits."""
    for table in tables:
        players, taken = players_at(table), 0
        for player in players:
            taken |= busy.get(player, 0)
        free = ~taken & (taken + 1)
        if free.bit_length() > len(rounds):
            rounds.append([])
        rounds[free.bit_length() - 1].append(table)
        for player in players:
            busy[player] = busy.get(player, 0) | free
    return rounds


def pack(tables: Sequence[Table], random: Random) -> list[list[Table]]:
    """Culberson's iterated greedy colouring: fitting the rounds again in another order never makes more of them."""
    rounds = first_fit(tables)
    games = Counter(player for table in tables for player in players_at(table))
    at_once = len(games) // min(len(players_at(table)) for table in tables)
    fewest = max(*games.values(), -(-len(tables) // at_once))
    for attempt in range(min(500, _FITS_TO_TRY // (8 * games.total()))):
        if len(rounds) == fewest:
            break
        random.shuffle(rounds)
        if attempt % 2:
            rounds.sort(key=len, reverse=True)
        rounds = first_fit(table for held in rounds for table in held)
    return first_fit(table for held in sorted(rounds, key=len, reverse=True) for table in held)
