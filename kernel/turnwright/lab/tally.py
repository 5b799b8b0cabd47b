"""Counts from any number of matches. They are whole numbers, so the order of adding them up can't matter."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

CRASHED = "crashed"
TROUBLES_KEPT = 5

Measure = tuple[str, str]  # Its kind and its name, such as ("role", "Evil").
Reading = tuple[int, int]  # An amount out of so many tries: 1 win in 1 match, 12 rounds in 1 match.


class Trouble(NamedTuple):
    """A match that crashed or reached the round limit."""

    number: int
    card_set: int
    ending: str
    error: str


@dataclass
class Tally:
    games: int = 0
    decisions: Counter[int] = field(default_factory=Counter)  # By card set, as are the next two.
    forced: Counter[int] = field(default_factory=Counter)
    cpu_seconds: dict[int, float] = field(default_factory=dict)
    # How many matches gave each reading of a measure: (card set, measure, reading).
    readings: Counter[tuple[int, Measure, Reading]] = field(default_factory=Counter)
    # The same for both card sets on one seed: (measure, first reading, second reading).
    pairs: Counter[tuple[Measure, Reading, Reading]] = field(default_factory=Counter)
    troubles: list[Trouble] = field(default_factory=list)

    def __add__(self, other: "Tally") -> "Tally":
        """Return a new tally, so that Ctrl-C in the middle of adding leaves the old one intact."""
        return Tally(
            self.games + other.games,
            self.decisions + other.decisions,
            self.forced + other.forced,
            {at: seconds + self.cpu_seconds.get(at, 0.0) for at, seconds in other.cpu_seconds.items()},
            self.readings + other.readings,
            self.pairs + other.pairs,
            earliest([*self.troubles, *other.troubles]),
        )


def earliest(troubles: list[Trouble]) -> list[Trouble]:
    """The first few of each kind."""
    seen: Counter[tuple[int, str]] = Counter()
    kept = []
    for trouble in sorted(troubles):
        seen[trouble.card_set, trouble.ending] += 1
        if seen[trouble.card_set, trouble.ending] <= TROUBLES_KEPT:
            kept.append(trouble)
    return kept
