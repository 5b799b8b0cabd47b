"""The rules' table of contents."""

from collections.abc import Sequence
from typing import Any

import turnwright as tw
from turnwright_tree_hunters import advice, drawing, narration, views
from turnwright_tree_hunters.arrangements import NEST
from turnwright_tree_hunters.combat import resolve
from turnwright_tree_hunters.moves import Rearrange
from turnwright_tree_hunters.state import Match, State
from turnwright_tree_hunters.tabletop import describe_table


@tw.hook
def setup(match: Match) -> State:
    chosen = match.options["first-player"]
    first = chosen - 1 if chosen else match.chance.pick(range(match.seats))
    match.report(narration.first_player, first)
    return State([match.tables.arrangements.index(NEST)] * match.seats, [0] * match.seats, first)


@tw.hook
def turn_phases(match: Match) -> Sequence[tuple[str, int]]:
    return match.tables.schedules[match.state.first_player]


@tw.hook
def combat(attacker: tw.Force, defender: tw.Force) -> tuple[tw.Toll, tw.Toll]:
    return resolve(attacker.strength, defender.strength)


@tw.hook
def scoring(match: Match) -> Sequence[int]:
    return match.state.points


@tw.hook
def outcome(match: Match, scores: Sequence[int]) -> tw.Outcome | None:
    target = match.tables.target
    for score in scores:  # Quicker than max() for so few.
        if score >= target:
            return tw.Outcome(tw.ranks_by(scores), "target reached")
    return None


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
def evaluate(match: Match, seat: int) -> float:
    return advice.chance_of_winning(match, seat)


@tw.hook
def advise(match: Match, seat: int, moves: Sequence[Rearrange]) -> Sequence[float]:
    return advice.merits(match, seat, moves)
