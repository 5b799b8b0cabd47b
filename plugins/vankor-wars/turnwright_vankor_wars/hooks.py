"""The rules' table of contents."""

from collections.abc import Sequence
from typing import Any

import turnwright as tw
from turnwright_vankor_wars import advice, answers, drawing, narration, prospects, views
from turnwright_vankor_wars.combat import resolve
from turnwright_vankor_wars.moves import Leave, Move
from turnwright_vankor_wars.pieces import SIZES, Piece
from turnwright_vankor_wars.square_sets import NO_SQUARES
from turnwright_vankor_wars.state import Army, Match, State
from turnwright_vankor_wars.tabletop import describe_table
from turnwright_vankor_wars.turns import turns_of


@tw.hook
def setup(match: Match) -> State:
    armies = [Army({size: [] for size in SIZES}, held=NO_SQUARES) for _ in range(match.seats)]
    first_player = match.chance.pick(range(match.seats))
    state = State(armies, scores=[0] * match.seats, occupied=NO_SQUARES, first_player=first_player)
    for seat, pieces in enumerate(match.tables.starts):
        for size, square in pieces:
            state.put(Piece(seat, size), square)
    match.report(narration.first_player, first_player)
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
    no_last_turn_is_left = match.state.last_turns == ()  # See ending.py.
    return tw.Outcome(tw.ranks_by(scores), "last turns played") if no_last_turn_is_left else None


@tw.hook
def view(match: Match, seat: int | None) -> dict[str, Any]:
    return views.seen_by(match)


@tw.hook
def draw(match: Match, seat: int | None) -> tw.Board:
    return drawing.draw_board(match)


@tw.hook
def tabletop(match: Match, seat: int | None) -> tw.Tabletop:
    return describe_table(match)


@tw.hook
def standing_answers(match: Match, seat: int) -> Sequence[tw.StandingAnswer]:
    return answers.STANDING_ANSWERS


@tw.hook
def evaluate(match: Match, seat: int) -> float:
    return prospects.chance_of_winning(match, seat)


@tw.hook
def advise(match: Match, seat: int, moves: Sequence[Move | Leave]) -> Sequence[float]:
    return advice.merits(match, seat, moves)
