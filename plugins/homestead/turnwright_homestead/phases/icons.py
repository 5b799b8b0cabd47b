"""What the Sniper's and the Intel's icons set off, in an action roll or in a combat."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Any

import turnwright as tw
from turnwright_homestead import combat, wording
from turnwright_homestead.commands import TurnPhase
from turnwright_homestead.moves import DONE
from turnwright_homestead.state import Army, Face, Match, Piece
from turnwright_homestead.tables import kind_of


def push_icons(match: Match, rolls: Sequence[tuple[int, Face]]) -> None:
    """Snipers go in the order given, and then Intels. What is pushed last runs first."""
    tables = match.tables
    for seat, face in rolls[::-1]:
        if face.icon in tables.intels:
            match.push("bring", seat, (face.icon, tables.intels[face.icon], ()))
    for seat, face in rolls[::-1]:
        if face.icon in tables.snipers:
            match.push("snipe", seat, face.icon)


def units_in_play(army: Army) -> list[tuple[Piece, str]]:
    """Each different unit once: its piece, and its kind if it rides that piece."""
    units = [(piece, "") for piece in dict.fromkeys(army.foot)]
    for mount in army.mounts:
        units.append((mount.piece, ""))
        for rider in dict.fromkeys(mount.riders):
            units.append((mount.piece, rider))
    return units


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
        in_sight = 0
        for space in state.armies[seat].in_play(match.detail):
            in_sight |= tables.ground.sights[space]
        enemy = state.armies[1 - seat]
        if not in_sight & enemy.held or (state.fighting and state.combat_is_off):
            return ()
        return [*[tables.shots[unit] for unit in units_in_play(enemy) if in_sight >> unit[0].space & 1], DONE]

    def play(self, match: Match, seat: int, move: Any) -> None:
        if move is DONE:
            match.tell(f"{tw.who(seat)} holds fire.")
            return
        state, piece = match.state, move.piece
        enemy = state.armies[1 - seat]
        if match.telling:
            match.tell(f"{tw.who(seat)} snipes {wording.located(match.tables, piece, move.rider)}.")
        if move.rider:
            enemy.mount_named(piece.name).drop(move.rider)
        elif piece.name in match.tables.units:
            enemy.remove(piece)
        else:
            enemy.remove_mount(mount := enemy.mount_named(piece.name))
            if mount.riders:
                match.push("bail", 1 - seat, (piece.name, piece.space, mount.riders))
        state.dismiss_absent_helpers(1 - seat)

    def prompt(self, match: Match, seat: int) -> str:
        return f"Your {match.tables.title(match.detail)} has a shot. {_how_it_stands(match, seat)}At whom?"


class Bailing(TurnPhase):
    """`match.detail` is the shot mount's name, its space, and the riders who have yet to land."""

    name = "bail"
    usage = (("dismount UNIT [TO]", "Save a rider of the mount that was shot"),)

    def moves(self, match: Match, seat: int) -> Sequence[Any]:
        tables, armies = match.tables, match.state.armies
        name, space, riders = match.detail
        army, mount = armies[seat], Piece(name, space)
        room = tables.ground.room(seat, army, armies[1 - seat])
        landings = [to for to in tables.ground.landings[space] if room >> to & 1]
        if not landings:
            return (DONE,)
        if len(landings) == 1 and len(riders) <= army.capacity - army.crowd[landings[0]]:
            riders = riders[:1]  # All fit in the one place, so their order is no choice.
        return [
            move
            for rider in dict.fromkeys(riders)
            for move in tables.dismounts[rider, mount].moves
            if move.needs & room
        ]

    def play(self, match: Match, seat: int, move: Any) -> None:
        name, space, riders = match.detail
        if move is DONE:
            if match.telling:
                lost = tw.listing(map(match.tables.title, riders))
                match.tell(f"{tw.who(seat)} loses {lost}, with no room to dismount.")
            return
        match.state.armies[seat].add(move.arrived)
        if match.telling:
            match.tell(f"{tw.who(seat)} lands {wording.located(match.tables, move.arrived)}.")
        if len(riders) > 1:
            match.again((name, space, tw.without(riders, move.arrived.name)))

    def prompt(self, match: Match, seat: int) -> str:
        return f"Your {match.tables.title(match.detail[0])} was shot. Who dismounts? Riders who find no room are lost."


