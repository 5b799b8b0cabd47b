"""The small values that hooks exchange."""

from collections.abc import Sequence
from typing import Any, NamedTuple

Json = dict[str, Any]

ROUND_LIMIT = "round limit"


class Force(NamedTuple):
    """One side of a combat, with its dice already rolled."""

    seat: int | None
    dice: tuple[int, ...] = ()
    strength: int = 0
    modifiers: tuple[tuple[str, int], ...] = ()

    def modifier(self, name: str) -> int:
        return sum(amount for key, amount in self.modifiers if key == name)


class Toll(NamedTuple):
    """What a combat came to for one side: its total, and how much it loses."""

    total: int
    losses: int


class Outcome(NamedTuple):
    """Each seat's rank (1 is first; team-mates and ties share one), and why the match ended."""

    ranks: tuple[int, ...]
    reason: str

    @classmethod
    def lost(cls, seats: int, reason: str) -> "Outcome":
        """The game beats everyone, so nobody is first."""
        return cls((2,) * seats, reason)


class Role(NamedTuple):
    """What a seat plays as. Seats with the same `team` are one side, and a seat with none plays alone."""

    name: str
    team: int | None


def teams_of(roles: Sequence[Role]) -> list[int]:
    """For each seat, the first seat of its side."""
    teams = [role.team for role in roles]
    return [seat if team is None else teams.index(team) for seat, team in enumerate(teams)]


def ranks_by(merits: Sequence[Any]) -> tuple[int, ...]:
    """Ranks with the greatest merit first. Equal merits share a rank: 1, 1, 3."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def who(seat: int) -> str:
    """Stands for a seat in any text. The host puts in the player's current name when someone reads it."""
    return f"<seat {seat}>"
