"""The trees and the two tactic cards, as typed data."""

from itertools import combinations
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

import turnwright as tw

BOX_WIDTH, BOX_HEIGHT = 11, 3
PICTURE_WIDTH, MOST_ROWS = 79, 40
MOST_SPECKS = 9

Width = Annotated[int, Field(ge=1, le=PICTURE_WIDTH)]


class Space(tw.Fields):
    name: str = Field(pattern=r"^[a-z][a-z0-9-]{0,8}$", description="What players type: up to nine small letters.")
    x: int = Field(ge=0, le=PICTURE_WIDTH - BOX_WIDTH, description="The column of its box, which is 11 wide.")
    y: int = Field(ge=1, le=MOST_ROWS - BOX_HEIGHT, description="The row of its box, which is 3 tall.")


class Room(Space):
    specks: int = Field(0, ge=0, le=MOST_SPECKS, description="The Specks that start here.")
    joins: tuple[str, ...] = Field((), max_length=8, description="Adjacent rooms. Name each passage at one end.")


class Outside(Space):
    door: str = Field(description="The room that its door opens on.")


class Tree(tw.Entry):
    rooms: tuple[Room, ...] = Field(min_length=2, max_length=24, description="The rooms inside the tree.")
    outside: tuple[Outside, ...] = Field(min_length=2, max_length=10, description="The ring outside, in its order.")
    leaves: tuple[Width, ...] = Field((), max_length=20, description="The width of each row of leaves, from the top.")
    trunk: tuple[Width, ...] = Field((), max_length=20, description="The width of each row of the trunk below them.")


class Tactic(tw.Entry):
    from_turn: int = Field(ge=1, le=100, description="The first of its team's turns in which it may be played.")


class Cards(tw.Content):
    trees: dict[str, Tree] = Field(min_length=1, description="The boards. A match is played on one of them.")
    tactics: dict[str, Tactic] = Field(description="Good's net and Evil's spy.")

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if sorted(self.tactics) != ["net", "spy"]:
            raise ValueError("tactics: there must be a net and a spy, and no other")
        for name, tree in self.trees.items():
            if problem := _problem_with(tree):
                raise ValueError(f"trees.{name}: {problem}")
        return self


def _problem_with(tree: Tree) -> str | None:
    rooms = {room.name: room for room in tree.rooms}
    for one, other in combinations([*tree.rooms, *tree.outside], 2):
        if one.name == other.name:
            return f"two spaces are called {one.name}"
        if abs(one.x - other.x) < BOX_WIDTH and abs(one.y - other.y) < BOX_HEIGHT:
            return f"the boxes of {one.name} and {other.name} overlap. Change x or y"
    passages = [(room.name, joined) for room in tree.rooms for joined in room.joins]
    for room, joined in passages:
        if joined not in rooms or joined == room:
            return f"{room} joins {joined[:20]!r}, which is not another room"
    for space in tree.outside:
        if space.door not in rooms:
            return f"the door of {space.name} opens on {space.door[:20]!r}, which is not a room"
        if rooms[space.door].specks:
            return f"the door of {space.name} opens on {space.door}, but no door may open on a Speck room"
    if not 1 <= sum(room.specks for room in tree.rooms) <= MOST_SPECKS:
        return f"its rooms must hold 1 to {MOST_SPECKS} Specks in all"
    reached = tw.distances([tree.rooms[0].name], lambda at: [end for ends in passages if at in ends for end in ends])
    if cut_off := [name for name in rooms if name not in reached]:
        return f"no passage leads from {tree.rooms[0].name} to {tw.listing(cut_off)}. Add one under joins"
    return None


def stock_cards() -> Cards:
    return tw.load_content(Cards, Path(__file__).with_name("data"))
