"""Putting pieces on the map and taking them off. Every total that depends on them is kept up to date here."""

from turnwright_warcraft.state import (
    CIVILIANS,
    NOBODY,
    OUTPOST,
    ROOM,
    WORKER,
    Match,
    Player,
    Side,
    State,
    Work,
)


def drop(match: Match, player: Player, kind: int, hex: int) -> None:
    stacks = player.pieces[kind]
    stacks[hex] = stacks.get(hex, 0) + 1
    side = match.state.sides[player.side]
    if kind < WORKER:
        side.units[hex] = count = side.units[hex] + 1
        if count == 1:
            side.manned |= 1 << hex
            if match.tables.points[hex]:
                _settle_holder(match, hex)
        elif count == ROOM:
            side.full_of_units |= 1 << hex
    elif kind == WORKER:
        side.workers[hex] = count = side.workers[hex] + 1
        if count == ROOM:
            side.full_of_workers |= 1 << hex


def lift(match: Match, player: Player, kind: int, hex: int) -> None:
    stacks = player.pieces[kind]
    if stacks[hex] == 1:
        del stacks[hex]
    else:
        stacks[hex] -= 1
    side = match.state.sides[player.side]
    if kind < WORKER:
        count = side.units[hex]
        side.units[hex] = count - 1
        if count == 1:
            side.manned ^= 1 << hex
            if match.tables.points[hex]:
                _settle_holder(match, hex)
        elif count == ROOM:
            side.full_of_units ^= 1 << hex
    elif kind == WORKER:
        count = side.workers[hex]
        side.workers[hex] = count - 1
        if count == ROOM:
            side.full_of_workers ^= 1 << hex


def muster(match: Match, player: Player, kind: int, hex: int) -> None:
    """From the reserve to the map."""
    player.reserve[kind] -= 1
    drop(match, player, kind, hex)


def destroy(match: Match, player: Player, kind: int, hex: int) -> None:
    """From the map to the reserve."""
    lift(match, player, kind, hex)
    player.reserve[kind] += 1


def cancel_unmanned_works(player: Player, hex: int) -> list[Work]:
    """Builders are the last of a hex's workers to die, and the newest work is the first to go."""
    missing = player.builders(hex) - player.pieces[WORKER].get(hex, 0)
    cancelled = [work for work in reversed(player.works) if work.has_builder and work.hex == hex][: max(0, missing)]
    for work in cancelled:
        player.works.remove(work)
        player.reserve[OUTPOST] += work.kind == OUTPOST
    return cancelled


def award(state: State, side: int, points: int) -> None:
    for seat in state.sides[side].seats:
        state.scores[seat] += points


def sole_holder(state: State, hex: int) -> int:
    """The side whose units are alone in the hex."""
    holder = NOBODY
    for number, side in enumerate(state.sides):
        if side.units[hex]:
            if holder != NOBODY:
                return NOBODY
            holder = number
    return holder


def _settle_holder(match: Match, hex: int) -> None:
    state, points = match.state, match.tables.points[hex]
    former = state.holders[hex]
    state.holders[hex] = holder = sole_holder(state, hex)
    if former != NOBODY:
        award(state, former, -points)
    if holder != NOBODY:
        award(state, holder, points)


def enemy_units(state: State, player: Player) -> int:
    """The hexes with units of the player's enemies."""
    own, found = state.sides[player.side], 0
    for side in state.sides:
        if side is not own:
            found |= side.manned
    return found


def enemy_pieces(state: State, player: Player) -> int:
    """The hexes with any piece of the player's enemies."""
    found = 0
    for other in state.players:
        if other.side != player.side:
            found |= state.sides[other.side].manned
            for kind in CIVILIANS:
                for hex in other.pieces[kind]:
                    found |= 1 << hex
    return found


def closed_hexes(state: State, side: Side) -> tuple[int, ...]:
    """For each kind that moves, the hexes that it can't enter during this Move, whatever their terrain."""
    unescorted, full = state.hostile & ~side.manned, side.full_of_units
    return full, full, full, side.full_of_workers | unescorted, unescorted
