"""What a formula knows of one side in one result."""

import ast
import sys
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from turnwright.league import Result
from turnwright_web.competition.evaluation import Values, evaluate
from turnwright_web.competition.numbers import Exact, as_exact
from turnwright_web.competition.results import Outcome, normalise_places, outcomes

_NO_SHOW = sys.maxsize


class Finish(NamedTuple):
    """How one side finished. Formulas know its numbers by these names."""

    outcome: Outcome
    place: int
    sides: int
    present: int
    beaten: int
    won: int
    drew: int
    lost: int


class SideScope:
    """A row for each side of each result, in order."""

    def __init__(self, results: Sequence[Result]) -> None:
        self.results = results
        self.sides = [side for result in results for side in result.sides]
        self.spans = list(pairwise(accumulate((len(result.sides) for result in results), initial=0)))
        """The first row of each result, and the one after its last."""
        self.places = [tuple([_NO_SHOW if side.forfeit else side.place for side in one.sides]) for one in results]
        """Of each result, with no-shows last whatever was entered for them."""
        finishes_of = cache(_finishes)
        self.finishes = [finish for places in self.places for finish in finishes_of(places)]
        self.scores = [None if side.forfeit or side.score is None else as_exact(side.score) for side in self.sides]
        self.points: Sequence[Exact] = ()

    def __len__(self) -> int:
        return len(self.sides)

    def named(self, name: str) -> Values:
        match name:
            case "score":
                return self.scores
            case "points":
                return self.points
            case "weight":
                return [as_exact(result.weight) for result in self.results for _ in result.sides]
        return [getattr(finish, name) for finish in self.finishes]

    def aggregate(self, name: str, arguments: Sequence[ast.expr]) -> Values | None:
        """Over a result's sides. A no-show that has no value is passed over, since it had no score to give."""
        if name not in ("table", "top"):
            return None
        values = evaluate(arguments[0], self)
        lacking = self.lacking(values)
        combined: list[Exact | None] = []
        for index, (start, end) in enumerate(self.spans):
            known = [value for value in values[start:end] if value is not None]
            value = None if index in lacking or not known else sum(known) if name == "table" else max(known)
            combined += [value] * (end - start)
        return combined

    def lacking(self, values: Values) -> set[int]:
        """The results, by index, in which a side that turned up has no value."""
        rows = {row for row, value in enumerate(values) if value is None and not self.sides[row].forfeit}
        return {index for index, span in enumerate(self.spans) if not rows.isdisjoint(range(*span))} if rows else rows


def _finishes(places: tuple[int, ...]) -> list[Finish]:
    present, finishes = sum(place != _NO_SHOW for place in places), []
    for own, place, outcome in zip(places, normalise_places(places), outcomes(places), strict=True):
        if own == _NO_SHOW:  # Even if nobody came, none of them was first.
            place, outcome = max(place, 2), "loss"
        beaten = sum(other > own for other in places)
        ending = (int(outcome == one) for one in ("win", "draw", "loss"))
        finishes.append(Finish(outcome, place, len(places), present, beaten, *ending))
    return finishes
