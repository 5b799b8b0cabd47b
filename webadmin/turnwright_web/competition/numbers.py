"""Exact numbers: points and scores never pass through floats, so that a tie is a real tie."""

from collections.abc import Iterable
from math import lcm

from turnwright.league import Number


def common_denominator(numbers: Iterable[Number]) -> int:
    return lcm(*{number.as_integer_ratio()[1] for number in numbers})


def in_units(number: Number, denominator: int) -> int:
    """`number` as a count of 1/`denominator`. Whole numbers add some thirty times faster than fractions."""
    top, bottom = number.as_integer_ratio()
    return top * denominator // bottom


def plain_number(number: Number) -> int | float:
    """The number as JSON holds it."""
    top, bottom = number.as_integer_ratio()
    return top if bottom == 1 else top / bottom


def format_number(number: Number) -> str:
    """The number as a table shows it, with at most two decimals."""
    top, bottom = number.as_integer_ratio()
    if bottom == 1:
        return str(top)
    hundredths = (abs(top) * 200 + bottom) // (2 * bottom)
    sign = "-" if top < 0 and hundredths else ""
    return f"{sign}{hundredths // 100}.{hundredths % 100:02}".rstrip("0").rstrip(".")
