"""Draft the next round of a season in which everyone meets everyone, once or twice."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

from turnwright import Refusal
from turnwright.league import Draft, Result, Round, Table
from turnwright_web.competition.designs import circle
from turnwright_web.competition.history import History
from turnwright_web.competition.matching import cheapest_pairs
from turnwright_web.competition.pairing import pair_round


def round_robin_complete(
    players: Collection[int], rounds: Sequence[Round], results: Iterable[Result] = (), *, cycles: int = 1
) -> bool:
    return _all_met(players, History(rounds, results), cycles)


def pair_round_robin(
    entrants: Sequence[int],
    rounds: Sequence[Round] = (),
    results: Collection[Result] = (),
    *,
    present: Collection[int] | None = None,
    withdrawn: Collection[int] = (),
    cycles: int = 1,
    sizes: tuple[int, int] = (2, 2),
    team_size: int = 1,
    seed: int = 0,
) -> Draft:
    """The next round for those `present`. `entrants` is everyone ever enrolled, always in the same order.

    Tables of two follow the circle schedule. Where absences, a late entry or an edit have upset it, the round is the
    largest set of games that are still owed, and not everyone without a game has a bye.
    """
    history = History(rounds, results)
    field = [player for player in entrants if player not in withdrawn]
    here = [player for player in field if present is None or player in present]
    if len(here) > 1 and _all_met(here, history, cycles):
        often = {1: "", 2: " twice"}.get(cycles, f" {cycles} times")
        raise Refusal(f"These players have all met each other{often}, so the round robin has no game left for them.")
    if sizes[1] > 2 or team_size > 1 or len(here) < 2:
        return pair_round(here, rounds, results, sizes=sizes, team_size=team_size, seed=seed)

    scheduled = _scheduled_games(entrants, set(here), history, len(rounds), cycles)
    pairs = scheduled or _owed_games(here, history, cycles)
    first_seats = {(table[0], table[1]) for held in rounds for table in held.tables if len(table) == 2}
    tables: list[Table] = []
    for one, other in pairs:
        table = ((one,), (other,))
        if table in first_seats and table[::-1] not in first_seats:
            tables.append(table[::-1])
        elif scheduled or table[::-1] in first_seats:
            tables.append(table)
        else:
            tables.append(history.seat(table))
    seated = {player for pair in pairs for player in pair}
    byes = [player for player in _due_a_bye(field, history, cycles) if player not in seated]
    return Draft(tuple(tables), tuple(byes))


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


def _all_met(players: Collection[int], history: History, cycles: int) -> bool:
    return all(history.opposed[one].get(other, 0) >= cycles for one, other in combinations(players, 2))


def _scheduled_games(
    entrants: Sequence[int], here: set[int], history: History, rounds_held: int, cycles: int
) -> list[tuple[int, int]]:
    """The circle schedule's next round, if it is all still to play and idles at most one player."""
    schedule = circle(len(entrants))
    cycle, turn = divmod(rounds_held, len(schedule))
    pairs = [(entrants[one], entrants[other]) for one, other in schedule[turn]]
    pairs = [pair for pair in pairs if here.issuperset(pair)]
    due = cycle < cycles and all(history.opposed[one].get(other, 0) <= cycle for one, other in pairs)
    return pairs if due and len(pairs) == len(here) // 2 else []


def _owed_games(here: Sequence[int], history: History, cycles: int) -> list[tuple[int, int]]:
    """As many owed games as fit in a round: first for those with the most left to play, then first meetings."""
    owed = {
        (one, other): cycles - met
        for one, other in combinations(range(len(here)), 2)
        if (met := history.opposed[here[one]].get(here[other], 0)) < cycles
    }
    left = [0] * len(here)
    for (one, other), games in owed.items():
        left[one] += games
        left[other] += games
    weight = cycles * len(here)
    costs = [(one, other, -(left[one] + left[other]) * weight - games) for (one, other), games in owed.items()]
    return [(here[one], here[other]) for one, other in cheapest_pairs(len(here), costs)]
