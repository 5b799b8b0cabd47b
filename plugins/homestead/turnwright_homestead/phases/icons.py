"""What the Sniper's and the Intel's icons set off, in an action roll or in a combat."""

from collections.abc import Sequence
from typing import Any

import turnwright as tw
from turnwright_homestead import versions
from turnwright_homestead.details import Call, Spill
from turnwright_homestead.moves import DONE, Bring
from turnwright_homestead.narration import events
from turnwright_homestead.phases.turn import TurnPhase
from turnwright_homestead.spaces import NOWHERE, Spaces, includes
from turnwright_homestead.state import Army, Match, UnitInPlay, distinct, piece_at
from turnwright_homestead.tables import room_for


def push_icons(match: Match, seats: Sequence[int]) -> None:
    """The Snipers of the seats that rolled one act in this order, and then the Intels. The last pushed runs first."""
    tables = match.tables
    icons = [(seat, match.state.rolled(seat).icon) for seat in reversed(seats)]
    for seat, icon in icons:
        if icon in tables.intels:
            match.push("bring", seat, Call(icon, _most_brought(match, icon)))
    for seat, icon in icons:
        if icon in tables.snipers:
            match.push("snipe", seat, icon)


def _most_brought(match: Match, intel: str) -> int | None:
    """The number on the Intel's card, or None in the desert, where it brings as many as fit."""
    if match.tables.ground.is_grid and versions.desert_intel_brings_all_that_fit(match):
        return None
    return match.tables.intels[intel]


class Sniping(TurnPhase):
    """`match.detail` is the sniper's kind."""

    name = "snipe"
    usage = (
        ("snipe UNIT [SPACE]", "Remove an enemy unit or mount: snipe support 10"),
        ("snipe UNIT MOUNT", "Remove a rider: snipe gunslinger horse1"),
        ("done", "Hold your fire"),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Any]:
        state, tables = match.state, match.tables
        enemy = state.armies[1 - seat]
        in_sight = tables.in_sight(state.armies[seat], match.detail) & enemy.held
        if not in_sight:
            return ()
        if not versions.defender_always_shoots(match) and state.combat_is_off:
            return ()
        shots = [tables.moves.shots[unit] for unit in enemy.units_on(in_sight)]
        return [*shots, DONE]

    def play(self, match: Match, seat: int, move: Any) -> None:
        if move is DONE:
            match.report(events.held_fire, seat)
            return
        enemy = match.state.armies[1 - seat]
        piece, rider = move.target
        match.report(events.sniped, seat, move.target)
        if rider:
            enemy.mount_named(piece.name).drop(rider)
        elif piece.is_mount:
            mount = enemy.mount_named(piece.name)
            enemy.remove_mount(mount)
            if mount.riders:
                match.push("bail", 1 - seat, Spill(piece.name, piece.space, mount.riders))
        else:
            enemy.remove(piece)
        match.state.dismiss_absent_helpers(1 - seat)


class Bailing(TurnPhase):
    """A shot mount's riders dismount, and those who don't fit are lost. `match.detail` is a `Spill`."""

    name = "bail"
    usage = (("dismount UNIT [TO]", "Save a rider of the mount that was shot"),)

    def moves(self, match: Match, seat: int) -> Sequence[Any]:
        tables, army = match.tables, match.state.armies[seat]
        spill, room = Spill(*match.detail), room_for(match, seat)
        landings = [to for to in tables.ground.landings[spill.space] if includes(room, to)]
        if not landings:
            return (DONE,)
        dismounts = tables.moves.of_mounts[piece_at(spill.mount, spill.space)].dismounts
        all_fit_in_one_place = len(landings) == 1 and army.crowd[landings[0]] + len(spill.riders) <= army.capacity
        if all_fit_in_one_place:  # Their order is no choice.
            return dismounts[spill.riders[0]].among(room)
        listed: list[Any] = []
        for rider in distinct(spill.riders):
            listed += dismounts[rider].among(room)
        return listed

    def play(self, match: Match, seat: int, move: Any) -> None:
        spill = Spill(*match.detail)
        if move is DONE:
            match.report(events.lost_riders, seat, spill.riders)
            return
        match.state.armies[seat].add(move.arrived)
        match.report(events.landed, seat, move.arrived)
        if still_aboard := tw.without(spill.riders, move.arrived.name):
            match.again(spill._replace(riders=still_aboard))


