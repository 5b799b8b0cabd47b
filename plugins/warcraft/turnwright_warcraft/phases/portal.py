"""Sending units through a Town Portal, and finding room for those that overflow."""

from collections.abc import Sequence
from typing import NamedTuple

import turnwright as tw
from turnwright_warcraft import endings, forces
from turnwright_warcraft.moves import Order
from turnwright_warcraft.narration import field_events as events
from turnwright_warcraft.narration import prompts
from turnwright_warcraft.phases.base import Choice
from turnwright_warcraft.phases.movement import intrude
from turnwright_warcraft.pieces import KINDS, ROOM, UNITS
from turnwright_warcraft.state import Match


class Transit(NamedTuple):
    """The detail of a `Portal` step."""

    source: int
    destination: int  # The town or an outpost.
    travellers: tuple[int, ...]  # The kinds still to be placed.


def open_portal(match: Match, seat: int, source: int, destination: int) -> None:
    travellers = match.state.players[seat].pieces_at(source, UNITS)
    if match.state.side_of(seat).units[destination] + len(travellers) > ROOM:
        match.push(Portal.name, seat, Transit(source, destination, travellers))
    else:
        _send(match, seat, travellers, source, destination)


def _send(match: Match, seat: int, kinds: Sequence[int], source: int, target: int) -> None:
    player = match.state.players[seat]
    for kind in kinds:
        forces.lift(match, player, kind, source)
        forces.drop(match, player, kind, target)
    match.report(events.teleported, kinds, target)
    intrude(match, seat, target)
    endings.tend_captives(match)


class Portal(Choice):
    """Where not all fit, their player places them one by one. A unit with no room anywhere stays."""

    name = "portal"
    usage = (("place KIND HEX", "put one of the travelling units there"),)

    def moves(self, match: Match, seat: int) -> Sequence[Order]:
        transit, names = Transit(*match.detail), match.tables.names
        return [
            Order(f"place {KINDS[kind]} {names[hex]}", "place", kind, hex)
            for kind in dict.fromkeys(transit.travellers)
            for hex in _landings(match, seat, transit, kind)
        ]

    def play(self, match: Match, seat: int, move: Order) -> None:
        transit = Transit(*match.detail)
        _send(match, seat, [move.kind], transit.source, move.hex)
        match.again(transit._replace(travellers=tw.without(transit.travellers, move.kind)))

    def prompt(self, match: Match, seat: int) -> str:
        transit = Transit(*match.detail)
        return prompts.portal(match, transit.destination, transit.travellers)


def _landings(match: Match, seat: int, transit: Transit, kind: int) -> list[int]:
    """The destination while it has room, and then the hexes beside it that have room and no enemy units."""
    state, units = match.state, match.state.side_of(seat).units
    if units[transit.destination] < ROOM:
        return [transit.destination]
    beside = match.tables.layout.links(kind)[transit.destination]
    with_room = [hex for hex in beside if units[hex] < ROOM or hex == transit.source]
    return [hex for hex in with_room if not forces.is_occupied(state, state.players[seat], hex)]
