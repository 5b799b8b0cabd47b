"""Read and check a formula. Python's parser builds its tree, and nothing in it is ever run as Python."""

import ast
import difflib
import inspect
import re
from enum import Enum
from fractions import Fraction
from itertools import accumulate
from typing import NoReturn

from turnwright import Refusal
from turnwright_web.competition import registry
from turnwright_web.competition.numbers import as_exact

LONGEST = 400
DEEPEST = 25
LARGEST_POWER = 20

RESULT_NAMES = {
    "place": "their place",
    "sides": "the number of sides",
    "present": "the number of sides that turned up",
    "score": "their score",
    "won": "1 for a win",
    "drew": "1 for a draw",
    "lost": "1 for a loss",
    "beaten": "the number of sides beaten",
    "points": "the points earned",
    "weight": "the game's weight",
}
RESULT_FUNCTIONS = {"table": "the table's total of {}", "top": "the table's greatest of {}"}
SEASON_NAMES = {"total": "their points", "played": "the games played", "rounds": "the games played and byes given"}
SEASON_FUNCTIONS = {
    "sum": "the sum over their results of {}",
    "mean": "the mean over their results of {}",
    "best": "the sum over their best {} results of {}",
    "opponents": "their opponents' mean of {}",
}
OPERATORS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.Div: "÷", ast.Pow: "to the power of"},
    **{ast.Eq: "is", ast.NotEq: "isn't", ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥"},
    **{ast.And: "and", ast.Or: "or", ast.Not: "not ", ast.USub: "−", ast.UAdd: ""},
}
# Only these can be in a power, since they are small whole numbers.
_COUNTS = frozenset({"place", "sides", "present", "won", "drew", "lost", "beaten", "played", "rounds"})
_STRAY = re.compile(r"[^\w .,()+\-*/<>=!]|(?<![<>=!])=(?!=)|//|\.(?=[a-z_])|(?<=\d)[a-z_]|(?<=[a-z_)])\.", re.A | re.I)
_INSTEAD = {"^": "**", "=": "==", "×": "*", "÷": "/", "−": "-", "≥": ">=", "≤": "<=", ";": ",", "//": "/", "[": "("}
_WHAT_IS_ALLOWED = "A formula holds numbers, names, brackets, comparisons and + - * / **."
_TOO_DEEP = f"a formula can be {DEEPEST} operations or brackets deep at most."


class Level(Enum):
    """What a formula gives a number for."""

    POINTS = "the points of one side in one result"
    RESULT = "one side in one result"
    SEASON = "a player in the season"


class FormulaError(Refusal):
    """`position` counts characters from 0."""

    def __init__(self, formula: str, position: int, problem: str) -> None:
        shown = formula[max(0, position - 30) : position] + "▸" + formula[position : position + 30]
        super().__init__(f"At character {position + 1} of {shown!r}: {problem}")
        self.position = position


class UnknownName(FormulaError):
    def __init__(self, formula: str, node: ast.Name, problem: str) -> None:
        super().__init__(formula, node.col_offset, problem)
        self.name = node.id


def tiebreak_names() -> dict[str, str]:
    """Each tie-break's own name, by the name that formulas know it by."""
    return {name.replace("-", "_"): name for name in registry.tiebreaks()}


