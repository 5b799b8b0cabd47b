"""The table of contents: each hook, and where its rules are."""

from collections.abc import Sequence
from typing import Any

import turnwright as tw
from turnwright_warrior_owls import advice, dealing, drawing, ending, narration, turns, views
from turnwright_warrior_owls.combat import compare_dice
from turnwright_warrior_owls.state import Match, State
from turnwright_warrior_owls.tabletop import describe_table
from turnwright_warrior_owls.teams import TEAM_NAMES


@tw.hook
def setup(match: Match) -> State:
    return dealing.deal(match)


@tw.hook
def turn_phases(match: Match) -> Sequence[tuple[str, int]]:
    return turns.steps_of_round(match)


@tw.hook
def combat(attacker: tw.Force, defender: tw.Force) -> tuple[tw.Toll, tw.Toll]:
    return compare_dice(attacker.dice, defender.dice)


@tw.hook
def scoring(match: Match) -> Sequence[int]:
    return match.state.scores


@tw.hook
def outcome(match: Match, scores: Sequence[int]) -> tw.Outcome | None:
    if not ending.is_over(match):
        return None
    victory = ending.victory(match.state, scores)
    match.report(narration.tie_broken, victory)
    return tw.Outcome(ending.ranks(match.state, victory.team), narration.reason_for_result(match, victory))


@tw.hook
def roles(match: Match) -> Sequence[tw.Role]:
    return [tw.Role(TEAM_NAMES[team], team) for team in match.state.teams]


@tw.hook
def view(match: Match, seat: int | None) -> dict[str, object]:
    return views.seen_by(match, seat)


@tw.hook
def redeal(match: Match, seat: int | None) -> None:
    dealing.deal_again(match, seat)


@tw.hook
def draw(match: Match, seat: int | None) -> tw.Board:
    return drawing.draw_board(match, seat)


@tw.hook
def tabletop(match: Match, seat: int | None) -> tw.Tabletop:
    return describe_table(match, seat)


@tw.hook
def evaluate(match: Match, seat: int) -> float:
    return advice.chance_of_winning(match, seat)


@tw.hook
def advise(match: Match, seat: int, moves: Sequence[Any]) -> Sequence[float] | None:
    return advice.merits(match, seat, moves)
