"""Reading the flags of `new-season` as a season's settings. A flag that wasn't given sets nothing."""

import re
from datetime import date, datetime
from typing import Any

from turnwright.host import Refusal, listing
from turnwright_web.common import names
from turnwright_web.common.parsing import parse_number
from turnwright_web.competition.columns import ready_made

from .arguments import read_moment

# The first "=" ends the label, unless it belongs to a comparison: then the label is missing.
_LABELLED = re.compile(r"([^=]*[^=<>!])=(?!=)(.*)", re.DOTALL)
_DIRECTION = re.compile(r"(.*):\s*(lowest|highest)\s*", re.DOTALL | re.IGNORECASE)


def choices(**typed: str | None) -> dict[str, str]:
    found = {setting: text.strip().lower() for setting, text in typed.items() if text is not None}
    return found | {"grouping": ""} if found.get("grouping") == "none" else found


def scoring(points: str | None, by_place: list[str] | None, formula: str | None, bye: str | None) -> dict[str, Any]:
    """One way of scoring replaces the others."""
    ways = {"--points": points, "--place-points": by_place or None, "--points-formula": formula}
    given = [flag for flag, value in ways.items() if value is not None]
    if len(given) > 1:
        raise Refusal(f"A season scores {listing((f'by {flag}' for flag in given), 'or')}. Give only one of them.")
    settings: dict[str, Any] = {} if bye is None else {"bye_points": parse_number(bye, "--bye-points")}
    if formula is not None and not formula.strip():
        raise Refusal("--points-formula needs a formula, as in '2 * beaten'.")
    if given:
        settings["place_points"] = [_numbers(ladder, "--place-points") for ladder in by_place or ()]
        settings["points_formula"] = formula or ""
    if points is not None:
        if len(numbers := _numbers(points, "--points")) != 3:
            raise Refusal(f"--points takes three numbers, for a win, a draw and a loss, as in 3,1,0; not {points!r}.")
        settings |= dict(zip(("win_points", "draw_points", "loss_points"), numbers, strict=True))
    return settings


def ranking(columns: list[str] | None, tiebreaks: list[str] | None) -> dict[str, Any]:
    """Columns replace a preset's tie-breaks too."""
    settings: dict[str, Any] = {"columns": list(map(_column, columns))} if columns else {}
    if columns or tiebreaks:
        settings["tiebreaks"] = [name.strip().lower() for listed in tiebreaks or () for name in listed.split(",")]
    return settings


def table_sizes(text: str | None) -> dict[str, int]:
    if text is None:
        return {}
    if not (sizes := re.fullmatch(r"\s*(\d{1,3})\s*(?:[-–]\s*(\d{1,3})\s*)?", text)):
        raise Refusal(f"--table-size takes a number or a range, as in 4 or 3-4; not {text[:40]!r}.")
    return {"smallest_table": int(sizes[1]), "largest_table": int(sizes[2] or sizes[1])}


def days(**typed: str | None) -> dict[str, date]:
    moments = {setting: read_moment(text) for setting, text in typed.items() if text is not None}
    return {setting: day.date() if isinstance(day, datetime) else day for setting, day in moments.items()}


def _numbers(text: str, flag: str) -> list[float]:
    return [parse_number(part, f"Each of {flag}") for part in text.split(",")]


def _column(typed: str) -> dict[str, Any]:
    """LABEL=FORMULA, or the label of a ready-made column."""
    directed = _DIRECTION.fullmatch(typed)
    text, direction = (directed[1], directed[2].lower()) if directed else (typed, "")
    if (parts := _LABELLED.fullmatch(text)) and parts[1].strip():
        return {"label": parts[1], "formula": parts[2], "lowest": direction == "lowest"}
    known = {names.key_of(column.label): column for column in ready_made()}
    if column := known.get(names.key_of(text)):
        lowest = direction == "lowest" if direction else column.lowest
        return {"label": column.label, "formula": column.formula, "lowest": lowest}
    near = "" if set(text) & set("(=") else names.suggestion(text, [column.label for column in known.values()])
    raise Refusal(f"--rank-by takes LABEL=FORMULA, as in 'Wins=sum(won)', and {typed[:60]!r} has no label.{near}")
