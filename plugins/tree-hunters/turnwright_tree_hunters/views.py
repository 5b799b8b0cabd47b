"""Every player's pieces and ratings, as JSON."""

from typing import Any

from turnwright_tree_hunters.arrangements import Placement
from turnwright_tree_hunters.content import NAMES
from turnwright_tree_hunters.moves import in_words
from turnwright_tree_hunters.state import Match


def seen_by(match: Match) -> dict[str, Any]:
    players = [_player_view(match, player) for player in range(match.seats)]
    return {"target": match.tables.target, "first_player": match.state.first_player, "players": players}


def _player_view(match: Match, seat: int) -> dict[str, Any]:
    tables, number = match.tables, match.state.arrangements[seat]
    arrangement = tables.arrangements[number]
    return {
        "arrangement": in_words(arrangement),
        "pieces": {name: _piece_view(placement) for name, placement in zip(NAMES, arrangement, strict=True)},
        **tables.ratings[number]._asdict(),
        "points": match.state.points[seat],
        "prey": tables.prey[seat],
        "predator": tables.predator[seat],
    }


def _piece_view(placement: Placement) -> dict[str, Any]:
    """`support` is the first of `supports`, for clients that expect only one."""
    supports = [NAMES[support] for support in placement.supports]
    return {
        "pose": placement.pose.value,
        "contact": placement.contact.value,
        "support": supports[0] if supports else None,
        "supports": supports,
    }
