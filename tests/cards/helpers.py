"""A game whose cards have every shape of field, and a way to post a page's form as a browser would."""

from enum import StrEnum
from html.parser import HTMLParser
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

import turnwright as tw
from tests.support.toy import Hooks, State, toy_with


class Suit(StrEnum):
    CUPS = "cups"
    COINS = "coins"


class Gain(tw.Fields):
    effect: Literal["gain"] = "gain"
    points: int = Field(ge=1, le=9)


class Twice(tw.Fields):
    effect: Literal["twice"] = "twice"
    then: "Twice | Gain" = Field(discriminator="effect")


class Spot(tw.Fields):
    x: int
    suit: Suit = Suit.CUPS


class Charm(tw.Entry):
    value: int = Field(ge=1, le=9, description="What it is <b>worth</b>.")
    text: str = ""
    rare: bool = False
    weight: float = 1.0
    limit: int | None = None
    reach: int | Literal["all"] = 1
    power: Twice | Gain = Field(Gain(points=1), discriminator="effect")
    cost: dict[str, Annotated[int, Field(ge=0)]] = {}
    suits: dict[Suit, Spot] = {}
    faces: tuple[int, ...] = ()
    art: tuple[str, ...] = ()
    path: tuple[Spot, ...] = Field((), max_length=3)
    grid: tuple[tuple[int, ...], ...] = ()
    pair: tuple[str, bool] = ("a", True)
    home: Spot | None = None
    needs: str = ""
    extra: dict = {}


class Charms(tw.Content):
    charms: dict[str, Charm] = Field(min_length=1)

    @model_validator(mode="after")
    def _check_needs(self) -> Self:
        for name, charm in self.charms.items():
            if charm.needs and charm.needs not in self.charms:
                raise ValueError(f"charms.{name}.needs: there is no charm {charm.needs!r}")
        return self


STOCK = Charms(
    charms={
        "acorn": Charm(value=1, origin="published"),
        "bell": Charm(
            value=2,
            text='Say "<hello>"\nand & goodbye',
            rare=True,
            weight=0.25,
            limit=0,
            reach="all",
            power=Twice(then=Twice(then=Gain(points=3))),
            cost={"gold": 2, "wood": 0},
            suits={Suit.COINS: Spot(x=-1)},
            faces=(1, -2, 3),
            art=("  /\\", " /__\\"),
            path=(Spot(x=1), Spot(x=2, suit=Suit.COINS)),
            grid=((1, 2), (3,)),
            pair=("b", False),
            home=Spot(x=5),
            needs="acorn",
            extra={"any": [1, "thing"]},
        ),
    }
)


class CharmedHooks(Hooks):
    @tw.hook
    def setup(self, match):
        """The first seat starts with the acorn's value, which shows what cards a match has."""
        return State(
            [match.content.charms["acorn"].value - 1] + [0] * (match.seats - 1), [[1] for _ in range(match.seats)]
        )


CHARMED = toy_with(hooks=CharmedHooks(), content=lambda: STOCK)


class _Inputs(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.disabled, self.select, self.textarea = {}, [], None, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "fieldset":
            self.disabled.append("disabled" in given)
        elif any(self.disabled):
            return
        elif tag == "input" and "name" in given and (given["type"] != "checkbox" or "checked" in given):
            self.values[given["name"]] = given.get("value", "on" if "checked" in given else "")
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option" and self.select and ("selected" in given or self.select not in self.values):
            self.values[self.select] = given["value"]
        elif tag == "textarea":
            self.textarea = given["name"]

    def handle_data(self, text):
        if self.textarea:
            self.values[self.textarea] = text.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag == "fieldset":
            self.disabled.pop()
        self.select, self.textarea = None if tag == "select" else self.select, None


def inputs(html):
    parser = _Inputs()
    parser.feed(html)
    return parser.values