def parse(formula: str, level: Level) -> ast.expr:
    """The checked tree, whose constants are exact numbers."""
    if len(formula) > LONGEST:
        raise Refusal(f"A formula can have {LONGEST} characters at most; this one has {len(formula):,}.")
    reader = _Reader(" ".join(formula.split()))
    tree = reader.tree()
    reader.check(tree, level, depth=1)
    return tree


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._functions = registry.formula_functions()
        self._season_names = {*SEASON_NAMES, *tiebreak_names()}

    def tree(self) -> ast.expr:
        text = self._text
        if not text:
            raise Refusal("The formula is empty. Write one, such as sum(score).")
        if stray := _STRAY.search(text):
            instead = f" Write {_INSTEAD[stray[0]]} instead." if stray[0] in _INSTEAD else ""
            self._refuse(stray.start(), f"{stray[0]!r} can't stand here. {_WHAT_IS_ALLOWED}{instead}")
        depths = list(accumulate((letter == "(") - (letter == ")") for letter in text))
        if max(depths) > DEEPEST:
            self._refuse(depths.index(DEEPEST + 1), _TOO_DEEP)
        if min(depths) < 0:
            self._refuse(depths.index(-1), "this bracket closes nothing.")
        if depths[-1]:
            self._refuse(len(text), "a closing bracket is missing.")
        try:
            return ast.parse(text, mode="eval").body
        except SyntaxError as error:
            self._refuse((error.offset or len(text) + 1) - 1, "something is missing here, or out of place.")

    def check(self, node: ast.expr, level: Level, depth: int) -> None:
        if depth > DEEPEST:
            self._refuse(node, _TOO_DEEP)
        match node:
            case ast.Constant():
                return self._read_number(node)
            case ast.Name():
                return self._check_name(node, level)
            case ast.Call(func=ast.Name() as function, args=parts, keywords=[]):
                level = self._check_call(function, parts, level)
            case ast.BinOp() | ast.UnaryOp() | ast.BoolOp() if type(node.op) in OPERATORS:
                parts = _operands(node)
            case ast.Compare(ops=operators) if all(type(operator) in OPERATORS for operator in operators):
                parts = _operands(node)
            case ast.IfExp():
                parts = _operands(node)
            case ast.Tuple():
                self._refuse(node, "a comma only separates what a function takes. Write decimals with a point.")
            case _:
                self._refuse(node, f"this isn't arithmetic. {_WHAT_IS_ALLOWED}")
        for part in parts:
            self.check(part, level, depth + 1)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
            self._check_power(node)
        return None

    def _read_number(self, node: ast.Constant) -> None:
        typed = self._text[node.col_offset : node.end_col_offset]
        if not re.fullmatch(r"\d{0,15}\.?\d{0,15}", typed) or len(typed.partition(".")[0]) > 15:
            self._refuse(node, "write a number in digits, with 15 at most on each side of its point.")
        node.value = as_exact(Fraction(typed))  # type: ignore[assignment]

    def _check_name(self, node: ast.Name, level: Level) -> None:
        name = node.id
        own = self._season_names if level is Level.SEASON else RESULT_NAMES
        if name == "points" and level is Level.POINTS:
            self._refuse(node, "a points formula can't use the points that it gives.")
        if name in own:
            return
        if name in RESULT_NAMES:
            total = ", or total for all their points" if name == "points" else ""
            self._refuse(node, f"{name} belongs to one result. Write sum({name}) or mean({name}){total}.")
        if name in self._season_names:
            self._refuse(node, f"{name} belongs to the whole season, and this part is about {level.value}.")
        if name in {*self._functions, *RESULT_FUNCTIONS, *SEASON_FUNCTIONS}:
            self._refuse(node, f"{name} is a function, so it needs brackets, as in {name}(…).")
        self._refuse_unknown(node, "name", own={*own}, others={*RESULT_NAMES, *self._season_names})

    def _check_call(self, function: ast.Name, arguments: list[ast.expr], level: Level) -> Level:
        """Returns the level of its arguments."""
        name = function.id
        own = SEASON_FUNCTIONS if level is Level.SEASON else RESULT_FUNCTIONS
        if name in own:
            if len(arguments) != own[name].count("{}"):
                self._refuse(function, f"write {name}({'n, x' if name == 'best' else 'x'}).")
            if name == "best" and not re.fullmatch(r"[1-9]\d{0,3}", ast.unparse(arguments[0])):
                self._refuse(arguments[0], "best needs the number of results first, as in best(3, points).")
            return Level.RESULT if name in ("sum", "mean", "best") else level
        if name in RESULT_FUNCTIONS:
            self._refuse(function, f"{name} belongs to one result. Put it inside sum(…) or mean(…).")
        if name in SEASON_FUNCTIONS:
            self._refuse(function, f"{name} belongs to the whole season, and this part is about {level.value}.")
        if name not in self._functions:
            self._refuse_unknown(function, "function", own={*own, *self._functions}, others=set())
        try:
            inspect.signature(self._functions[name].call).bind(*arguments)
        except TypeError:
            self._refuse(function, f"{name} can't take {len(arguments)} number{'s' * (len(arguments) != 1)}.")
        return level

    def _check_power(self, power: ast.BinOp) -> None:
        inner = [node for node in ast.walk(power) if isinstance(node, ast.BinOp) and node is not power]
        if any(isinstance(node.op, ast.Pow) for node in inner):
            self._refuse(power, "a power can't hold another power.")
        for node in ast.walk(power.right):
            match node:
                case ast.Constant(value=int(number)) if number <= LARGEST_POWER:
                    pass
                case ast.Name(id=name) if name in _COUNTS:
                    pass
                case ast.Constant() | ast.Name() | ast.BinOp(op=ast.Mult() | ast.Div()):
                    self._refuse(
                        power.right,
                        f"a power is a whole number up to {LARGEST_POWER}, or a count such as place or "
                        "sides - place. For a square root, write sqrt(x).",
                    )

    def _refuse_unknown(self, node: ast.Name, noun: str, own: set[str], others: set[str]) -> NoReturn:
        near = difflib.get_close_matches(node.id.lower(), own | others, n=1, cutoff=0.5)
        way_out = f"Did you mean {near[0]}?" if near else f"Choose from {', '.join(sorted(own))}."
        raise UnknownName(self._text, node, f"there is no {noun} {node.id[:40]!r}. {way_out}")

    def _refuse(self, place: ast.expr | int, problem: str) -> NoReturn:
        raise FormulaError(self._text, place if isinstance(place, int) else place.col_offset, problem) from None


