"""The cards and maps as typed data. Every number has bounds, so that no card set can stall a match."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

import turnwright as tw

FACES = 6
MOST_UNITS, MOST_CHARACTERS = 24, 40
OPEN, ROCK, BUSH, OVERRAN, STARTS = ".", "#", "*", "o", "12"
# Words that moves and options use for something else.
KEYWORDS = (
    *("aid", "all", "and", "attack", "bring", "buy", "choose", "clear", "dismount", "done", "end", "from", "keep"),
    *("mount", "move", "place", "random", "reroll", "roll", "snipe", "then", "to", "token", "with"),
)
_UNSHOWABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069<>]")  # Controls, and the marks of a seat.


def _on_one_line(text: str) -> str:
    if _UNSHOWABLE.search(text) or (text and not text.strip()):
        raise ValueError("write it as visible text on one line, without < or >")
    return " ".join(text.split())


Name = Annotated[str, Field(min_length=1, max_length=24), AfterValidator(_on_one_line)]
Note = Annotated[str, Field(max_length=200), AfterValidator(_on_one_line)]


class DoubleAttack(tw.Fields):
    """Its attack counts twice."""

    effect: Literal["double-attack"] = "double-attack"


class AddAttack(tw.Fields):
    """Its attack rises by a fixed amount."""

    effect: Literal["add-attack"] = "add-attack"
    amount: int = Field(ge=1, le=20, description="What it adds to the total.")


class AttackPerEnemy(tw.Fields):
    """Its attack rises with the number of enemy units in the combat, riders and mounts included."""

    effect: Literal["attack-per-enemy"] = "attack-per-enemy"
    amount: int = Field(ge=1, le=10, description="What it adds for each enemy unit.")


class Snipe(tw.Fields):
    """It removes an enemy unit, from wherever it stands."""

    effect: Literal["snipe"] = "snipe"


class BringForward(tw.Fields):
    """It calls friends to its side, from wherever it stands."""

    effect: Literal["bring-forward"] = "bring-forward"
    units: int = Field(ge=1, le=6, description="The most units that it brings in the town.")


class NoPerk(tw.Fields):
    """It has no lasting perk."""

    effect: Literal["none"] = "none"


class AttackPerRider(tw.Fields):
    """A mount's attack grows with its load."""

    effect: Literal["attack-per-rider"] = "attack-per-rider"
    amount: int = Field(ge=1, le=10, description="Its attack for each rider.")


class Unit(tw.Entry):
    name: Name = Field(description="The name on the card.")
    tag: str = Field("", max_length=3, description="Its letters on the board. Left empty, the start of its id.")
    cost: int = Field(ge=1, le=20, description="Its price in coins.")
    move: int = Field(ge=1, le=12, description="The most spaces that it goes in one move.")
    attack: int = Field(ge=0, le=20, description="What it adds to a combat total.")
    carries: int = Field(0, ge=0, le=4, description="Its seats for riders. Any at all make it a mount.")
    bonus: DoubleAttack | AddAttack | AttackPerEnemy | Snipe | BringForward = Field(
        DoubleAttack(), discriminator="effect", description="What happens when its icon is rolled."
    )
    perk: NoPerk | AttackPerRider = Field(NoPerk(), discriminator="effect", description="What holds at all times.")
    note: Note = Field("", description="A remark, such as where its figures come from.")


class Price(tw.Fields):
    """One kind of unit is cheaper."""

    effect: Literal["price"] = "price"
    unit: str = Field(max_length=40, description="The unit's id.")
    cost: int = Field(ge=1, le=20, description="The most that this character pays for it.")


class Reroll(tw.Fields):
    """An action roll may be rolled again."""

    effect: Literal["reroll"] = "reroll"
    times: int = Field(ge=1, le=3, description="How often in a turn.")


class UnitAttack(tw.Fields):
    """One kind of unit is stronger."""

    effect: Literal["unit-attack"] = "unit-attack"
    unit: str = Field(max_length=40, description="The unit's id.")
    amount: int = Field(ge=1, le=10, description="What each of them adds to its attack.")


class CombatBonus(tw.Fields):
    """The combat total is higher, in attack or in defence."""

    effect: Literal["combat-bonus"] = "combat-bonus"
    when: Literal["attacking", "defending"] = Field(description="The combats in which it counts.")
    amount: int = Field(ge=1, le=10, description="What it adds to the total.")


class ExtraIncome(tw.Fields):
    """More coins are collected."""

    effect: Literal["extra-income"] = "extra-income"
    coins: int = Field(ge=1, le=5, description="The extra coins each turn, while the bank has them.")


class ExtraMoves(tw.Fields):
    """A turn has more moves."""

    effect: Literal["extra-moves"] = "extra-moves"
    moves: int = Field(ge=1, le=3, description="The extra moves each turn.")


class NoTravel(tw.Fields):
    """Units are placed in the turn that they are bought."""

    effect: Literal["no-travel"] = "no-travel"


