"""The effects of the cards that are played outside battles."""

from typing import Literal

from pydantic import Field

import turnwright as tw
from turnwright_warcraft import forces, moments, wording
from turnwright_warcraft.content.effect import Effect, Target, Targets
from turnwright_warcraft.phases import portal, spend
from turnwright_warcraft.state import KINDS, MOBILE, OUTPOST, UNITS, Match, hex_and_kind, stack_of


class VictoryPoint(Effect):
    effect: Literal["victory-point"] = Field(description="Scores once played, and stays face up.")
    points: int = Field(1, ge=1, le=10, description="What it scores.")
    moment = moments.OWN_SPEND

    def text(self) -> str:
        return f"score {tw.plural(self.points, 'point')}"

    def apply(self, match: Match, seat: int, target: Target) -> None:
        player = match.state.players[seat]
        player.face_up.append(player.discards.pop())
        forces.award(match.state, player.side, self.points)


def _hexes_with_movers(match: Match) -> Targets:
    hexes = sorted({hex_and_kind(stack)[0] for stack in match.state.movers})
    return [((hex,), match.tables.names[hex]) for hex in hexes]


class Fast(Effect):
    effect: Literal["fast"] = Field(description="Your pieces in one hex move further.")
    further: int = Field(2, ge=1, le=5, description="The steps that each piece gains.")
    most: int = Field(3, ge=1, le=8, description="The most steps that it brings a piece to.")
    moment = moments.OWN_MOVE

    def text(self) -> str:
        return f"your pieces in one hex move {self.further} further, {self.most} at most"

    def targets(self, match: Match, seat: int) -> Targets:
        return _hexes_with_movers(match)

    def apply(self, match: Match, seat: int, target: Target) -> None:
        movers = match.state.movers
        for kind in MOBILE:
            if (stack := stack_of(kind, target[0])) in movers:
                movers[stack] = tuple(max(steps, min(steps + self.further, self.most)) for steps in movers[stack])


class Cripple(Effect):
    effect: Literal["cripple"] = Field(description="The mover's pieces in one hex move less.")
    less: int = Field(1, ge=1, le=5, description="The steps that each piece loses.")
    moment = moments.ENEMY_MOVE

    def text(self) -> str:
        return f"the enemy's pieces in one hex move {self.less} less"

    def targets(self, match: Match, seat: int) -> Targets:
        return _hexes_with_movers(match)

    def apply(self, match: Match, seat: int, target: Target) -> None:
        movers = match.state.movers
        for kind in MOBILE:
            stack = stack_of(kind, target[0])
            if left := tuple(steps - self.less for steps in movers.pop(stack, ()) if steps > self.less):
                movers[stack] = left


class Resources(Effect):
    effect: Literal["resources"] = Field(description="Gain gold or lumber.")
    amount: int = Field(2, ge=1, le=20, description="How much is gained.")
    moment = moments.START_OF_SPEND

    def text(self) -> str:
        return f"gain {self.amount} gold or {self.amount} lumber"

    def targets(self, match: Match, seat: int) -> Targets:
        return ((self.amount, 0), "gold"), ((0, self.amount), "lumber")

    def apply(self, match: Match, seat: int, target: Target) -> None:
        player, (gold, lumber) = match.state.players[seat], target
        player.gold += gold
        player.lumber += lumber


class TownPortal(Effect):
    effect: Literal["town-portal"] = Field(description="Your units in one hex go to your town or an outpost.")
    moment = moments.END_OF_MOVE

    def text(self) -> str:
        return "your units in one hex go to your town or an outpost"

    def targets(self, match: Match, seat: int) -> Targets:
        player, names = match.state.players[seat], match.tables.names
        return [
            ((source, gate), f"{names[source]} {names[gate]}")
            for source in sorted({hex for kind in UNITS for hex in player.pieces[kind]})
            for gate in dict.fromkeys((player.town, *player.pieces[OUTPOST]))
            if source != gate
        ]

    def apply(self, match: Match, seat: int, target: Target) -> None:
        portal.open_portal(match, seat, *target)


class CallToArms(Effect):
    effect: Literal["call-to-arms"] = Field(description="Workers whose hex an enemy enters fight as melee units.")
    moment = moments.RAID

    def text(self) -> str:
        return "those workers fight as melee units during this Move"

    def targets(self, match: Match, seat: int) -> Targets:
        _, hex = match.detail
        return () if (seat, hex) in match.state.militia else [((hex,), "")]

    def apply(self, match: Match, seat: int, target: Target) -> None:
        match.state.militia.append((seat, target[0]))


class Renew(Effect):
    effect: Literal["renew"] = Field(description="Clears the depletion of a forest that isn't exhausted.")
    moment = moments.OWN_HARVEST

    def text(self) -> str:
        return "clear a forest's depletion, unless it is exhausted"

    def targets(self, match: Match, seat: int) -> Targets:
        tables = match.tables
        return [
            ((hex,), tables.names[hex])
            for hex, depletion in enumerate(match.state.depletion)
            if depletion == 1 and tables.yields[hex] == "lumber"
        ]

    def apply(self, match: Match, seat: int, target: Target) -> None:
        match.state.depletion[target[0]] = 0


class SummonBuilding(Effect):
    effect: Literal["summon-building"] = Field(description="Start a building, at its usual cost, without a worker.")
    moment = moments.OWN_SPEND

    def text(self) -> str:
        return "start a building, at its usual cost, without a worker"

    def targets(self, match: Match, seat: int) -> Targets:
        return [((order.kind,), KINDS[order.kind]) for order in spend.buildings_on_offer(match, seat)]

    def apply(self, match: Match, seat: int, target: Target) -> None:
        order = match.tables.builds[target[0]]
        spend.start_work(match, seat, order, has_builder=False)
        match.tell(f"A {KINDS[order.kind]} building begins to rise, for {wording.price(order)}.")
