"""The first round: owls of both teams are placed while allegiances are secret."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warrior_owls.moves import Place
from turnwright_warrior_owls.reasons import unknown_space
from turnwright_warrior_owls.state import EVIL, GOOD, TEAM_NAMES, Match


class Placing(tw.Phase):
    name = "place"
    usage = (("place OUTSIDE ROOM", "Put one Evil owl on an outside space and one Good owl in a room."),)

    def moves(self, match: Match, seat: int) -> Sequence[Place]:
        return match.tables.places

    def play(self, match: Match, seat: int, move: Place) -> None:
        state, outside, room = match.state, move.outside, move.room
        state.owls[outside] += 1
        state.owls[room] += 1
        state.holder[outside], state.holder[room] = EVIL, GOOD
        state.to_place -= 1
        if match.telling:
            names = match.tables.names
            match.tell(f"{tw.who(seat)} puts an Evil owl at {names[outside]} and a Good owl in {names[room]}.")
        if not state.to_place:
            _reveal_allegiances(match)

    def prompt(self, match: Match, seat: int) -> str:
        return f"Place an Evil owl outside and a Good owl inside ({match.state.to_place} of each to go)."

    def expand(self, match: Match, seat: int, words: Sequence[str]) -> list[str] | None:
        spaces = [match.tables.numbers.get(word) for word in words[1:]]
        if words[0] != "place" or len(spaces) != 2:
            return None
        room_first = spaces[0] in match.tables.rooms and spaces[1] in match.tables.ring
        return [f"place {words[2]} {words[1]}"] if room_first else None

    def explain(self, match: Match, seat: int, words: Sequence[str]) -> str | None:
        if words[0] != "place":
            return "Every owl must be placed first: place OUTSIDE ROOM."
        ring = tw.listing([match.tables.names[space] for space in match.tables.ring], "or")
        return unknown_space(match, words[1:3]) or f"Name one outside space ({ring}) and one room."


def _reveal_allegiances(match: Match) -> None:
    state = match.state
    state.revealed = True
    state.rescore()
    match.reveal()
    if match.telling:
        sides = [f"{TEAM_NAMES[team]}: {tw.listing(map(tw.who, state.members(team)))}." for team in (EVIL, GOOD)]
        match.tell("Allegiances are revealed. " + " ".join(sides))
