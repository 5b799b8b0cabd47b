"""Sending units through a Town Portal, and finding room for those that overflow."""

from collections.abc import Sequence

from turnwright_warcraft import forces, scoring, wording
from turnwright_warcraft.moves import Order
from turnwright_warcraft.phases.base import Choice
from turnwright_warcraft.phases.movement import intrude
from turnwright_warcraft.state import FLYING, KINDS, ROOM, UNITS, Match


def open_portal(match: Match, seat: int, source: int, gate: int) -> None:
    player = match.state.players[seat]
    travellers = tuple(kind for kind in UNITS for _ in range(player.pieces[kind].get(source, 0)))
    if len(travellers) > ROOM - match.state.sides[player.side].units[gate]:
        match.push(Portal.name, seat, (source, gate, travellers))
    else:
        _send(match, seat, travellers, source, gate)


def _send(match: Match, seat: int, kinds: Sequence[int], source: int, target: int) -> None:
    player = match.state.players[seat]
    for kind in kinds:
        forces.lift(match, player, kind, source)
        forces.drop(match, player, kind, target)
    match.tell(f"The portal takes {wording.several(kinds)} to {match.tables.names[target]}.")
    intrude(match, seat, target)
    scoring.tend_captives(match)


class Portal(Choice):
    """Its detail is the hex left, the town or outpost, and the kinds still to be placed."""

    name = "portal"
    usage = (("place KIND HEX", "put one of the travelling units there"),)

    def moves(self, match: Match, seat: int) -> Sequence[Order]:
        source, gate, travellers = match.detail
        state, layout = match.state, match.tables.layout
        units = state.sides[state.players[seat].side].units
        guarded = forces.enemy_units(state, state.players[seat])
        found = []
        for kind in dict.fromkeys(travellers):
            around = (layout.neighbours if kind == FLYING else layout.paths)[gate]
            beside = [hex for hex in around if (units[hex] < ROOM or hex == source) and not guarded >> hex & 1]
            for hex in [gate] if units[gate] < ROOM else beside:
                found.append(Order(f"place {KINDS[kind]} {layout.names[hex]}", "place", kind, hex))
        return found

    def play(self, match: Match, seat: int, move: Order) -> None:
        source, gate, travellers = match.detail
        at = travellers.index(move.kind)
        _send(match, seat, [move.kind], source, move.hex)
        match.again((source, gate, travellers[:at] + travellers[at + 1 :]))

    def prompt(self, match: Match, seat: int) -> str:
        _, gate, travellers = match.detail
        return f"{match.tables.names[gate]} has no room for all. Place one of {wording.several(travellers)}."
