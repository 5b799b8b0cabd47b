"""Turns typed text into numbers and storable text, or refuses it with the reason."""

import re

from turnwright.host import Refusal

LARGEST_SCORE = 1e12
LONGEST_TEXT = 2000


def parse_int(value: object) -> int | None:
    """An id or a page number from a request, or None if it isn't one that a database could hold."""
    text = str(value)
    return int(text) if text.isascii() and text.isdigit() and len(text) < 19 else None


def parse_number(text: str, what: str) -> float:
    """A number as people type it, with a decimal point or a decimal comma."""
    typed = text.strip().replace("−", "-").replace("½", ".5")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+", typed):
        raise Refusal(f"{what}, {text!r}, could be thousands or decimals. Leave the comma out, or use a decimal point.")
    if not re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)", typed):
        raise Refusal(f"{what} must be a number, such as 12 or 7.5, not {text[:40]!r}.")
    return checked_number(float(typed.replace(",", ".")), what)


def checked_number(number: float, what: str) -> float:
    if not abs(number) <= LARGEST_SCORE:
        raise Refusal(f"{what} must be a number between -{LARGEST_SCORE:,.0f} and {LARGEST_SCORE:,.0f}.")
    return float(number)


def checked_text(text: str, what: str, *, needed_to: str = "") -> str:
    text = text.replace("\0", "").encode(errors="replace").decode().strip()
    if needed_to and not text:
        raise Refusal(f"Give a {what} to {needed_to}.")
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"A {what} can have {LONGEST_TEXT:,} characters at most; this one has {len(text):,}.")
    return text
