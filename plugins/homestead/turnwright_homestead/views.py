"""The match as plain data."""

from typing import Any

from turnwright_homestead.state import Match


def seen_by(match: Match) -> dict[str, Any]:
    """Nothing in Homestead is secret, so everyone sees the same."""
    state, names = match.state, match.tables.ground.names
    players = [
        {
            "character": army.character or None,
            "colour": army.colour or None,
            "coins": army.coins,
            "token": None if army.is_beaten else names[army.token],
            "units": [{"unit": kind, "space": names[space]} for kind, space in sorted(army.foot)],
            "mounts": [
                {"unit": m.kind, "name": m.piece.name, "space": names[m.piece.space], "riders": list(m.riders)}
                for m in army.mounts
            ],
            "travelling": dict(army.travelling),
            "roll": face._asdict() if face else None,
        }
        for army, face in zip(state.armies, state.faces, strict=True)
    ]
    return {
        "map": match.options["map"],
        "bank": state.bank,
        "moves_left": state.moves_left,
        "players": players,
        "last_combat": [
            {"seat": found.seat, "terms": [list(term) for term in found.terms], "total": found.total}
            for found in state.sums
        ],
    }
