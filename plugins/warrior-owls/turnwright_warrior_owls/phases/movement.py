"""The movement phase: one flight of owls and one Speck carried, in either order."""

from collections.abc import Sequence
from typing import Any

import turnwright as tw
from turnwright_warrior_owls import commands, reasons, tactics
from turnwright_warrior_owls.moves import END, Carry, Fly
from turnwright_warrior_owls.state import NOBODY, TACTIC_NAMES, TEAM_NAMES, Match

NOTHING_DONE = (False, False)


class Movement(tw.Phase):
    """Its detail is (owls have flown, a Speck has been carried)."""

    name = "movement"
    usage = (
        ("fly FROM TO OWLS|all", "Once a turn: move owls to an adjacent space of yours."),
        ("carry FROM TO", "Once a turn: move one Speck any distance through your spaces."),
        tactics.USAGE,
        ("end", "End your turn."),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Any]:
        state = match.state
        team, owls, holder, specks = state.teams[seat], state.owls, state.holder, state.specks
        ways = match.tables.ways[state.shut_door]
        flown, carried = match.detail or NOTHING_DONE
        moves: list[Any] = []
        for space, held_by in enumerate(holder):
            if held_by != team:
                continue
            if not flown:
                for way in ways[space]:
                    if holder[way.target] == team:
                        moves += way.flights[owls[space]]
            if specks[space] and not carried:
                carries, reached = match.tables.carries[space], [space]
                for through in reached:
                    for way in ways[through]:
                        if holder[way.target] == team and way.target not in reached:
                            reached.append(way.target)
                            moves.append(carries[way.target])
        if tactics.can_play_tactic(match, team):
            moves.append(TACTIC_NAMES[team])
        moves.append(END)
        return moves

    def play(self, match: Match, seat: int, move: Any) -> None:
        if move is END:
            if match.telling:
                match.tell(f"{tw.who(seat)} ends {TEAM_NAMES[match.state.teams[seat]]}'s turn.")
            return
        flown, carried = match.detail or NOTHING_DONE
        if type(move) is Fly:
            _fly(match, seat, move)
            flown = True
        elif type(move) is Carry:
            _carry(match, seat, move)
            carried = True
        else:
            tactics.play_tactic(match, seat)
        match.again((flown, carried))

    def prompt(self, match: Match, seat: int) -> str:
        kinds = {type(move) for move in match.moves}
        offers = [words for kind, words in ((Fly, "fly owls"), (Carry, "carry a Speck")) if kind in kinds]
        offers += [f"play the {name}" for name in TACTIC_NAMES if name in match.moves]
        return f"You may {tw.listing([*offers, 'end your turn'], 'or')}."

    def describe(self, match: Match, seat: int, move: Any) -> str:
        state = match.state
        team = state.teams[seat]
        if type(move) is Fly and move.owls == state.owls[move.origin] and state.tokens[team] != move.origin:
            return f"gives up {match.tables.names[move.origin]}"
        return tactics.describe_tactic(match, team) if move in TACTIC_NAMES else ""

    def expand(self, match: Match, seat: int, words: Sequence[str]) -> list[Any] | None:
        return commands.whole_flight(match, words)

    def explain(self, match: Match, seat: int, words: Sequence[str]) -> str | None:
        return reasons.why_not_move(match, seat, words, *(match.detail or NOTHING_DONE))


def _fly(match: Match, seat: int, flight: Fly) -> None:
    state, origin = match.state, flight.origin
    state.owls[origin] -= flight.owls
    state.owls[flight.target] += flight.owls
    if not state.owls[origin] and state.tokens[state.teams[seat]] != origin:
        state.hand_over(origin, NOBODY)
    if match.telling:
        names, owls = match.tables.names, tw.plural(flight.owls, "owl")
        vacated = f", giving up {names[origin]}" if state.holder[origin] == NOBODY else ""
        match.tell(f"{tw.who(seat)} flies {owls} from {names[origin]} to {names[flight.target]}{vacated}.")


def _carry(match: Match, seat: int, carry: Carry) -> None:
    match.state.specks[carry.origin] -= 1
    match.state.specks[carry.target] += 1
    if match.telling:
        names = match.tables.names
        match.tell(f"{tw.who(seat)} carries a Speck from {names[carry.origin]} to {names[carry.target]}.")
