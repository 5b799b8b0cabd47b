"""The three sources of points: hexes, Victory Point cards and top levels. Nothing else changes `State.scores`."""

from turnwright_warcraft.state import NOBODY, Match, Player, State

TOP_LEVEL_POINTS = 1


def score_hex(match: Match, hex: int) -> None:
    """Move a hex's points to the side whose units are now alone there, if any."""
    state, points = match.state, match.tables.points[hex]
    former, holder = state.holders[hex], state.sole_holder(hex)
    state.holders[hex] = holder
    if former != NOBODY:
        _award(state, former, -points)
    if holder != NOBODY:
        _award(state, holder, points)


def score_card(match: Match, player: Player, points: int) -> None:
    _award(match.state, player.side, points)


def score_top_level(match: Match, player: Player) -> None:
    _award(match.state, player.side, TOP_LEVEL_POINTS)


def _award(state: State, side: int, points: int) -> None:
    """Allies share one score."""
    for seat in state.sides[side].seats:
        state.scores[seat] += points
