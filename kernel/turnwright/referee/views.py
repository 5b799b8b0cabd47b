"""The one way out of a running match: what a seat, or a spectator, is shown."""

from collections.abc import Sequence

from turnwright.core.host_match import HostMatch
from turnwright.core.values import Json
from turnwright.kit.board import Board, board_data
from turnwright.kit.tabletop import pick_key, tabletop_data
from turnwright.referee.naming import with_names

MAX_MOVES_DESCRIBED = 400


def visible(match: HostMatch, seat: int | None, over: bool = False, *, with_tabletop: bool = False) -> Json:
    """Seats are still numbers here. The conformance kit checks that none of this depends on a secret."""
    if match.choices:  # Each waiting seat has its own question. The others see the first seat's step.
        match = match.copy()
        match.turn_to(seat if seat is not None and seat in match.waiting else match.waiting[0])
    hooks, phase = match.rules.hooks, match.current
    view = hooks["view"](match, seat)
    running = match.outcome is None and not over
    seen = {
        "round": match.round,
        "round_limit": match.options["round-limit"],
        "phase": match.phase if running else None,
        "turn": match.turn if running else None,
        "scores": list(match.scores),
        "view": view,
        "board": board_data(hooks["draw"](match, seat) or _listed(view)),
        "moves": [],
        "prompt": "",
        "notes": {},
        "usage": [],
    }
    if running and seat == match.seat:
        described = match.moves if len(match.moves) <= MAX_MOVES_DESCRIBED else ()
        seen["moves"] = [str(move) for move in match.moves]
        seen["prompt"] = phase.prompt(match, seat)
        seen["notes"] = {str(move): note for move in described if (note := phase.describe(match, seat, move))}
        seen["usage"] = [list(line) for line in phase.usage]
    if with_tabletop:  # It is larger than all the rest, so only clients that draw it ask for it.
        table = hooks["tabletop"](match, seat)
        seen["tabletop"] = table and tabletop_data(table)
        own_moves = match.moves if seen["moves"] else ()
        seen["picks"] = {str(move): list(map(pick_key, phase.touches(match, seat, move))) for move in own_moves}
    return seen


def named(seen: Json, names: Sequence[str]) -> Json:
    """With players' names in its text. The marks are the bulk of it and seldom name anyone, so few are copied."""
    board = seen["board"]
    shown: Json = with_names({**seen, "board": {**board, "marks": []}}, names)
    shown["board"]["marks"] = [
        with_names(mark, names) if "<seat " in str(mark.get("text")) else mark for mark in board["marks"]
    ]
    return shown


def _listed(view: Json) -> Board:
    board = Board()
    board.panel("Table", [f"{key}: {_in_words(value)}" for key, value in view.items()])
    return board


def _in_words(value: object) -> str:
    if not isinstance(value, list | tuple):
        return str(value)
    is_nested = any(isinstance(item, list | tuple) for item in value)
    return (" | " if is_nested else ", ").join(map(_in_words, value)) or "none"
