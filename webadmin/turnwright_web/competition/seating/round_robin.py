"""A season at tables of two in which everyone meets everyone, once or twice."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from turnwright import Refusal
from turnwright.league import Draft, PairingRequest, Round, Table
from turnwright_web.competition.seating.designs import circle
from turnwright_web.competition.seating.drafts import sides_at_each_table
from turnwright_web.competition.seating.history import History, all_met, kept_apart
from turnwright_web.competition.seating.matching import cheapest_pairs
from turnwright_web.competition.seating.pairing import in_draw_order
from turnwright_web.competition.seating.plans import active_players


def rounds_in_pairs(request: PairingRequest, cycles: int) -> Iterator[Draft]:
    """The rounds left for those present.

    They follow the circle schedule. Where absences, groups, a late entry or an edit have upset it, a round is the
    largest set of games that are still owed, and not everyone without a game has a bye.
    """
    if request.games_each is not None:
        raise Refusal(
            "At tables of two, a round robin's games follow from its players, so they can't be set. "
            "Leave the games for each player unset, or allow tables of three or more."
        )
    history, apart, field = History(request.rounds, request.results), request.apart, active_players(request)
    here = [player for player in in_draw_order(request) if player not in request.withdrawn]
    sides_at_each_table(len(here), request.sizes, 1)
    schedule = [
        [(request.entrants[a], request.entrants[b]) for a, b in pairs] for pairs in circle(len(request.entrants))
    ]
    first_seats = {table for held in request.rounds for table in held.tables}
    # Groups give players different numbers of games, which byes can't even out.
    has_byes = not any(kept_apart(apart, *pair) for pair in combinations(field, 2))
    number = len(request.rounds)
    while not all_met(here, history.opposed, apart, cycles):
        scheduled = _scheduled_games(schedule, set(here), history, apart, number, cycles)
        pairs = scheduled or _owed_games(here, history, apart, cycles)
        tables: list[Table] = []
        for one, other in pairs:
            table = ((one,), (other,))
            if table in first_seats and table[::-1] not in first_seats:
                tables.append(table[::-1])
            elif scheduled or table[::-1] in first_seats:
                tables.append(table)
            else:
                tables.append(history.seat(table))
        idle = set(field).difference(*pairs)
        due = _due_a_bye(field, history, cycles) if idle and has_byes else []
        byes = tuple(player for player in due if player in idle)
        yield Draft(tuple(tables), byes, tuple(player for player in here if player in idle and player not in byes))
        number += 1
        history.add(Round(number, tuple(tables), byes))
        first_seats.update(tables)


def _due_a_bye(field: Sequence[int], history: History, cycles: int) -> list[int]:
    """The idle players who get a bye. Byes earn points, so they only even out each player's chances to score.

    A bye goes to those who have had fewer byes and games against players who have left. If nobody has, it goes to
    anyone, provided that the games still owed will leave everyone a free round.
    """
    staying = set(field)
    extra, owed = {}, []
    for player in field:
        met = {other: min(times, cycles) for other, times in history.opposed[player].items()}
        extra[player] = history.byes[player] + sum(times for other, times in met.items() if other not in staying)
        owed.append(cycles * (len(field) - 1) - sum(times for other, times in met.items() if other in staying))
    most = max(extra.values())
    if behind := [player for player in field if extra[player] < most]:
        return behind
    seats_a_round = len(field) // 2 * 2
    return list(field) if sum(owed) > max(owed) * seats_a_round else []


def _scheduled_games(
    schedule: Sequence[Sequence[tuple[int, int]]],
    here: set[int],
    history: History,
    apart: Mapping[int, int],
    rounds_held: int,
    cycles: int,
) -> list[tuple[int, int]]:
    """The circle schedule's next round, if it is all still to play and idles at most one player."""
    cycle, turn = divmod(rounds_held, len(schedule))
    pairs = [pair for pair in schedule[turn] if here.issuperset(pair) and not kept_apart(apart, *pair)]
    due = cycle < cycles and all(history.opposed[one].get(other, 0) <= cycle for one, other in pairs)
    return pairs if due and len(pairs) == len(here) // 2 else []


def _owed_games(here: Sequence[int], history: History, apart: Mapping[int, int], cycles: int) -> list[tuple[int, int]]:
    """As many owed games as fit in a round: first for those with the most left to play, then first meetings."""
    owed = {
        (one, other): cycles - met
        for one, other in combinations(range(len(here)), 2)
        if (met := history.opposed[here[one]].get(here[other], 0)) < cycles
        and not kept_apart(apart, here[one], here[other])
    }
    left = [0] * len(here)
    for (one, other), games in owed.items():
        left[one] += games
        left[other] += games
    weight = cycles * len(here)
    costs = [(one, other, -(left[one] + left[other]) * weight - games) for (one, other), games in owed.items()]
    return [(here[one], here[other]) for one, other in cheapest_pairs(len(here), costs)]
