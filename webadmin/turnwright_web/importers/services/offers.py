"""Tries the answers to a question about a file, so that only readings that work are offered."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from turnwright.host import Refusal

from ..reading.contests import UNPLAYED
from ..reading.files import read
from ..reading.plays import Answer, Choices, Play, Unclear

_MOST_OFFERS, _MOST_TRIES = 6, 40
_MOST_BYTES_TRIED = 3_000_000


class Offer(NamedTuple):
    answer: Answer
    first_plays: list[Play]
    results: int
    skipped: int


class Question(Unclear):
    """An unclear file, with the readings of it that work."""

    def __init__(self, unclear: Unclear, offers: list[Offer]) -> None:
        super().__init__(str(unclear), unclear.choice)
        self.reading, self.offers = unclear.reading, offers


def working_readings(data: bytes, choices: Choices, unclear: Unclear) -> list[Offer]:
    """Each gives other results than the rest. An answer that raises a further question is tried with its answers."""
    waiting = deque((answer, {unclear.choice}) for answer in unclear.answers if answer)
    offers: dict[int, Offer] = {}
    tries = min(_MOST_TRIES, max(2, _MOST_BYTES_TRIED // len(data)))
    while waiting and tries and len(offers) < _MOST_OFFERS:
        answer, asked = waiting.popleft()
        tries -= 1
        try:
            reading = read(data, replace(choices, **combined({"columns": choices.columns}, answer)))
        except Unclear as further:
            if further.choice not in asked:
                more = [(combined(answer, other), {*asked, further.choice}) for other in further.answers if other]
                waiting.extendleft(reversed(more))
        except Refusal:
            continue
        else:
            if len(reading.plays) > sum(skipped.why != UNPLAYED for skipped in reading.skipped):
                offer = Offer(answer, reading.plays[:3], len(reading.plays), len(reading.skipped))
                offers.setdefault(hash(tuple(reading.plays)), offer)
    return list(offers.values())


def combined(earlier: Answer, later: Answer) -> Answer:
    """Both answers. Where they differ about a choice, a role or a column, the later stands."""
    newer = later.get("columns", {})
    taken = {column for columns in newer.values() for column in columns}
    older = {role: [c for c in columns if c not in taken] for role, columns in earlier.get("columns", {}).items()}
    ignored = {"ignore": older["ignore"] + list(newer.get("ignore", ()))} if "ignore" in older else {}
    return {**earlier, **later, "columns": {**older, **newer, **ignored}}
