"""The movement phase: one flight of owls and one Speck carried, in either order, and then `end`."""

from collections.abc import Sequence
from typing import Any

import turnwright as tw
from turnwright_warrior_owls import commands, narration, refusals, tabletop, tactics
from turnwright_warrior_owls.board import Ways
from turnwright_warrior_owls.holding import give_up_if_empty, has_token
from turnwright_warrior_owls.moves import END, Carry, Fly
from turnwright_warrior_owls.state import Match, State
from turnwright_warrior_owls.teams import TACTIC_NAMES


def why_not_fly(state: State, ways: Ways, team: int, origin: int, target: int) -> str | None:
    """What forbids the team's owls to fly from the origin to the target, if anything."""
    if state.has_flown:
        return refusals.ALREADY_FLOWN
    if state.holder[origin] != team:
        return refusals.ORIGIN_NOT_HELD
    if target not in ways[origin]:
        return refusals.NOT_ADJACENT
    if state.holder[target] != team:
        return refusals.TARGET_NOT_HELD
    return None


def why_not_carry(state: State, team: int, origin: int) -> str | None:
    """What forbids the team to carry a Speck from the origin, if anything. It may go to any of `connected_spaces`."""
    if state.has_carried:
        return refusals.ALREADY_CARRIED
    if state.holder[origin] != team:
        return refusals.ORIGIN_NOT_HELD
    if not state.specks[origin]:
        return refusals.NO_SPECK
    return None


def connected_spaces(state: State, ways: Ways, team: int, origin: int) -> list[int]:
    """The other spaces that can be reached from the origin, at any distance, through spaces that the team holds."""
    holder, reached = state.holder, [origin]
    for space in reached:  # The list grows as the walk goes on.
        for onward in ways[space]:
            if holder[onward] == team and onward not in reached:
                reached.append(onward)
    reached.remove(origin)
    return reached


def fly(match: Match, seat: int, flight: Fly) -> None:
    """If all the owls go, the team loses the space that they leave, and its Specks."""
    state = match.state
    state.owls[flight.origin] -= flight.owls
    state.owls[flight.target] += flight.owls
    give_up_if_empty(state, flight.origin)
    state.has_flown = True
    match.report(narration.flown, seat, flight)


def carry_speck(match: Match, seat: int, carry: Carry) -> None:
    state = match.state
    state.specks[carry.origin] -= 1
    state.specks[carry.target] += 1
    state.has_carried = True
    match.report(narration.carried, seat, carry)


def end_turn(match: Match, seat: int) -> None:
    match.state.has_flown = match.state.has_carried = False
    match.report(narration.turn_ended, seat)


class Movement(tw.Phase):
    name = "movement"
    usage = (
        ("fly FROM TO OWLS|all", "Once a turn: move owls to an adjacent space of yours."),
        ("carry FROM TO", "Once a turn: move one Speck any distance through your spaces."),
        tactics.USAGE,
        ("end", "End your turn."),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Any]:
        state = match.state
        team, ways = state.teams[seat], match.tables.ways(state.shut_door)
        moves: list[Any] = []
        if not state.has_flown:
            for origin in state.held[team]:
                for target, way in ways[origin].items():
                    if not why_not_fly(state, ways, team, origin, target):
                        moves += way.flights_up_to[state.owls[origin]]
        if not state.has_carried:
            for origin in state.held[team]:
                if state.specks[origin] and not why_not_carry(state, team, origin):
                    carries = match.tables.carries[origin]
                    for target in connected_spaces(state, ways, team, origin):
                        moves.append(carries[target])
        if not tactics.why_not_play(match, team):
            moves.append(TACTIC_NAMES[team])
        moves.append(END)
        return moves

    def play(self, match: Match, seat: int, move: Any) -> None:
        if isinstance(move, Fly):
            fly(match, seat, move)
        elif isinstance(move, Carry):
            carry_speck(match, seat, move)
        elif move == END:
            end_turn(match, seat)
            return
        else:
            tactics.play(match, seat)
        match.again()

    def prompt(self, match: Match, seat: int) -> str:
        kinds = {type(move) for move in match.moves}
        offers = [words for kind, words in ((Fly, "fly owls"), (Carry, "carry a Speck")) if kind in kinds]
        offers += [f"play the {name}" for name in TACTIC_NAMES if name in match.moves]
        return f"You may {tw.listing([*offers, 'end your turn'], 'or')}."

    def describe(self, match: Match, seat: int, move: Any) -> str:
        state = match.state
        if isinstance(move, Fly) and move.owls == state.owls[move.origin] and not has_token(state, move.origin):
            return f"gives up {match.tables.names[move.origin]}"
        return tactics.describe(match, state.teams[seat]) if move in TACTIC_NAMES else ""

    def touches(self, match: Match, seat: int, move: Any) -> Sequence[tw.Pick | str]:
        return tabletop.touches(match, seat, move)

    def expand(self, match: Match, seat: int, words: Sequence[str]) -> list[Fly] | None:
        return commands.whole_flight(match, words)

    def explain(self, match: Match, seat: int, words: Sequence[str]) -> str | None:
        state, verb = match.state, words[0]
        team, ways = state.teams[seat], match.tables.ways(state.shut_door)
        if verb in TACTIC_NAMES:
            return tactics.explain(match, team, verb)
        if verb in ("attack", "battle", "take", "stop"):
            return refusals.ATTACKS_OVER
        if verb not in ("fly", "carry"):
            return None
        if problem := refusals.unreadable_route(match, words):
            return problem
        origin, target = commands.route_in(match, words)
        if verb == "fly":
            refusal = why_not_fly(state, ways, team, origin, target) or refusals.WRONG_FLOCK
        elif target in connected_spaces(state, ways, team, origin):
            refusal = why_not_carry(state, team, origin) or refusals.CARRY_TAKES_NO_NUMBER
        else:
            refusal = why_not_carry(state, team, origin) or refusals.NO_ROUTE
        return refusals.about_route(refusal, match, team, origin, target)