class Face(tw.Fields):
    number: int = Field(ge=0, le=20, description="What it adds to a combat total.")
    icon: str = Field(max_length=40, description="The id of the unit whose bonus it sets off.")


class Character(tw.Entry):
    name: Name = Field(description="The name on the card.")
    side: Literal["lawman", "bandit"] = Field(description="A lawman starts against a bandit.")
    ability: Price | Reroll | UnitAttack | CombatBonus | ExtraIncome | ExtraMoves | NoTravel = Field(
        discriminator="effect", description="What holds for the whole match."
    )
    die: tuple[Face, ...] = Field(min_length=FACES, max_length=FACES, description="The six faces of its die.")
    note: Note = Field("", description="A remark, such as where its figures come from.")


class Map(tw.Entry):
    name: Name = Field(description="The map's title.")
    rows: tuple[str, ...] = Field(
        min_length=1,
        max_length=8,
        description="A character for each space: . open, 1 and 2 the tokens, o Overran (town), # rock and * bush.",
    )


class Cards(tw.Content):
    units: dict[str, Unit] = Field(description="What both sides may buy.")
    characters: dict[str, Character] = Field(description="Whom a player may be.")
    maps: dict[str, Map] = Field(description="The two sides of the board.")

    def tag(self, kind: str) -> str:
        return self.units[kind].tag or kind[:3]

    @model_validator(mode="after")
    def _check_units(self) -> Self:
        if not 1 <= len(self.units) <= MOST_UNITS:
            raise ValueError(f"units: a set has 1 to {MOST_UNITS} units, not {len(self.units)}")
        tagged = {"tok": "the token"}
        for kind, unit in self.units.items():
            # A number after the id tells one mount from another, and a lone letter and number is a square.
            if kind in KEYWORDS or not re.fullmatch(r"[a-z][a-z0-9-]*[a-z]", kind):
                raise ValueError(f"units.{kind}: an id begins and ends with a letter, and is no word of a move")
            if not re.fullmatch(r"[a-z]*", unit.tag):
                raise ValueError(f"units.{kind}.tag: use up to three letters from a to z")
            if (owner := tagged.setdefault(self.tag(kind), kind)) != kind:
                raise ValueError(f"units.{kind}.tag: {owner} shows as {self.tag(kind)!r} too. Give one another tag")
            if isinstance(unit.perk, AttackPerRider) and not unit.carries:
                raise ValueError(f"units.{kind}.perk: attack-per-rider needs a mount. Set carries to 1 or more")
        return self

    @model_validator(mode="after")
    def _check_characters(self) -> Self:
        if not 2 <= len(self.characters) <= MOST_CHARACTERS:
            raise ValueError(f"characters: a set has 2 to {MOST_CHARACTERS} characters, not {len(self.characters)}")
        for name, character in self.characters.items():
            if name in KEYWORDS:
                raise ValueError(f"characters.{name}: that id is a word of a move. Choose another")
            named = {f"die.#{at}.icon": face.icon for at, face in enumerate(character.die, 1)}
            if isinstance(character.ability, Price | UnitAttack):
                named["ability.unit"] = character.ability.unit
            for place, kind in named.items():
                if kind not in self.units:
                    known = tw.listing(self.units)
                    raise ValueError(f"characters.{name}.{place}: there is no unit {kind!r}. The units are {known}")
        return self

    @model_validator(mode="after")
    def _check_maps(self) -> Self:
        if sorted(self.maps) != ["desert", "town"]:
            raise ValueError("maps: a set has the maps town and desert, and no others. Change their rows instead")
        for name, problem in (("town", _town_problem), ("desert", _desert_problem)):
            if found := problem(self.maps[name].rows):
                raise ValueError(f"maps.{name}.rows: {found}")
        return self


def _town_problem(rows: tuple[str, ...]) -> str:
    if len(rows) > 1 or len(rows[0]) > 15 or not re.fullmatch(r"1\.*o\.*o\.*2", rows[0]):
        return 'the town is one row of up to 15 spaces, with a token at each end and two Overran spaces: "1.o....o.2"'
    return ""


def _desert_problem(rows: tuple[str, ...]) -> str:
    squares, width = "".join(rows), len(rows[0])
    if not 2 <= width <= 9 or any(len(row) != width for row in rows):
        return "the rows have one length, from 2 to 9"
    if set(squares) - {OPEN, ROCK, BUSH, *STARTS} or any(squares.count(start) != 1 for start in STARTS):
        return "use . for open ground, # for rock, * for a bush, and 1 and 2 once each for the tokens"
    grid = tw.SquareGrid(width, len(rows))
    walked = tw.distances([squares.index(STARTS[0])], lambda at: [n for n in grid.neighbours[at] if squares[n] != ROCK])
    cut_off = [grid.names[at] for at in grid.squares if squares[at] != ROCK and at not in walked]
    return f"rocks cut off {cut_off[0]}. Leave a way to every square" if cut_off else ""


def stock_cards() -> Cards:
    return tw.load_content(Cards, Path(__file__).parent / "data")
