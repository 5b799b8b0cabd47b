"""The advance into a space that has been won or taken. The attack phase goes on after it."""

from collections.abc import Sequence
from typing import Any

import turnwright as tw
from turnwright_warrior_owls import commands, narration, refusals, tabletop
from turnwright_warrior_owls.holding import hand_over, spare_owls
from turnwright_warrior_owls.moves import Advance, advances
from turnwright_warrior_owls.state import Conquest, Match, State


def begin_advance(match: Match, seat: int, conquest: Conquest) -> None:
    match.state.conquest = conquest
    match.push(Advancing.name, seat)


def conquest_in_hand(state: State) -> Conquest:
    assert state.conquest, "Only begin_advance starts this phase."
    return state.conquest


class Advancing(tw.Phase):
    name = "advance"
    usage = (
        ("advance OWLS [carry SPECKS]", "Move in, with Specks from the space that you leave."),
        ("advance all [carry SPECKS]", "Move in every owl but one."),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Advance]:
        """Any number of owls from the dice just rolled to all but one, with any of the Specks that they leave."""
        state = match.state
        conquest = conquest_in_hand(state)
        most_owls = spare_owls(state, conquest.origin)
        most_specks = state.specks[conquest.origin]
        return advances(conquest.fewest_owls, most_owls, most_specks)

    def play(self, match: Match, seat: int, move: Advance) -> None:
        state = match.state
        conquest = conquest_in_hand(state)
        hand_over(state, conquest.target, state.teams[seat])
        state.owls[conquest.origin] -= move.owls
        state.owls[conquest.target] += move.owls
        state.specks[conquest.origin] -= move.specks
        state.specks[conquest.target] += move.specks
        state.conquest = None
        match.report(narration.advanced, seat, conquest, move)

    def prompt(self, match: Match, seat: int) -> str:
        conquest, names = conquest_in_hand(match.state), match.tables.names
        return f"How many owls advance from {names[conquest.origin]} into {names[conquest.target]}?"

    def touches(self, match: Match, seat: int, move: Any) -> Sequence[tw.Pick | str]:
        return tabletop.touches(match, seat, move)

    def expand(self, match: Match, seat: int, words: Sequence[str]) -> list[str] | None:
        return commands.expand_advance(match, words)

    def explain(self, match: Match, seat: int, words: Sequence[str]) -> str | None:
        return refusals.about_advance(match, conquest_in_hand(match.state), self.moves(match, seat))
