"""The play-off after a season: its seeds, its tables, and who advances."""

from collections.abc import Sequence

from turnwright import Refusal, plural
from turnwright.league import Draft, Result
from turnwright_web.competition.ranking import Standing


class TieAtCut(Refusal):
    """A tie across the cut: `players` are level, and only `places` of them can go through."""

    def __init__(self, players: tuple[int, ...], places: int) -> None:
        super().__init__(
            f"{len(players)} players are level for the last {'place' if places == 1 else f'{places} places'} "
            "in the play-off. Decide who goes through, and record why."
        )
        self.players = players
        self.places = places


def playoff_seeds(table: Sequence[Standing], cut: int, decision: Sequence[int] = ()) -> list[int]:
    """The top `cut` of the table. If the cut splits a shared rank, `decision` names those of it who go through."""
    if not 2 <= cut <= len(table):
        field = plural(len(table), "ranked player")
        raise Refusal(f"A play-off of {cut} is impossible with {field}. Choose a cut from 2 to their number.")
    last_rank = table[cut - 1].rank
    if cut == len(table) or table[cut].rank != last_rank:
        return [row.player for row in table[:cut]]
    safe = [row.player for row in table[:cut] if row.rank != last_rank]
    level = tuple(row.player for row in table if row.rank == last_rank)
    places = cut - len(safe)
    if not len(decision) == len(set(decision).intersection(level)) == places:
        raise TieAtCut(level, places)
    return [*safe, *decision]


def playoff_round(alive: Sequence[int], table_size: int, advance: int, *, smallest: int = 2) -> Draft:
    """Seat those still in, given in seed order, so that the best seeds are kept apart and get any byes."""
    if not 1 <= advance < table_size:
        raise Refusal(f"From a table of {table_size}, between 1 and {table_size - 1} players can advance.")
    if len(alive) < 2:
        raise Refusal("The play-off is over: fewer than two players are left in it.")
    # Look ahead to the final, so that a play-off that cannot finish is refused before it starts.
    field = len(alive)
    while field > table_size:
        tables, seated = _plan(field, table_size, advance, smallest)
        field += tables * advance - seated
    if field < smallest:
        raise Refusal(
            f"With {len(alive)} players, tables of {table_size} and {advance} advancing, the final would have {field}, "
            f"and the game needs {smallest}. Change the cut or the number who advance."
        )

    tables, seated = _plan(len(alive), table_size, advance, smallest)
    byes = tuple(alive[: len(alive) - seated])
    seats: list[list[int]] = [[] for _ in range(tables)]
    for position, player in enumerate(alive[len(byes) :]):
        lap, table = divmod(position, tables)
        seats[tables - 1 - table if lap % 2 else table].append(player)
    return Draft(tuple(tuple((player,) for player in table) for table in seats), byes)


def _plan(field: int, size: int, advance: int, smallest: int) -> tuple[int, int]:
    """How many tables, and how many players at them, bring the field down to one that fills every later table."""
    if field <= size:
        return 1, field
    if field % size == 0 and smallest <= field // size * advance <= size:
        return field // size, field
    target = size
    while (larger := target + target // advance * (size - advance)) < field:
        target = larger
    tables = -(-(field - target) // (size - advance))
    seated = max(field - target + tables * advance, tables * smallest)
    if seated > field:
        tables = field // smallest
        seated = min(field, tables * size)
    return tables, seated


def advancing(result: Result, seeds: Sequence[int], advance: int, *, replay_ties: bool = False) -> list[int] | None:
    """Who goes on from a table, best first, or None if a tie across the line means that it is replayed."""
    seed = {player: position for position, player in enumerate(seeds)}
    finishers = sorted(
        (side.place, seed[player], player)
        for side in result.sides
        for player in side.players
        if player is not None and player in seed and not side.forfeit
    )
    if replay_ties and len(finishers) > advance and finishers[advance - 1][0] == finishers[advance][0]:
        return None
    return [player for _, _, player in finishers[:advance]]
