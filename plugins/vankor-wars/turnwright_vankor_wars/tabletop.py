"""The city as a tabletop, and what each move touches on it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

import turnwright as tw
from turnwright_vankor_wars.content import Plan, Terrain
from turnwright_vankor_wars.moves import END, ROLL, Leave, Move, Shot, Step, Trade
from turnwright_vankor_wars.pieces import EXIT_FACTOR, LARGE, MEDIUM, RANGES, SIZE_NAMES, SMALL
from turnwright_vankor_wars.state import Match

ICONS = Path(__file__).with_name("icons")
MARKS = "ABCD"
PIECE_TEXTS = {
    SMALL: f"A step costs 1 point. From a gun it shoots the first piece within {RANGES[SMALL]} squares.",
    MEDIUM: f"A step costs 2 points. From a gun it shoots any piece within {RANGES[MEDIUM]} squares.",
    LARGE: "A step costs 3 points. It smushes smaller enemies, and rolls off against a large.",
}


def _kind(name: str, text: str, symbol: str, tone: str = "plain") -> tw.Kind:
    return tw.Kind(name, text, symbol=symbol, icon=ICONS / f"{name}.svg", tone=tone)


KINDS = {
    **{name: _kind(name, PIECE_TEXTS[size], name[0].lower()) for size, name in SIZE_NAMES.items()},
    "sheltering": _kind("sheltering", "Pieces on an exit are out of play, and may return.", "E", "magenta"),
    "wheel": _kind("wheel", "A piece that starts its turn here gets a free step.", "o", "cyan"),
    "gun": _kind("gun", "A small or a medium here may shoot, which ends the turn.", "+", "orange"),
    "wall": _kind("wall", "Stops pieces and shots.", "███", "dim"),
    "exit": _kind("exit", f"Takes a piece that steps next to it, for {EXIT_FACTOR} times its pips.", "[E]", "magenta"),
    "quarter": tw.Kind("noble quarter", "Where the pieces start.", symbol=" : ", tone="brown"),
}
BUTTONS = {ROLL: "Roll the dice", END: "End turn"}


def describe_table(match: Match) -> tw.Tabletop:
    state, plan = match.state, match.tables.plan
    grid, points_left = plan.grid, f"{tw.plural(state.points, 'point')} left"
    return tw.Tabletop(
        kinds=KINDS,
        spaces=_squares(plan),
        columns=[name[0] for name in grid.names[: grid.width]],
        rows=[str(row + 1) for row in range(grid.height)],
        owners=[_owner(match, seat) for seat in range(match.seats)],
        pieces=list(_pieces(match)),
        dice=[tw.Dice("Rolled", state.dice, match.turn, points_left)] if state.dice and not match.outcome else [],
        notes=[f"Last turns: {tw.listing(map(tw.who, state.last_turns))}."] if state.last_turns else [],
    )


def touches(match: Match, seat: int, move: Move | Leave) -> list[tw.Pick | str]:
    names = match.tables.names
    match move:
        case Step(is_return=True):
            sheltering = tw.Pick.piece("sheltering", names[move.start])
            return [sheltering, f"Return a {SIZE_NAMES[move.size]}", tw.Pick.space(names[move.end])]
        case Step() | Shot():
            target = move.end if isinstance(move, Step) else move.target
            return [tw.Pick.piece(SIZE_NAMES[move.size], names[move.start], seat), tw.Pick.space(names[target])]
        case Trade():
            return [f"Trade {_counted(move.sizes)} for a die"]
        case Leave():
            return [tw.Pick.space(names[move.exit])]
    return [BUTTONS[move]]


@lru_cache(maxsize=16)
def _squares(plan: Plan) -> list[tw.Space]:
    spaces = []
    for square, terrain in enumerate(plan.terrain):
        row, column = divmod(square, plan.grid.width)
        kind = "" if terrain is Terrain.STREET else terrain.name.lower()
        spaces.append(tw.Space(plan.grid.names[square], column, row, label="", terrain=kind))
    return spaces


def _owner(match: Match, seat: int) -> tw.Owner:
    army = match.state.armies[seat]
    stats: dict[str, str | int] = {"in play": len(list(army.in_play()))}
    if army.on_exits:
        stats["on exits"] = _counted(piece.size for piece in army.on_exits)
    if army.captures:
        stats["captured"] = _counted(army.captures)
    return tw.Owner(tw.who(seat), MARKS[seat], tw.seat_tone(seat), stats)


def _pieces(match: Match) -> Iterator[tw.Piece]:
    """An exit holds any number of anyone's pieces, so they are shown as one stack."""
    names, armies = match.tables.names, match.state.armies
    for seat, army in enumerate(armies):
        yield from (tw.Piece(SIZE_NAMES[size], names[square], seat) for size, square in army.in_play())
    for square in match.tables.plan.exits:
        sizes = [[piece.size for piece in army.on_exits if piece.exit == square] for army in armies]
        whose = "; ".join(f"{tw.who(seat)}: {_counted(own)}" for seat, own in enumerate(sizes) if own)
        yield tw.Piece("sheltering", names[square], count=sum(map(len, sizes)), note=whose)


def _counted(sizes: Iterable[int]) -> str:
    return ", ".join(tw.plural(count, SIZE_NAMES[size]) for size, count in sorted(Counter(sizes).items(), reverse=True))
