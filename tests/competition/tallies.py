"""Count meetings and seats in drafts, without the code under test, and play seasons out round by round."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from random import Random

from tests.competition.seasons import finished
from turnwright.league import Round


def tables_of(drafts):
    return [table for draft in drafts for table in draft.tables]


def opponents(drafts):
    sides = (pair for table in tables_of(drafts) for pair in combinations(table, 2))
    return Counter(frozenset(pair) for side, other in sides for pair in product(side, other))


def partners(drafts):
    return Counter(frozenset(pair) for table in tables_of(drafts) for side in table for pair in combinations(side, 2))


def games(drafts):
    return Counter(player for table in tables_of(drafts) for side in table for player in side)


def seats(drafts):
    return Counter((player, seat) for table in tables_of(drafts) for seat, player in enumerate(sum(table, ())))


def over_all_pairs(meetings, players):
    return {meetings[frozenset(pair)] for pair in combinations(players, 2)}


def everyone_in(draft):
    return sorted([*games([draft]).elements(), *draft.byes, *draft.waiting])


def after(request, draft, with_results=False, **changes):
    """The request once `draft` is published, with those present in another order."""
    number = len(request.rounds) + 1
    results = [finished(*table[::-1], round=number) for table in draft.tables if with_results]
    return replace(
        request,
        rounds=[*request.rounds, Round(number, draft.tables, draft.byes, waiting=draft.waiting)],
        results=[*request.results, *results],
        **{"present": Random(number).sample(list(request.present), len(request.present)), **changes},
    )


def swapped(draft, one, other):
    swap = {one: other, other: one}

    def moved(players):
        return tuple(swap.get(player, player) for player in players)

    tables = tuple(tuple(map(moved, table)) for table in draft.tables)
    return draft._replace(tables=tables, byes=moved(draft.byes), waiting=moved(draft.waiting))