class Bringing(TurnPhase):
    """An Intel brings units to its side, one at a time. `match.detail` is a `Call`."""

    name = "bring"
    usage = (
        ("bring UNIT [FROM] TO", "Call a unit or a mount to your Intel"),
        ("bring UNIT MOUNT TO", "Call a rider off its mount"),
        ("done", "Bring no more"),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Any]:
        state, tables = match.state, match.tables
        army, call = state.armies[seat], Call(*match.detail)
        intels = army.in_play(call.intel)
        if not intels or state.combat_is_off:
            return ()
        rally = _rally(match, seat, call.callers or intels) & room_for(match, seat)
        if not rally:
            return ()
        main_fighter = state.main_fighter(seat) if state.fighting else None
        onward = tables.ground.onward[seat]
        listed: list[Any] = []
        for unit in army.units_on(tables.ground.behind(seat, rally)):
            origin = unit.piece.space
            if origin == main_fighter or origin in call.arrivals:
                continue
            destinations = rally & onward[origin]
            if origin in intels and call.intel in army.kinds_moving_with(unit):
                destinations &= _rally(match, seat, _able_to_bring(army, call, intels, unit))
            listed += tables.moves.bringings(unit, destinations)
        return [*listed, DONE] if listed else ()

    def play(self, match: Match, seat: int, move: Any) -> None:
        if move is DONE:
            match.report(events.stopped_bringing, seat)
            return
        state = match.state
        call = _call_after(match, seat, move)
        if call.units_left != 0:
            match.again(call)
        match.report(events.brought, seat, move)
        _bring(state.armies[seat], move)
        if state.fighting and match.tables.ground.most_helpers:
            state.dismiss_absent_helpers(seat)
            match.push("aid", seat, move.to)


def _rally(match: Match, seat: int, intels: Sequence[int]) -> Spaces:
    """Where an Intel on any of these spaces brings units to."""
    rallies = match.tables.ground.rallies[seat]
    spaces = NOWHERE
    for intel in intels:
        spaces |= rallies[intel]
    return spaces


def _able_to_bring(army: Army, call: Call, intels: list[int], unit: UnitInPlay) -> list[int]:
    """The spaces of the Intels that could bring this unit. None brings itself or its mount, but another may."""
    staying = intels.copy()
    for kind in army.kinds_moving_with(unit):
        if kind == call.intel:
            staying.remove(unit.piece.space)
    if call.callers:
        return [space for space in call.callers if space in staying]
    return list(dict.fromkeys(staying))


def _call_after(match: Match, seat: int, move: Bring) -> Call:
    """What is left of the call in hand once this unit has come."""
    call, rallies = Call(*match.detail), match.tables.ground.rallies[seat]
    army = match.state.armies[seat]
    able = _able_to_bring(army, call, army.in_play(call.intel), move.unit)
    callers = tuple([space for space in able if includes(rallies[space], move.to)])
    if call.units_left is None:
        return Call(call.intel, None, callers, arrivals=(*call.arrivals, move.to))
    return Call(call.intel, call.units_left - 1, callers)


def _bring(army: Army, move: Bring) -> None:
    piece, rider = move.unit
    if rider:
        army.mount_named(piece.name).drop(rider)
        army.add(piece_at(rider, move.to))
    elif piece.is_mount:
        army.move_mount(army.mount_named(piece.name), piece_at(piece.name, move.to))
    else:
        army.remove(piece)
        army.add(piece_at(piece.name, move.to))
