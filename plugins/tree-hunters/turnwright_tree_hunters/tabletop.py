"""A row for each player: their pieces seen from the side, and then each piece by itself, to be picked."""

from collections.abc import Iterator
from functools import lru_cache

import turnwright as tw
from turnwright_tree_hunters.arrangements import PIECES, Arrangement, Placement, Pose, from_the_ground
from turnwright_tree_hunters.content import NAMES, Pyramid
from turnwright_tree_hunters.drawing import prospect, side_view
from turnwright_tree_hunters.lifting import changed_pieces
from turnwright_tree_hunters.moves import Rearrange, clause, in_words
from turnwright_tree_hunters.state import Match, arrangement_of

MARKS = "ABCDEFGH"
WIDTH, HEIGHT = 3.25, 3  # Of each space.
POSE_TEXTS = {
    Pose.UPRIGHT: "Upright, its pips count for defense, if it is part of a unit.",
    Pose.FLAT: "Flat, its pips count for offense, if it is part of a unit.",
    Pose.POISED: "Poised, it gives no pips, but next turn it may move as well as another piece.",
}
TURNED_BY = {Pose.UPRIGHT: 0, Pose.FLAT: 90, Pose.POISED: 45}  # Degrees.
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="{}">{}</svg>'


def _piece_kind(piece: int, pose: Pose) -> tw.Kind:
    reach, half_base = 6 + 2.5 * piece, 3.5 + 1.5 * piece
    outline = f'<path d="M0 {-reach}L{half_base} {reach}H{-half_base}z" transform="rotate({TURNED_BY[pose]})"/>'
    return tw.Kind(NAMES[piece], POSE_TEXTS[pose], icon=SVG.format("-12 -12 24 24", outline))


PIECE_KINDS = {f"{NAMES[piece]} {pose}": _piece_kind(piece, pose) for piece in PIECES for pose in Pose}


def describe_table(match: Match) -> tw.Tabletop:
    seats = range(match.seats)
    arrangements = [arrangement_of(match, seat) for seat in seats]
    pieces = [piece for seat in seats for piece in _pieces(seat, arrangements[seat])]
    kinds = {f"tree {seat}": _whole_kind(arrangements[seat], match.tables.trio) for seat in seats}
    kinds |= {piece.kind: PIECE_KINDS[piece.kind] for piece in pieces if piece.kind in PIECE_KINDS}
    return tw.Tabletop(
        kinds=kinds,
        spaces=[space for seat in seats for space in _row(match, seat)],
        pieces=pieces,
        owners=[_owner(match, seat) for seat in seats],
        notes=[f"First to {match.tables.target}. Score what your offense has over your prey's defense."],
    )


def touches(match: Match, seat: int, move: Rearrange) -> list[tw.Pick | str]:
    """Each piece that moves, from the ground up, and then its new place."""
    before, after = arrangement_of(match, seat), match.tables.arrangements[move.result]
    picks: list[tw.Pick | str] = []
    for piece in from_the_ground(after):
        if piece in changed_pieces(before, after):
            kind = f"{NAMES[piece]} {before[piece].pose}"
            picks += [tw.Pick.piece(kind, _space_of(seat, piece), seat), _place(piece, after[piece])]
    return picks or ["Pass"]


def _space_of(seat: int, piece: int) -> str:
    return f"{MARKS[seat]}{piece + 1}"


def _place(piece: int, placement: Placement) -> str:
    return clause(piece, placement).removeprefix(f"{NAMES[piece]} ")


def _row(match: Match, seat: int) -> Iterator[tw.Space]:
    offense, defense = match.tables.ratings[match.state.arrangements[seat]]
    top = seat * HEIGHT
    yield tw.Space(MARKS[seat], 0, top, width=WIDTH, height=HEIGHT, label="", note=f"off {offense} def {defense}")
    for piece, placement in enumerate(arrangement_of(match, seat)):
        place = _place(piece, placement).replace("leans on", "leans").replace("stands in", "up in")
        left = WIDTH * (piece + 1)
        yield tw.Space(_space_of(seat, piece), left, top, width=WIDTH, height=HEIGHT, label="", note=place)


def _pieces(seat: int, arrangement: Arrangement) -> Iterator[tw.Piece]:
    yield tw.Piece(f"tree {seat}", MARKS[seat], seat)
    for piece, placement in enumerate(arrangement):
        yield tw.Piece(f"{NAMES[piece]} {placement.pose}", _space_of(seat, piece), seat, note=_place(piece, placement))


def _owner(match: Match, seat: int) -> tw.Owner:
    return tw.Owner(tw.who(seat), MARKS[seat], tw.seat_tone(seat), {"hunt:": prospect(match, seat)})


@lru_cache(maxsize=512)
def _whole_kind(arrangement: Arrangement, trio: tuple[Pyramid, ...]) -> tw.Kind:
    outlines = side_view(arrangement, trio)
    width, height = (max(corner[axis] for shape in outlines for corner in shape) for axis in (0, 1))
    shapes = "".join(
        '<polygon points="{}"/>'.format(" ".join(f"{x:.2f},{-y:.2f}" for x, y in shape)) for shape in outlines
    )
    frame = f"-0.1 {-height - 0.1:.2f} {width + 0.2:.2f} {height + 0.2:.2f}"
    icon = SVG.format(frame, f'<g fill-opacity="0.35" stroke="#000" stroke-width="0.09">{shapes}</g>')
    return tw.Kind("all three", f"{in_words(arrangement).capitalize()}.", symbol="*", icon=icon)
