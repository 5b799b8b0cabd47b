"""The moves of a turn: marching, riding, mounting and dismounting."""

from collections.abc import Sequence
from typing import Any

from turnwright_homestead.moves import DONE, Dismount, March, MountUp
from turnwright_homestead.narration import events
from turnwright_homestead.phases.turn import TurnPhase
from turnwright_homestead.spaces import Spaces
from turnwright_homestead.state import TOKEN, Army, Match, Piece, State, distinct
from turnwright_homestead.tables import Tables


class Moving(TurnPhase):
    name = "move"
    usage = (
        ("move UNIT [FROM] TO", "A unit, a ridden mount or your token"),
        ("move all FROM TO", "All on a space, at one move each"),
        ("mount UNIT [FROM] MOUNT", "Put a unit on a mount within its move"),
        ("dismount UNIT MOUNT [TO]", "Take a rider off"),
        ("done", "Move no more. So do roll, attack and end"),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Any]:
        state = match.state
        if not state.moves_left:
            return ()
        tables, army, enemy = match.tables, state.armies[seat], state.armies[1 - seat]
        ground, moves = tables.ground, tables.moves
        room = ground.room(seat, army, enemy)
        walkers = dict.fromkeys(state.ready)  # Like units on one space have the same moves.
        listed: list[Any] = []
        for piece in walkers:
            listed += moves.walks[piece].among(room)
        for mount in army.mounts:
            its_moves = moves.of_mounts[mount.piece]
            if mount.can_move():
                listed += its_moves.rides.among(room)
            if walkers and mount.has_free_seat():
                mountings = its_moves.mountings
                for piece in walkers:
                    if piece in mountings:
                        listed.append(mountings[piece])
            if mount.settled and room & its_moves.landings:
                for rider in distinct(mount.settled):
                    listed += its_moves.dismounts[rider].among(room)
        if ground.is_grid:  # In the street, no space with room lies past an enemy.
            listed = _with_a_path(tables, listed, enemy.occupied)
        if not state.token_has_moved:
            listed += moves.token_marches[army.token].among(ground.room_for_token(room, army))
        if listed:
            listed.append(DONE)
        return listed

    def play(self, match: Match, seat: int, move: Any) -> None:
        if move is DONE:
            match.report(events.stopped_moving, seat)
            return
        state = match.state
        army = state.armies[seat]
        if type(move) is March:
            match.report(events.marched, seat, move)
            _march(state, army, move.piece, move.arrived)
        elif type(move) is MountUp:
            match.report(events.mounted, seat, move)
            state.ready.remove(move.piece)
            army.remove(move.piece)
            army.mount_named(move.mount.name).board(move.piece.name)
        else:
            match.report(events.dismounted, seat, move)
            army.mount_named(move.mount).drop(move.arrived.name)
            army.add(move.arrived)
        state.moves_left -= 1
        if state.moves_left:
            match.again()


def _with_a_path(tables: Tables, moves: Sequence[March | MountUp | Dismount], enemies: Spaces) -> list[Any]:
    """Without the moves whose every way is barred by an enemy."""
    kept = []
    for move in moves:
        if isinstance(move, March):
            is_open = tables.has_path(move.piece, move.arrived.space, enemies)
        elif isinstance(move, MountUp):
            is_open = tables.has_path(move.piece, move.mount.space, enemies)
        else:
            is_open = True
        if is_open:
            kept.append(move)
    return kept


def _march(state: State, army: Army, piece: Piece, arrived: Piece) -> None:
    """Move a piece, and note that it has had its one move of the turn."""
    if piece.name == TOKEN:
        army.token = arrived.space
        state.token_has_moved = True
    elif piece.is_mount:
        mount = army.mount_named(piece.name)
        army.move_mount(mount, arrived)
        mount.has_moved = True
    else:
        army.remove(piece)
        army.add(arrived)
        state.ready.remove(piece)
