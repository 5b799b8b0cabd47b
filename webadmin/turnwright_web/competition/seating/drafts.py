"""A drafted round: the sizes of its tables, and the flags that explain it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from typing import Literal, NamedTuple

from turnwright import Refusal
from turnwright.league import Number, Result, Round, Table
from turnwright_web.competition.numbers import format_number
from turnwright_web.competition.seating.history import History, kept_apart


class Flag(NamedTuple):
    kind: Literal["same-group", "rematch", "repeat-partner", "floated", "bye", "second-bye"]
    players: tuple[int, ...]
    table: int | None
    """An index into the draft's tables, or None for a bye."""
    note: str


def table_sizes(players: int, smallest: int, largest: int) -> list[int]:
    """The size of each table: as many seated as possible, at as few tables as possible, as evenly as possible."""
    if not 2 <= smallest <= largest:
        raise Refusal(f"Tables of {smallest} to {largest} are impossible: give the smaller size first, from 2 up.")
    tables = min(-(-players // largest), players // smallest)
    if not tables:
        return []
    size, larger = divmod(min(players, tables * largest), tables)
    return [size + 1] * larger + [size] * (tables - larger)


def sides_allowed(sizes: tuple[int, int], team_size: int) -> tuple[int, int]:
    """The fewest and the most sides at a table."""
    if team_size == 1:
        return sizes
    smallest, largest = max(2, -(-sizes[0] // team_size)), sizes[1] // team_size
    if smallest > largest:
        raise Refusal(
            f"Tables of {sizes[0]} to {sizes[1]} can't seat two or more whole teams of {team_size}. "
            "Change the table size or the team size."
        )
    return smallest, largest


def sides_at_each_table(players: int, sizes: tuple[int, int], team_size: int) -> list[int]:
    """The tables of one round. It refuses too few players for any."""
    smallest, largest = sides_allowed(sizes, team_size)
    if plan := table_sizes(players // team_size, smallest, largest):
        return plan
    raise Refusal(
        f"A table needs {smallest * team_size} players, and only {players} can be paired. "
        "Add players or allow smaller tables."
    )


def players_at(table: Table) -> list[int]:
    return [player for side in table for player in side]


def as_table(players: Sequence[int], team_size: int) -> Table:
    return tuple(tuple(players[start : start + team_size]) for start in range(0, len(players), team_size))


def fill_tables(players: Iterable[int], sides: Sequence[int], team_size: int) -> list[Table]:
    """Seat players in the order given, at tables with these numbers of sides."""
    queue = iter(players)
    return [as_table(list(islice(queue, count * team_size)), team_size) for count in sides]


def explain(
    tables: Sequence[Table],
    byes: Sequence[int],
    rounds: Sequence[Round] = (),
    results: Iterable[Result] = (),
    *,
    points: Mapping[int, Number] | None = None,
    cycles: int = 1,
    apart: Mapping[int, int] | None = None,
) -> tuple[Flag, ...]:
    """The flags for any draft, such as one edited by hand. Up to `cycles` meetings are no rematch."""
    history = History(rounds, results)
    flags: list[Flag] = []
    for index, table in enumerate(tables):
        for pair in combinations(players_at(table), 2):
            if kept_apart(apart or {}, *pair):
                flags.append(Flag("same-group", pair, index, "are meant to be kept apart"))
        flags += _repeats(index, table, history, cycles)
        if points is not None:
            flags += _floats(index, table, points)
    for player in byes:
        if before := history.byes[player]:
            flags.append(Flag("second-bye", (player,), None, f"has already had {before} bye{'s' * (before > 1)}"))
        else:
            flags.append(Flag("bye", (player,), None, "sits out for the first time"))
    return tuple(flags)


def _repeats(index: int, table: Table, history: History, cycles: int) -> Iterator[Flag]:
    for side, other_side in combinations(table, 2):
        for one, other in product(side, other_side):
            if history.opposed[one].get(other, 0) >= cycles:
                when = _rounds_text(history.rounds_shared(one, other, as_partners=False))
                yield Flag("rematch", (one, other), index, f"met {when}")
    for side in table:
        for one, other in combinations(side, 2):
            if other in history.partnered[one]:
                when = _rounds_text(history.rounds_shared(one, other, as_partners=True))
                yield Flag("repeat-partner", (one, other), index, f"partners {when}")


def _rounds_text(numbers: Sequence[int]) -> str:
    if not numbers:
        return "before"
    return f"in round{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"


def _floats(index: int, table: Table, points: Mapping[int, Number]) -> Iterator[Flag]:
    """Flag players whose points differ from their table's median. At a table of two, flag the one who moved down."""
    seated = {player: points.get(player, 0) for side in table for player in side}
    if not seated:
        return
    middle = sorted(seated.values())[(len(seated) - 1) // 2]
    for player, own in seated.items():
        if own != middle:
            way = "down" if own > middle else "up"
            note = f"floated {way} from {format_number(own)} to {format_number(middle)} points"
            yield Flag("floated", (player,), index, note)
