"""Draft a Swiss or open round, at tables of any size, for players or teams."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import permutations
from math import gcd
from random import Random

from turnwright.league import Draft, Number, PairingRequest, Table
from turnwright_web.competition.numbers import common_denominator, in_units
from turnwright_web.competition.seating.designs import circle, parallel_lines
from turnwright_web.competition.seating.drafts import sides_at_each_table
from turnwright_web.competition.seating.grouping import Groups, best_groups
from turnwright_web.competition.seating.history import History, Tally
from turnwright_web.competition.seating.matching import pair_everyone
from turnwright_web.competition.seating.mixing import Goal, Mixer
from turnwright_web.competition.seating.swiss import pair_twos

Team = tuple[int, ...]

_DESIGNS_UP_TO = 128
_SWAPS_A_PLAYER = 150
_MOST_SWAPS = 30_000
_APART = 10**9


def pair_round(request: PairingRequest, *, by_points: bool = False) -> Draft:
    """Seat those present with as few repeats as possible. With `by_points`, match similar points."""
    history, random = History(request.rounds, request.results), Random(f"{request.seed}/{len(request.rounds)}")
    team_size, apart = request.team_size, request.apart
    level = _whole_points(request.present, request.points if by_points else {})
    plan = sides_at_each_table(len(level), request.sizes, team_size)
    ranked = sorted(level, key=level.__getitem__, reverse=True)
    groups: Sequence[Sequence[Team]]
    if is_two_player(request):
        rounds_after = (request.planned_rounds or 0) - len(request.rounds) - 1
        pairs, byes = pair_twos(ranked, [level[player] for player in ranked], history, apart, rounds_after)
        groups = [((one,), (other,)) for one, other in pairs]
    else:
        byes = choose_byes(ranked, len(ranked) - sum(plan) * team_size, history)
        # A known schedule can only be followed while everyone keeps their position in it.
        playing = [player for player in (ranked if by_points else in_draw_order(request)) if player not in byes]
        teams = _teams(playing, team_size, plan[0], level, history, apart, random)
        groups = _tables(teams, plan, level, history, apart, random, follow_design=not by_points)
    # With nothing else to go by, the first seat alternates down the tables instead of always going to the better rank.
    tables = [history.seat(sides[::-1] if index % 2 else sides) for index, sides in enumerate(groups)]
    if not is_two_player(request):
        keep_tables = not by_points and not apart and (team_size > 1 or bool(_known_rounds(plan)))
        tables = _polished(tables, Goal(playing, history, apart), level, random, keep_tables=keep_tables)
    return Draft(tuple(tables), tuple(byes))


def is_two_player(request: PairingRequest) -> bool:
    return request.team_size == 1 and request.sizes[1] == 2


def in_draw_order(request: PairingRequest) -> list[int]:
    present = set(request.present)
    return [player for player in request.entrants if player in present]


def _whole_points(players: Sequence[int], points: Mapping[int, Number]) -> dict[int, int]:
    unit = common_denominator(points.values())
    whole = {player: in_units(points.get(player, 0), unit) for player in players}
    step = gcd(*whole.values()) or 1
    return {player: own // step for player, own in whole.items()}


def choose_byes(ranked: Sequence[int], count: int, history: History) -> list[int]:
    """The players who sit out: the fewest byes so far first, then the fewest wins by forfeit, then the lowest rank."""
    from_the_bottom = ranked[::-1]
    return sorted(from_the_bottom, key=lambda player: (history.byes[player], history.forfeit_wins[player]))[:count]


def _repeat_costs(teams: Sequence[Team], tally: Tally, apart: Mapping[int, int]) -> list[dict[int, int]]:
    """The cost of each repeat. It is squared, so that a third meeting costs more than two second meetings."""
    position = {player: index for index, team in enumerate(teams) for player in team}
    costs: list[dict[int, int]] = [{} for _ in teams]
    for player, index in position.items():
        for other, times in tally[player].items():
            if (other_index := position.get(other, index)) != index:
                costs[index][other_index] = costs[index].get(other_index, 0) + times * times
    groups = defaultdict(list)
    for player, index in position.items():
        if player in apart:
            groups[apart[player]].append(index)
    for group in groups.values():
        for index, other_index in permutations(group, 2):
            if index != other_index:
                costs[index][other_index] = costs[index].get(other_index, 0) + _APART
    return costs


def _teams(
    playing: Sequence[int],
    size: int,
    per_table: int,
    level: Mapping[int, int],
    history: History,
    apart: Mapping[int, int],
    random: Random,
) -> list[Team]:
    alone: list[Team] = [(player,) for player in playing]
    if size == 1:
        return alone
    repeats = _repeat_costs(alone, history.partnered, apart)
    groups: Sequence[Sequence[int]]
    if size > 2:
        groups = best_groups([size] * (len(playing) // size), repeats, [0] * len(playing), random)
    elif not any(level.values()) and (fresh := _unused_circle_round(playing, repeats)):
        groups = fresh
    else:
        groups = _balanced_partners(2 * per_table, repeats)
    teams = [tuple(playing[index] for index in group) for group in groups]
    return sorted(teams, key=lambda team: -sum(level[player] for player in team))


def _unused_circle_round(playing: Sequence[int], repeats: Sequence[Mapping[int, int]]) -> list[tuple[int, int]] | None:
    if len(playing) > _DESIGNS_UP_TO:
        return None
    return next((pairs for pairs in circle(len(playing)) if all(b not in repeats[a] for a, b in pairs)), None)


def _balanced_partners(seats: int, repeats: Sequence[Mapping[int, int]]) -> list[tuple[int, int]]:
    """Form teams of new partners, where possible pairing the best of each table's players with the worst."""
    count = len(repeats)
    ideal = [min(count, (index // seats + 1) * seats) - 1 - index % seats for index in range(count)]
    return _match(ideal, repeats, lambda one, other: (ideal[one] - other) ** 2, most=count**2)


def _match(
    ideal: Sequence[int], repeats: Sequence[Mapping[int, int]], misfit: Callable[[int, int], int], most: int
) -> list[tuple[int, int]]:
    repeat_weight = (most + 1) * len(ideal)
    return pair_everyone(
        ideal,
        lambda one, other: repeat_weight * repeats[one].get(other, 0) + misfit(one, other),
        is_repeat=lambda one, other: other in repeats[one],
    )


def _tables(
    teams: Sequence[Team],
    plan: Sequence[int],
    level: Mapping[int, int],
    history: History,
    apart: Mapping[int, int],
    random: Random,
    *,
    follow_design: bool,
) -> list[list[Team]]:
    repeats = _repeat_costs(teams, history.opposed, apart)
    points = [sum(level[player] for player in team) for team in teams]
    groups: Sequence[Sequence[int]]
    if plan[0] == 2:
        widest = (max(points) - min(points)) ** 2
        groups = _match(range(len(teams)), repeats, lambda one, other: (points[one] - points[other]) ** 2, most=widest)
    else:
        groups = best_groups(plan, repeats, points, random, _known_rounds(plan) if follow_design else [])
    return [[teams[index] for index in group] for group in groups]


def _known_rounds(plan: Sequence[int]) -> list[Groups]:
    return parallel_lines(len(plan), plan[0]) if plan[0] == plan[-1] and sum(plan) <= _DESIGNS_UP_TO else []


def _polished(
    tables: list[Table], goal: Goal, level: Mapping[int, int], random: Random, *, keep_tables: bool
) -> list[Table]:
    """Part any group still together. Then even out the seats, by swapping players of one level if need be."""
    budget = min(_MOST_SWAPS, _SWAPS_A_PLAYER * len(goal.players))
    mixer = Mixer(goal, [tables])
    if mixer.faults.together:
        mixer.mix(random, budget)
    [tables] = mixer.pools
    mixer = Mixer(goal, [[table] for table in tables] if keep_tables else [tables], level)
    mixer.seat(random, budget)
    return [table for pool in mixer.pools for table in pool]
