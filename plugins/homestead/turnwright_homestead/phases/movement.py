"""The moves of a turn: marching, riding, mounting and dismounting."""

from collections.abc import Sequence
from typing import Any

import turnwright as tw
from turnwright_homestead import wording
from turnwright_homestead.commands import TurnPhase
from turnwright_homestead.maps import Ground
from turnwright_homestead.moves import DONE, Board, Dismount, March
from turnwright_homestead.state import TOKEN, Army, Match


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
        ground, marches = tables.ground, tables.marches
        room = ground.room(seat, army, enemy)
        walkers = dict.fromkeys(state.ready)  # Like units on one space have the same moves.
        listed: list[Any] = []
        for piece in walkers:
            fan = marches[piece]
            listed += fan[room & fan.span]
        for mount in army.mounts:
            if mount.riders and not mount.has_moved:
                fan = marches[mount.piece]
                listed += fan[room & fan.span]
            if len(mount.riders) < mount.seats:
                boardings = tables.boardings[mount.piece]
                for piece in walkers:
                    if piece in boardings:
                        listed.append(boardings[piece])
            if mount.settled:
                for rider in dict.fromkeys(mount.settled):
                    dismounts = tables.dismounts[rider, mount.piece]
                    listed += dismounts[room & dismounts.span]
        if ground.has_detours:
            listed = _with_a_path(listed, ground, army, enemy)
        if not state.token_has_moved:
            if not ground.token_takes_room:
                room |= army.full
            fan = tables.token_marches[army.token]
            listed += fan[room & fan.span]
        if listed:
            listed.append(DONE)
        return listed

    def play(self, match: Match, seat: int, move: Any) -> None:
        state = match.state
        army = state.armies[seat]
        if match.telling:
            match.tell(f"{tw.who(seat)} {_narrated(match, army, move)}.")
        if type(move) is March:
            piece = move.piece
            if piece.name in match.tables.seats:  # Only units on foot go by a bare kind.
                state.ready.remove(piece)
                army.remove(piece)
                army.add(move.arrived)
            elif piece.name == TOKEN:
                army.token, state.token_has_moved = move.arrived.space, True
            else:
                mount = army.mount_named(piece.name)
                army.move_mount(mount, move.arrived)
                mount.has_moved = True
        elif type(move) is Board:
            state.ready.remove(move.piece)
            army.remove(move.piece)
            army.mount_named(move.mount).board(move.piece.name)
        elif type(move) is Dismount:
            army.mount_named(move.mount).drop(move.arrived.name)
            army.add(move.arrived)
        else:
            return
        state.moves_left -= 1
        if state.moves_left:
            match.again()

    def prompt(self, match: Match, seat: int) -> str:
        return f"You have {tw.plural(match.state.moves_left, 'move')} left. Then: roll, attack or end."


def _with_a_path(listed: list[Any], ground: Ground, army: Army, enemy: Army) -> list[Any]:
    """Without the moves whose every path is held by an enemy."""
    enemies, reach = enemy.held | 1 << enemy.token, ground.reach
    mounts = {mount.piece.name: 1 << mount.piece.space for mount in army.mounts}
    return [
        move
        for move in listed
        if type(move) is Dismount
        or reach(move.piece.space, move.speed, enemies) & (move.needs if type(move) is March else mounts[move.mount])
    ]


def _narrated(match: Match, army: Army, move: Any) -> str:
    tables = match.tables
    names = tables.ground.names
    if type(move) is March:
        who = tables.title(move.piece.name) + wording.load(tables, army, move.piece.name)
        return f"moves {who} from {names[move.piece.space]} to {names[move.arrived.space]}"
    if type(move) is Board:
        return f"mounts {tables.title(move.piece.name)} from {names[move.piece.space]} on {tables.title(move.mount)}"
    if type(move) is Dismount:
        return f"dismounts {wording.located(tables, move.arrived)} from {tables.title(move.mount)}"
    return f"leaves {tw.plural(match.state.moves_left, 'move')} unused"
