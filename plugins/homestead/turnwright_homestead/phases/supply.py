"""The start of a turn: collecting coins, placing the units that have travelled, and buying more."""

from collections.abc import Sequence
from typing import Any

import turnwright as tw
from turnwright_homestead import wording
from turnwright_homestead.commands import TurnPhase
from turnwright_homestead.moves import DONE, Buy, Place
from turnwright_homestead.state import Match
from turnwright_homestead.tables import leader_of


class Collect(tw.Automatic):
    name = "collect"

    def run(self, match: Match, seat: int) -> None:
        state, tables = match.state, match.tables
        army = state.armies[seat]
        leader = tables.leaders[army.character]
        due = tables.ground.income(seat, army) + leader.extra_income
        coins = due if due <= state.bank else state.bank
        state.bank -= coins
        army.coins += coins
        state.moves_left, state.ready, state.token_has_moved = leader.moves, army.foot.copy(), False
        for mount in army.mounts:
            mount.settled, mount.has_moved = mount.riders, False
        if match.telling:
            short = f" of the {due} due, as the bank has no more" if coins < due else ""
            match.tell(f"{tw.who(seat)} collects {tw.plural(coins, 'coin')}{short}.")


class Placing(TurnPhase):
    name = "place"
    usage = (
        ("place UNIT SPACE", "On a space by your token: place 2 scout 1"),
        ("place UNIT MOUNT", "Into a mount there, for one move"),
        ("place all [SPACE]", "All that fit, there or else nearest the enemy"),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Any]:
        state = match.state
        army = state.armies[seat]
        if not army.travelling:
            return ()
        tables, token = match.tables, army.token
        room = tables.ground.room(seat, army, state.armies[1 - seat])
        listed: list[Any] = []
        for kind in army.travelling:
            placings = tables.placings[kind, token]
            listed += placings[room & placings.span]
        has_room = bool(listed)
        if state.moves_left:
            zone = tables.ground.zones[token]
            for mount in army.mounts:
                if mount.piece.space in zone and len(mount.riders) < mount.seats:
                    for kind in army.travelling:
                        if not tables.seats[kind]:
                            listed.append(tables.rider_placings[kind, mount.piece.name])
        if listed and not has_room:  # Nobody has to spend a move on placing.
            listed.append(DONE)
        return listed

    def play(self, match: Match, seat: int, move: Any) -> None:
        state = match.state
        army = state.armies[seat]
        if type(move) is Place:
            piece = move.piece
            kind = piece.name
            if move.seats:
                piece = army.add_mount(kind, move.seats, piece.space).piece
            else:
                army.add(piece)
                state.ready.append(piece)
            if match.telling:
                match.tell(f"{tw.who(seat)} places {wording.located(match.tables, piece)}.")
        elif move is DONE:
            match.tell(f"{tw.who(seat)} leaves the rest travelling.")
            return
        else:
            kind = move.kind
            army.mount_named(move.mount).board(kind)
            state.moves_left -= 1
            if match.telling:
                match.tell(f"{tw.who(seat)} places {match.tables.title(kind)} on {match.tables.title(move.mount)}.")
        if army.travelling[kind] > 1:
            army.travelling[kind] -= 1
        else:
            del army.travelling[kind]
        if army.travelling:
            match.again()

    def prompt(self, match: Match, seat: int) -> str:
        return f"Place {wording.counted(match.state.armies[seat].travelling)}, or type: place all"


class Buying(TurnPhase):
    name = "buy"
    usage = (("buy UNIT …", "Buy one or several: buy horse 4 gunslinger sniper"), ("done", "Keep your other coins"))

    def moves(self, match: Match, seat: int) -> Sequence[Any]:
        army = match.state.armies[seat]
        return match.tables.leaders[army.character].purchases[army.coins]

    def play(self, match: Match, seat: int, move: Any) -> None:
        state = match.state
        army = state.armies[seat]
        if move is DONE:
            if match.telling:
                match.tell(f"{tw.who(seat)} keeps {tw.plural(army.coins, 'coin')}.")
            return
        kind = move.kind
        army.coins -= move.cost
        state.bank += move.cost
        army.travelling[kind] = army.travelling.get(kind, 0) + 1
        match.used(seat, kind)
        if match.telling:
            match.tell(f"{tw.who(seat)} buys {match.tables.title(kind)} for {move.cost}.")
        if army.coins:
            match.again()

    def prompt(self, match: Match, seat: int) -> str:
        at_once = match.round == 1 or not leader_of(match, seat).units_travel
        coins = tw.plural(match.state.armies[seat].coins, "coin")
        return f"You have {coins}. What will you buy, to place {'now' if at_once else 'next turn'}?"

    def describe(self, match: Match, seat: int, move: Any) -> str:
        return wording.unit_card(match.tables, leader_of(match, seat), move.kind) if type(move) is Buy else ""
