"""The effects of the cards that are played outside battles."""

from typing import TYPE_CHECKING

from turnwright_warcraft import decks, moments, purchases, scoring
from turnwright_warcraft.effects.base import UNPLAYABLE, Effect, Target, Targets
from turnwright_warcraft.narration import field_events as events
from turnwright_warcraft.phases import portal, spend
from turnwright_warcraft.pieces import KINDS, MOBILE, UNITS
from turnwright_warcraft.state import DEPLETED, Match, hex_and_kind, stack_of

if TYPE_CHECKING:
    from turnwright_warcraft.content import effects as printed  # noqa: F401


class VictoryPoint(Effect["printed.VictoryPoint"]):
    """Scores once played, and stays face up."""

    moment = moments.OWN_SPEND

    def apply(self, match: Match, seat: int, target: Target) -> None:
        player = match.state.players[seat]
        player.face_up.append(player.discards.pop())
        scoring.score_card(match, player, self.card.points)


def _hexes_with_movers(match: Match) -> Targets:
    hexes = {hex for hex, _ in map(hex_and_kind, match.state.movers)}
    return [((hex,), match.tables.names[hex]) for hex in sorted(hexes)]


def _moving_stacks(match: Match, hex: int) -> list[int]:
    return [stack_of(kind, hex) for kind in MOBILE if stack_of(kind, hex) in match.state.movers]


class Fast(Effect["printed.Fast"]):
    """Your pieces in one hex move further."""

    moment = moments.OWN_MOVE

    def targets(self, match: Match, seat: int) -> Targets:
        return _hexes_with_movers(match)

    def apply(self, match: Match, seat: int, target: Target) -> None:
        movers = match.state.movers
        for stack in _moving_stacks(match, *target):
            movers[stack] = tuple(self._hastened(steps) for steps in movers[stack])

    def _hastened(self, steps: int) -> int:
        """A piece that is already faster than the card's limit loses nothing."""
        return max(steps, min(steps + self.card.further, self.card.most))


class Cripple(Effect["printed.Cripple"]):
    """The mover's pieces in one hex move less."""

    moment = moments.ENEMY_MOVE

    def targets(self, match: Match, seat: int) -> Targets:
        return _hexes_with_movers(match)

    def apply(self, match: Match, seat: int, target: Target) -> None:
        movers = match.state.movers
        for stack in _moving_stacks(match, *target):
            slowed = tuple(steps - self.card.less for steps in movers.pop(stack) if steps > self.card.less)
            if slowed:
                movers[stack] = slowed


class Resources(Effect["printed.Resources"]):
    """Gain gold or lumber."""

    moment = moments.START_OF_SPEND

    def targets(self, match: Match, seat: int) -> Targets:
        return ((self.card.amount, 0), "gold"), ((0, self.card.amount), "lumber")

    def apply(self, match: Match, seat: int, target: Target) -> None:
        player, (gold, lumber) = match.state.players[seat], target
        player.gold += gold
        player.lumber += lumber


class TownPortal(Effect["printed.TownPortal"]):
    """Your units in one hex go to your town or an outpost."""

    moment = moments.END_OF_MOVE

    def targets(self, match: Match, seat: int) -> Targets:
        player, names = match.state.players[seat], match.tables.names
        sources = sorted({hex for kind in UNITS for hex in player.pieces[kind]})
        destinations = player.deploy_sites()
        return [
            ((source, destination), f"{names[source]} {names[destination]}")
            for source in sources
            for destination in destinations
            if source != destination
        ]

    def apply(self, match: Match, seat: int, target: Target) -> None:
        portal.open_portal(match, seat, *target)


class CallToArms(Effect["printed.CallToArms"]):
    """Workers whose hex an enemy enters fight as melee units. `armies.within_reach` takes them into the battle."""

    moment = moments.RAID

    def targets(self, match: Match, seat: int) -> Targets:
        hex = decks.Occasion(*match.detail).hex
        assert hex is not None
        return UNPLAYABLE if (seat, hex) in match.state.militia else [((hex,), "")]

    def apply(self, match: Match, seat: int, target: Target) -> None:
        (hex,) = target
        match.state.militia.append((seat, hex))


class Renew(Effect["printed.Renew"]):
    """Clears the depletion of a forest that isn't exhausted."""

    moment = moments.OWN_HARVEST

    def targets(self, match: Match, seat: int) -> Targets:
        tables = match.tables
        return [
            ((hex,), tables.names[hex])
            for hex, depletion in enumerate(match.state.depletion)
            if depletion == DEPLETED and tables.yields[hex] == "lumber"
        ]

    def apply(self, match: Match, seat: int, target: Target) -> None:
        (hex,) = target
        match.state.depletion[hex] = 0


class SummonBuilding(Effect["printed.SummonBuilding"]):
    """Start a building, at its usual cost, without a worker."""

    moment = moments.OWN_SPEND

    def targets(self, match: Match, seat: int) -> Targets:
        player = match.state.players[seat]
        return [
            ((order.kind,), KINDS[order.kind])
            for order in match.tables.builds
            if not purchases.against_building(match, player, order, needs_builder=False)
        ]

    def apply(self, match: Match, seat: int, target: Target) -> None:
        (kind,) = target
        order = match.tables.builds[kind]
        spend.start_work(match, seat, order, has_builder=False)
        match.report(events.building_summoned, order)
