"""The rules' table of contents."""

from collections.abc import Sequence
from typing import Any

import turnwright as tw
from turnwright_vankor_wars import advice, drawing, prospects
from turnwright_vankor_wars.combat import resolve
from turnwright_vankor_wars.content import Terrain
from turnwright_vankor_wars.moves import END, Leave, Move, Step, Trade
from turnwright_vankor_wars.pieces import SIZE_NAMES, SIZES
from turnwright_vankor_wars.state import Army, Match, Piece, State
from turnwright_vankor_wars.tables import turns_of


@tw.hook
def setup(match: Match) -> State:
    armies = [Army({size: [] for size in SIZES}, held=0) for _ in range(match.seats)]
    state = State(armies, [0] * match.seats, occupied=0, first_player=match.chance.pick(range(match.seats)))
    for seat, pieces in enumerate(match.tables.starts):
        for size, square in pieces:
            state.put(Piece(seat, size), square)
    if match.telling:
        match.tell(f"{tw.who(state.first_player)} goes first.")
    return state


@tw.hook
def turn_phases(match: Match) -> Sequence[tuple[str, int]]:
    state = match.state
    return match.tables.schedules[state.first_player] if state.last_turns is None else turns_of(state.last_turns)


@tw.hook
def combat(attacker: tw.Force, defender: tw.Force) -> tuple[tw.Toll, tw.Toll]:
    return resolve(attacker, defender)


@tw.hook
def scoring(match: Match) -> Sequence[int]:
    return match.state.scores


@tw.hook
def outcome(match: Match, scores: Sequence[int]) -> tw.Outcome | None:
    return tw.Outcome(tw.ranks_by(scores), "last turns played") if match.state.last_turns == () else None


@tw.hook
def view(match: Match, seat: int | None) -> dict[str, Any]:
    state, plan = match.state, match.tables.plan
    return {
        "city": {
            "id": match.options["city"],
            "width": plan.grid.width,
            "height": plan.grid.height,
            **{
                terrain.name.lower(): [match.tables.names[square] for square in plan.squares_of(terrain)]
                for terrain in (Terrain.WHEEL, Terrain.GUN, Terrain.WALL, Terrain.EXIT)
            },
        },
        "players": [_army_view(match, army) for army in state.armies],
        "first_player": state.first_player,
        "dice": list(state.dice),
        "points": state.points,
        "has_traded": state.has_traded,
        "last_turns": None if state.last_turns is None else list(state.last_turns),
    }


def _army_view(match: Match, army: Army) -> dict[str, Any]:
    names = match.tables.names
    return {
        "in_play": {names[square]: SIZE_NAMES[size] for size, square in sorted(army.in_play())},
        "on_exits": [{"exit": names[square], "size": SIZE_NAMES[size]} for square, size in army.on_exits],
        "captures": [SIZE_NAMES[size] for size in army.captures],
        "traded": [SIZE_NAMES[size] for size in army.traded],
    }


@tw.hook
def draw(match: Match, seat: int | None) -> tw.Board:
    return drawing.draw_city(match)


@tw.hook
def standing_answers(match: Match, seat: int) -> Sequence[tw.StandingAnswer]:
    return (
        tw.StandingAnswer("end", "End my turn when all I could do is trade or return, except my last.", _end_if_spent),
        tw.StandingAnswer("any-exit", "Between two exits, take the first.", _first_exit),
    )


def _end_if_spent(match: Match, seat: int, moves: Sequence[Move]) -> str | None:
    others = [move for move in moves if not (isinstance(move, Trade) or (isinstance(move, Step) and move.is_return))]
    return END if others == [END] and not match.state.last_turns else None


def _first_exit(match: Match, seat: int, moves: Sequence[Move | Leave]) -> Leave | None:
    return moves[0] if isinstance(moves[0], Leave) else None


@tw.hook
def evaluate(match: Match, seat: int) -> float:
    return prospects.winning_chance(match, seat)


@tw.hook
def advise(match: Match, seat: int, moves: Sequence[Move | Leave]) -> Sequence[float]:
    return advice.rate_moves(match, seat, moves)