class Bringing(TurnPhase):
    """`match.detail` is the Intel's kind, the units that it may still bring, and the spaces that it may be on.

    Only one Intel acts, but nobody is asked which: each move narrows those spaces down to the ones that allow it.
    """

    name = "bring"
    usage = (
        ("bring UNIT [FROM] TO", "Call a unit or a mount to your Intel"),
        ("bring UNIT MOUNT TO", "Call a rider off its mount"),
        ("done", "Bring no more"),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Any]:
        state, ground, calls = match.state, match.tables.ground, match.tables.calls
        army, (kind, _, chosen) = state.armies[seat], match.detail
        intels = army.in_play(kind)
        rallies, onward, rally = ground.rallies[seat], ground.onward[seat], 0
        for intel in chosen or intels:
            rally |= rallies[intel]
        rally &= ground.room(seat, army, state.armies[1 - seat])
        if not rally or (state.fighting and state.combat_is_off):
            return ()
        main_fighter = state.fighting[seat][0] if state.fighting else None
        destinations = tw.spaces_in(rally)
        listed: list[Any] = []
        for piece, rider in units_in_play(army):
            open_to = rally & onward[piece.space]
            if not open_to or piece.space == main_fighter:
                continue
            if piece.space in intels and _count_of(kind, army, piece, rider) == intels.count(piece.space):
                # An Intel doesn't bring itself, but another may bring it.
                open_to &= reduce(or_, [rallies[intel] for intel in chosen or intels if intel != piece.space], 0)
            for to in destinations:
                if open_to >> to & 1:
                    listed.append(calls[piece, rider, to])
        return [*listed, DONE] if listed else ()

    def play(self, match: Match, seat: int, move: Any) -> None:
        if move is DONE:
            match.tell(f"{tw.who(seat)} brings nobody more.")
            return
        state, tables, piece, to = match.state, match.tables, move.piece, move.to
        army, (kind, left, chosen) = state.armies[seat], match.detail
        if left > 1:
            intels, rallies = army.in_play(kind), tables.ground.rallies[seat]
            for _ in range(_count_of(kind, army, piece, move.rider)):
                intels.remove(piece.space)
            callers = [at for at in chosen or dict.fromkeys(intels) if at in intels and rallies[at] >> to & 1]
            match.again((kind, left - 1, tuple(callers)))
        if match.telling:
            unit = wording.located(tables, piece, move.rider)
            match.tell(f"{tw.who(seat)} brings {unit} to {tables.ground.names[to]}.")
        if move.rider:
            army.mount_named(piece.name).drop(move.rider)
            army.add(Piece(move.rider, to))
        elif piece.name in tables.units:
            army.remove(piece)
            army.add(Piece(piece.name, to))
        else:
            army.move_mount(army.mount_named(piece.name), Piece(piece.name, to))
        if state.fighting and tables.ground.most_helpers:
            state.dismiss_absent_helpers(seat)
            match.push("aid", seat, to)

    def prompt(self, match: Match, seat: int) -> str:
        kind, left, _ = match.detail
        intel, units = match.tables.title(kind), tw.plural(left, "unit")
        return f"Your {intel} may bring {units}. {_how_it_stands(match, seat)}Who comes?"


def _how_it_stands(match: Match, seat: int) -> str:
    if not match.state.fighting:
        return ""
    tolls = match.combat(*combat.forces(match)[0])
    ours, theirs = tolls if seat == match.turn else tolls[::-1]
    return f"So far you have {ours.total} against {theirs.total}. "


def _count_of(kind: str, army: Army, piece: Piece, rider: str) -> int:
    """How many units of this kind would leave with this one."""
    if rider or kind_of(piece.name) == piece.name:
        return int((rider or piece.name) == kind)
    mount = army.mount_named(piece.name)
    return mount.riders.count(kind) + (mount.kind == kind)
