"""The columns of a season's table, and the ready-made ones."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from turnwright import Refusal
from turnwright_web.competition import formulas, registry

MOST_COLUMNS = 12


@dataclass(frozen=True)
class Column:
    label: str
    formula: str
    lowest: bool = False
    """Whether the lowest value ranks first."""
    name: str = field(default="", compare=False)
    """Of the points and of a tie-break, what `decided_by` calls it. Other columns go by their labels."""

    @property
    def key(self) -> str:
        return self.name or self.label

    def tree(self) -> ast.expr:
        return formulas.parse(self.formula, formulas.Level.SEASON)

    @property
    def explanation(self) -> str:
        """What it measures, in a sentence or two."""
        known = {column.formula.replace(" ", ""): summary for column, summary in ready_made().items()}
        text = known.get(self.formula.replace(" ", ""), "It needs a plugin that isn't installed")
        if self.formula.replace(" ", "") not in known:
            with suppress(Refusal):
                text = formulas.in_words(self.tree())
        return f"{text[0].upper()}{text[1:].removesuffix('.')}.{' The lowest comes first.' * self.lowest}"


POINTS = Column("Points", "total", name="points")
_READY_MADE = {
    Column("Games played", "played"): "The number of results",
    Column("Points a game", "mean(points)"): "The mean of the points from each result",
    Column("Best three results", "best(3, points)"): "The points from the three best results",
    Column("Win rate", "100 * mean(won)"): "The percentage of games won",
    Column("First places", "sum(place == 1)"): "The number of first places, shared ones included",
    Column("Second places", "sum(place == 2)"): "The number of second places",
    Column("Third places", "sum(place == 3)"): "The number of third places",
    Column("Mean place", "mean(place)", lowest=True): "The mean finishing place",
    Column("Total score", "sum(score)"): "The player's scores in their games, added up",
    Column("Mean score", "mean(score)"): "The mean of the player's scores",
    Column("Table share", "sum(100 * score * present / (4 * table(score)))"): (
        "The player's percentage of all the points scored at each table, added up. "
        "A table of another size is scaled to four players"
    ),
    Column("Share of the winner's score", "mean(score / top(score))"): (
        "The player's score over the top score at the table, as a mean over their games"
    ),
    Column("Opponents beaten", "sum(beaten) / sum(sides - 1)"): "The opponents beaten, over the opponents faced",
    Column("Opponents' match-win rate", "opponents(max(1/3, total / (3 * rounds)))"): (
        "The mean of the opponents' rates. A rate is a player's points over three for each round that they took "
        "part in, and at least a third"
    ),
}


def tiebreak_column(name: str) -> Column:
    known = registry.tiebreaks().get(name)
    return Column(known.label if known else name, name.replace("-", "_"), name=name)


def ready_made() -> dict[Column, str]:
    """The columns that can be picked by name, each with its summary."""
    tiebreaks = {tiebreak_column(name): tiebreak.summary for name, tiebreak in registry.tiebreaks().items()}
    return {POINTS: "League points, with byes and adjustments", **_READY_MADE, **tiebreaks}


def split_tiebreaks(columns: Sequence[Column]) -> tuple[list[Column], list[str]]:
    """A whole table's columns as a season keeps them: its own, none if that is only the points, then its tie-breaks."""
    names = {tiebreak_column(name): name for name in registry.tiebreaks()}
    own, tiebreaks = list(columns), []
    while len(own) > 1 and own[-1] in names:
        tiebreaks.append(names[own.pop()])
    return [] if own == [POINTS] else own, tiebreaks[::-1]
