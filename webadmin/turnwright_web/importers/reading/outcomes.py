"""Reads cells that give a whole game's result, such as 3-1, W or +/-."""

from . import values
from .columns import Field
from .contests import Finisher
from .plays import Unusable, quoted

# Whether the first and the second player failed to turn up, as chess writes it.
FORFEITS = {
    **dict.fromkeys(["+/-", "+-", "+:-", "+--", "+ - -", "1F-0F", "1-0F", "1-0 (forfeit)"], (False, True)),
    **dict.fromkeys(["-/+", "-+", "-:+", "--+", "- - +", "0F-1F", "0F-1", "0-1 (forfeit)"], (True, False)),
    **dict.fromkeys(["-/-", "-:-", "- - -", "0F-0F"], (True, True)),
}
_CHESS_DRAWS = {("½", "½"), ("1/2", "1/2"), ("0.5", "0.5"), ("0,5", "0,5"), (".5", ".5")}
_CHESS_SCORES = {("1", "0"), ("0", "1"), ("0", "0"), *_CHESS_DRAWS}


class Outcomes:
    """The result columns of a sheet. Several columns, or several scores in a cell, are sets."""

    def __init__(self, columns: list[Field], markers: list[str]) -> None:
        self._columns = columns
        written = {text for column in columns for text in column.counts}
        scores = {pair for text in written for pair in values.pairs(text)}
        says_chess = "white" in markers or scores & _CHESS_DRAWS or written & {"+/-", "-/+"}
        self._is_chess = bool(says_chess) and scores <= _CHESS_SCORES
        self._labels = {marker: marker for marker in markers if len(marker) == 1}
        if "home" in markers:
            self._labels |= {"h": "home", "a": "away"}
        if "white" in markers and not written & {"L", "l"}:
            self._labels |= {"w": "white", "b": "black"}

    def apply(self, row: list[str], seated: list[tuple[str, Finisher]]) -> None:
        """Gives scores, wins or forfeits to the finishers, each of whom comes with the marker of their side."""
        text = " ".join(cell for column in self._columns if not values.is_nothing(cell := row[column.index]))
        if not text:
            return
        finishers = [finisher for _, finisher in seated]
        scores, verdict = values.pairs(text), values.verdict(text)
        named = [finisher for marker, finisher in seated if marker == self._labels.get(text.lower())]
        if len(finishers) == 2 and self._is_chess and text in FORFEITS:
            for finisher, is_absent in zip(finishers, FORFEITS[text], strict=True):
                finisher.forfeit, finisher.won = is_absent, not is_absent
        elif len(finishers) == 2 and scores:
            for finisher, score in zip(finishers, _totals(scores), strict=True):
                finisher.score = score
                finisher.forfeit = self._is_chess and scores == [("0", "0")]
        elif named:
            named[0].won = True
        elif text.lower() == "x" and len(finishers) == 2:  # As in 1, X, 2.
            for finisher in finishers:
                finisher.won = True
        elif verdict == "won" or (verdict and len(finishers) == 2):
            for position, finisher in enumerate(finishers):
                finisher.won = verdict == "drew" or (verdict == "won") == (position == 0)
        else:
            raise Unusable(f"the result {quoted(text)} doesn't say who won")


def _totals(scores: list[tuple[str, str]]) -> tuple[float, float]:
    """The one score, or else the sets that each side won."""
    sets = [(_number(first), _number(second)) for first, second in scores]
    if len(sets) == 1:
        return sets[0]
    return float(sum(first > second for first, second in sets)), float(sum(first < second for first, second in sets))


def _number(text: str) -> float:
    if (score := values.number(text)) is None:
        raise Unusable(f"the score {quoted(text)} is not a number")
    return score
