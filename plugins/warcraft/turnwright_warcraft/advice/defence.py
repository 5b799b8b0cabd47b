"""How safe a seat's town is. Advice for moving and spending, and the estimate of a position, all ask."""

from turnwright_warcraft.advice import odds
from turnwright_warcraft.advice.odds import Group
from turnwright_warcraft.pieces import FLYING
from turnwright_warcraft.state import Match

# An enemy may move twice before we do, and then fights from beside the town.
WARNING_ON_FOOT = 3
WARNING_BY_AIR = 5


def besiegers(match: Match, seat: int) -> list[Group]:
    """The units that could soon be in a battle for the seat's town, of the enemy who has most. Guards never come."""
    state, tables = match.state, match.tables
    town = state.players[seat].town
    walk, flight = tables.walks[town], tables.flights[town]
    worst: list[Group] = []
    for side in state.sides:
        if seat not in side.seats:
            near = [
                group
                for group in odds.groups_of(match, side.seats)
                if (flight[group.hex] <= WARNING_BY_AIR if group.kind == FLYING else walk[group.hex] <= WARNING_ON_FOOT)
            ]
            worst = max(worst, near, key=odds.size)
    return worst


def garrison(match: Match, seat: int) -> list[Group]:
    """The units that would defend the seat's town: its side's in and beside it, and its recruits."""
    distance = match.tables.flights[match.state.players[seat].town]
    fielded = odds.groups_of(match, match.state.side_of(seat).seats)
    return [group for group in fielded if distance[group.hex] <= 1] + odds.recruits_of(match, seat)


def danger(match: Match, seat: int) -> float:
    """The chance that the besiegers would beat the garrison."""
    attackers = besiegers(match, seat)
    return 1 - odds.chance(garrison(match, seat), attackers) if attackers else 0.0
