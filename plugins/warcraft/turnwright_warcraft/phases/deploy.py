"""The Deploy phase: trained pieces come onto the map, and works are finished."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft import forces, scoring, wording
from turnwright_warcraft.moves import DONE, Order
from turnwright_warcraft.phases.base import Choice
from turnwright_warcraft.state import KINDS, OUTPOST, ROOM, TRAINED, WORKER, Match, Player, Work

_NOTHING_IN_TRAINING = [0] * len(TRAINED)
_FINISH_BUILDING = [Order(f"finish {KINDS[kind]}", "finish", kind) for kind in TRAINED]


class Deploy(Choice):
    name = "deploy"
    usage = (
        ("deploy all [HEX]", "finish every work, and deploy all that fits in the town or that outpost"),
        ("deploy [N] KIND [HEX]", "put trained pieces in the town or at an outpost"),
        ("finish KIND", "finish a building, or `finish outpost HEX`, and free its worker"),
        ("done", "leave the rest waiting"),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Order | str]:
        state, tables = match.state, match.tables
        player = state.players[seat]
        found: list[Order | str] = []
        for work in player.works:
            if (order := _finishing(match, work)) not in found:
                found.append(order)
        if player.training != _NOTHING_IN_TRAINING:
            side, outposts = state.sides[player.side], player.pieces[OUTPOST]
            sites = dict.fromkeys((player.town, *outposts)) if outposts else (player.town,)
            for kind in TRAINED:
                if player.training[kind]:
                    for hex in sites:
                        if (side.workers if kind == WORKER else side.units)[hex] < ROOM:
                            found.append(tables.deploys[kind][hex])
        if found or state.clash:
            found.append(DONE)
        return found

    def play(self, match: Match, seat: int, move: Order | str) -> None:
        state = match.state
        if isinstance(move, str):
            if match.telling:
                match.tell(f"{tw.who(seat)} ends their Deploy.")
            if state.clash:
                match.push("aftermath", seat, False)
            return
        player = state.players[seat]
        if move.verb == "finish":
            _finish(match, seat, player, move)
        else:
            player.training[move.kind] -= 1
            forces.drop(match, player, move.kind, move.hex)
            if forces.enemy_pieces(state, player) >> move.hex & 1:
                state.clash = True
            if match.telling:
                match.tell(f"{tw.who(seat)} deploys {wording.one(move.kind)} at {match.tables.names[move.hex]}.")
            scoring.tend_captives(match)
        match.again()

    def prompt(self, match: Match, seat: int) -> str:
        return "Deploy with `deploy all`, or one piece at a time. `always deploy` stops this question."

    def describe(self, match: Match, seat: int, move: Order | str) -> str:
        if isinstance(move, str) or move.verb == "finish":
            return ""
        is_occupied = forces.enemy_units(match.state, match.state.players[seat]) >> move.hex & 1
        return "among enemy units" if is_occupied else ""


def _finishing(match: Match, work: Work) -> Order:
    if work.kind == OUTPOST:
        return Order(f"finish outpost {match.tables.names[work.hex]}", "finish", OUTPOST, work.hex)
    return _FINISH_BUILDING[work.kind]


def _finish(match: Match, seat: int, player: Player, order: Order) -> None:
    alike = [
        work for work in player.works if work.kind == order.kind and (work.kind != OUTPOST or work.hex == order.hex)
    ]
    work = max(alike)  # Of two alike, the one that frees a worker.
    player.works.remove(work)
    if work.kind == OUTPOST:
        forces.drop(match, player, OUTPOST, work.hex)
    else:
        player.buildings[work.kind] += 1
    if match.telling:
        match.tell(f"{tw.who(seat)} finishes their {wording.work(match, work)}.")
