"""The Harvest phase: a roll of the resource die for each worker whose owner wants it."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft import decks, moments, wording
from turnwright_warcraft.moves import DONE, Order
from turnwright_warcraft.phases.base import Choice
from turnwright_warcraft.state import EXHAUSTED, WORKER, Match

DEPLETING_ROLL = 3


class StartHarvest(tw.Automatic):
    name = "start-harvest"

    def run(self, match: Match, seat: int) -> None:
        decks.offer(match, moments.OWN_HARVEST, (seat,))


class Harvest(Choice):
    name = "harvest"
    usage = (
        ("harvest all", "roll for every worker on a mine or forest"),
        ("harvest HEX [N]", "roll for one worker there, or for N, or for `all`"),
        ("done", "keep the other workers free to build outposts"),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Order | str]:
        state, tables = match.state, match.tables
        player = state.players[seat]
        found: list[Order | str] = []
        for hex in player.pieces[WORKER]:
            if tables.yields[hex] and state.depletion[hex] < EXHAUSTED and player.idle_workers(hex):
                found.append(tables.harvests[hex])
        if found:
            found.append(DONE)
        return found

    def play(self, match: Match, seat: int, move: Order | str) -> None:
        if isinstance(move, str):
            if match.telling:
                match.tell(f"{tw.who(seat)} ends their Harvest.")
            return
        state, tables, hex = match.state, match.tables, move.hex
        player, faces = state.players[seat], tables.setup.resource_die
        amount = faces[match.chance.roll(len(faces)) - 1]
        player.harvested[hex] = player.harvested.get(hex, 0) + 1
        if tables.yields[hex] == "gold":
            player.gold += amount
        else:
            player.lumber += amount
        if depletes := amount >= DEPLETING_ROLL and tables.depletes:
            state.depletion[hex] += 1
        if match.telling:
            wear = f", which is now {'exhausted' if state.depletion[hex] == EXHAUSTED else 'depleted'}" * depletes
            match.tell(f"{tw.who(seat)} harvests {amount} {tables.yields[hex]} at {tables.names[hex]}{wear}.")
        match.again()

    def prompt(self, match: Match, seat: int) -> str:
        return "Harvest with `harvest all`, or one worker at a time. `always harvest` stops this question."

    def describe(self, match: Match, seat: int, move: Order | str) -> str:
        if isinstance(move, str):
            return ""
        workers = wording.several([WORKER] * match.state.players[seat].idle_workers(move.hex))
        return f"{match.tables.yields[move.hex]}, {workers}" + ", depleted" * match.state.depletion[move.hex]
