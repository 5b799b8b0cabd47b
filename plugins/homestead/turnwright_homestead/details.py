"""What the pushed steps are about. A save gives `match.detail` back as a plain tuple, so read it as `Call(*detail)`."""

from typing import NamedTuple


class Call(NamedTuple):
    """An Intel at work.

    Only one Intel acts, but nobody is asked which: each unit brought narrows `callers` to those that could bring it.
    """

    intel: str  # Its kind.
    units_left: int | None  # None is as many as fit.
    callers: tuple[int, ...] = ()  # The spaces that it may be on. Empty until it has brought a unit.
    arrivals: tuple[int, ...] = ()  # Where it brings as many as fit: the squares of those that have come.


class Spill(NamedTuple):
    """A mount that was shot, and its riders who have yet to land."""

    mount: str
    space: int
    riders: tuple[str, ...]
