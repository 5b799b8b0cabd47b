"""Work a checked formula out, for every row of a scope at once. A row's value is None where it can't be had."""

import ast
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, Protocol

from turnwright.host import Refusal, watch
from turnwright.league import FormulaFunction
from turnwright_web.competition import registry
from turnwright_web.competition.numbers import Exact, as_exact, ratio

Values = Sequence[Exact | None]

LARGEST_VALUE = 10**30
_MOST_BITS = 2048


class Scope(Protocol):
    """Rows, and what a formula's names and functions mean for them."""

    def __len__(self) -> int: ...
    def named(self, name: str) -> Values: ...
    def aggregate(self, name: str, arguments: Sequence[ast.expr]) -> Values | None:
        """None if the function isn't one of the scope's own."""


def evaluate(node: ast.expr, scope: Scope) -> Values:
    match node:
        case ast.Constant(value=number):
            return [number] * len(scope)  # type: ignore[list-item]
        case ast.Name(id=name):
            return scope.named(name)
        case ast.Call(func=ast.Name(id=name), args=arguments):
            if (values := scope.aggregate(name, arguments)) is not None:
                return values
            return _call(registry.formula_functions()[name], [evaluate(part, scope) for part in arguments], len(scope))
        case ast.BinOp(left=left, op=operation, right=right):
            return _combine(operation, evaluate(left, scope), evaluate(right, scope))
        case ast.UnaryOp(op=operation, operand=operand):
            return _combine(operation, [0] * len(scope), evaluate(operand, scope))
        case ast.Compare(left=left, ops=operations, comparators=others):
            pairs = pairwise(evaluate(part, scope) for part in (left, *others))
            return _all([_combine(operation, *pair) for operation, pair in zip(operations, pairs, strict=True)])
        case ast.BoolOp(op=operation, values=parts):
            operands = [evaluate(part, scope) for part in parts]
            return _all(operands) if isinstance(operation, ast.And) else _any(operands)
    assert isinstance(node, ast.IfExp)
    return _choose(*(evaluate(part, scope) for part in (node.test, node.body, node.orelse)))


def within_limits(values: Values) -> Values:
    """Leaves out what is too large to show."""
    return [None if v is None or abs(v.numerator) > LARGEST_VALUE * v.denominator else v for v in values]


def _power(base: Exact, exponent: Exact) -> Exact | None:
    times = abs(int(exponent))
    if times * (max(abs(base.numerator), base.denominator).bit_length() - 1) > _MOST_BITS:
        return None
    raised: int | Fraction = base**times
    return raised if exponent >= 0 else ratio(1, raised)


# Python's booleans are the integers 1 and 0. An operator with one operand is given 0 as its left.
_OPERATIONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.UAdd: operator.add,
    ast.Sub: operator.sub,
    ast.USub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: ratio,
    ast.Pow: _power,
    ast.Eq: operator.eq,
    ast.Not: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def _combine(operation: ast.AST, lefts: Values, rights: Values) -> Values:
    apply = _OPERATIONS[type(operation)]
    return [None if a is None or b is None else apply(a, b) for a, b in zip(lefts, rights, strict=True)]


def _choose(tests: Values, ifs: Values, elses: Values) -> Values:
    """A branch that isn't taken may lack its value."""
    return [None if test is None else a if test else b for test, a, b in zip(tests, ifs, elses, strict=True)]


def _all(operands: Sequence[Values]) -> Values:
    first, *rest = operands
    return _choose(first, _all(rest) if rest else [1] * len(first), [0] * len(first))


def _any(operands: Sequence[Values]) -> Values:
    first, *rest = operands
    return _choose(first, [1] * len(first), _any(rest) if rest else [0] * len(first))


def _call(function: FormulaFunction, arguments: Sequence[Values], rows: int) -> Values:
    def call(*numbers: Exact | None) -> Exact | None:
        if any(number is None for number in numbers):
            return None
        try:
            return as_exact(function.call(*numbers))
        except (ArithmeticError, ValueError):
            return None
        except Exception as error:
            raise Refusal(f"The function {function.name} failed: {type(error).__name__}: {error}.") from error

    with watch.watcher.plugin(f"the function {function.name}", slow=True):
        return list(map(call, *arguments)) if arguments else [call()] * rows
