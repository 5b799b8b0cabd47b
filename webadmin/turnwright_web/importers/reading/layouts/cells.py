"""Reads the cells that all layouts share, and makes a contest of what they say about each side."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime

from turnwright.host import plural
from turnwright_web.common.names import key_of

from .. import values
from ..columns import Field, Row
from ..contests import Contest, Finisher, as_team, checked, member
from ..dates import DateColumn, time_of_day
from ..headings import heading_of
from ..plays import DATE_ORDERS, Choices, Member, Reading, Unusable, quoted

FORFEIT = "forfeit"
Roles = dict[str, list[Field]]
_NO_SUM = re.compile(r"(?!1/2$)\d+(\s*[-–/]\s*\d+)+")  # In a sheet, 3-1 or 2026-01-03 is something else.
_TEAMS = re.compile("team|winners|losers", re.IGNORECASE)
_JOINED = re.compile(r"\s*[&+,;]\s*|\s+(?:and|und|et)\s+", re.IGNORECASE)


@dataclass(slots=True)
class Entry:
    """The cells about one player or team in one game."""

    names: Sequence[str]
    score: str = ""
    place: str = ""
    won: str = ""
    faction: str = ""
    team: str = ""
    labels: Collection[str] = ()
    """What else a cell that gives the winner may call this side, such as "home" or "2"."""


class Cells:
    def __init__(self, roles: Roles, choices: Choices, reading: Reading) -> None:
        self._choices, self._reading = choices, reading
        self._at = {role: fields[0].index for role, fields in roles.items() if fields}
        self._dates = DateColumn((text for field in roles["date"][:1] for text in field.counts), choices.date_order)
        if self._dates.order:
            reading.facts["Date order"] = DATE_ORDERS[self._dates.order].lower()
        self._decimal = values.decimal_mark(
            (text for field in roles["score"] for text in field.counts), choices.decimal
        )
        if self._decimal == "comma":
            reading.facts["Decimal mark"] = "comma"
        self._teams: dict[str, tuple[Member, ...]] = {}
        written = {key_of(text): text for field in roles["player"] for text in field.counts}
        self._mentions = Counter(part for key in written for part in {*_JOINED.split(key)})
        self._commas_join = _commas_join(written, roles["player"])
        self._whole = _names_with_a_slash(written, choices.slash)
        if self._whole and not choices.slash:
            example = quoted(written[min(self._whole)])
            reading.notes.append(f"{example} is taken as one name, not a team: its parts occur nowhere else.")
        self._worded_scores: list[str] = []
        self._strange_winners: list[str] = []

    def cell(self, row: Row, role: str) -> str:
        return "" if role not in self._at or values.is_nothing(row[self._at[role]]) else row[self._at[role]]

    def fill_down(self, rows: list[Row], fields: list[Field]) -> None:
        """Where a value is habitually written only when it changes, a blank or a ditto repeats the one above."""
        for field in fields:
            used = next((end for end in range(len(rows), 0, -1) if rows[end - 1][field.index]), 0)
            written = field.counts.total()
            is_habit = rows[0][field.index] and len(rows) > written + 1 and (used == 1 or written <= used * 0.85)
            has_default = field.index == self._at.get("game") and self._choices.game
            repeats = ('"', "〃", "") if is_habit and not has_default else ('"', "〃")
            above, filled = "", 0
            for row in rows:
                if above and row[field.index] in repeats:
                    row[field.index], filled = above, filled + 1
                above = row[field.index]
            if filled:
                self._reading.notes.append(f"{plural(filled, 'blank')} under {field} took the value from above.")

    def played(self, row: Row) -> date | None:
        if not (text := self.cell(row, "date")):
            if "date" in self._at and not self._choices.played:
                raise Unusable("it has no date")
            return None
        day, clock = self._dates.read(text), time_of_day(self.cell(row, "time"))
        return datetime.combine(day, clock) if clock and not isinstance(day, datetime) else day

    def contest(self, where: str, rows: list[Row], entries: list[Entry]) -> Contest:
        """A draw outranks places, which outrank a winner's mark."""
        for entry in entries:
            if not self._members(entry) and (entry.place or self._score(entry.score, needed=False)):
                raise Unusable(f"the score or place {quoted(entry.score or entry.place)} has no player")
        entries = [entry for entry in entries if self._members(entry)]
        if not entries:
            raise Unusable("it lists no players")
        if any(values.verdict(self.cell(row, "drawn")) in ("won", "drew") for row in rows):
            _mark_draw(entries)
        is_placed = all(values.place(entry.place) for entry in entries)
        if not is_placed and (winner := next(filter(None, (self.cell(row, "winner") for row in rows)), "")):
            self._mark_winner(winner, entries)
        verdicts = [None if is_placed else values.verdict(entry.won) for entry in entries]
        best = "won" if "won" in verdicts else "drew"
        teams: dict[object, list[Finisher]] = {}
        for position, (entry, verdict) in enumerate(zip(entries, verdicts, strict=True)):
            place = values.place(entry.place)
            score = self._score(entry.score, needed=not (place or best in verdicts))
            finisher = Finisher(self._members(entry), score, place, verdict == best, _faction(entry))
            finisher.forfeit = entry.won == FORFEIT
            teams.setdefault(key_of(entry.team) if entry.team else position, []).append(finisher)
        # Those who finished apart were no team, whatever club or colour they share.
        if len(teams) > 1 and all(len({mate.place for mate in mates} - {None}) < 2 for mates in teams.values()):
            finishers = [as_team(mates) for mates in teams.values()]
        else:
            finishers = [mate for mates in teams.values() for mate in mates]
        return Contest(where, self.played(rows[0]), self.cell(rows[0], "game"), finishers)

    def finish(self) -> None:
        if worded := self._worded_scores:
            count, example = plural(len(worded), "score"), quoted(worded[0])
            self._reading.notes.append(f"Left out {count} that can't be read as a number, such as {example}.")
        if strange := self._strange_winners:
            count, example = plural(len(strange), "row"), quoted(strange[0])
            self._reading.notes.append(f"In {count} the winner, such as {example}, didn't play, so the scores decided.")

    def _mark_winner(self, text: str, entries: list[Entry]) -> None:
        """The cell has one or more names, a side's label, or a word for a draw."""
        named = {key_of(part) for part in (text, *text.split("/"), *_JOINED.split(text))}
        labels = {key_of(text), heading_of(text).marker.removeprefix("rank ")}
        winners = [entry for entry in entries if any(key_of(str(one)) in named for one in self._members(entry))]
        winners = winners or [entry for entry in entries if not labels.isdisjoint(entry.labels)]
        is_scored = all(values.is_number(entry.score) for entry in entries)
        if not winners and values.verdict(text) == "drew":
            winners = [] if is_scored and len(entries) > 2 else entries
        elif not winners and is_scored:
            self._strange_winners.append(text)
        elif not winners and not any(entry.won for entry in entries):
            raise Unusable(f"the winner {quoted(text)} isn't one of its players")
        for entry in winners:
            entry.won = "won"

    def _members(self, entry: Entry) -> tuple[Member, ...]:
        return tuple([one for text in entry.names for one in self._teams.get(text) or self._team(text)])

    def _team(self, text: str) -> tuple[Member, ...]:
        """Ada/Bo is a team. Ada & Bo is one if both also occur elsewhere, unlike Brighton & Hove."""
        if key_of(text) in ("bye", "(bye)"):
            raise Unusable("it is a bye, not a game")
        parts = [text] if "</" in text or key_of(text) in self._whole else text.split("/")
        joined = _JOINED.split(text)
        are_known = all(self._mentions[key_of(part)] > 1 for part in joined)
        if len(parts) == 1 and (self._commas_join if "," in text else are_known):
            parts = joined
        self._teams[text] = () if values.is_nothing(text) else tuple(member(part) for part in parts if part.strip())
        return self._teams[text]

    def _score(self, text: str, *, needed: bool) -> float | None:
        """If the score isn't `needed` for the places, a word in its cell does no harm."""
        score = None if _NO_SUM.fullmatch(text) else values.number(text, self._decimal)
        if score is None and not values.is_no_score(text):
            if needed:
                raise Unusable(f"the score {quoted(text)} is not a number")
            self._worded_scores.append(text)
        return score


