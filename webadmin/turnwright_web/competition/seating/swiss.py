"""Swiss pairing for tables of two."""

from collections.abc import Mapping, Sequence
from itertools import combinations, groupby

from turnwright_web.competition.seating.history import History, kept_apart
from turnwright_web.competition.seating.lookahead import without_dead_end
from turnwright_web.competition.seating.matching import pair_everyone

_POINT_STEPS = 1000
_LOOK_AHEAD_UP_TO = 128


def pair_twos(
    players: Sequence[int], points: Sequence[int], history: History, apart: Mapping[int, int], rounds_after: int
) -> tuple[list[tuple[int, int]], list[int]]:
    """Pairs and the bye, for `players` ranked best first with these `points`.

    The bye goes to someone who has had the fewest. Then, in falling order of importance: groups apart; no rematch,
    now or in the `rounds_after` this one; no bye for a player who has won by forfeit; a bye for the fewest points;
    nobody a third seat out of balance; opponents close in points; the bye for the lowest rank; seats that even out;
    the top half of a group against its bottom half.
    """
    count = len(players)
    ideal = _folded(points)
    levels = _levels(points)
    seats = [history.seats_above_share(player) for player in players]
    met = [history.opposed[player] for player in players]

    # Each weight exceeds all that the lesser concerns can add up to over a whole round.
    seat_weight = count * count * 2
    bye_rank_weight = seat_weight * count
    gap_weight = bye_rank_weight * count
    lopsided_weight = gap_weight * count * (levels[0] + 1) ** 2
    bye_points_weight = lopsided_weight * count
    free_win_weight = bye_points_weight * (levels[0] + 1)
    rematch_weight = free_win_weight * 4
    apart_weight = rematch_weight * count * (1 + max(max(times.values(), default=0) for times in met)) ** 2

    def cost(one: int, other: int) -> int:
        total = abs(ideal[one] - other) + abs(ideal[other] - one) + gap_weight * (levels[one] - levels[other]) ** 2
        if seats[one] * seats[other] > 0:
            total += lopsided_weight if min(abs(seats[one]), abs(seats[other])) > 1 else seat_weight
        if apart and kept_apart(apart, players[one], players[other]):
            total += apart_weight
        return total + rematch_weight * met[one].get(players[other], 0) ** 2

    def is_barred(one: int, other: int) -> bool:
        return players[other] in met[one] or kept_apart(apart, players[one], players[other])

    bye_costs = {}
    if count % 2:
        fewest = min(history.byes[player] for player in players)
        bye_costs = {
            position: free_win_weight * min(history.forfeit_wins[player], 3)
            + bye_points_weight * levels[position]
            + bye_rank_weight * (count - 1 - position)
            for position, player in enumerate(players)
            if history.byes[player] == fewest
        }
    pairs = pair_everyone(ideal, cost, is_repeat=is_barred, bye_costs=bye_costs)
    if rounds_after > 0 and count <= _LOOK_AHEAD_UP_TO:
        fresh = {pair: cost(*pair) for pair in combinations(range(count), 2) if not is_barred(*pair)}
        fresh |= {(position, count): price for position, price in bye_costs.items()}
        pairs = without_dead_end(pairs, fresh, rounds_after)
    tables = [(players[one], players[other]) for one, other in pairs if other < count]
    return tables, [players[one] for one, other in pairs if other == count]


def _levels(points: Sequence[int]) -> list[int]:
    """Points above the lowest, coarsened if need be so that the weights fit the matcher's 128 bits."""
    spread = points[0] - points[-1]
    if spread <= _POINT_STEPS:
        return [own - points[-1] for own in points]
    return [(own - points[-1]) * _POINT_STEPS // spread for own in points]


def _folded(points: Sequence[int]) -> list[int]:
    """Each position's ideal opponent: its counterpart in the other half of its group of equal points."""
    ideal: list[int] = []
    for _, group in groupby(points):
        start, size = len(ideal), len(list(group))
        half = size // 2
        ideal += [start + (offset + half if offset < half else offset - half) for offset in range(size)]
    return ideal
