"""Finding the way for a piece whose owner names only where it should go."""

from collections.abc import Collection

from turnwright_vankor_wars.pieces import LARGE
from turnwright_vankor_wars.state import Match, Piece


def find_route(match: Match, piece: Piece, home: int, start: int, goals: Collection[int]) -> list[int] | None:
    """The squares entered on a shortest way to a goal; of several such, the one that smushes the most.

    `home`, where the piece stands now, counts as empty. The way never starts a smush-off, nor comes next to an exit,
    except on its last square.
    """
    plan, state = match.tables.plan, match.state
    seen = {start}
    routes: dict[int, tuple[int, list[int]]] = {start: (0, [])}
    while routes:
        longer: dict[int, tuple[int, list[int]]] = {}
        for square, (smushed, route) in routes.items():
            is_returning = not plan.is_open[square]
            for onward in plan.ways[square]:
                other = None if onward == home else state.piece_at(onward)
                if onward in seen or (other and (piece.size != LARGE or other.seat == piece.seat or is_returning)):
                    continue
                is_taken_by_exit = any(near != square for near in plan.exits_beside[onward])
                if onward not in goals and (is_taken_by_exit or (other and other.size == LARGE)):
                    continue
                gain = smushed + (other.size if other and other.size != LARGE else 0)
                if onward not in longer or gain > longer[onward][0]:
                    longer[onward] = (gain, [*route, onward])
        if arrived := [longer[square] for square in longer if square in goals]:
            return max(arrived, key=lambda found: found[0])[1]
        seen.update(longer)
        routes = longer
    return None


def doors(match: Match, exits: Collection[int]) -> list[int]:
    """The squares from which these exits take a piece, but for those where a smush-off would come first."""
    squares = [square for exit_square in exits for square in match.tables.plan.ways[exit_square]]
    return [square for square in squares if not (other := match.state.piece_at(square)) or other.size != LARGE]
