"""Exact numbers: points and scores never pass through floats, so that a tie is a real tie."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import lru_cache
from math import lcm

from turnwright.league import Number

Exact = int | Fraction


@lru_cache(maxsize=4096)  # A season has few different scores, and making a fraction is slow.
def ratio(top: Exact, bottom: Exact) -> Exact:
    """A quotient, as an integer where it is whole, since those are much quicker. Dividing by zero gives 0."""
    if not bottom:
        return 0
    quotient = Fraction(top, bottom)
    return quotient.numerator if quotient.denominator == 1 else quotient


def as_exact(number: Number | float) -> Exact:
    return number if type(number) is int else ratio(*number.as_integer_ratio())


def exact_sum(numbers: Collection[Exact]) -> Exact:
    """As `sum`, with one reduction instead of one for each term."""
    pairs = [number.as_integer_ratio() for number in numbers]
    unit = lcm(*[bottom for _, bottom in pairs])
    return ratio(sum([top * (unit // bottom) for top, bottom in pairs]), unit)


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


def format_number(number: Number, decimals: int = 2) -> str:
    """The number as a table shows it."""
    top, bottom = number.as_integer_ratio()
    if bottom == 1:
        return str(top)
    unit = 10**decimals
    whole, rest = divmod((abs(top) * 2 * unit + bottom) // (2 * bottom), unit)
    sign = "-" if top < 0 and (whole or rest) else ""
    return f"{sign}{whole}.{rest:0{decimals}}".rstrip("0").rstrip(".")


def decimals_needed(numbers: Iterable[Number]) -> int:
    """The fewest decimals, from two to six, at which different numbers look different."""
    different = {number.as_integer_ratio(): number for number in numbers}.values()
    enough = (count for count in range(2, 6) if len({format_number(n, count) for n in different}) == len(different))
    return next(enough, 6)
