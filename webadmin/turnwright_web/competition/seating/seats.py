"""Order the sides at tables so that everyone's seats are as even as possible."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

from turnwright.league import Table
from turnwright_web.competition.seating.drafts import as_table, players_at

Team = tuple[int, ...]


def rotate_seats(tables: Sequence[Table], taken: Mapping[int, Counter[int]]) -> list[Table]:
    """Reorder each of `tables`, which may be those of many rounds. `taken` counts each player's seats so far.

    This is edge colouring by alternating chains. It is exact for single players at equal tables with no past.
    """
    seated = [list(table) for table in tables]
    counts = defaultdict(Counter[int], {player: Counter(seats) for player, seats in taken.items()})
    for table in seated:
        for seat, side in enumerate(table):
            for player in side:
                counts[player][seat] += 1
    seat_pairs = list(combinations(range(max(map(len, seated), default=0)), 2))
    while sum(_balance(seated, counts, one, other) for one, other in seat_pairs):
        pass
    return [tuple(table) for table in seated]


def rotate_within_teams(tables: Sequence[Table], taken: Mapping[int, Mapping[int, Counter[int]]]) -> list[Table]:
    """Reorder each team's players. `taken` counts, for each seat of a side, each player's places within it."""
    seated = [list(table) for table in tables]
    for seat in range(max(map(len, seated))):
        having = [table for table in seated if len(table) > seat]
        teams = rotate_seats([as_table(table[seat], 1) for table in having], taken.get(seat, {}))
        for table, team in zip(having, teams, strict=True):
            table[seat] = tuple(players_at(team))
    return [tuple(table) for table in seated]


def _balance(tables: Sequence[list[Team]], counts: Mapping[int, Counter[int]], seat: int, later: int) -> int:
    """Exchange two seats along chains of tables for as long as that evens them out. Gives the number of chains."""

    def lead(side: Team) -> int:
        return sum(counts[player][seat] - counts[player][later] for player in side)

    holding: defaultdict[Team, list[list[Team]]] = defaultdict(list)
    for table in tables:
        if len(table) > later:
            holding[table[seat]].append(table)

    dead_ends: set[Team] = set()

    def chain_from(start: Team) -> list[list[Team]]:
        """Tables that pass the seat from side to side, up to one that has had it less."""
        enough = lead(start) - 2 * len(start)
        chains: dict[Team, list[list[Team]]] = {start: []}
        queue = [start]
        for side in queue:
            for table in holding[side]:
                if (taker := table[later]) not in chains and taker not in dead_ends:
                    chains[taker] = [*chains[side], table]
                    if lead(taker) < enough:
                        return chains[taker]
                    queue.append(taker)
        dead_ends.update(chains)
        return []

    exchanged = 0
    for start in sorted(holding, key=lead, reverse=True):
        while chain := chain_from(start):
            exchanged += 1
            for table in chain:
                giver, taker = table[seat], table[later]
                table[seat], table[later] = taker, giver
                holding[giver] = [held for held in holding[giver] if held is not table]
                holding[taker].append(table)
                for player in giver:
                    counts[player].update({seat: -1, later: 1})
                for player in taker:
                    counts[player].update({seat: 1, later: -1})
    return exchanged
