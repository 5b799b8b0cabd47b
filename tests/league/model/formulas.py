"""Formulas, each with a plain function that means the same."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor

from tests.league.model.records import Result


class NoScore(Exception):
    pass


@dataclass
class Side:
    """What a formula knows of one side in one result."""

    result: Result
    player: str
    weight: Fraction
    points: Fraction = Fraction(0)

    def __post_init__(self):
        self.no_show = self.result.finish_of(self.player).no_show
        self.place = _place(self.result, self.player)
        places = [_place(self.result, player) for player in self.result.players]
        self.sides = len(places)
        self.present = sum(not finish.no_show for finish in self.result.finishes)
        self.sharing = places.count(self.place)
        self.beaten = sum(place > self.place for place in places)
        self.lost = self.place > 1
        self.won = not self.lost and self.sharing == 1
        self.drew = not self.lost and self.sharing > 1

    @property
    def score(self):
        return _score(self.result.finish_of(self.player))

    @property
    def scores(self):
        """The whole table's, passing over a no-show's."""
        return [_score(finish) for finish in self.result.finishes if not finish.no_show]


@dataclass(eq=False)
class Record:
    """What a column knows of an entrant's season, or of a squad's."""

    total: Fraction
    played: int
    rounds: int
    sides: list[Side]
    opponents: list["Record"] = field(default_factory=list)

    def each(self, value):
        """The value in each result that has the scores for it."""
        found = []
        for side in self.sides:
            with suppress(NoScore):
                found.append(Fraction(value(side)))
        return found

    def sum(self, value):
        return sum(self.each(value))

    def mean(self, value):
        return mean(self.each(value))

    def best(self, count, value):
        return sum(sorted(self.each(value), reverse=True)[:count])

    def opponents_mean(self, value):
        return mean([value(opponent) for opponent in self.opponents])


@dataclass(frozen=True)
class Column:
    label: str
    formula: str
    value: Callable[[Record], Fraction] = field(repr=False)
    lowest: bool = False
    needs_scores: bool = False

    def is_blank(self, record):
        """Whether the lowest comes first, and the record has no result that this can use."""
        return self.lowest and not (record.each(lambda side: side.score) if self.needs_scores else record.sides)


def divide(top, bottom):
    return Fraction(top) / bottom if bottom else Fraction(0)


def mean(numbers):
    return divide(sum(numbers), len(numbers))


def _place(result, player):
    """A no-show is never first, even if nobody came."""
    return max(result.place_of(player), 2 if result.finish_of(player).no_show else 1)


def _score(finish):
    if finish.score is None:
        raise NoScore
    return Fraction(finish.score)


def _rounded(number):
    return floor(abs(number) + Fraction(1, 2)) * (-1 if number < 0 else 1)


def _sum_of_squares(side):
    if max(side.scores) >= 7:
        return 100 * (side.score >= 7)
    return divide(100 * side.score**2, sum(score**2 for score in side.scores))


POINTS_FORMULAS = {
    "weight * (beaten + 2 * won)": lambda side: side.weight * (side.beaten + 2 * side.won),
    "2 ** (sides - place) - lost": lambda side: 2 ** (side.sides - side.place) - side.lost,
    "present / place + drew / 4": lambda side: divide(side.present, side.place) + divide(side.drew, 4),
    "score + 3 * won": lambda side: side.score + 3 * side.won,
    "100 * (score >= 7) if top(score) >= 7 else 100 * score**2 / table(score**2)": _sum_of_squares,
}

POINTS = Column("Points", "total", lambda me: me.total)
COLUMNS = [
    POINTS,
    Column("Firsts", "sum(won)", lambda me: me.sum(lambda side: side.won)),
    Column("Seconds", "sum(place == 2)", lambda me: me.sum(lambda side: side.place == 2)),
    Column("Best two", "best(2, points)", lambda me: me.best(2, lambda side: side.points)),
    Column("Weighted", "sum(weight * beaten)", lambda me: me.sum(lambda side: side.weight * side.beaten)),
    Column("For each round", "total / rounds", lambda me: divide(me.total, me.rounds)),
    Column("Rounded", "round(total / played)", lambda me: _rounded(divide(me.total, me.played))),
    Column("Mean place", "mean(place)", lambda me: me.mean(lambda side: side.place), lowest=True),
    Column("Setbacks", "sum(lost or drew)", lambda me: me.sum(lambda side: not side.won), lowest=True),
    Column("Strokes", "sum(score)", lambda me: me.sum(lambda side: side.score), lowest=True, needs_scores=True),
    Column(
        "Table share",
        "sum(100 * score * sides / (4 * table(score)))",
        lambda me: me.sum(lambda side: divide(100 * side.score * side.sides, 4 * sum(side.scores))),
        needs_scores=True,
    ),
    Column(
        "Share of the best",
        "mean(score / top(score))",
        lambda me: me.mean(lambda side: divide(side.score, max(side.scores))),
        needs_scores=True,
    ),
    Column(
        "Beaten",
        "sum(beaten) / sum(sides - 1)",
        lambda me: divide(me.sum(lambda side: side.beaten), me.sum(lambda side: side.sides - 1)),
    ),
    Column(
        "Opposition",
        "opponents(max(1/3, total / (3 * rounds)))",
        lambda me: me.opponents_mean(lambda other: max(Fraction(1, 3), divide(other.total, 3 * other.rounds))),
    ),
    Column(
        "Their opposition",
        "opponents(opponents(mean(won)))",
        lambda me: me.opponents_mean(lambda other: other.opponents_mean(lambda far: far.mean(lambda side: side.won))),
    ),
]
