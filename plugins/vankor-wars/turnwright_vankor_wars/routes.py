"""Finding the way for a piece whose owner names only where it should go."""

from collections.abc import Collection
from typing import NamedTuple

from turnwright_vankor_wars.exits import exits_that_take
from turnwright_vankor_wars.movement import Occupant, why_not_enter
from turnwright_vankor_wars.pieces import LARGE, Piece
from turnwright_vankor_wars.state import Match


class _Route(NamedTuple):
    pips_smushed: int
    squares: list[int]


def find_route(match: Match, piece: Piece, home: int, start: int, goals: Collection[int]) -> list[int] | None:
    """The squares entered on a shortest way to a goal; of several such, the one that smushes the most.

    `home`, where the piece stands now, counts as empty. The way never starts a smush-off, nor comes next to an exit,
    except on its last square.
    """
    plan, state = match.tables.plan, match.state
    seen = {start}
    routes = {start: _Route(0, [])}  # By the square at which each ends.
    while routes:
        longer: dict[int, _Route] = {}
        for square, route in routes.items():
            is_return = not plan.is_open[square]
            for onward in plan.ways[square]:
                other = None if onward == home else state.piece_at(onward)
                if onward in seen or why_not_enter(piece.size, Occupant.seen_by(piece.seat, other), is_return):
                    continue
                is_smush_off = other is not None and other.size == LARGE
                if onward not in goals and (is_smush_off or exits_that_take(plan, square, onward)):
                    continue
                smushed = route.pips_smushed + (other.size if other and not is_smush_off else 0)
                if onward not in longer or smushed > longer[onward].pips_smushed:
                    longer[onward] = _Route(smushed, [*route.squares, onward])
        if arrived := [longer[square] for square in longer if square in goals]:
            return max(arrived, key=lambda route: route.pips_smushed).squares
        seen.update(longer)
        routes = longer
    return None


def doors(match: Match, exits: Collection[int]) -> list[int]:
    """The squares from which these exits take a piece, but for those where a smush-off would come first."""
    squares = [square for exit_square in exits for square in match.tables.plan.ways[exit_square]]
    return [square for square in squares if not (other := match.state.piece_at(square)) or other.size != LARGE]