def draw(entries: list[Entry]) -> None:
    for entry in entries:
        entry.place, entry.won = "", "drew"


def _mark_draw(entries: list[Entry]) -> None:
    """Among more than two, equal places or scores say who drew."""
    places, scores = [values.place(entry.place) for entry in entries], {entry.score for entry in entries}
    if len(entries) == 2 or not (any(places) or any(scores)):
        draw(entries)
    elif places.count(1) == 1 or (not any(places) and len(scores) == len(entries)):
        raise Unusable("it is marked as a draw, but doesn't say between whom")


def _faction(entry: Entry) -> str:
    with suppress(Unusable):
        return "" if values.is_nothing(entry.faction) else checked(entry.faction, "faction")
    return ""


def _commas_join(written: Collection[str], columns: list[Field]) -> bool:
    """Whether "Ada, Bo" is a team, and not a surname and a first name: its halves swap places, or all teams are so."""
    halves = [[half.strip() for half in key.split(",")] for key in written if "," in key]
    are_teams = len(halves) * 2 > len(written) and all(_TEAMS.search(field.title) for field in columns)
    return are_teams or len({parts[0] for parts in halves} & {parts[-1] for parts in halves}) * 8 > len(halves)


def _names_with_a_slash(written: Collection[str], chosen: str) -> set[str]:
    """The likes of Bodø/Glimt: rare among the names, and made of parts that never play apart."""
    slashed = {key for key in written if "/" in key}
    if chosen or len(slashed) * 3 > len(written):
        return slashed if chosen == "name" else set()
    parts = Counter(part.strip() for key in written for part in key.split("/"))
    return slashed if all(parts[part.strip()] == 1 for key in slashed for part in key.split("/")) else set()
