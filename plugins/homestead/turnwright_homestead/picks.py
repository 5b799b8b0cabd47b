"""What each move of a turn touches on the tabletop."""

from typing import Any

import turnwright as tw
from turnwright_homestead import moves
from turnwright_homestead.kinds import piece_key
from turnwright_homestead.state import TOKEN, Match, Piece

BUTTONS = {moves.ROLL: "Action roll", moves.END: "End turn", moves.REROLL: "Roll again", moves.KEEP: "Keep it"}
DONE_BUTTONS = {  # By phase.
    "place": "Let the rest wait",
    "buy": "Done buying",
    "move": "Done moving",
    "aid": "No more aid",
    "snipe": "Hold fire",
    "bail": "Lose the riders",
    "bring": "Bring no more",
}


def character_card(name: str) -> str:
    return f"character:{name}"


def arriving_card(seat: int, kind: str) -> str:
    """A unit that is travelling. The card that is for sale has the kind alone as its id."""
    return f"arriving:{seat}:{kind}"


def thrown_card(kind: str) -> str:
    """A rider whose mount has been shot."""
    return f"thrown:{kind}"


def touches(match: Match, seat: int, move: Any) -> list[tw.Pick | str]:
    army, is_grid = match.state.armies[seat], match.tables.ground.is_grid
    match move:
        case moves.Buy():
            return [tw.Pick.card(move.kind)]
        case moves.Place():
            return [tw.Pick.card(arriving_card(seat, move.arrived.name)), _space(match, move.arrived.space)]
        case moves.PlaceRider():
            mount = army.mount_named(move.mount).piece
            return [tw.Pick.card(arriving_card(seat, move.kind)), _piece(match, seat, mount)]
        case moves.March():
            return [_piece(match, seat, move.piece), _space(match, move.arrived.space)]
        case moves.MountUp():
            return [_piece(match, seat, move.piece), _piece(match, seat, move.mount)]
        case moves.Dismount() if match.phase == "bail":
            return [tw.Pick.card(thrown_card(move.arrived.name)), _space(match, move.arrived.space)]
        case moves.Dismount():
            mount = army.mount_named(move.mount).piece
            return [_piece(match, seat, mount, move.arrived.name), _space(match, move.arrived.space)]
        case moves.Attack() | moves.Clear() if is_grid:
            return [_fighter(match, seat, move.origin), _space(match, move.target)]
        case moves.Attack():
            return ["Attack"]
        case moves.Clear():
            return ["Clear the empty mounts"]
        case moves.Aid():
            return [_fighter(match, seat, move.square)]
        case moves.Shoot():
            return [_piece(match, 1 - seat, *move.target)]
        case moves.Bring():
            return [_piece(match, seat, *move.unit), _space(match, move.to)]
    return [DONE_BUTTONS[match.phase] if move == moves.DONE else BUTTONS[move]]


def _space(match: Match, space: int) -> tw.Pick:
    return tw.Pick.space(match.tables.ground.names[space])


def _piece(match: Match, seat: int, piece: Piece, rider: str = "") -> tw.Pick:
    return tw.Pick.piece(piece_key(piece.name, rider), match.tables.ground.names[piece.space], seat)


def _fighter(match: Match, seat: int, square: int) -> tw.Pick:
    """The seat's one piece on a square of the desert."""
    there = (piece for piece in match.state.armies[seat].pieces() if piece.space == square)
    return _piece(match, seat, next(there, Piece(TOKEN, square)))