def _operands(node: ast.expr) -> list[ast.expr]:
    return [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]


def in_words(node: ast.expr) -> str:
    """A checked formula as a phrase."""

    def part(child: ast.expr) -> str:
        is_plain = isinstance(child, ast.Constant | ast.Name)
        return in_words(child) if is_plain else f"({in_words(child)})"

    match node:
        case ast.Constant(value=number):
            return f"{float(number):.15g}"  # type: ignore[arg-type]
        case ast.Name(id=name):
            return {**RESULT_NAMES, **SEASON_NAMES}.get(name) or registry.tiebreaks()[tiebreak_names()[name]].label
        case ast.Call(func=ast.Name(id=name), args=arguments):
            if phrase := {**RESULT_FUNCTIONS, **SEASON_FUNCTIONS}.get(name):
                return phrase.format(*map(part, arguments))
            return f"{registry.formula_functions()[name].summary} {' and '.join(map(part, arguments))}"
        case ast.BinOp(left=left, op=operator, right=right):
            return f"{part(left)} {OPERATORS[type(operator)]} {part(right)}"
        case ast.UnaryOp(op=operator, operand=operand):
            return OPERATORS[type(operator)] + part(operand)
        case ast.BoolOp(op=operator, values=values):
            return f" {OPERATORS[type(operator)]} ".join(map(part, values))
        case ast.Compare(left=left, ops=operators, comparators=others):
            steps = (f"{OPERATORS[type(step)]} {part(other)}" for step, other in zip(operators, others, strict=True))
            return f"1 if {part(left)} {' '.join(steps)}"
    assert isinstance(node, ast.IfExp)
    return f"{part(node.body)} if {in_words(node.test).removeprefix('1 if ')}, or else {part(node.orelse)}"
