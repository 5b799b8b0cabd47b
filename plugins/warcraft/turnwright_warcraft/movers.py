"""Which pieces can still move in this Move, and which hexes are closed to them.

`State.movers` gives, for each stack, the steps left to each of its pieces, fewest first.
"""

import turnwright as tw
from turnwright_warcraft.hexes import HexSet, includes
from turnwright_warcraft.narration import refusals
from turnwright_warcraft.pieces import UNITS, WORKER
from turnwright_warcraft.state import Match, Movers, Player, Side, State, StepsLeft, stack_of


def at_start(match: Match, player: Player) -> Movers:
    """Every piece has its full speed, except that a builder stays where it is."""
    movers: Movers = {}
    for kind, at_full_speed in enumerate(match.tables.fresh):
        for hex, count in player.pieces[kind].items():
            movers[stack_of(kind, hex)] = at_full_speed[count]
    for work in player.works:
        if work.has_builder:
            take(movers, stack_of(WORKER, work.hex), tired=True)
    return movers


def most_steps(steps_left: StepsLeft) -> int:
    return steps_left[-1]


def fewest_steps(steps_left: StepsLeft) -> int:
    return steps_left[0]


def take(movers: Movers, stack: int, tired: bool) -> int:
    """Take out a stack's freshest piece, or its most tired, and return the steps that it had left."""
    steps_left = movers[stack]
    if len(steps_left) == 1:
        (steps,) = movers.pop(stack)
    else:
        steps = fewest_steps(steps_left) if tired else most_steps(steps_left)
        movers[stack] = tw.without(steps_left, steps)
    return steps


def add(movers: Movers, stack: int, steps: int) -> None:
    """Add a piece that has these steps left to a stack."""
    others = movers.get(stack)
    movers[stack] = tuple(sorted((*others, steps))) if others else (steps,)


def closed_hexes(state: State, side: Side) -> tuple[HexSet, ...]:
    """For each kind that moves, the hexes that it can't enter during this Move, whatever their terrain."""
    unescorted = _unescorted(state, side)
    to_units = side.full_of_units
    to_workers = side.full_of_workers | unescorted
    to_captives = unescorted
    return to_units, to_units, to_units, to_workers, to_captives


def _unescorted(state: State, side: Side) -> HexSet:
    """The hexes with an enemy piece and no unit of this side, which only units may enter."""
    return state.hostile & ~side.manned


def why_closed(match: Match, seat: int, kind: int, hex: int) -> str | None:
    """Why a piece can't enter the hex from any side, if it can't."""
    state, side = match.state, match.state.side_of(seat)
    if not match.tables.layout.admits(kind, hex):
        return refusals.mountain(match, hex)
    if not includes(closed_hexes(state, side)[kind], hex):
        return None
    if kind not in UNITS and includes(_unescorted(state, side), hex):
        return refusals.unescorted(match, kind, hex)
    return refusals.full_hex(match, kind, hex)
