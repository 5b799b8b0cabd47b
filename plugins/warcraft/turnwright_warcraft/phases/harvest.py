"""The Harvest phase: a roll of the resource die for each worker whose owner wants it."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft import decks, moments
from turnwright_warcraft.commands import Typed
from turnwright_warcraft.moves import DONE, Order
from turnwright_warcraft.narration import field_events as events
from turnwright_warcraft.narration import prompts, refusals
from turnwright_warcraft.phases.base import Choice
from turnwright_warcraft.pieces import WORKER
from turnwright_warcraft.state import EXHAUSTED, Match, Player

DEPLETING_ROLL = 3


class StartHarvest(tw.Automatic):
    name = "start-harvest"

    def run(self, match: Match, seat: int) -> None:
        decks.offer_to(match, seat, moments.OWN_HARVEST)


class Harvest(Choice):
    name = "harvest"
    usage = (
        ("harvest all", "roll for every worker on a mine or forest"),
        ("harvest HEX [N]", "roll for one worker there, or for N, or for `all`"),
        ("done", "keep the other workers free to build outposts"),
    )
    prompt = staticmethod(prompts.harvest)
    describe = staticmethod(prompts.describe_harvest)

    def moves(self, match: Match, seat: int) -> Sequence[Order | str]:
        player = match.state.players[seat]
        found: list[Order | str] = []
        for hex in player.pieces[WORKER]:
            order = match.tables.harvests[hex]
            if not _against_harvesting(match, player, order):
                found.append(order)
        if found:
            found.append(DONE)
        return found

    def play(self, match: Match, seat: int, move: Order | str) -> None:
        if isinstance(move, str):
            match.report(events.phase_ended, seat, "Harvest")
            return
        state, tables, hex = match.state, match.tables, move.hex
        player, faces = state.players[seat], tables.setup.resource_die
        amount = faces[match.chance.roll(len(faces)) - 1]
        player.harvested[hex] = player.harvested.get(hex, 0) + 1
        if tables.yields[hex] == "gold":
            player.gold += amount
        else:
            player.lumber += amount
        depletes = amount >= DEPLETING_ROLL and tables.depletes
        if depletes:
            state.depletion[hex] += 1
        match.report(events.harvested, seat, amount, hex, depletes)
        match.again()

    def why_not(self, match: Match, seat: int, typed: Typed) -> str | None:
        if typed.verb != "harvest":
            return None
        if typed.hex is None:
            return refusals.HOW_TO_HARVEST
        return refusals.by(_against_harvesting, match, seat, match.tables.harvests[typed.hex])


def _against_harvesting(match: Match, player: Player, order: Order) -> refusals.Reason | None:
    if not match.tables.yields[order.hex]:
        return refusals.barren
    if match.state.depletion[order.hex] >= EXHAUSTED:
        return refusals.exhausted
    if not player.idle_workers(order.hex):
        return refusals.no_harvester
    return None
