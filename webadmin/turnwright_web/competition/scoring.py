"""A season's rules for points, and the names of its tie-breaks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from turnwright import Refusal
from turnwright.league import Number
from turnwright_web.competition.results import outcomes

TIEBREAKS = {
    "score-difference": "Score difference",
    "score-for": "Score for",
    "wins": "Wins",
    "head-to-head": "Head-to-head",
    "buchholz": "Buchholz",
    "buchholz-cut1": "Buchholz cut 1",
    "sonneborn-berger": "Sonneborn-Berger",
}
SCORE_TIEBREAKS = frozenset({"score-difference", "score-for"})


@dataclass(frozen=True)
class Scoring:
    win: Number = 3
    draw: Number = 1
    loss: Number = 0
    place_points: Mapping[int, Sequence[Number]] = field(default_factory=dict)
    """Points by place for each number of sides. If there are any, they replace win, draw and loss."""
    bye: Number | None = None
    """For an assigned bye. None means as much as a win."""
    requested_bye: Number = 0
    missed: Number = 0
    best_of: int | None = None
    tiebreaks: Sequence[str] = ()

    def __post_init__(self) -> None:
        for name in self.tiebreaks:
            if name not in TIEBREAKS:
                raise Refusal(f"There is no tie-break called {name!r}. Choose from {', '.join(TIEBREAKS)}.")
        for sides, points in self.place_points.items():
            if len(points) != sides:
                raise Refusal(f"A table of {sides} needs {sides} place points, not {len(points)}.")
        if self.best_of is not None and self.best_of < 1:
            raise Refusal("At least one result must count for each player.")

    def points_for(self, places: Sequence[int]) -> list[Fraction]:
        """What each side earns at a table that finished in these places."""
        if not self.place_points:
            worth = {"win": self.win, "draw": self.draw, "loss": self.loss}
            return [Fraction(worth[outcome]) for outcome in outcomes(places)]
        ladder = self._ladder(len(places))
        ordered = sorted(places)
        shares = [ladder[ordered.index(place) :][: ordered.count(place)] for place in places]
        return [sum(share, Fraction()) / len(share) for share in shares]

    def win_draw_loss(self) -> tuple[Fraction, Fraction, Fraction]:
        """The points for a win, a draw and a loss. By place: first, all level and last at the largest table."""
        if not self.place_points:
            return Fraction(self.win), Fraction(self.draw), Fraction(self.loss)
        ladder = self._ladder(max(self.place_points))
        return ladder[0], sum(ladder, Fraction()) / len(ladder), ladder[-1]

    def _ladder(self, sides: int) -> list[Fraction]:
        """The points for each place. A size with none borrows those of the next size up, or else of the largest."""
        size = min((size for size in self.place_points if size >= sides), default=max(self.place_points))
        points = [Fraction(worth) for worth in self.place_points[size][:sides]]
        return points + [min(Fraction(), points[-1])] * (sides - len(points))
