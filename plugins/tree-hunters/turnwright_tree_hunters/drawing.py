"""One band for each player: the pieces seen from the side, their ratings, and how the hunt stands."""

import math
from collections.abc import Sequence

import turnwright as tw
from turnwright_tree_hunters.arrangements import Arrangement, Contact, Pose, beneath, groups, leaning_on
from turnwright_tree_hunters.combat import hunt
from turnwright_tree_hunters.content import Pyramid
from turnwright_tree_hunters.moves import in_words
from turnwright_tree_hunters.scoring import gain
from turnwright_tree_hunters.state import Match

WIDTH, PICTURE_WIDTH, BAND = 80, 19, 4
UPRIGHT_ART = ("/S\\", "/_M_\\", "/__L__\\")
FLAT_ART = ("[S>", "[=M=>", "[==L==>")
LEANING_ART = ("\nS\n \\", "\\\n M\n  \\", "\\\n L\n  \\")
MIRRORED_ART = ("\n  S\n /", "  /\n M\n/", "  /\n L\n/")
LEANING_WIDTH = 3
LEAN = math.radians(48)
STACK_RISE, NEST_INSET, GAP = 0.45, 0.16, 0.3  # In widths of the large's base.

Outline = list[tuple[float, float]]


def draw_board(match: Match) -> tw.Board:
    tables, state = match.tables, match.state
    board = tw.Board(WIDTH, BAND * match.seats + match.seats - 1)
    for seat, number in enumerate(state.arrangements):
        top, tone, left = (BAND + 1) * seat, tw.seat_tone(seat), PICTURE_WIDTH + 1
        arrangement, (offense, defense) = tables.arrangements[number], tables.ratings[number]
        _draw_art(board, top, arrangement, tone)
        _draw_shapes(board, top, arrangement, tables.trio, tone)
        board.text(left, top, tw.who(seat), tone)
        board.text(left, top + 1, f"offense {offense}   defense {defense}", "strong")
        board.text(left + 26, top + 1, f"points {match.scores[seat]} of {tables.target}")
        board.text(left, top + 2, in_words(arrangement), "dim")
        board.text(left, top + 3, prospect(match, seat))
    ring = " → ".join(tw.who(seat % match.seats) for seat in range(match.seats + 1))
    board.panel("Who hunts whom", [ring])
    return board


def prospect(match: Match, seat: int) -> str:
    prey, predator = match.tables.prey[seat], match.tables.predator[seat]
    if match.outcome:
        return f"hunted {tw.who(prey)}"
    if points := gain(match, seat):
        return f"set to score {points} from {tw.who(prey)}"
    _, prey_toll = hunt(match, seat)
    if prey_toll.losses > 0:
        return f"would score {prey_toll.losses}, but is stopped by {tw.who(predator)}"
    return f"held off by {tw.who(prey)}"


def _as_drawn(arrangement: Arrangement) -> tuple[Arrangement, int | None]:
    """A piece that leans on both others is drawn against one. If the other lies apart, it is drawn close behind.

    Returns the arrangement to draw, and the piece that comes close behind, if any.
    """
    for piece, placement in enumerate(arrangement):
        if placement.leans_on_both:
            other, upper = sorted(placement.supports, key=lambda support: (len(beneath(arrangement, support)), support))
            drawn = tuple(leaning_on(upper) if at == piece else placed for at, placed in enumerate(arrangement))
            return drawn, None if arrangement[upper].supports else other
    return arrangement, None


def _parts(arrangement: Arrangement, unit: Sequence[int]) -> tuple[list[int], list[int], list[int]]:
    """Those that lean from the left, the stack or nest, and those that lean from the right."""
    core = [piece for piece in unit if arrangement[piece].pose is not Pose.POISED]
    leaning = [piece for piece in unit if piece not in core]
    if len(leaning) == 2 and leaning[0] not in beneath(arrangement, leaning[1]):
        return leaning[:1], core, leaning[1:]
    return [], core, leaning


def _draw_art(board: tw.Board, top: int, arrangement: Arrangement, tone: str) -> None:
    x, floor = 1, top + BAND - 2
    arrangement, close_behind = _as_drawn(arrangement)
    for unit in groups(arrangement):
        x -= unit == [close_behind]
        left, core, right = _parts(arrangement, unit)
        for piece in left:
            board.art(x, top, MIRRORED_ART[piece], tone)
            x += LEANING_WIDTH
        if arrangement[core[0]].pose is Pose.UPRIGHT:
            width = len(UPRIGHT_ART[max(core)])
            for level, piece in enumerate(core):
                board.art(x, floor - level, UPRIGHT_ART[piece].center(width), tone)
        else:
            inner = "".join(
                UPRIGHT_ART[piece] if arrangement[piece].pose is Pose.UPRIGHT else FLAT_ART[piece][: piece + 2]
                for piece in reversed(core[1:])
            )
            board.art(x, floor, inner + FLAT_ART[core[0]], tone)
            width = len(inner + FLAT_ART[core[0]])
        x += width
        for piece in right:
            board.art(x, top, LEANING_ART[piece], tone)
            x += LEANING_WIDTH
        x += 1
    board.art(0, floor + 1, "▔" * (PICTURE_WIDTH - 1))


