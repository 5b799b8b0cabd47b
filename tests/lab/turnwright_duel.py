"""A tiny game for testing the lab: characters roll their own dice in a race to 12."""

import os
import time
from dataclasses import dataclass

from pydantic import Field

import turnwright as tw

TURNWRIGHT_API = 1
GOAL = 12


class Character(tw.Entry):
    faces: tuple[int, ...] = Field((1, 2, 3, 4, 5, 6), min_length=1, description="Its die.")


class Cards(tw.Content):
    characters: dict[str, Character] = Field(description="One is dealt to each seat.")


@dataclass(slots=True)
class State:
    characters: list[str]
    points: list[int]


class Turn(tw.Phase):
    name = "turn"

    def moves(self, match, seat):
        return ("roll", "walk")

    def play(self, match, seat, move):
        gain = match.chance.pick(match.content.characters[match.state.characters[seat]].faces) if move == "roll" else 1
        if gain == 6 and match.options["fault"] == "raises":
            raise KeyError("six")
        if match.options["fault"] == "exits":
            os._exit(1)
        if match.options["fault"] == "hangs":
            print("Hanging", flush=True)
            time.sleep(120)
        match.used(seat, move)
        match.state.points[seat] += gain


class Hooks:
    @tw.hook
    def setup(self, match):
        return State(match.chance.shuffled(match.content.characters)[: match.seats], [0] * match.seats)

    @tw.hook
    def turn_phases(self, match):
        return [("turn", seat) for seat in range(match.seats)]

    @tw.hook
    def combat(self, attacker, defender):
        return tw.Toll(0, 0), tw.Toll(0, 0)

    @tw.hook
    def scoring(self, match):
        return match.state.points

    @tw.hook
    def outcome(self, match, scores):
        round_is_whole = match.seat == match.seats - 1
        return tw.Outcome(tw.ranks_by(scores), "goal") if max(scores) >= GOAL and round_is_whole else None

    @tw.hook
    def roles(self, match):
        return [tw.Role(name, seat) for seat, name in enumerate(match.state.characters)]

    @tw.hook
    def view(self, match):
        return {"points": match.state.points}

    @tw.hook
    def advise(self, moves):
        return [float(move == "roll") for move in moves]


GAME = tw.Game(
    id="duel",
    title="Duel",
    min_players=2,
    max_players=3,
    round_limit=12,
    state=State,
    hooks=Hooks(),
    phases=[Turn()],
    rules="Roll or walk.",
    options=[tw.Option("fault", "none", "Makes it fail.", ("none", "raises", "exits", "hangs"))],
    content=lambda: Cards(characters={name: Character() for name in ("ash", "birch", "cedar")}),
)


@tw.hook
def games():
    return [GAME]
