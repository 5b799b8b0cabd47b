"""Our pairing systems."""

from functools import partial

from turnwright import Refusal
from turnwright.league import Draft, PairingRequest, PairingSystem
from turnwright_web.competition.seating import balanced, heats
from turnwright_web.competition.seating.history import History, all_met
from turnwright_web.competition.seating.pairing import is_two_player, pair_round
from turnwright_web.competition.seating.plans import active_players
from turnwright_web.competition.seating.round_robin import rounds_in_pairs

_MOST_IN_PAIRS = 100


def _next_round(request: PairingRequest, *, cycles: int) -> Draft:
    if is_two_player(request):
        draft = next(rounds_in_pairs(request, cycles), None)
    elif request.games_each is None and balanced.is_too_large(request, cycles):
        # Too many for a design: mix them round by round until all have met.
        draft = None if _is_complete(request, cycles=cycles) else pair_round(request)
        draft = draft and Draft(draft.tables, waiting=draft.byes)
    else:
        draft = next(iter(balanced.schedule(request, cycles)), None)
    if draft is None:
        often = {1: "", 2: " twice"}.get(cycles, f" {cycles} times")
        done = "had their games" if request.games_each else f"all met each other{often}"
        raise Refusal(f"These players have {done}, so the round robin has no game left for them.")
    return draft


def _all_rounds(request: PairingRequest, *, cycles: int) -> list[Draft]:
    if not is_two_player(request):
        return balanced.schedule(request, cycles)
    if len(request.present) > _MOST_IN_PAIRS:
        raise Refusal(
            f"A whole round robin can be scheduled for at most {_MOST_IN_PAIRS} players. "
            "Pair one round at a time, or split the players into divisions."
        )
    return list(rounds_in_pairs(request, cycles))


def _is_complete(request: PairingRequest, *, cycles: int) -> bool:
    players = active_players(request)
    if len(players) < 2:
        return False
    if is_two_player(request):
        return all_met(players, History(request.rounds, request.results).opposed, request.apart, cycles)
    return balanced.is_complete(request, cycles)


def _round_robin(name: str, label: str, summary: str, cycles: int) -> PairingSystem:
    return PairingSystem(
        name,
        label,
        summary,
        partial(_next_round, cycles=cycles),
        schedule=partial(_all_rounds, cycles=cycles),
        is_complete=partial(_is_complete, cycles=cycles),
        cycles=cycles,
    )


SYSTEMS = [
    PairingSystem(
        "swiss",
        "Swiss",
        "each round, players meet others with about as many points",
        partial(pair_round, by_points=True),
        by_points=True,
    ),
    _round_robin("round-robin", "Round robin", "everyone meets everyone once", 1),
    _round_robin("double-round-robin", "Double round robin", "everyone meets everyone twice", 2),
    PairingSystem(
        "heats",
        "Heats",
        "a fixed number of rounds that mix players as widely as possible, whatever their points",
        heats.pair,
        schedule=heats.schedule,
    ),
    PairingSystem("open", "Open play", "people play whom they like, and you record it", pair_round),
]
