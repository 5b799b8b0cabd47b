"""A board's plain data as lines of toned text."""

import textwrap
from itertools import groupby

from turnwright.core.values import Json
from turnwright.kit.board import MAX_WIDTH

Line = list[tuple[str, str]]  # (text, tone)


def board_lines(board: Json, width: int = MAX_WIDTH) -> list[Line]:
    lines = _picture(board, width)
    for panel in board["panels"]:
        title, rows = panel["title"], panel["lines"]
        if len(rows) == 1 and len(title) + len(rows[0]) + 2 <= width:
            lines.append([(f"{title}: ", _strong(panel["tone"])), (rows[0], "plain")])
            continue
        lines += [[(part, _strong(panel["tone"]))] for part in textwrap.wrap(title, width)]
        for row in rows:
            lines += [
                [(part, "plain")] for part in textwrap.wrap(row, width, initial_indent="  ", subsequent_indent="    ")
            ]
    return lines


def _strong(tone: str) -> str:
    return "strong" if tone == "plain" else tone


def _picture(board: Json, width: int) -> list[Line]:
    cells = [[(" ", "plain")] * width for _ in range(board["height"])]
    for mark in board["marks"]:
        if mark["kind"] in ("text", "art") and 0 <= mark["y"] < len(cells):
            for x, character in enumerate(mark["text"], mark["x"]):
                if 0 <= x < width and (character != " " or mark["kind"] == "text"):
                    cells[mark["y"]][x] = (character, mark["tone"])
    for row in cells:
        while row and row[-1][0] == " ":
            row.pop()
    return [
        [("".join(cell[0] for cell in run), tone) for tone, run in groupby(row, lambda cell: cell[1])] for row in cells
    ]
