"""The city from above, with the turn's dice and a key beside it, and each player's holdings below."""

from collections.abc import Iterable
from math import cos, pi, sin

import turnwright as tw
from turnwright_vankor_wars.content import Terrain
from turnwright_vankor_wars.pieces import SIZE_NAMES, SIZES, Piece
from turnwright_vankor_wars.state import Match

WIDTH, MARGIN, CELL, KEY_WIDTH = 80, 3, 3, 31
LETTERS = {size: name[0].upper() for size, name in SIZE_NAMES.items()}
ART = {
    Terrain.STREET: (" · ", "dim"),
    Terrain.QUARTER: (" : ", "dim"),
    Terrain.WHEEL: (" o ", "cyan"),
    Terrain.GUN: (" + ", "orange"),
    Terrain.WALL: ("███", "dim"),
    Terrain.EXIT: ("[E]", "magenta"),
}
GROUND_TONES = {Terrain.WALL: "strong", Terrain.QUARTER: "brown"}
KEY = {
    Terrain.WHEEL: "wheel: a free step",
    Terrain.GUN: "gun: S shoots 3, M 2",
    Terrain.EXIT: "exit: 5 times the pips",
    Terrain.WALL: "wall",
    Terrain.QUARTER: "noble quarter",
}
PIECE_KEY = {size: f"{name}: {size} a step" for size, name in SIZE_NAMES.items()}


def draw_board(match: Match) -> tw.Board:
    plan, state = match.tables.plan, match.state
    grid = plan.grid
    key_left = MARGIN + CELL * grid.width + 3
    is_key_beside = key_left + KEY_WIDTH <= WIDTH
    board = tw.Board(WIDTH if not is_key_beside else key_left + KEY_WIDTH, grid.height + 1)
    for column in range(grid.width):
        board.text(MARGIN + CELL * column + 1, 0, grid.names[column][0], "dim")
    for row in range(grid.height):
        board.text(0, row + 1, f"{row + 1:2}", "dim")
    for square in grid.squares:
        row, column = divmod(square, grid.width)
        _draw_square(board, MARGIN + CELL * column, row + 1, plan.terrain[square], state.piece_at(square))
    if is_key_beside:
        _draw_key(board, match, key_left, 1)
    else:
        _draw_key(board, match, MARGIN, board.height + 1)
    for seat in range(match.seats):
        board.panel(f"{seat + 1} {tw.who(seat)}", [_holdings(match, seat)], tw.seat_tone(seat))
    if state.last_turns:
        board.panel("Last turns", [tw.listing(map(tw.who, state.last_turns))])
    return board


def _draw_square(board: tw.Board, x: int, y: int, terrain: Terrain, piece: Piece | None) -> None:
    art, tone = ART[terrain]
    board.cell(x, y, CELL, 1, GROUND_TONES.get(terrain, tone))
    if piece:
        if terrain in (Terrain.WHEEL, Terrain.GUN):
            board.art(x, y, art[1], tone)
        _draw_pyramid(board, x, y, piece.size, tw.seat_tone(piece.seat))
        board.text(x + 2, y, str(piece.seat + 1), tw.seat_tone(piece.seat))
        return
    board.art(x, y, art, tone)
    across, down = x + CELL / 2, y + 0.5
    if terrain is Terrain.WHEEL:
        angles = [corner * pi / 6 for corner in range(12)]
        board.area([(round(across + 0.7 * cos(at), 2), round(down + 0.35 * sin(at), 2)) for at in angles], tone)
    elif terrain is Terrain.GUN:
        board.path([(across - 0.7, down), (across + 0.7, down)], tone)
        board.path([(across, down - 0.35), (across, down + 0.35)], tone)
    elif terrain is Terrain.WALL:
        board.path([(x, y), (x + CELL, y + 1), (x + CELL, y), (x, y + 1)], "strong")
    elif terrain is Terrain.EXIT:
        board.text(x + 1, y, "E", tone)


def _draw_pyramid(board: tw.Board, x: int, y: int, size: int, tone: str) -> None:
    board.art(x + 1, y, LETTERS[size], tone)
    middle, foot, half_base, height = x + 1.1, y + 0.9, 0.1 + 0.25 * size, 0.12 + 0.23 * size
    corners = [(middle - half_base, foot), (middle + half_base, foot), (middle, foot - height)]
    board.area([(round(across, 2), round(down, 2)) for across, down in corners], tone)


def _draw_key(board: tw.Board, match: Match, x: int, y: int) -> None:
    state = match.state
    if state.dice and match.outcome is None:
        board.text(x, y, "Dice  " + " ".join(f"[{die}]" for die in state.dice), "strong")
        board.text(x, y + 1, f"{tw.plural(state.points, 'point')} left to spend", "strong")
    y += 3
    for size in SIZES:
        _draw_pyramid(board, x, y, size, "plain")
        board.text(x + CELL + 1, y, PIECE_KEY[size], "dim")
        y += 1
    board.text(x + 1, y, "1  its owner's number", "dim")
    y += 1
    for terrain, meaning in KEY.items():
        y += 1
        _draw_square(board, x, y, terrain, None)
        board.text(x + CELL + 1, y, meaning, "dim")
    board.height = max(board.height, y + 1)


def _holdings(match: Match, seat: int) -> str:
    army = match.state.armies[seat]
    parts = [f"{sum(map(len, army.squares.values()))} in play"]
    if army.captures:
        parts.append(f"captured {_tally(army.captures)}")
    if army.on_exits:
        exits = dict.fromkeys(square for square, _ in army.on_exits)
        waiting = [
            f"{match.tables.names[square]} {_tally(size for at, size in army.on_exits if at == square)}"
            for square in exits
        ]
        parts.append(f"on exits {', '.join(waiting)}")
    return "; ".join(parts)


def _tally(sizes: Iterable[int]) -> str:
    return "".join(LETTERS[size] for size in sorted(sizes, reverse=True))
