"""Short ways to write results, and whole seasons played at random."""

from random import Random

from hypothesis import settings

from turnwright.league import PairingRequest
from turnwright_web.competition import (
    Result,
    Round,
    Side,
    explain,
    normalise_places,
    rate,
)
from turnwright_web.competition.seating.systems import SYSTEMS

A, B, C, D, E, F = range(1, 7)
quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)
SYSTEM = {system.name: system for system in SYSTEMS}


def team(side):
    return side if isinstance(side, tuple) else (side,)


def scored(scores, round=None, lowest_wins=False):
    sign = 1 if lowest_wins else -1
    places = normalise_places([(score is None, sign * (score or 0)) for score in scores.values()])
    sides = (Side(team(side), place, score) for (side, score), place in zip(scores.items(), places, strict=True))
    return Result(tuple(sides), round, lowest_wins)


def finished(*order, round=None):
    return Result(tuple(Side(team(side), place) for place, side in enumerate(order, 1)), round)


def replay(results):
    ratings = {}
    for result in results:
        ratings.update(rate(result, ratings))
    return ratings


def drawn(*sides, round=None):
    return Result(tuple(Side(team(side), 1) for side in sides), round)


def walkover(winner, absent, round=None):
    return Result((Side((winner,), 1), Side((absent,), 2, forfeit=True)), round)


def held(number, *tables, **unplayed):
    return Round(number, tuple(tuple(team(side) for side in table) for table in tables), **unplayed)


def seated(draft):
    return {frozenset(player for side in table for player in side) for table in draft.tables}


def flag_kinds(draft, rounds, results=(), points=None):
    return {flag.kind for flag in explain(draft.tables, draft.byes, rounds, results, points=points)}


def request_for(players, rounds=(), results=(), **rules):
    players = list(players)
    return PairingRequest(**{"entrants": players, "present": players, **rules}, rounds=rounds, results=results)


def play_season(count, rounds, seed=0, swiss=True, **rules):
    """Yield each round's draft with the rounds, results and points that it was drafted from."""
    random, published, results = Random(seed), [], []
    points = dict.fromkeys(range(count), 0)
    for number in range(1, rounds + 1):
        present = sorted(points, key=lambda player: -points[player])
        request = request_for(range(count), published, results, present=present, points=points, seed=seed, **rules)
        draft = SYSTEM["swiss" if swiss else "open"].pair(request)
        yield draft, list(published), list(results), dict(points)
        published.append(Round(number, draft.tables, draft.byes))
        for sides in draft.tables:
            results.append(scored({side: random.randrange(6) for side in sides}, number))
            for side in results[-1].sides:
                for player in side.players:
                    points[player] += sum(other.place > side.place for other in results[-1].sides)
        for player in draft.byes:
            points[player] += 1
