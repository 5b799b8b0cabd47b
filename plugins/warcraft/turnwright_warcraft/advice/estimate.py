"""A side's chance of winning, from its points, its forces and its economy."""

import turnwright as tw
from turnwright_warcraft import forces
from turnwright_warcraft.advice import defence
from turnwright_warcraft.pieces import CAPTIVE, UNITS, WORKER
from turnwright_warcraft.state import EXHAUSTED, NOBODY, Match, Player

SPREAD = 1 / 0.3  # The lead in worth that gives odds of e to 1.
EMPTY, THREATENED, OCCUPIED = 1.0, 3.0, 6.0  # What a town in each state costs, besides its points.


def chance_of_winning(match: Match, seat: int) -> float:
    state, scores = match.state, match.scores
    worths: dict[int, float] = {}
    for owner, player in enumerate(state.players[: match.seats]):
        if not player.left_in:
            start = scores[owner] * (0.2 if match.tables.scenario else 0.7)
            worths[player.side] = worths.get(player.side, start) + _worth(match, owner, player)
    if (side := state.players[seat].side) not in worths:
        return 0.0
    return tw.win_chances(list(worths.values()), SPREAD)[list(worths).index(side)]


def _worth(match: Match, seat: int, player: Player) -> float:
    """In points."""
    state, tables = match.state, match.tables
    strengths = tables.factions[player.faction].strengths
    worth = 0.1 * (min(player.gold, 12) + min(player.lumber, 12)) + 0.3 * len(player.hand) + 0.5 * len(player.works)
    worth += 0.5 * len(player.face_up)
    for kind in UNITS:
        fielded = tables.supply[kind] - player.reserve[kind]
        worth += fielded * (0.3 + 0.1 * kind + 0.15 * strengths[kind][player.levels[kind] - 1])
        worth += 0.55 * player.buildings[kind] + 0.6 * player.levels[kind]
    worth += 0.4 * player.training[WORKER]
    for hex, count in player.pieces[WORKER].items():
        worth += count * (0.6 if tables.yields[hex] and state.depletion[hex] < EXHAUSTED else 0.4)
    worth -= _peril(match, seat, player)
    if tables.gate != NOBODY:
        worth += 4 * (state.sole_holder(tables.gate) == player.side)
    for hex in player.pieces[CAPTIVE]:
        worth += max(2, 10 - tables.walks[hex][player.town])
    return worth


def _peril(match: Match, seat: int, player: Player) -> float:
    """What the threat to its town costs it, in points."""
    if forces.is_occupied(match.state, player, player.town):
        return OCCUPIED * 2 if player.besieged else OCCUPIED
    is_empty = not match.state.side_of(seat).units[player.town]
    return THREATENED * defence.danger(match, seat) + EMPTY * is_empty
