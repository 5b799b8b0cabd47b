"""The three pyramids. Their measurements decide what fits where, and their pips decide the ratings."""

from itertools import pairwise
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

import turnwright as tw

NAMES = ("small", "medium", "large")


class Pyramid(tw.Entry):
    pips: int = Field(ge=0, le=9, description="What it adds to offense when flat, or to defense when upright.")
    base: int = Field(ge=8, le=48, description="The side of its base, in 32nds of an inch.")
    height: int = Field(ge=8, le=80, description="In 32nds of an inch. It can stand in a mouth that is as wide.")


class Cards(tw.Content):
    pyramids: dict[str, Pyramid] = Field(description="Each player's small, medium and large.")

    @property
    def trio(self) -> tuple[Pyramid, ...]:
        return tuple(self.pyramids[name] for name in NAMES)

    @model_validator(mode="after")
    def _is_a_nest(self) -> Self:
        for name in sorted(self.pyramids.keys() ^ set(NAMES)):
            raise ValueError(f"pyramids.{name}: the game needs exactly a small, a medium and a large")
        for inner, outer in pairwise(NAMES):
            one, other = self.pyramids[inner], self.pyramids[outer]
            if one.base >= other.base or one.height >= other.height:
                raise ValueError(f"pyramids.{inner}: make it narrower and shorter than the {outer}, so that they nest")
        return self


def stock_cards() -> Cards:
    return tw.load_content(Cards, Path(__file__).with_name("data"))
