"""Turnwright's own league plugin."""

import tomllib
from fractions import Fraction
from importlib.resources import files
from math import floor, isqrt

import turnwright
from turnwright.league import FormulaFunction, PairingSystem, Preset, TieBreak
from turnwright_web.competition.numbers import Exact
from turnwright_web.competition.seating.systems import SYSTEMS
from turnwright_web.competition.tiebreaks import TIEBREAKS

TURNWRIGHT_API = 1
_MOST_DECIMALS = 9


@turnwright.hook
def pairing_systems() -> list[PairingSystem]:
    return SYSTEMS


@turnwright.hook
def tiebreaks() -> list[TieBreak]:
    return TIEBREAKS


@turnwright.hook
def formula_functions() -> list[FormulaFunction]:
    return [
        FormulaFunction("min", "the least of", lambda first, second, *more: min(first, second, *more)),
        FormulaFunction("max", "the greatest of", lambda first, second, *more: max(first, second, *more)),
        FormulaFunction("abs", "the size of", abs),
        FormulaFunction("round", "the rounded value of", _round),
        FormulaFunction("sqrt", "the square root of", _square_root),
    ]


@turnwright.hook
def presets() -> list[Preset]:
    text = files("turnwright_web.competition").joinpath("presets.toml").read_text(encoding="utf-8")
    return [Preset(name, **facts) for name, facts in tomllib.loads(text).items()]


def _round(number: Exact, decimals: Exact = 0) -> Exact:
    """Halves go away from zero, as in a spreadsheet."""
    unit = Fraction(10) ** max(-_MOST_DECIMALS, min(int(decimals), _MOST_DECIMALS))
    size = floor(max(number, -number) * unit + Fraction(1, 2)) / unit
    return -size if number < 0 else size


def _square_root(number: Exact) -> Exact:
    unit: int = 10**_MOST_DECIMALS
    return Fraction(isqrt(floor(number * unit**2)), unit)
