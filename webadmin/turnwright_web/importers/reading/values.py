"""Scores, places and yes-or-no cells, as people write them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from simpleeval import InvalidExpression, simple_eval

from .plays import Unclear, quoted

LARGEST_SCORE = 10**12
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
# Whether the first and the second player failed to turn up, as chess writes it.
FORFEITS = {
    **dict.fromkeys(["+/-", "+-", "+:-", "+--", "+ - -", "1F-0F", "1-0F", "1-0 (forfeit)"], (False, True)),
    **dict.fromkeys(["-/+", "-+", "-:+", "--+", "- - +", "0F-1F", "0F-1", "0-1 (forfeit)"], (True, False)),
    **dict.fromkeys(["-/-", "-:-", "- - -", "0F-0F", "0-0"], (True, True)),
}

_NOTHING = frozenset(["", "-", "--", "---", "–", "—", ".", "/", "n/a", "n.a.", "#n/a", "null", "none", "\\n"])
_NO_SCORE = frozenset(["x", "?", "na", "nan", "absent", "abs", "away", "dnp", "dns"])
_YES = "true t yes y x w win won wins winner victory ja j wahr oui vrai si sí sieg ✓ ✔ ✅ 🏆 *"
_NO = "false f no n l loss lost lose loser defeat nein falsch non faux nee niederlage ✗ ❌"
_DRAW = "d draw drawn drew tie tied ½ 1/2 = remis unentschieden"
_VERDICTS = {
    word: verdict for verdict, words in (("won", _YES), ("lost", _NO), ("drew", _DRAW)) for word in words.split()
}
_POINTS = {1: "won", 0.5: "drew", 0: "lost"}
_POINT = re.compile(r"[01]([.,]0{0,2})?|0?[.,]50?")
_EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_FIGURES = re.compile(r"[\d.,]+(e[+-]?\d+)?")
_PAIR = re.compile(r"([\d½.,/]+)\s*[-–:]\s*([\d½.,/]+)")
_SUM = re.compile(r"([\d.,+*/() -]|(?<=\d)e(?=[+-]?\d))+")


def is_nothing(text: str) -> bool:
    """Whether a cell only says that it is empty. Na and Nan are names, unlike NA and NaN."""
    return text.lower() in _NOTHING or text in ("NA", "NaN", "nan")


def is_no_score(text: str) -> bool:
    return is_nothing(text) or text.lower() in _NO_SCORE


def verdict(text: str) -> str | None:
    """Whether the cell says "won", "lost" or "drew"."""
    return _POINTS.get(number(text) or 0) if _POINT.fullmatch(text) else _VERDICTS.get(text.lower())


def pairs(text: str) -> list[tuple[str, str]]:
    """Both sides' scores in a cell such as 3-1, or in each set of 6-4 3-6 7-5. Any other cell has none."""
    if len(text) > 80 or _PAIR.sub("", text).strip(" ,;"):
        return []
    return [(first.strip(",/"), second.strip(",/")) for first, second in _PAIR.findall(text)]


def decimal_mark(texts: Iterable[str], chosen: str = "") -> str:
    """Whether 1,234 and 1.234 are thousands or decimals, judged by the other numbers."""
    if chosen:
        return chosen
    doubtful, seen = "", set()
    for text in map(_plain, texts):
        if _EITHER_WAY.fullmatch(text):
            doubtful = text
        elif found := re.fullmatch(r"[+-]?[\d.,]*([.,])\d+", text):
            seen.add("point" if (found[1] == ".") == (text.count(found[1]) == 1) else "comma")
    if doubtful and len(seen) != 1:
        raise Unclear(f"The score {quoted(doubtful)} could have thousands or decimals.", "decimal")
    return "comma" if seen == {"comma"} else "point"


@lru_cache(maxsize=50_000)
def number(text: str, decimal: str = "point") -> float | None:
    """A number or a sum such as 20+16-3, or None if the text is neither."""
    plain = _plain(text[:201]).replace("x", "*")
    if len(text) > 200 or not _SUM.fullmatch(plain) or re.search(r"\*\*|//", plain):
        return None
    try:
        value: float = simple_eval(_FIGURES.sub(lambda found: str(float(_pointed(found[0], decimal))), plain))
    except (InvalidExpression, SyntaxError, ValueError, ArithmeticError):
        return None
    return round(value, 12) + 0.0 if abs(value) <= LARGEST_SCORE else None


def is_number(text: str) -> bool:
    return number(text) is not None


@lru_cache(maxsize=1000)
def place(text: str) -> float | None:
    """1, 2nd, 3., =4, T5, #6, 1.5 or "first"."""
    text = unicodedata.normalize("NFKC", text).lower().removesuffix(" place")
    if text in ORDINALS:
        return ORDINALS.index(text) + 1
    if medal := {"🥇": 1, "🥈": 2, "🥉": 3, "winner": 1, "win": 1, "won": 1}.get(text):
        return medal
    found = re.fullmatch(
        r"[=t#]?[- ]?([0-9]{1,3}(?:[.,][0-9]+)?) ?(?:st|nd|rd|th|er|e|o|\.)? ?(?:=|t|\(?tied?\)?)?", text
    )
    return (float(found[1].replace(",", ".")) or None) if found else None


def _plain(text: str) -> str:
    text = re.sub(r"(?<!\d)½", "0.5", text).replace("½", ".5")
    text = unicodedata.normalize("NFKC", text).lower().translate({0x2212: "-", 0x2013: "-", 0xD7: "*", 0xF7: "/"})
    text = re.sub(r"^['=]|[$€£]|\s*(?:pts?|points?|vps?|punkte|pkt)\.?$", "", text).strip()
    text = re.sub(r"(?<=\d)[ '’](?=\d{3}(?!\d))", "", text)
    if negative := re.fullmatch(r"\(([\d.,]+)\)|([\d.,]+)-", text):
        return f"-{negative[1] or negative[2]}"
    return text


def _pointed(figures: str, decimal: str) -> str:
    """The figures with a decimal point and without thousands marks."""
    thousands = "," if decimal == "point" else "."
    for mark in thousands, ",.".replace(thousands, ""):
        grouped = re.fullmatch(rf"[1-9]\d{{0,2}}(?:\{mark}\d{{3}})+(?:[^\d{mark}]\d+)?", figures)
        if grouped and (mark == thousands or not _EITHER_WAY.fullmatch(figures)):
            return figures.replace(mark, "").replace(",", ".")
    return figures.replace(",", ".")
