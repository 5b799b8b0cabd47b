"""A season's rules for points, and the columns that rank its table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

from turnwright import Refusal
from turnwright.league import Number, Result, Side
from turnwright_web.competition import formulas
from turnwright_web.competition.columns import POINTS, Column, tiebreak_column
from turnwright_web.competition.evaluation import Values, evaluate, within_limits
from turnwright_web.competition.numbers import Exact, as_exact
from turnwright_web.competition.results import outcomes
from turnwright_web.competition.side_scope import SideScope


@dataclass(frozen=True)
class Scoring:
    win: Number = 3
    draw: Number = 1
    loss: Number = 0
    place_points: Mapping[int, Sequence[Number]] = field(default_factory=dict)
    """Points by place for each number of sides. If there are any, they replace win, draw and loss."""
    points_formula: str = ""
    """It replaces both of those."""
    usual_sides: int = 2
    """The size of table at which a points formula says what a win is worth."""
    bye: Number | None = None
    """For an assigned bye. None means as much as a win."""
    requested_bye: Number = 0
    missed: Number = 0
    best_of: int | None = None
    columns: Sequence[Column] = ()
    """Without any, the points rank the table."""
    tiebreaks: Sequence[str] = ()
    minimum_games: int = 0
    is_round_robin: bool = False

    def __post_init__(self) -> None:
        for sides, points in self.place_points.items():
            if len(points) != sides:
                raise Refusal(f"A table of {sides} needs {sides} place points, not {len(points)}.")
        if self.best_of is not None and self.best_of < 1:
            raise Refusal("At least one result must count for each player.")

    @property
    def all_columns(self) -> list[Column]:
        return [*(self.columns or [POINTS]), *map(tiebreak_column, dict.fromkeys(self.tiebreaks))]

    def side_points(self, scope: SideScope) -> Values:
        """What each side earns. A formula uses a game's weight as it likes; other points are multiplied by it."""
        if self.points_formula:
            return within_limits(evaluate(formulas.parse(self.points_formula, formulas.Level.POINTS), scope))

        @cache
        def weighted(places: tuple[int, ...], weight: Number) -> list[Exact]:
            return [as_exact(points * Fraction(weight)) for points in self.points_for(places)]

        results = zip(scope.places, scope.results, strict=True)
        return [points for places, result in results for points in weighted(places, result.weight)]

    def points_for(self, places: Sequence[int]) -> list[Fraction]:
        """What each side earns at a table that finished in these places, without a formula."""
        if not self.place_points:
            worth = {"win": self.win, "draw": self.draw, "loss": self.loss}
            return [Fraction(worth[outcome]) for outcome in outcomes(places)]
        ladder = self._ladder(len(places))
        ordered = sorted(places)
        shares = [ladder[ordered.index(place) :][: ordered.count(place)] for place in places]
        return [sum(share, Fraction()) / len(share) for share in shares]

    def win_draw_loss(self) -> tuple[Exact, Exact, Exact]:
        """The points for first, all level and last at the largest table. A formula that needs scores gives 0."""
        sides = self.usual_sides if self.points_formula else max(self.place_points, default=self.usual_sides)
        places = range(1, sides + 1)
        decisive, level = (Result(tuple(Side((), place) for place in own)) for own in (places, [1] * len(places)))
        points = self.side_points(SideScope([decisive, level]))
        return points[0] or 0, points[-1] or 0, points[len(places) - 1] or 0

    def _ladder(self, sides: int) -> list[Fraction]:
        """The points for each place. A size with none borrows those of the next size up, or else of the largest."""
        size = min((size for size in self.place_points if size >= sides), default=max(self.place_points))
        points = [Fraction(worth) for worth in self.place_points[size][:sides]]
        return points + [min(Fraction(), points[-1])] * (sides - len(points))
