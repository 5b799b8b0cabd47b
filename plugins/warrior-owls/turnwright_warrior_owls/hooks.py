"""The table of contents: each hook, and where its rules are."""

from collections.abc import Sequence
from typing import Any

import turnwright as tw
from turnwright_warrior_owls import advice, dealing, drawing, views
from turnwright_warrior_owls.combat import resolve
from turnwright_warrior_owls.scoring import final_outcome
from turnwright_warrior_owls.state import BEATEN_AT, EVIL, GOOD, TEAM_NAMES, Match, State


@tw.hook
def setup(match: Match) -> State:
    return dealing.deal(match)


@tw.hook
def turn_phases(match: Match) -> Sequence[tuple[str, int]]:
    if match.round == 1:
        return match.tables.placing_round
    turn = match.round - 2 if match.tables.rotates else 0
    evils, goods = match.state.members(EVIL), match.state.members(GOOD)
    evil, good = evils[turn % len(evils)], goods[turn % len(goods)]
    return ("attack", evil), ("movement", evil), ("attack", good), ("movement", good)


@tw.hook
def combat(attacker: tw.Force, defender: tw.Force) -> tuple[tw.Toll, tw.Toll]:
    return resolve(attacker, defender)


@tw.hook
def scoring(match: Match) -> Sequence[int]:
    return match.state.scores


@tw.hook
def outcome(match: Match, scores: Sequence[int]) -> tw.Outcome | None:
    state = match.state
    evil, good = state.alive
    if ((evil <= BEATEN_AT or good <= BEATEN_AT) and not state.conquering) or match.out_of_rounds:
        return final_outcome(state, scores)
    return None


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
def evaluate(match: Match, seat: int) -> float:
    return advice.chance_of_winning(match, seat)


@tw.hook
def advise(match: Match, seat: int, moves: Sequence[Any]) -> Sequence[float] | None:
    return advice.merits(match, seat, moves)
