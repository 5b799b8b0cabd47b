"""What a card can say: each effect's name, figures and text. The package `effects` has their rules."""

from typing import Literal

from pydantic import Field

import turnwright as tw


class Effect(tw.Fields):
    def text(self) -> str:
        raise NotImplementedError


class VictoryPoint(Effect):
    effect: Literal["victory-point"] = Field(description="Scores once played, and stays face up.")
    points: int = Field(1, ge=1, le=10, description="What it scores.")

    def text(self) -> str:
        return f"score {tw.plural(self.points, 'point')}"


class Fast(Effect):
    effect: Literal["fast"] = Field(description="Your pieces in one hex move further.")
    further: int = Field(2, ge=1, le=5, description="The steps that each piece gains.")
    most: int = Field(3, ge=1, le=8, description="The most steps that it brings a piece to.")

    def text(self) -> str:
        return f"your pieces in one hex move {self.further} further, {self.most} at most"


class Cripple(Effect):
    effect: Literal["cripple"] = Field(description="The mover's pieces in one hex move less.")
    less: int = Field(1, ge=1, le=5, description="The steps that each piece loses.")

    def text(self) -> str:
        return f"the enemy's pieces in one hex move {self.less} less"


class Resources(Effect):
    effect: Literal["resources"] = Field(description="Gain gold or lumber.")
    amount: int = Field(2, ge=1, le=20, description="How much is gained.")

    def text(self) -> str:
        return f"gain {self.amount} gold or {self.amount} lumber"


class TownPortal(Effect):
    effect: Literal["town-portal"] = Field(description="Your units in one hex go to your town or an outpost.")

    def text(self) -> str:
        return "your units in one hex go to your town or an outpost"


class CallToArms(Effect):
    effect: Literal["call-to-arms"] = Field(description="Workers whose hex an enemy enters fight as melee units.")

    def text(self) -> str:
        return "those workers fight as melee units during this Move"


class Renew(Effect):
    effect: Literal["renew"] = Field(description="Clears the depletion of a forest that isn't exhausted.")

    def text(self) -> str:
        return "clear a forest's depletion, unless it is exhausted"


class SummonBuilding(Effect):
    effect: Literal["summon-building"] = Field(description="Start a building, at its usual cost, without a worker.")

    def text(self) -> str:
        return "start a building, at its usual cost, without a worker"


class DispelMagic(Effect):
    effect: Literal["dispel-magic"] = Field(description="Cancels a card that the enemy has just played in a battle.")

    def text(self) -> str:
        return "cancel the card that the enemy has just played"


class Invisibility(Effect):
    effect: Literal["invisibility"] = Field(description="Your side takes fewer casualties.")
    fewer: int = Field(1, ge=1, le=10, description="The casualties that it prevents.")

    def text(self) -> str:
        return f"take {tw.plural(self.fewer, 'casualty', 'casualties')} fewer"


class Polymorph(Effect):
    effect: Literal["polymorph"] = Field(description="One enemy unit doesn't attack this round.")

    def text(self) -> str:
        return "one enemy unit doesn't attack this round"


class Devour(Effect):
    effect: Literal["devour"] = Field(description="One enemy ground unit sits out, and dies unless its side wins.")

    def text(self) -> str:
        return "one enemy ground unit sits out, and dies unless its side wins"


class Ensnare(Effect):
    effect: Literal["ensnare"] = Field(description="Enemy flyers can be melee casualties for this battle.")

    def text(self) -> str:
        return "melee hits can take enemy flyers for this battle"


class EnvenomedSpears(Effect):
    effect: Literal["envenomed-spears"] = Field(description="Roll your misses again, once, this phase.")

    def text(self) -> str:
        return "roll your misses again, once, this phase"


class Pillage(Effect):
    effect: Literal["pillage"] = Field(description="Take the cost of an enemy casualty from its owner.")

    def text(self) -> str:
        return "take that unit's cost from its owner"


class FaerieFire(Effect):
    effect: Literal["faerie-fire"] = Field(description="Each of your dice counts less this phase.")
    less: int = Field(1, ge=1, le=5, description="How much less each die counts.")

    def text(self) -> str:
        return f"each of your dice counts {self.less} less this phase"


class Marksmanship(Effect):
    effect: Literal["marksmanship"] = Field(description="You choose the enemy's next casualty.")

    def text(self) -> str:
        return "you choose the enemy's next casualty"


class MoonGlaive(Effect):
    effect: Literal["moon-glaive"] = Field(description="Roll one more die for each of your hits.")

    def text(self) -> str:
        return "roll one more die for each of your hits"


class Curse(Effect):
    effect: Literal["curse"] = Field(description="Roll for each enemy hit, and a low roll cancels it.")
    up_to: int = Field(3, ge=1, le=6, description="The highest roll that cancels a hit.")

    def text(self) -> str:
        return f"roll for each enemy hit, and {self.up_to} or less cancels it"
