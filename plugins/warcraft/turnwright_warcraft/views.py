"""What a seat may see, as JSON. Everything is public but the cards in hands and decks."""

from collections.abc import Iterable
from typing import Any

from turnwright_warcraft import seating
from turnwright_warcraft.pieces import KINDS
from turnwright_warcraft.state import NOBODY, Fighter, Match, Player

Json = dict[str, Any]


def seen_by(match: Match, seat: int | None) -> Json:
    state, tables = match.state, match.tables
    layout = tables.layout
    return {
        "target": match.options["target"] or None,
        "first_player": seating.turn_order(match)[0],
        "hexes": {
            name: {"terrain": layout.terrain[hex], "points": layout.points[hex], "depletion": state.depletion[hex]}
            for hex, name in enumerate(layout.names)
        },
        "walls": [[layout.names[one], layout.names[other]] for one, other in layout.walls if one < other],
        "players": [_player(match, player) for player in state.players[: match.seats]],
        "guards": _pieces(match, state.players[-1]) if len(state.players) > match.seats else None,
        "gate": None if tables.gate == NOBODY else layout.names[tables.gate],
        "prisons": [layout.names[hex] for hex in tables.prisons],
        "hand": None if seat is None else sorted(state.players[seat].hand),
        "battle": _battle(match),
    }


def _pieces(match: Match, player: Player) -> Json:
    names = match.tables.names
    return {
        kind: {names[hex]: count for hex, count in sorted(stacks.items())}
        for kind, stacks in zip(KINDS, player.pieces, strict=True)
    }


def _player(match: Match, player: Player) -> Json:
    names = match.tables.names
    by_kind = {
        field: dict(zip(KINDS, getattr(player, field), strict=False))
        for field in ("reserve", "levels", "buildings", "training")
    }
    return {
        "faction": player.faction,
        "side": player.side,
        "town": names[player.town],
        "gold": player.gold,
        "lumber": player.lumber,
        "pieces": _pieces(match, player),
        **by_kind,
        "works": [{"kind": KINDS[work.kind], "hex": names[work.hex]} for work in player.works],
        "cards_in_hand": len(player.hand),
        "cards_in_deck": len(player.deck),
        "discards": list(player.discards),
        "face_up": list(player.face_up),
        "town_occupied": player.besieged,
        "eliminated": bool(player.left_in),
    }


def _battle(match: Match) -> Json | None:
    battle, names = match.state.battle, match.tables.names
    if battle is None:
        return None

    def listed(fighters: Iterable[Fighter]) -> list[Json]:
        return [
            {"seat": seat if seat < match.seats else None, "kind": KINDS[kind], "hex": names[hex]}
            for seat, kind, hex in fighters
        ]

    attackers, defenders = (
        {
            **{field: listed(getattr(army, field)) for field in ("fighters", "fallen", "devoured")},
            "dice": [die for volley in army.volleys for die in volley.dice],
            "losses": army.losses,
        }
        for army in battle.armies
    )
    return {
        "hex": names[battle.hex],
        "round": battle.round,
        "phase": KINDS[battle.phase],
        "attackers": attackers,
        "defenders": defenders,
        "unanswered": [cast.card for cast in battle.casts],
    }
