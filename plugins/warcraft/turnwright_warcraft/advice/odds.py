"""A quick estimate of who would win a battle, from its average course. It leaves out cards and abilities."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from turnwright_warcraft.pieces import FLYING, MELEE, RANGED, UNITS
from turnwright_warcraft.state import Match

FACES = 6
MOST_ROUNDS = 8
WIPED_OUT = 0.2  # An army with fewer units than this, on average, has lost.
CERTAINTY = 3.5  # How quickly a lead in units becomes a sure win. Three against two win about five times in six.


class Group(NamedTuple):
    """One player's units of one kind in one hex."""

    hex: int
    kind: int
    size: int
    strength: int


def groups_of(match: Match, seats: Iterable[int]) -> list[Group]:
    found = []
    for seat in seats:
        player = match.state.players[seat]
        strengths = match.tables.factions[player.faction].strengths
        for kind in UNITS:
            for hex, count in player.pieces[kind].items():
                found.append(Group(hex, kind, count, strengths[kind][player.levels[kind] - 1]))
    return found


def recruits_of(match: Match, seat: int) -> list[Group]:
    """The seat's units in training, as they will stand in its town."""
    player = match.state.players[seat]
    strengths = match.tables.factions[player.faction].strengths
    kinds = [kind for kind in UNITS if player.training[kind]]
    return [Group(player.town, kind, player.training[kind], strengths[kind][player.levels[kind] - 1]) for kind in kinds]


def size(groups: Iterable[Group]) -> int:
    return sum(group.size for group in groups)


def chance(ours: Iterable[Group], theirs: Iterable[Group]) -> float:
    """The chance that the first army beats the second."""
    return _chance(_totals(ours), _totals(theirs))


Totals = tuple[tuple[int, ...], tuple[int, ...]]  # By kind: how many units, and the sum of their strengths.


def _totals(groups: Iterable[Group]) -> Totals:
    sizes, strengths = [0, 0, 0], [0, 0, 0]
    for _, kind, size, strength in groups:
        sizes[kind] += size
        strengths[kind] += size * strength
    return tuple(sizes), tuple(strengths)


class _AverageArmy:
    """An army whose every die does exactly its average, so that it loses fractions of units."""

    def __init__(self, totals: Totals) -> None:
        sizes, strengths = totals
        self.units = [float(size) for size in sizes]
        self.accuracy = [total / size / FACES if size else 0.0 for size, total in zip(sizes, strengths, strict=True)]

    def hits(self, phase: int) -> float:
        return self.units[phase] * self.accuracy[phase]

    def suffer(self, hits: float, phase: int) -> None:
        for kind in (MELEE, RANGED) if phase == MELEE else (MELEE, RANGED, FLYING):
            lost = min(hits, self.units[kind])
            self.units[kind] -= lost
            hits -= lost


@lru_cache(maxsize=1 << 15)
def _chance(our_totals: Totals, their_totals: Totals) -> float:
    ours, theirs = _AverageArmy(our_totals), _AverageArmy(their_totals)
    if not any(theirs.units):
        return 1.0
    if not any(ours.units):
        return 0.0
    if _is_untouchable(ours, theirs) or _is_untouchable(theirs, ours):
        return float(_is_untouchable(ours, theirs))
    everyone = sum(ours.units) + sum(theirs.units)
    for phase in (RANGED, FLYING, MELEE) * MOST_ROUNDS:
        our_hits, their_hits = ours.hits(phase), theirs.hits(phase)
        ours.suffer(their_hits, phase)
        theirs.suffer(our_hits, phase)
        if min(sum(ours.units), sum(theirs.units)) < WIPED_OUT:
            break
    # By Lanchester's square law, this is the lead in equal units that would have left as many survivors.
    lead = (sum(ours.units) ** 2 - sum(theirs.units) ** 2) / everyone
    return 1 / (1 + math.exp(-CERTAINTY * lead / math.sqrt(everyone)))


def _is_untouchable(army: _AverageArmy, enemy: _AverageArmy) -> bool:
    """Flyers can't lose to an army of nothing but melee units."""
    return bool(army.units[FLYING]) and not enemy.units[RANGED] and not enemy.units[FLYING]
