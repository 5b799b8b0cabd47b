"""Putting pieces on the map and taking them off, and the sets of hexes that follow from where they stand."""

from turnwright_warcraft import scoring
from turnwright_warcraft.hexes import NO_HEXES, ONLY, HexSet
from turnwright_warcraft.pieces import CIVILIANS, OUTPOST, ROOM, WORKER
from turnwright_warcraft.state import Match, Player, State, Work


def drop(match: Match, player: Player, kind: int, hex: int) -> None:
    """Put a piece in a hex, and keep its side's totals and points current."""
    stacks = player.pieces[kind]
    stacks[hex] = stacks.get(hex, 0) + 1
    side = match.state.sides[player.side]
    if kind == WORKER:
        side.workers[hex] = count = side.workers[hex] + 1
        if count == ROOM:
            side.full_of_workers |= ONLY[hex]
    elif kind not in CIVILIANS:
        side.units[hex] = count = side.units[hex] + 1
        if count == 1:
            side.manned |= ONLY[hex]
            if match.tables.points[hex]:
                scoring.score_hex(match, hex)
        elif count == ROOM:
            side.full_of_units |= ONLY[hex]


def lift(match: Match, player: Player, kind: int, hex: int) -> None:
    """The reverse of `drop`."""
    stacks = player.pieces[kind]
    if stacks[hex] == 1:
        del stacks[hex]
    else:
        stacks[hex] -= 1
    side = match.state.sides[player.side]
    if kind == WORKER:
        count = side.workers[hex]
        side.workers[hex] = count - 1
        if count == ROOM:
            side.full_of_workers -= ONLY[hex]
    elif kind not in CIVILIANS:
        count = side.units[hex]
        side.units[hex] = count - 1
        if count == 1:
            side.manned -= ONLY[hex]
            if match.tables.points[hex]:
                scoring.score_hex(match, hex)
        elif count == ROOM:
            side.full_of_units -= ONLY[hex]


def muster(match: Match, player: Player, kind: int, hex: int) -> None:
    """Move a piece from the reserve to the map."""
    player.reserve[kind] -= 1
    drop(match, player, kind, hex)


def destroy(match: Match, player: Player, kind: int, hex: int) -> None:
    """Move a piece from the map to the reserve."""
    lift(match, player, kind, hex)
    player.reserve[kind] += 1


def cancel_unmanned_works(player: Player, hex: int) -> list[Work]:
    """Builders are the last of a hex's workers to die, and the newest work is the first to go."""
    missing = player.builders(hex) - player.pieces[WORKER].get(hex, 0)
    newest_first = [work for work in reversed(player.works) if work.has_builder and work.hex == hex]
    cancelled = newest_first[:missing] if missing > 0 else []
    for work in cancelled:
        player.works.remove(work)
        if work.kind == OUTPOST:
            player.reserve[OUTPOST] += 1
    return cancelled


def enemy_units(state: State, player: Player) -> HexSet:
    """The hexes with units of the player's enemies."""
    own, found = state.sides[player.side], NO_HEXES
    for side in state.sides:
        if side is not own:
            found |= side.manned
    return found


def is_occupied(state: State, player: Player, hex: int) -> bool:
    """Whether the hex holds units of the player's enemies."""
    return bool(enemy_units(state, player) & ONLY[hex])


def enemy_pieces(state: State, player: Player) -> HexSet:
    """The hexes with any piece of the player's enemies."""
    found = NO_HEXES
    for other in state.players:
        if other.side != player.side:
            found |= state.sides[other.side].manned
            for kind in CIVILIANS:
                for hex in other.pieces[kind]:
                    found |= ONLY[hex]
    return found


def contested(state: State) -> HexSet:
    """The hexes in which two sides have something that fights. Each will have a battle."""
    armed = [side.manned for side in state.sides]
    for seat, hex in state.militia:
        player = state.players[seat]
        if hex in player.pieces[WORKER]:
            armed[player.side] |= ONLY[hex]
    seen = shared = NO_HEXES
    for hexes in armed:
        shared |= seen & hexes
        seen |= hexes
    return shared
