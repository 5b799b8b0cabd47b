"""Reads a list of names and e-mail addresses, from a sheet or as pasted from an address line."""

import re
from dataclasses import dataclass, field

from turnwright.host import Refusal
from turnwright_web.common.names import key_of, squashed

from .contests import checked
from .exported import unguarded
from .files import check_kind
from .grids import Grid, text_grid
from .headings import heading_of
from .plays import Reading, Skipped, Unusable, quoted
from .text import text_of
from .values import is_nothing, is_number
from .workbooks import Workbook, is_workbook

_ADDRESSED = re.compile(r'\s*(?:"([^"]*)"|([^<>,;"]*))\s*<([^<>]*)>\s*[,;]?')
_LIST_MARK = re.compile(r"^(\d{1,4}[.)]\s+|[-*–]\s+|[•·]\s*)(?=\S)")
_PHONE = re.compile(r"[+(]*\d[\d ()./-]{5,30}\d")
_SURNAME_FIRST = re.compile(r'\s*([^<>,;"@]+,[^<>,;"@]+?)\s*(<[^<>]*>)[\s,;]*')
_RULES = "-=_*`~ "  # What ruled lines and code fences are drawn with.
_PARTS = {
    "first": ("firstname", "givenname", "forename", "first", "vorname", "prenom"),
    "last": ("lastname", "surname", "familyname", "last", "nachname"),
    "email": ("email", "emailaddress", "mail", "emailadresse", "courriel", "correo", "youremail"),
}


@dataclass
class Roster:
    people: list[tuple[str, str, str]] = field(default_factory=list)
    """Where each stands, their name, and their address or nothing."""
    reading: Reading = field(default_factory=Reading)


def read_roster(data: bytes, encoding: str = "") -> Roster:
    check_kind(data)
    reading = Reading(facts={"Format": "a list of players"})
    if is_workbook(data):
        book = Workbook(data)
        grid = next((found for name in book.visible if (found := book.grid(name)).rows), Grid([], [], False))
    else:
        text = text_of(data, encoding, reading)
        grid = _address_lines(text) if re.search(r"<[^<>\s]+@[^<>\s]+>", text) else text_grid(text)[0]
    if not grid.rows:
        raise Refusal("There are no names in it.")
    start, columns = _header(grid)
    roster, seen = Roster(reading=reading), set()
    for number, row in zip(grid.numbers[start:], grid.rows[start:], strict=True):
        try:
            for name, email in _people(row, columns, alone=len(grid.rows) == 1):
                if key_of(name) in seen:
                    raise Unusable(f"{name} is listed twice")
                seen.add(key_of(name))
                roster.people.append((f"row {number}", name, email))
        except Unusable as why:
            reading.skipped.append(Skipped(f"row {number}", str(why)))
    return roster


def is_roster(data: bytes) -> bool:
    """Whether a file that holds no results is plainly a list of people: each listed once, many with an address."""
    try:
        roster = read_roster(data)
    except Refusal:
        return False
    return sum(bool(email) for *_, email in roster.people) > max(
        len(roster.people) / 3, 2 * len(roster.reading.skipped)
    )


def _address_lines(text: str) -> Grid:
    grid = Grid([], [], from_text=True)
    for number, line in enumerate(text.splitlines(), 1):
        line = _LIST_MARK.sub("", line.strip())
        if alone := _SURNAME_FIRST.fullmatch(line[:300]):
            line = f'"{alone[1]}" {alone[2]}'
        found = [
            [(in_quotes or bare).strip(), email.strip()]
            for in_quotes, bare, email in _ADDRESSED.findall(line[:100_000])
        ]
        rest = _ADDRESSED.sub("\n", line[:100_000]).splitlines() if found else [line]
        found += [[part.strip(" ,;"), ""] for part in rest if part.strip(" ,;")]
        grid.rows.extend(found)
        grid.numbers.extend([number] * len(found))
    return grid


def _header(grid: Grid) -> tuple[int, dict[str, int]]:
    for index, row in enumerate(grid.rows[:10]):
        columns = {part: at for at, cell in enumerate(row) for part, words in _PARTS.items() if squashed(cell) in words}
        named = [(heading_of(cell).tier, at) for at, cell in enumerate(row) if heading_of(cell)[::2] == ("player", "")]
        if named and "first" not in columns:
            columns["first"] = min(named)[1]
        elif named and "last" not in columns:
            columns["last"] = min(named)[1]
        if "first" in columns and not any("@" in cell for cell in row):
            return index + 1, columns
        if index == 0 and "email" in columns and not any("@" in cell for cell in row):
            return 1, {}
    return 0, {}


def _people(row: list[str], columns: dict[str, int], *, alone: bool) -> list[tuple[str, str]]:
    words = [word for cell in row for word in re.split(r"[\s,;]+", cell) if re.fullmatch(r"[^@']+@.+", word)]
    email = row[columns["email"]] if "email" in columns else next(iter(words), "")
    email = "" if is_nothing(email) or email.lower() in ("no", "no email", "unknown", "?") else email
    if columns:
        parts = [row[columns[part]] for part in ("first", "last") if part in columns]
    else:
        parts = [text for cell in row if (text := cell.replace(email, "").strip(" ,;:-" if email else " "))]
        parts = [_PHONE.sub("", _LIST_MARK.sub("", part)).strip(" ,;:") for part in parts]
        parts = [part for part in parts if not (is_number(part) or is_nothing(part))]
        if alone and not email:
            return [(checked(part), "") for part in parts]
        if len(parts) > 2 or (len(parts) == 2 and not email):
            raise Unusable("it isn't clear which cell is the name. Add a header with Name and E-mail")
    if not "".join(parts).strip(_RULES):
        raise Unusable(f"{quoted(email)} has no name" if email else "it has no name")
    return [(checked(unguarded(" ".join(parts))), email.strip("<>()").removeprefix("mailto:"))]
