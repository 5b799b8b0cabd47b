"""Who moves between divisions for the next season."""

from collections.abc import Collection, Mapping, Sequence

from turnwright import Refusal
from turnwright_web.competition.ranking import Standing


class TieAtLine(Refusal):
    """`players` are level across the line for going up or down, and only `places` of them can be above it."""

    def __init__(self, players: Sequence[int], places: int) -> None:
        super().__init__(f"{len(players)} players are level at the line, and {places} of them can be above it.")
        self.players, self.places = players, places


def next_divisions(
    tables: Mapping[int, Sequence[Standing]],
    tiers: Mapping[int, int],
    *,
    up: int,
    down: int,
    leaving: Collection[int] = (),
    preferred: Collection[int] = (),
    passed_over: Collection[int] = (),
) -> dict[int, int]:
    """Each staying player's next division. Among those who are level, `preferred` come first and `passed_over` last.

    Those who are leaving take the places that go down, and nobody goes up without a rank. Whoever moves joins the
    division of the next tier that has lost the most.
    """

    def order(row: Standing) -> tuple[bool, int, int]:
        return row.rank is None, row.rank or 0, (row.player in passed_over) - (row.player in preferred)

    ladder = sorted(set(tiers.values()))
    placed: dict[int, int] = {}
    moving: list[tuple[int, int]] = []
    for division, table in tables.items():
        step = ladder.index(tiers[division])
        rows = [row for row in table if row.player not in leaving]
        rows.sort(key=order)
        rising = min(up if step else 0, sum(row.rank is not None for row in rows))
        safe = len(table) - down if step < len(ladder) - 1 else len(table)
        safe = max(safe, rising)
        for line in (rising, safe):
            if 0 < line < len(rows) and order(rows[line - 1]) == order(rows[line]):
                level = [row for row in rows if row.rank == rows[line].rank]
                raise TieAtLine([row.player for row in level], line - rows.index(level[0]))
        placed |= {row.player: division for row in rows[rising:safe]}
        moving += [(row.player, ladder[step - 1]) for row in rows[:rising]]
        moving += [(row.player, ladder[step + 1]) for row in rows[safe:]]

    vacancies = {division: len(table) for division, table in tables.items()}
    for division in placed.values():
        vacancies[division] -= 1
    for player, tier in moving:
        division = max((one for one in tables if tiers[one] == tier), key=vacancies.__getitem__)
        placed[player] = division
        vacancies[division] -= 1
    return placed
