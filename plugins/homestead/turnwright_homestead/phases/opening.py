"""Before the first turn: characters, colours and who starts."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_homestead.narration import events, phrases
from turnwright_homestead.options import CHOOSE, RANDOM, characters_called
from turnwright_homestead.picks import character_card
from turnwright_homestead.state import Match
from turnwright_homestead.tables import leader_of

COLOURS = {"lawman": "white", "bandit": "black"}


def begin(match: Match, characters: list[str]) -> list[str]:
    """Push the opening's steps, and return each seat's character where the option settles it."""
    match.push("seating", 0)
    for seat in (1, 0):
        if characters[seat] == CHOOSE:
            match.push("choose", seat)
    for seat in (0, 1):
        if characters[seat] == RANDOM:
            characters[seat] = match.chance.pick([name for name in match.content.characters if name not in characters])
    return ["" if name == CHOOSE else name for name in characters]


class Choose(tw.Phase):
    name = "choose"
    usage = (("choose CHARACTER", "Play as that character: choose billy"),)

    def moves(self, match: Match, seat: int) -> Sequence[str]:
        taken = match.state.armies[1 - seat].character
        return [f"choose {name}" for name in match.content.characters if name != taken]

    def play(self, match: Match, seat: int, move: str) -> None:
        match.state.armies[seat].character = move.removeprefix("choose ")
        match.report(events.chose, seat)

    def prompt(self, match: Match, seat: int) -> str:
        return "Who will you be?"

    def describe(self, match: Match, seat: int, move: str) -> str:
        leader = match.tables.leaders[move.removeprefix("choose ")]
        return f"{leader.side}: {phrases.ability(match.tables, leader)}"

    def touches(self, match: Match, seat: int, move: str) -> Sequence[tw.Pick | str]:
        return [tw.Pick.card(character_card(move.removeprefix("choose ")))]

    def expand(self, match: Match, seat: int, words: Sequence[str]) -> Sequence[str] | None:
        named = characters_called([word for word in words if word != CHOOSE], match.content)
        return [f"choose {named[0]}"] if len(named) == 1 else None

    def explain(self, match: Match, seat: int, words: Sequence[str]) -> str:
        if words[-1] == match.state.armies[1 - seat].character:
            return f"{tw.who(1 - seat)} is {leader_of(match, 1 - seat).name} already."
        return f"Choose {tw.listing((move.split()[1] for move in self.moves(match, seat)), 'or')}."


class Seating(tw.Automatic):
    """A lawman takes white and starts against a bandit. Two characters of one side roll off."""

    name = "seating"

    def run(self, match: Match, seat: int) -> None:
        state, first = match.state, match.options["first-player"]
        sides = [leader_of(match, each).side for each in (0, 1)]
        if sides[0] == sides[1]:
            match.push("roll-off", self._roll_off(match))
            return
        for army, side in zip(state.armies, sides, strict=True):
            army.colour = COLOURS[side]
        state.first = sides.index(first) if first in sides else int(first) - 1
        match.report(events.seated)

    def _roll_off(self, match: Match) -> int:
        while True:
            rolls = match.chance.dice(2)
            match.report(events.rolled_off, rolls)
            if rolls[0] != rolls[1]:
                return rolls.index(max(rolls))


class RollOff(tw.Phase):
    """The winner of the roll-off picks a colour, and who starts unless the option names a seat."""

    name = "roll-off"

    def moves(self, match: Match, seat: int) -> Sequence[str]:
        option, orders = match.options["first-player"], ["first", "second"]
        if option not in COLOURS:
            orders = ["first" if seat == int(option) - 1 else "second"]
        return [f"{colour} {order}" for order in orders for colour in COLOURS.values()]

    def play(self, match: Match, seat: int, move: str) -> None:
        state = match.state
        colour, order = move.split()
        state.armies[seat].colour = colour
        state.armies[1 - seat].colour = "black" if colour == "white" else "white"
        state.first = seat if order == "first" else 1 - seat
        match.report(events.seated)

    def prompt(self, match: Match, seat: int) -> str:
        return "You won the roll-off. Which colour will you take, and when will you play?"

    def touches(self, match: Match, seat: int, move: str) -> Sequence[tw.Pick | str]:
        colour, order = move.split()
        return [f"{colour.title()}, and play {order}"]
