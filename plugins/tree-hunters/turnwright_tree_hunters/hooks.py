"""The rules' table of contents."""

from collections.abc import Sequence
from typing import Any

import turnwright as tw
from turnwright_tree_hunters import advice, drawing
from turnwright_tree_hunters.arrangements import NEST
from turnwright_tree_hunters.combat import compare
from turnwright_tree_hunters.content import NAMES
from turnwright_tree_hunters.moves import Rearrange, in_words
from turnwright_tree_hunters.state import Match, State


@tw.hook
def setup(match: Match) -> State:
    chosen = match.options["first-player"]
    first = chosen - 1 if chosen else match.chance.pick(range(match.seats))
    if match.telling:
        match.tell(f"{tw.who(first)} goes first.")
    return State([match.tables.arrangements.index(NEST)] * match.seats, [0] * match.seats, first)


@tw.hook
def turn_phases(match: Match) -> Sequence[tuple[str, int]]:
    return match.tables.schedules[match.state.first_player]


@tw.hook
def combat(attacker: tw.Force, defender: tw.Force) -> tuple[tw.Toll, tw.Toll]:
    return compare(attacker, defender)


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
    players = [_player_view(match, player) for player in range(match.seats)]
    return {"target": match.tables.target, "first_player": match.state.first_player, "players": players}


def _player_view(match: Match, seat: int) -> dict[str, Any]:
    tables, number = match.tables, match.state.arrangements[seat]
    arrangement = tables.arrangements[number]
    return {
        "arrangement": in_words(arrangement),
        "pieces": {
            name: {"pose": pose.value, "contact": contact.value, "support": None if support is None else NAMES[support]}
            for name, (pose, contact, support) in zip(NAMES, arrangement, strict=True)
        },
        **tables.ratings[number]._asdict(),
        "points": match.state.points[seat],
        "prey": tables.prey[seat],
        "predator": tables.predator[seat],
    }


@tw.hook
def draw(match: Match, seat: int | None) -> tw.Board:
    return drawing.draw_table(match)


@tw.hook
def evaluate(match: Match, seat: int) -> float:
    return advice.winning_chance(match, seat)


@tw.hook
def advise(match: Match, seat: int, moves: Sequence[Rearrange]) -> Sequence[float]:
    return advice.rate_moves(match, seat, moves)
