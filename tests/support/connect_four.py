"""Connect Four, by Howard Wexler and Ned Strongin, as a plugin that gives bots no advice and no estimate."""

from dataclasses import dataclass

import turnwright as tw

COLUMNS, ROWS = "1234567", 6
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


@dataclass
class State:
    columns: list[list[int]]  # Each disc's seat, from the bottom.
    winner: int | None = None


def run_length(columns, seat, x, y, dx, dy):
    """How many of the seat's discs follow this one in a direction."""
    length = 0
    x, y = x + dx, y + dy
    while 0 <= x < len(columns) and 0 <= y < len(columns[x]) and columns[x][y] == seat:
        length, x, y = length + 1, x + dx, y + dy
    return length


class Drop(tw.Phase):
    name = "drop"

    def moves(self, match, seat):
        return [name for name, discs in zip(COLUMNS, match.state.columns, strict=True) if len(discs) < ROWS]

    def play(self, match, seat, move):
        columns, x = match.state.columns, COLUMNS.index(move)
        y = len(columns[x])
        columns[x].append(seat)
        for dx, dy in DIRECTIONS:
            if run_length(columns, seat, x, y, dx, dy) + run_length(columns, seat, x, y, -dx, -dy) >= 3:
                match.state.winner = seat


class Hooks:
    @tw.hook
    def setup(self, match):
        return State([[] for _ in COLUMNS])

    @tw.hook
    def turn_phases(self, match):
        return ("drop", 0), ("drop", 1)

    @tw.hook
    def scoring(self, match):
        return int(match.state.winner == 0), int(match.state.winner == 1)

    @tw.hook
    def outcome(self, match, scores):
        return None if match.state.winner is None else tw.Outcome(tw.ranks_by(scores), "four in a row")

    @tw.hook
    def view(self, match, seat):
        return {"columns": match.state.columns}


CONNECT_FOUR = tw.Game(
    id="connect-four",
    title="Connect Four",
    min_players=2,
    max_players=2,
    round_limit=len(COLUMNS) * ROWS // 2,
    state=State,
    hooks=Hooks(),
    phases=[Drop()],
    rules="Drop a disc in a column, from 1 to 7. Four in a row wins.",
)
