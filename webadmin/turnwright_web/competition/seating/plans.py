"""Find again the plan that a season has been following, since nothing is stored but its rounds."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from turnwright.league import Draft, PairingRequest, Result, Round
from turnwright_web.competition.seating.drafts import players_at

_PLANS_TO_RETRACE = 2


class Outset(NamedTuple):
    """All that a plan depends on. Unlike a request it can key a cache, and it doesn't change with the standings."""

    players: tuple[int, ...]
    rounds: tuple[Round, ...]
    results: tuple[Result, ...]
    sizes: tuple[int, int]
    team_size: int
    apart: tuple[tuple[int, int], ...]
    seed: int


def active_players(request: PairingRequest) -> list[int]:
    return [player for player in request.entrants if player not in request.withdrawn]


def current_plan(
    request: PairingRequest,
    players: Sequence[int],
    plan: Callable[[Outset], Sequence[Draft]],
    followed: Callable[[Sequence[Draft], Sequence[Round]], int],
    *,
    try_first_round: bool = False,
) -> tuple[Sequence[Draft], Sequence[Round]]:
    """The plan in force, and the rounds held under it. `followed` says how many of some rounds kept to a plan.

    Plans are retraced from when the field last changed, and a new one starts after each round that left the last.
    """
    rounds = sorted(request.rounds)
    settled = max((index + 1 for index, held in enumerate(rounds) if _people(held) != set(players)), default=0)
    start = 0 if try_first_round else settled
    for _ in range(_PLANS_TO_RETRACE):
        drafts = plan(outset(request, players, start))
        kept = start + followed(drafts, rounds[start:])
        if kept == len(rounds):
            return drafts, rounds[start:]
        start = max(kept + 1, settled)
    return plan(outset(request, players, len(rounds))), []


def outset(request: PairingRequest, players: Sequence[int], rounds_held: int) -> Outset:
    rounds = sorted(request.rounds)
    later = {held.number for held in rounds[rounds_held:]}
    results = tuple(result for result in request.results if result.round not in later)
    apart = tuple((player, request.apart[player]) for player in players if player in request.apart)
    past = tuple(rounds[:rounds_held])
    return Outset(tuple(players), past, results, request.sizes, request.team_size, apart, request.seed)


def _people(held: Round) -> set[int]:
    return {*held.byes, *held.waiting}.union(*map(players_at, held.tables))
