"""Draft a Swiss or open round, at tables of any size, for players or teams."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import gcd
from random import Random

from turnwright import Refusal
from turnwright.league import Draft, Number, Result, Round
from turnwright_web.competition.designs import circle, parallel_lines
from turnwright_web.competition.drafts import table_sizes
from turnwright_web.competition.grouping import Groups, best_groups
from turnwright_web.competition.history import History, Tally
from turnwright_web.competition.matching import pair_everyone
from turnwright_web.competition.numbers import common_denominator, in_units
from turnwright_web.competition.swiss import pair_twos

Team = tuple[int, ...]

_DESIGNS_UP_TO = 128


def pair_round(
    players: Sequence[int],
    rounds: Sequence[Round] = (),
    results: Iterable[Result] = (),
    *,
    points: Mapping[int, Number] | None = None,
    sizes: tuple[int, int] = (2, 2),
    team_size: int = 1,
    seed: int = 0,
) -> Draft:
    """Seat `players`, given best first, with as few repeats as possible. With `points`, match similar points.

    `sizes` is the fewest and the most players at a table. The same arguments always give the same draft.
    """
    history, random = History(rounds, results), Random(f"{seed}/{len(rounds)}")
    plan = _sides_at_each_table(len(set(players)), sizes, team_size)
    level = _whole_points(players, points or {})
    ranked = sorted(level, key=level.__getitem__, reverse=True)
    groups: Sequence[Sequence[Team]]
    if team_size == 1 and sizes[1] == 2:
        pairs, byes = pair_twos(ranked, [level[player] for player in ranked], history)
        groups = [((one,), (other,)) for one, other in pairs]
    else:
        byes = _choose_byes(ranked, len(ranked) - sum(plan) * team_size, history)
        playing = [player for player in ranked if player not in byes]
        if points is None:
            playing.sort()  # a known schedule can only be followed while everyone keeps their position in it
        teams = _teams(playing, team_size, plan[0], level, history, random)
        groups = _tables(teams, plan, level, history, random, follow_design=points is None)
    # With nothing else to go by, the first seat alternates down the tables instead of always going to the better rank.
    tables = [history.seat(sides[::-1] if index % 2 else sides) for index, sides in enumerate(groups)]
    return Draft(tuple(tables), tuple(byes))


def _sides_at_each_table(players: int, sizes: tuple[int, int], team_size: int) -> list[int]:
    smallest, largest = sizes
    if team_size > 1:
        smallest, largest = max(2, -(-smallest // team_size)), largest // team_size
        if smallest > largest:
            raise Refusal(
                f"Tables of {sizes[0]} to {sizes[1]} can't seat two or more whole teams of {team_size}. "
                "Change the table size or the team size."
            )
    if plan := table_sizes(players // team_size, smallest, largest):
        return plan
    raise Refusal(
        f"A table needs {smallest * team_size} players, and only {players} can be paired. "
        "Add players or allow smaller tables."
    )


def _whole_points(players: Sequence[int], points: Mapping[int, Number]) -> dict[int, int]:
    unit = common_denominator(points.values())
    whole = {player: in_units(points.get(player, 0), unit) for player in players}
    step = gcd(*whole.values()) or 1
    return {player: own // step for player, own in whole.items()}


def _choose_byes(ranked: Sequence[int], count: int, history: History) -> list[int]:
    """The players who sit out: the fewest byes so far first, then the fewest wins by forfeit, then the lowest rank."""
    from_the_bottom = ranked[::-1]
    return sorted(from_the_bottom, key=lambda player: (history.byes[player], history.forfeit_wins[player]))[:count]


def _repeat_costs(teams: Sequence[Team], tally: Tally) -> list[dict[int, int]]:
    """The cost of each repeat. It is squared, so that a third meeting costs more than two second meetings."""
    position = {player: index for index, team in enumerate(teams) for player in team}
    costs: list[dict[int, int]] = [{} for _ in teams]
    for player, index in position.items():
        for other, times in tally[player].items():
            if (other_index := position.get(other, index)) != index:
                costs[index][other_index] = costs[index].get(other_index, 0) + times * times
    return costs


def _teams(
    playing: Sequence[int], size: int, per_table: int, level: Mapping[int, int], history: History, random: Random
) -> list[Team]:
    alone: list[Team] = [(player,) for player in playing]
    if size == 1:
        return alone
    repeats = _repeat_costs(alone, history.partnered)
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
    random: Random,
    *,
    follow_design: bool,
) -> list[list[Team]]:
    repeats = _repeat_costs(teams, history.opposed)
    points = [sum(level[player] for player in team) for team in teams]
    groups: Sequence[Sequence[int]]
    if plan[0] == 2:
        widest = (max(points) - min(points)) ** 2
        groups = _match(range(len(teams)), repeats, lambda one, other: (points[one] - points[other]) ** 2, most=widest)
    else:
        starts: list[Groups] = []
        if follow_design and plan[0] == plan[-1] and len(teams) <= _DESIGNS_UP_TO:
            starts = parallel_lines(len(plan), plan[0])
        groups = best_groups(plan, repeats, points, random, starts)
    return [[teams[index] for index in group] for group in groups]
