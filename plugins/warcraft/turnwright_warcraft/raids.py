"""The destruction of workers, outposts and captives, which don't fight."""

from turnwright_warcraft import endings, forces
from turnwright_warcraft.hexes import EVERY_HEX, HexSet, includes
from turnwright_warcraft.narration import field_events as events
from turnwright_warcraft.pieces import CIVILIANS
from turnwright_warcraft.state import Match


def raze(match: Match, within: HexSet = EVERY_HEX) -> None:
    """Destroy the workers and outposts that share one of these hexes with enemy units."""
    for seat, player in enumerate(match.state.players):
        lose_civilians(match, seat, forces.enemy_units(match.state, player) & within)
    endings.tend_captives(match)


def lose_civilians(match: Match, seat: int, overrun: HexSet) -> None:
    """Destroy the seat's workers and outposts in these hexes. A captive goes back to prison."""
    player = match.state.players[seat]
    raided = {hex for kind in CIVILIANS for hex in player.pieces[kind] if includes(overrun, hex)}
    for hex in sorted(raided):
        lost = player.pieces_at(hex, CIVILIANS)
        for kind in lost:
            forces.destroy(match, player, kind, hex)
        match.report(events.civilians_lost, seat, lost, hex)
        abandon_works(match, seat, hex)


def abandon_works(match: Match, seat: int, hex: int) -> None:
    """A builder's death cancels its work."""
    for work in forces.cancel_unmanned_works(match.state.players[seat], hex):
        match.report(events.work_lost, seat, work)
