"""The entries that organisers edit, other than maps and card effects."""

from typing import Annotated, Literal

from pydantic import Field

import turnwright as tw
from turnwright_warcraft.content import effects
from turnwright_warcraft.pieces import ROOM

Ability = Literal["area-attack", "heal", "slow-poison", "bloodlust", "raise-dead"]
Name = Annotated[str, Field(min_length=1, max_length=30)]


class Cost(tw.Entry):
    gold: int = Field(ge=0, le=20, description="Its price in gold.")
    lumber: int = Field(ge=0, le=20, description="Its price in lumber.")


class Unit(Cost):
    speed: int = Field(ge=1, le=4, description="The hexes that it moves in one Move.")
    supply: int = Field(ge=0, le=30, description="How many each faction has.")
    buildings: int = Field(
        ge=0, le=6, description="How many of its buildings a faction has, counting any at the start."
    )


class Level(tw.Fields):
    # At strength 1, two sides that both heal could never hurt each other.
    strength: int = Field(ge=2, le=6, description="A die hits on this or less.")
    abilities: tuple[Ability, ...] = Field((), max_length=5, description="What units of this level can do.")


class Faction(tw.Entry):
    name: Name = Field(description="What players see.")
    letter: str = Field(pattern="^[A-Z]$", description="The capital letter that marks its pieces on the map.")
    team: Literal["alliance", "horde"] = Field(description="Its side in a team game.")
    melee: tuple[Level, ...] = Field(min_length=2, max_length=6, description="Its melee levels, from the first.")
    ranged: tuple[Level, ...] = Field(min_length=2, max_length=6, description="Its ranged levels, from the first.")
    flying: tuple[Level, ...] = Field(min_length=2, max_length=6, description="Its flying levels, from the first.")
    deck: dict[str, int] = Field(max_length=40, description="How many of each card its deck has, by the card's id.")


class Card(tw.Entry):
    name: Name = Field(description="What players see.")
    does: (
        effects.VictoryPoint
        | effects.Fast
        | effects.Resources
        | effects.TownPortal
        | effects.CallToArms
        | effects.Renew
        | effects.Cripple
        | effects.SummonBuilding
        | effects.DispelMagic
        | effects.Invisibility
        | effects.Polymorph
        | effects.Devour
        | effects.Ensnare
        | effects.EnvenomedSpears
        | effects.Pillage
        | effects.FaerieFire
        | effects.Marksmanship
        | effects.MoonGlaive
        | effects.Curse
    ) = Field(discriminator="effect", description="Its effect, which also fixes when it is played.")


class Troops(tw.Fields):
    melee: int = Field(0, ge=0, le=ROOM, description="Melee units.")
    ranged: int = Field(0, ge=0, le=ROOM, description="Ranged units.")
    flying: int = Field(0, ge=0, le=ROOM, description="Flying units.")

    @property
    def counts(self) -> tuple[int, int, int]:
        return self.melee, self.ranged, self.flying


class Setup(tw.Entry):
    units: Troops = Field(description="The units that start in each town, three at most.")
    workers: int = Field(ge=0, le=ROOM, description="The workers that start in each town.")
    buildings: dict[str, int] = Field(max_length=4, description="The buildings at the start, by what they train.")
    gold: int = Field(ge=0, le=50, description="Each player's gold at the start.")
    lumber: int = Field(ge=0, le=50, description="Each player's lumber at the start.")
    cards: int = Field(ge=0, le=10, description="The cards that each player draws at the start.")
    outposts: int = Field(ge=0, le=6, description="How many outposts each faction has.")
    resource_die: tuple[Annotated[int, Field(ge=0, le=6)], ...] = Field(
        min_length=1, max_length=20, description="The faces of the resource die. One of 3 or more depletes the hex."
    )
    target: int = Field(ge=1, le=200, description="The points that win for a player alone.")
    team_target: int = Field(ge=1, le=200, description="The points that win for a team.")


class Guard(Troops):
    at: str = Field(max_length=10, description="The hex on which they stand.")


class Scenario(tw.Entry):
    name: Name = Field(description="What players see.")
    map: str = Field(max_length=40, description="The id of its map.")
    setup: str = Field("standard", max_length=40, description="The id of its starting forces.")
    factions: tuple[str, ...] = Field(min_length=2, max_length=4, description="The ids of the factions that play.")
    victory: Literal["hold-the-gate", "rescue-the-captive"] = Field(description="How it is won.")
    goals: tuple[str, ...] = Field(
        min_length=1, max_length=4, description="The gate's hex, or the prison of each town's captive, in order."
    )
    guards: tuple[Guard, ...] = Field((), max_length=20, description="Neutral units, which never move.")
    guard_level: int = Field(2, ge=1, le=5, description="The guards' level. Their strength is one more.")
    home_resources: bool = Field(False, description="Only resources beside the towns produce, and never run out.")
