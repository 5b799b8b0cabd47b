"""The rules for places."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, Literal

from turnwright.league import Number

Outcome = Literal["win", "draw", "loss"]


def normalise_places(places: Sequence[Any]) -> list[int]:
    """Write ties one way: 1.5, 1.5, 3 and 1, 1, 2 both become 1, 1, 3. Anything that sorts will do for a place."""
    ordered = sorted(places)
    return [bisect_left(ordered, place) + 1 for place in places]


def places_contradict_scores(
    places: Sequence[int], scores: Sequence[Number | float | None], *, lowest_wins: bool = False
) -> bool:
    """Whether a worse score is placed above or level with a better one. Breaking a tie contradicts nothing."""
    scored = [(place, score) for place, score in zip(places, scores, strict=True) if score is not None]
    return any(
        (score < other if lowest_wins else score > other) and place >= other_place
        for place, score in scored
        for other_place, other in scored
    )


def outcomes(places: Sequence[int]) -> list[Outcome]:
    """First place alone is a win, shared first place is a draw, and the rest lose."""
    first = min(places)
    best: Outcome = "win" if places.count(first) == 1 else "draw"
    return [best if place == first else "loss" for place in places]
