"""Our pairing systems."""

from collections.abc import Sequence
from functools import partial

from turnwright.league import Draft, PairingRequest, PairingSystem
from turnwright_web.competition.pairing import pair_round
from turnwright_web.competition.round_robin import pair_round_robin, round_robin_complete


def _pair(request: PairingRequest, *, by_points: bool) -> Draft:
    points = {player: request.points.get(player, 0) for player in request.present} if by_points else None
    tables = {"sizes": request.sizes, "team_size": request.team_size, "seed": request.seed}
    return pair_round(request.present, request.rounds, request.results, points=points, **tables)  # type: ignore[arg-type]


def _pair_round_robin(request: PairingRequest, *, cycles: int) -> Draft:
    return pair_round_robin(
        request.entrants,
        request.rounds,
        request.results,
        present=set(request.present),
        withdrawn=request.withdrawn,
        cycles=cycles,
        sizes=request.sizes,
        team_size=request.team_size,
        seed=request.seed,
    )


def _all_have_met(request: PairingRequest, *, cycles: int) -> bool:
    active = [player for player in request.entrants if player not in request.withdrawn]
    return len(active) > 1 and round_robin_complete(active, request.rounds, request.results, cycles=cycles)


def _round_robin(name: str, label: str, summary: str, cycles: int) -> PairingSystem:
    pair, is_complete = partial(_pair_round_robin, cycles=cycles), partial(_all_have_met, cycles=cycles)
    return PairingSystem(name, label, summary, pair, is_complete=is_complete, cycles=cycles)


def unevenness(request: PairingRequest, drafts: Sequence[Draft]) -> list[str]:
    """How a whole schedule falls short of even, in sentences."""
    return []


SYSTEMS = [
    PairingSystem(
        "swiss",
        "Swiss",
        "each round, players meet others with about as many points",
        partial(_pair, by_points=True),
        by_points=True,
    ),
    _round_robin("round-robin", "Round robin", "everyone meets everyone once", 1),
    _round_robin("double-round-robin", "Double round robin", "everyone meets everyone twice", 2),
    PairingSystem(
        "open", "Open play", "people play whom they like, and you record it", partial(_pair, by_points=False)
    ),
]
