"""Reads the cells that all layouts share: dates, games, names and scores."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime

from turnwright.host import plural
from turnwright_web.common.names import key_of

from . import values
from .columns import Field
from .contests import checked, member
from .dates import DateColumn, time_of_day
from .mapping import Mapping
from .plays import DATE_ORDERS, SLASHES, Choices, Member, Reading, Unclear, Unusable, quoted

Row = list[str]
_NO_SUM = re.compile(r"(?!1/2$)\d+(\s*[-–/]\s*\d+)+")  # In a sheet, 3-1 or 2026-01-03 is something else.
_JOINED = re.compile(r"\s*[&+,]\s*|\s+(?:and|und|et)\s+", re.IGNORECASE)


class Cells:
    def __init__(self, mapping: Mapping, choices: Choices, reading: Reading) -> None:
        self._choices, self._reading = choices, reading
        self._date, self._time, self._game = (mapping.first(role) for role in ("date", "time", "game"))
        self._dates = DateColumn(self._date.counts if self._date else (), choices.date_order)
        if self._dates.order:
            reading.facts["Date order"] = DATE_ORDERS[self._dates.order].lower()
        scores = {text for field in mapping.roles["score"] for text in field.counts}
        self._decimal = values.decimal_mark(sorted(scores), choices.decimal)
        if self._decimal == "comma":
            reading.facts["Decimal mark"] = "comma"
        self._teams: dict[str, tuple[Member, ...]] = {}
        written = {key_of(text) for field in mapping.roles["player"] for text in field.counts}
        self._mentions = Counter(part for key in written for part in {*_JOINED.split(key)})
        self._worded: list[str] = []
        self._whole = _names_with_a_slash(written, choices.slash)
        if self._whole and not choices.slash:
            example = next(t for field in mapping.roles["player"] for t in field.counts if key_of(t) in self._whole)
            reading.notes.append(f"{quoted(example)} is taken as one name, not a team: its parts occur nowhere else.")

    def fill_down(self, rows: list[Row], fields: Iterable[Field | None]) -> None:
        """Where a value is habitually written only when it changes, a blank or a ditto repeats the one above."""
        for field in filter(None, fields):
            used = next((end for end in range(len(rows), 0, -1) if rows[end - 1][field.index]), 0)
            blanks = used - field.counts.total()
            habit = bool(rows[0][field.index]) and (blanks >= max(1, used * 0.15) or used == 1)
            habit = habit and len(rows) - field.counts.total() > 1
            habit = habit and not (field is self._game and self._choices.game)
            above, filled = "", 0
            for row in rows:
                cell = row[field.index]
                if above and (cell in ('"', "〃") or (habit and not cell)):
                    row[field.index], filled = above, filled + 1
                else:
                    above = cell
            if filled:
                self._reading.notes.append(
                    f"{plural(filled, 'blank')} under {field} took the value from the row above."
                )

    def played(self, row: Row) -> date | None:
        if self._date is None:
            return None
        if values.is_nothing(text := row[self._date.index]):
            if self._choices.played:
                return None
            raise Unusable("it has no date")
        day = self._dates.read(text)
        if self._time and not isinstance(day, datetime) and (clock := time_of_day(row[self._time.index])):
            return datetime.combine(day, clock)
        return day

    def game(self, row: Row) -> str:
        text = row[self._game.index] if self._game else ""
        return "" if values.is_nothing(text) else checked(text, "game")

    def team(self, text: str) -> tuple[Member, ...]:
        """Ada/Bo is a team. Ada & Bo is one if both also occur elsewhere, unlike Brighton & Hove."""
        if text not in self._teams:
            parts = [part for part in text.split("/") if part.strip()]
            joined = _JOINED.split(text)
            if "</" in text or key_of(text) in self._whole:
                parts = [text]
            if len(parts) == 1 and "," not in text and all(self._mentions[key_of(part)] > 1 for part in joined):
                parts = joined
            if key_of(text) in ("bye", "(bye)"):
                raise Unusable("it is a bye, not a game")
            self._teams[text] = () if values.is_nothing(text) else tuple(map(member, parts))
        return self._teams[text]

    def score(self, text: str, *, needed: bool) -> float | None:
        """If the score isn't `needed` for the places, a word in its cell does no harm."""
        score = values.number(text, self._decimal) if text else None
        if score is not None and not text.isdigit() and _NO_SUM.fullmatch(text):
            score = None
        if score is None and not values.is_no_score(text):
            if needed:
                raise Unusable(f"the score {quoted(text)} is not a number")
            self._worded.append(text)
        return score

    def finish(self) -> None:
        if self._worded:
            count, example = plural(len(self._worded), "score"), quoted(self._worded[0])
            self._reading.notes.append(f"Left out {count} that can't be read as a number, such as {example}.")


def _names_with_a_slash(written: set[str], chosen: str) -> set[str]:
    """The likes of Bodø/Glimt: rare among the names, and made of parts that never play apart."""
    if chosen and chosen not in SLASHES:
        raise Unclear(f"A slash makes a team or is part of a name, not {quoted(chosen)}.", "slash")
    slashed = {key for key in written if "/" in key}
    if chosen or len(slashed) * 3 > len(written):
        return slashed if chosen == "name" else set()
    parts = Counter(part.strip() for key in written for part in key.split("/"))
    return slashed if all(parts[part.strip()] == 1 for key in slashed for part in key.split("/")) else set()


def faction(text: str) -> str:
    try:
        return "" if values.is_nothing(text) else checked(text, "faction")
    except Unusable:
        return ""


def is_winner(members: Iterable[Member], winners: str) -> bool:
    """Whether a cell that names the winner, or several, names one of these."""
    named = {key_of(part) for part in (winners, *winners.split("/"), *_JOINED.split(winners.replace(";", ",")))}
    return any(isinstance(one, str) and key_of(one) in named for one in members)
