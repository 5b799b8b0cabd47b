"""The start of a turn: collecting coins, placing the units that have travelled, and buying more."""

from collections.abc import Sequence
from typing import Any

import turnwright as tw
from turnwright_homestead.moves import DONE, Place, PlaceRider
from turnwright_homestead.narration import events
from turnwright_homestead.phases.turn import TurnPhase
from turnwright_homestead.state import Army, Match
from turnwright_homestead.tables import income_of, leader_of, room_for


class Collect(tw.Automatic):
    """Pays the seat as far as the bank can, and makes all of its pieces ready to move."""

    name = "collect"

    def run(self, match: Match, seat: int) -> None:
        state = match.state
        army = state.armies[seat]
        due = income_of(match, seat)
        coins = min(due, state.bank)
        state.bank -= coins
        army.coins += coins
        match.report(events.collected, seat, coins, due)

        state.moves_left = leader_of(match, seat).moves
        state.ready = army.foot.copy()
        state.token_has_moved = False
        for mount in army.mounts:
            mount.settled = mount.riders
            mount.has_moved = False


class Placing(TurnPhase):
    name = "place"
    usage = (
        ("place UNIT SPACE", "On a space by your token: place 2 scout 1"),
        ("place UNIT MOUNT", "Into a mount there, for one move"),
        ("place all [SPACE]", "All that fit, there or else nearest the enemy"),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Any]:
        army = match.state.armies[seat]
        if not army.travelling:
            return ()
        placings = match.tables.moves.placings(army.token, room_for(match, seat))
        on_spaces: list[Place] = []
        for kind in army.travelling:
            on_spaces += placings[kind]
        into_mounts = _placings_into_mounts(match, army) if army.mounts and match.state.moves_left else []
        if not into_mounts:
            return on_spaces
        if not on_spaces:  # Placing is compulsory, but nobody has to spend a move on it.
            return [*into_mounts, DONE]
        return [*on_spaces, *into_mounts]

    def play(self, match: Match, seat: int, move: Any) -> None:
        if move is DONE:
            match.report(events.stopped_placing, seat)
            return
        state = match.state
        army = state.armies[seat]
        if type(move) is PlaceRider:
            kind = move.kind
            army.mount_named(move.mount).board(kind)
            state.moves_left -= 1
            match.report(events.placed_rider, seat, move)
        else:
            piece = move.arrived
            kind = piece.name
            if seats := match.tables.seats[kind]:
                piece = army.add_mount(kind, seats, piece.space).piece
            else:
                army.add(piece)
                state.ready.append(piece)
            match.report(events.placed, seat, piece)
        army.travelling[kind] -= 1
        if not army.travelling[kind]:
            del army.travelling[kind]
        if army.travelling:
            match.again()


def _placings_into_mounts(match: Match, army: Army) -> list[PlaceRider]:
    tables = match.tables
    zone = tables.ground.zones[army.token]
    listed = []
    for mount in army.mounts:
        if mount.piece.space in zone and mount.has_free_seat():
            placings = tables.moves.rider_placings[mount.piece.name]
            for kind in army.travelling:
                if kind in tables.can_ride:
                    listed.append(placings[kind])
    return listed


class Buying(TurnPhase):
    name = "buy"
    usage = (("buy UNIT …", "Buy one or several: buy horse 4 gunslinger sniper"), ("done", "Keep your other coins"))

    def moves(self, match: Match, seat: int) -> Sequence[Any]:
        army = match.state.armies[seat]
        return match.tables.leaders[army.character].purchases[army.coins]

    def play(self, match: Match, seat: int, move: Any) -> None:
        if move is DONE:
            match.report(events.stopped_buying, seat)
            return
        state = match.state
        army = state.armies[seat]
        army.coins -= move.cost
        state.bank += move.cost
        army.travelling[move.kind] = army.travelling.get(move.kind, 0) + 1
        match.used(seat, move.kind)
        match.report(events.bought, seat, move)
        if army.coins:
            match.again()
