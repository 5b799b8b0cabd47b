"""The first round: owls of both teams are placed while allegiances are secret."""

from collections.abc import Sequence
from typing import Any

import turnwright as tw
from turnwright_warrior_owls import commands, narration, refusals, tabletop
from turnwright_warrior_owls.holding import hand_over
from turnwright_warrior_owls.moves import Place
from turnwright_warrior_owls.scoring import update_scores
from turnwright_warrior_owls.state import Match
from turnwright_warrior_owls.teams import EVIL, GOOD


class Placing(tw.Phase):
    name = "place"
    usage = (("place OUTSIDE ROOM", "Put one Evil owl on an outside space and one Good owl in a room."),)

    def moves(self, match: Match, seat: int) -> Sequence[Place]:
        """Any outside space with any room, however many owls are there already."""
        return match.tables.places

    def play(self, match: Match, seat: int, move: Place) -> None:
        state = match.state
        state.owls[move.outside] += 1
        hand_over(state, move.outside, EVIL)
        state.owls[move.room] += 1
        hand_over(state, move.room, GOOD)
        state.to_place -= 1
        match.report(narration.placed, seat, move)
        if not state.to_place:
            reveal_teams(match)

    def prompt(self, match: Match, seat: int) -> str:
        return f"Place an Evil owl outside and a Good owl inside ({match.state.to_place} of each to go)."

    def touches(self, match: Match, seat: int, move: Any) -> Sequence[tw.Pick | str]:
        return tabletop.touches(match, seat, move)

    def expand(self, match: Match, seat: int, words: Sequence[str]) -> list[str] | None:
        return commands.expand_place(match, words)

    def explain(self, match: Match, seat: int, words: Sequence[str]) -> str | None:
        verb, *spaces = words[:3]
        if verb != "place":
            return "Every owl must be placed first: place OUTSIDE ROOM."
        ring = tw.listing([match.tables.names[space] for space in match.tables.ring], "or")
        return refusals.unknown_space(match, spaces) or f"Name one outside space ({ring}) and one room."


def reveal_teams(match: Match) -> None:
    match.state.revealed = True
    update_scores(match.state)
    match.reveal()
    match.report(narration.revealed)
