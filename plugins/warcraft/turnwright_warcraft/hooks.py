"""The game's table of contents."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import turnwright as tw
from turnwright_warcraft import advice, answers, decks, drawing, moments, seating, views
from turnwright_warcraft.battle.combat import resolve
from turnwright_warcraft.endings import ranked
from turnwright_warcraft.opening import opening
from turnwright_warcraft.state import Match, State
from turnwright_warcraft.tabletop import describe_table


@tw.hook
def setup(match: Match) -> State:
    return opening(match)


@tw.hook
def turn_phases(match: Match) -> Sequence[tuple[str, int]]:
    """Everyone moves, then everyone harvests, deploys and spends."""
    players, factions = match.state.players, match.tables.factions
    order = seating.turn_order(match)
    return _schedule(order, tuple([moments.OWN_HARVEST in factions[players[seat].faction].cards_at for seat in order]))


@cache
def _schedule(order: tuple[int, ...], has_harvest_cards: tuple[bool, ...]) -> tuple[tuple[str, int], ...]:
    steps = [(phase, seat) for seat in order for phase in ("start-move", "move")]
    steps.append(("sieges", order[0]))
    for seat, is_asked in zip(order, has_harvest_cards, strict=True):
        steps += [("start-harvest", seat)] * is_asked + [("harvest", seat)]
    return (*steps, *((phase, seat) for phase in ("deploy", "spend") for seat in order))


@tw.hook
def combat(attacker: tw.Force, defender: tw.Force) -> tuple[tw.Toll, tw.Toll]:
    return resolve(attacker, defender)


@tw.hook
def scoring(match: Match) -> Sequence[int]:
    return match.state.scores


@tw.hook
def outcome(match: Match, scores: Sequence[int]) -> tw.Outcome | None:
    target = match.tables.target
    for score in scores:
        if score >= target:
            return ranked(match, scores)
    return ranked(match, scores) if match.state.ending or match.out_of_rounds else None


@tw.hook
def roles(match: Match) -> Sequence[tw.Role]:
    factions = match.tables.factions
    return [tw.Role(factions[player.faction].name, player.side) for player in match.state.players[: match.seats]]


@tw.hook
def view(match: Match, seat: int | None) -> dict[str, Any]:
    return views.seen_by(match, seat)


@tw.hook
def redeal(match: Match, seat: int | None) -> None:
    decks.redeal(match, seat)


@tw.hook
def draw(match: Match, seat: int | None) -> tw.Board:
    return drawing.draw_board(match, seat)


@tw.hook
def tabletop(match: Match, seat: int | None) -> tw.Tabletop:
    return describe_table(match, seat)


@tw.hook
def standing_answers(match: Match, seat: int) -> Sequence[tw.StandingAnswer]:
    return answers.offered(match, seat)


@tw.hook
def evaluate(match: Match, seat: int) -> float:
    return advice.chance_of_winning(match, seat)


@tw.hook
def advise(match: Match, seat: int, moves: Sequence[Any]) -> Sequence[float]:
    return advice.merits(match, seat, moves)
