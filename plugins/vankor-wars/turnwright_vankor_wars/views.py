"""The match as JSON. Nothing in it is secret."""

from typing import Any

from turnwright_vankor_wars.content import Terrain
from turnwright_vankor_wars.pieces import SIZE_NAMES
from turnwright_vankor_wars.state import Army, Match


def seen_by(match: Match) -> dict[str, Any]:
    state, plan = match.state, match.tables.plan
    return {
        "city": {
            "id": match.options["city"],
            "width": plan.grid.width,
            "height": plan.grid.height,
            **{
                terrain.name.lower(): [match.tables.names[square] for square in plan.squares_of(terrain)]
                for terrain in (Terrain.WHEEL, Terrain.GUN, Terrain.WALL, Terrain.EXIT)
            },
        },
        "players": [_army_view(match, army) for army in state.armies],
        "first_player": state.first_player,
        "dice": list(state.dice),
        "points": state.points,
        "has_traded": state.has_traded,
        "last_turns": None if state.last_turns is None else list(state.last_turns),
    }


def _army_view(match: Match, army: Army) -> dict[str, Any]:
    names = match.tables.names
    return {
        "in_play": {names[square]: SIZE_NAMES[size] for size, square in sorted(army.in_play())},
        "on_exits": [{"exit": names[square], "size": SIZE_NAMES[size]} for square, size in army.on_exits],
        "captures": [SIZE_NAMES[size] for size in army.captures],
        "traded": [SIZE_NAMES[size] for size in army.traded],
    }
