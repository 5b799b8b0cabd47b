"""The order in which seats act."""

import turnwright as tw
from turnwright_warcraft.state import Match

MOST_SEATS = 4

# The seats in order, by their number and the one to begin with. Steps are pushed last to first.
CLOCKWISE = [[tw.clockwise(first, seats) for first in range(seats)] for seats in range(MOST_SEATS + 1)]
LAST_TO_FIRST = [[tuple(reversed(order)) for order in orders] for orders in CLOCKWISE]


def turn_order(match: Match) -> tuple[int, ...]:
    """Those who play this round, from its first player. That place passes left each round, over the eliminated."""
    state, seats = match.state, match.seats
    if not match.eliminated:
        return CLOCKWISE[seats][(state.first + match.round - 1) % seats]
    order = CLOCKWISE[seats][state.first]
    for number in range(2, match.round + 1):
        from_the_left = CLOCKWISE[seats][(order[0] + 1) % seats]
        order = tuple(seat for seat in from_the_left if not 0 < state.players[seat].left_in < number)
    return order
