"""Every player's pieces and ratings, as JSON."""

from typing import Any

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
        "pieces": {
            name: {"pose": pose.value, "contact": contact.value, "support": None if support is None else NAMES[support]}
            for name, (pose, contact, support) in zip(NAMES, arrangement, strict=True)
        },
        **tables.ratings[number]._asdict(),
        "points": match.state.points[seat],
        "prey": tables.prey[seat],
        "predator": tables.predator[seat],
    }