def side_view(arrangement: Arrangement, trio: Sequence[Pyramid]) -> list[Outline]:
    """Each piece's outline, with the units side by side on the table."""
    outlines: list[Outline] = []
    arrangement, close_behind = _as_drawn(arrangement)
    for unit in groups(arrangement):
        shapes = _unit_outlines(arrangement, unit, trio)
        start = _right_end(outlines) + GAP if outlines else 0
        shift = start - min(x for shape in shapes for x, _ in shape)
        if unit == [close_behind]:
            shift = _slide_to_touch(shapes[0], outlines[-1], side=1)
        outlines += [_moved(shape, shift, 0) for shape in shapes]
    return outlines


def _draw_shapes(board: tw.Board, top: int, arrangement: Arrangement, trio: Sequence[Pyramid], tone: str) -> None:
    outlines = side_view(arrangement, trio)
    width, height = _right_end(outlines), max(y for shape in outlines for _, y in shape)
    rows_per_base = min(1.7, (BAND - 0.1) / height, (PICTURE_WIDTH - 2) / 2 / width)
    indent, ground = (PICTURE_WIDTH - 1) / 2 - width * rows_per_base, top + BAND
    for shape in outlines:
        points = [(indent + 2 * x * rows_per_base, ground - y * rows_per_base) for x, y in shape]
        board.area([(round(x, 2), round(y, 2)) for x, y in points], tone)
    board.path([(0, ground), (PICTURE_WIDTH - 1, ground)])


def _unit_outlines(arrangement: Arrangement, unit: Sequence[int], trio: Sequence[Pyramid]) -> list[Outline]:
    """Side views, with y upward and the large's base as the unit of length."""
    left, core, right = _parts(arrangement, unit)
    sizes = [(pyramid.base / trio[-1].base, pyramid.height / trio[-1].base) for pyramid in trio]
    shapes: dict[int, Outline] = {}
    for piece in core:
        (base, height), (pose, contact, supports) = sizes[piece], arrangement[piece]
        shape = _tilted(base, height, 0 if pose is Pose.UPRIGHT else math.pi / 2 + math.atan(base / 2 / height))
        if not supports:
            shapes[piece] = shape
            continue
        (support,) = supports
        if contact is Contact.IN:
            mouth = shapes[support][1][0]
            shapes[piece] = _moved(shape, mouth - (base / 4 if pose is Pose.UPRIGHT else NEST_INSET), 0)
        else:
            tip_x, tip_y = shapes[support][2]
            rise = tip_y + (STACK_RISE if piece < support else NEST_INSET) - height
            shapes[piece] = _moved(shape, tip_x - shape[2][0], max(0, rise))
    for side, pieces in ((-1, left), (1, right)):
        for piece in pieces:
            shape = _tilted(*sizes[piece], -side * LEAN)
            (support,) = arrangement[piece].supports
            shapes[piece] = _moved(shape, _slide_to_touch(shape, shapes[support], side), 0)
    return list(shapes.values())


def _tilted(base: float, height: float, angle: float) -> Outline:
    """Left corner, right corner and tip, turned clockwise, with the lower corner at the origin."""
    foot = base if angle > 0 else 0
    cos, sin = math.cos(angle), math.sin(angle)
    corners = [(-foot, 0), (base - foot, 0), (base / 2 - foot, height)]
    return [(x * cos + y * sin, y * cos - x * sin) for x, y in corners]


def _slide_to_touch(shape: Outline, support: Outline, side: int) -> float:
    """How far right to move the shape so that, coming from that side, it just meets its support."""
    shifts = [
        theirs - mine
        for _, level in (*shape, *support)
        for mine in _crossings(shape, level)
        for theirs in _crossings(support, level)
    ]
    return side * max((side * shift for shift in shifts), default=0)


def _crossings(shape: Outline, level: float) -> list[float]:
    edges = zip(shape, [*shape[1:], shape[0]], strict=True)
    return [
        x1 + (x2 - x1) * (level - y1) / (y2 - y1)
        for (x1, y1), (x2, y2) in edges
        if y1 != y2 and min(y1, y2) <= level <= max(y1, y2)
    ]


def _moved(shape: Outline, right: float, up: float) -> Outline:
    return [(x + right, y + up) for x, y in shape]


def _right_end(outlines: Sequence[Outline]) -> float:
    return max(x for shape in outlines for x, _ in shape)
