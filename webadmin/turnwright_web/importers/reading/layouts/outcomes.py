"""Reads cells that give a whole game's result, such as 3-1, W or +/-."""

from .. import values
from ..columns import Field, Row
from ..plays import Unusable, quoted
from .cells import FORFEIT, Entry, draw

_CHESS_DRAWS = {(half, half) for half in ("½", "1/2", "0.5", "0,5", ".5")}
_CHESS_SCORES = {("1", "0"), ("0", "1"), ("0", "0"), *_CHESS_DRAWS}


def is_outcome(text: str) -> bool:
    return bool(values.pairs(text) or values.verdict(text)) or text in ("H", "A", "B", "2") or text in values.FORFEITS


class Outcomes:
    """The result columns of a sheet. Several columns, or several scores in a cell, are sets."""

    def __init__(self, columns: list[Field], markers: set[str]) -> None:
        self._columns = columns
        written = {text for column in columns for text in column.counts}
        scores = {pair for text in written for pair in values.pairs(text)}
        says_chess = "white" in markers or scores & _CHESS_DRAWS or written & {"+/-", "-/+"}
        self._is_chess = bool(says_chess) and scores <= _CHESS_SCORES
        self._initials = {"h": "home", "a": "away"} if "home" in markers else {}
        if "white" in markers and not written & {"L", "l"}:
            self._initials |= {"w": "white", "b": "black"}

    def apply(self, row: Row, entries: list[Entry]) -> None:
        text = " ".join(cell for column in self._columns if not values.is_nothing(cell := row[column.index]))
        if not text or not entries:
            return
        sets, verdict, is_duel = values.pairs(text), values.verdict(text), len(entries) == 2
        named = [entry for entry in entries if self._initials.get(text.lower(), text.lower()) in entry.labels]
        if is_duel and self._is_chess and text in values.FORFEITS:
            for entry, is_absent in zip(entries, values.FORFEITS[text], strict=True):
                entry.won = FORFEIT if is_absent else "won"
        elif is_duel and sets:
            entries[0].score, entries[1].score = sets[0] if len(sets) == 1 else _sets_won(sets)
            if sets[0] in _CHESS_DRAWS:
                draw(entries)
        elif named:
            named[0].won = "won"
        elif is_duel and (verdict == "drew" or text.lower() == "x"):  # As in 1, X, 2.
            draw(entries)
        elif verdict == "won":
            entries[0].won = "won"
        elif verdict == "lost" and is_duel:
            entries[1].won = "won"
        elif not entries[0].place:
            raise Unusable(f"the result {quoted(text)} doesn't say who won")


def _sets_won(sets: list[tuple[str, str]]) -> tuple[str, str]:
    leads = [(values.number(first) or 0) - (values.number(second) or 0) for first, second in sets]
    return str(sum(lead > 0 for lead in leads)), str(sum(lead < 0 for lead in leads))
