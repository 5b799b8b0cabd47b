"""Homestead's table of contents."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import turnwright as tw
from turnwright_homestead import advice, answers, drawing, prospects, views
from turnwright_homestead.combat import resolve
from turnwright_homestead.phases import opening
from turnwright_homestead.scoring import NO_SCORE, final_outcome
from turnwright_homestead.state import Army, Match, State
from turnwright_homestead.tables import leader_of, purchases_travel
from turnwright_homestead.tabletop import describe_table


@tw.hook
def setup(match: Match) -> State:
    ground = match.tables.ground
    characters = opening.begin(match, match.options["characters"].split(","))
    return State(
        [
            Army(start, ground.capacity, [0] * len(ground.spaces), character=character)
            for start, character in zip(ground.starts, characters, strict=True)
        ]
    )


@tw.hook
def turn_phases(match: Match) -> Sequence[tuple[str, int]]:
    first, second = match.state.first, 1 - match.state.first
    return _turn(first, purchases_travel(match, first)) + _turn(second, purchases_travel(match, second))


@cache
def _turn(seat: int, places_first: bool) -> tuple[tuple[str, int], ...]:
    supply = ("place", "buy") if places_first else ("buy", "place")
    return tuple((phase, seat) for phase in ("collect", *supply, "move", "roll"))


@tw.hook
def combat(attacker: tw.Force, defender: tw.Force) -> tuple[tw.Toll, tw.Toll]:
    return resolve(attacker, defender)


@tw.hook
def scoring(match: Match) -> Sequence[int]:
    return NO_SCORE


@tw.hook
def outcome(match: Match, scores: Sequence[int]) -> tw.Outcome | None:
    return final_outcome(match)


@tw.hook
def roles(match: Match) -> Sequence[tw.Role]:
    return [
        tw.Role(leader_of(match, seat).name if army.character else "", seat)
        for seat, army in enumerate(match.state.armies)
    ]


@tw.hook
def view(match: Match, seat: int | None) -> dict[str, Any]:
    return views.seen_by(match)


@tw.hook
def draw(match: Match, seat: int | None) -> tw.Board:
    return drawing.draw_board(match)


@tw.hook
def tabletop(match: Match, seat: int | None) -> tw.Tabletop:
    return describe_table(match, seat)


@tw.hook
def standing_answers(match: Match, seat: int) -> Sequence[tw.StandingAnswer]:
    return answers.STANDING_ANSWERS


@tw.hook
def evaluate(match: Match, seat: int) -> float:
    return prospects.chance_of_winning(match, seat)


@tw.hook
def advise(match: Match, seat: int, moves: Sequence[Any]) -> Sequence[float]:
    return advice.merits(match, seat, moves)
