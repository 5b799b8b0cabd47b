"""Finds the players among a sheet's columns of numbers."""

from itertools import pairwise

from turnwright_web.common.names import squashed

from . import values
from .columns import Field, HeadedGrid
from .headings import LOSER, WINNER, is_also_a_name, is_score_like


def players_among(table: HeadedGrid, numeric: list[Field]) -> list[Field]:
    rows = table.rows[:200]
    named = [field for field in numeric if _could_be_a_name(field)]

    def figures(field: Field) -> list[float | None]:
        return [values.number(row[field.index]) for row in rows]

    def counts_rows(field: Field) -> bool:
        return len(rows) > 3 and all(one is not None and after == one + 1 for one, after in pairwise(figures(field)))

    def is_extreme(field: Field) -> bool:
        """Max is a player, unless the column always repeats the highest of the others."""
        pick = {"max": max, "min": min}.get(squashed(field.title))
        others = [figures(other) for other in named if other is not field] if pick else []
        return (
            pick is not None
            and len(others) > 1
            and all(
                own == pick((figure for figure in theirs if figure is not None), default=None)
                for own, *theirs in zip(figures(field), *others, strict=True)
            )
        )

    flags = [f for f in named if set(f.counts) <= {"0", "1"} and f.counts.total() == len(table.rows) > 2]
    if len(flags) * 2 >= len(named):
        flags = []
    return [field for field in named if not (field in flags or counts_rows(field) or is_extreme(field))]


def _could_be_a_name(field: Field) -> bool:
    kind, _, marker, _ = field.heading
    if is_score_like(field.title) or "#" in field.title or marker in (WINNER, LOSER):
        return False
    return not kind or (kind == "player" and bool(marker)) or is_also_a_name(field.title)
