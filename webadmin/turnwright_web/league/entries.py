"""A result as it is handed in, and the checks that need no database."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Protocol

from turnwright.host import Refusal
from turnwright_web import competition
from turnwright_web.cards.models import CardSet
from turnwright_web.common import names
from turnwright_web.common.parsing import checked_number

from .models import Participant, Player, Season, Table

MOST_PLAYERS = 100


@dataclass(frozen=True)
class Guest:
    """Takes a place, but has no standing or rating. Without a name, anonymous."""

    name: str = ""


@dataclass(frozen=True)
class Bot:
    name: str


Member = Player | Guest | Bot


@dataclass(frozen=True)
class SideInput:
    members: Sequence[Member]
    place: float | None = None
    score: float | None = None
    faction: str = ""
    forfeit: bool = False
    resigned: bool = False

    @property
    def players(self) -> list[Player]:
        return [member for member in self.members if isinstance(member, Player)]


@dataclass(frozen=True)
class ResultInput:
    """What is left out comes from the table, the season, the game or the clock."""

    sides: Sequence[SideInput]
    game: str = ""
    played: datetime | date | None = None
    season: Season | None = None
    table: Table | None = None
    lowest_wins: bool | None = None
    online: bool = False
    card_set: CardSet | None = None
    note: str = ""
    fingerprint: str = ""

    @property
    def players(self) -> list[Player]:
        return [player for side in self.sides for player in side.players]


def ranked(sides: Sequence[SideInput], *, lowest_wins: bool) -> list[SideInput]:
    """The sides from first place to last, each with its place. Refuses what can't be a result."""
    check_sides(sides)
    places = _places(sides, lowest_wins)
    placed = [replace(side, place=place) for side, place in zip(sides, places, strict=True)]
    return sorted(placed, key=lambda side: side.place or 0)


class Placed(Protocol):
    """A side that has its place, from a form, a match or a file."""

    @property
    def place(self) -> float | None: ...
    @property
    def score(self) -> float | None: ...
    @property
    def forfeit(self) -> bool: ...
    @property
    def resigned(self) -> bool: ...


def places_contradict_scores(sides: Sequence[Placed], *, lowest_wins: bool) -> bool:
    """Whether someone should be asked before these ranked sides are saved."""
    finishers = [side for side in sides if not (side.forfeit or side.resigned)]
    return competition.places_contradict_scores(
        [int(side.place or 0) for side in finishers], [side.score for side in finishers], lowest_wins=lowest_wins
    )


def reversed_ranking(sides: Sequence[SideInput], *, lowest_won: bool) -> list[SideInput]:
    """Ranked sides, ranked again with the other score winning. Places that the scores didn't give stay as they are."""
    finishers = [side for side in sides if not (side.forfeit or side.resigned)]
    if any(side.score is None for side in finishers) or places_contradict_scores(sides, lowest_wins=lowest_won):
        return list(sides)

    def key(side: SideInput) -> tuple[float, float]:
        """The old place still separates equal scores."""
        return (side.score or 0) * (-1 if lowest_won else 1), side.place or 0

    placed = [replace(side, place=1 + sum(key(other) < key(side) for other in finishers)) for side in finishers]
    return ranked([*placed, *sides[len(finishers) :]], lowest_wins=not lowest_won)


def participants(ranked_sides: Sequence[SideInput], result_id: int) -> list[Participant]:
    return [
        Participant(
            result_id=result_id,
            side=number,
            place=int(side.place or 0),
            score=None if side.forfeit else side.score,
            faction=names.tidy(side.faction),
            forfeit=side.forfeit,
            resigned=side.resigned,
            player_id=member.pk if isinstance(member, Player) else None,
            label="" if isinstance(member, Player) else names.tidy(member.name),
            bot=isinstance(member, Bot),
        )
        for number, side in enumerate(ranked_sides)
        for member in side.members
    ]


def check_sides(sides: Sequence[SideInput]) -> None:
    if len(sides) < 2:
        raise Refusal("A result needs at least two sides.")
    if sum(len(side.members) for side in sides) > MOST_PLAYERS:
        raise Refusal(f"A result can have {MOST_PLAYERS} players at most.")
    seen: set[int] = set()
    for side in sides:
        if not side.members:
            raise Refusal("Every side needs a player or a guest.")
        if side.forfeit and side.resigned:
            raise Refusal(f"{_called(side)} can't both forfeit and resign. A forfeit is a no-show.")
        if side.score is not None:
            checked_number(side.score, "A score")
        if side.place is not None and not 1 <= side.place <= MOST_PLAYERS:
            raise Refusal(f"A place must be between 1 and {MOST_PLAYERS}.")
        if side.faction.strip():
            names.checked(side.faction, "faction")
        for member in side.members:
            if isinstance(member, Player):
                if member.pk in seen:
                    raise Refusal(f"{member.name} is at the table twice. Name each player once.")
                seen.add(member.pk)
            elif member.name.strip():
                names.checked(member.name, "guest")


def check_guests(sides: Sequence[SideInput]) -> None:
    """Refuses a guest who has the name of someone else at the table."""
    members = [member for side in sides for member in side.members]
    called = Counter(names.key_of(member.name) for member in members)
    for guest in members:
        if isinstance(guest, Guest) and (key := names.key_of(guest.name)) and called[key] > 1:
            raise Refusal(f"{names.tidy(guest.name)} is at the table twice. If they are two people, add an initial.")


def _places(sides: Sequence[SideInput], lowest_wins: bool) -> list[int]:
    """Those who finished come first, by place or else by score; then those who resigned; then the no-shows."""
    finishers = [side for side in sides if not (side.forfeit or side.resigned)]
    by_place = any(side.place is not None for side in finishers)
    blank = [side for side in finishers if (side.place if by_place else side.score) is None]
    if blank and len(finishers) > 1:
        lacking = "place" if by_place else "score"
        raise Refusal(f"{_called(blank[0])} has no {lacking}. Give every side a score, or every side a place.")

    def key(side: SideInput) -> tuple[int, float]:
        if side.forfeit:
            return 2, 0
        if side.resigned:
            return 1, side.place or math.inf
        return 0, (side.place or 0) if by_place else (side.score or 0) * (1 if lowest_wins else -1)

    keys = [key(side) for side in sides]
    return [1 + sum(other < own for other in keys) for own in keys]


def _called(side: SideInput) -> str:
    return " / ".join(member.name or "A guest" for member in side.members)
