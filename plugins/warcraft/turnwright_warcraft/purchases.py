"""What a player may buy in a Spend. Each `against_` predicate gives the reason that forbids an order, or None."""

from typing import NamedTuple

from turnwright_warcraft.moves import Order
from turnwright_warcraft.narration import refusals
from turnwright_warcraft.narration.refusals import Reason
from turnwright_warcraft.pieces import OUTPOST, WORKER
from turnwright_warcraft.state import Match, Player

GIFTS = (Order("give gold", "give", gold=1), Order("give lumber", "give", lumber=1))


class Spent(NamedTuple):
    """The detail of a Spend, once anything has been bought or given."""

    verbs: tuple[str, ...] = ()
    upgraded: tuple[int, ...] = ()  # Kinds.


_NOTHING = Spent()


def spent(match: Match) -> Spent:
    return _NOTHING if match.detail is None else Spent(*match.detail)


def on_offer(match: Match, player: Player) -> list[Order]:
    """Every order that nothing forbids. Those of one sort have one price, so they can be passed over together."""
    tables = match.tables
    found = [order for order in tables.trains if not against_training(match, player, order)]
    if player.can_pay(tables.builds[0]):
        found += [order for order in tables.builds if not against_building(match, player, order)]
    if player.can_pay(tables.outposts[0]):
        outposts = [tables.outposts[hex] for hex in player.pieces[WORKER]]
        found += [order for order in outposts if not against_an_outpost(match, player, order)]
    if player.can_pay(tables.upgrades[0]):
        found += [order for order in tables.upgrades if not against_upgrading(match, player, order)]
    if tables.has_teams:
        found += [order for order in GIFTS if not against_giving(match, player, order)]
    return found


def against_training(match: Match, player: Player, order: Order) -> Reason | None:
    kind = order.kind
    if player.training[kind] >= player.buildings[kind]:
        return refusals.no_free_building
    if not player.reserve[kind]:
        return refusals.none_in_reserve
    return _against_paying(match, player, order)


def against_building(match: Match, player: Player, order: Order, needs_builder: bool = True) -> Reason | None:
    if player.buildings_begun(order.kind) >= match.tables.most_buildings[order.kind]:
        return refusals.no_more_buildings
    if needs_builder and not player.idle_workers(player.town):
        return refusals.no_builder_in_town
    return _against_paying(match, player, order)


def against_an_outpost(match: Match, player: Player, order: Order) -> Reason | None:
    if not player.reserve[OUTPOST]:
        return refusals.no_more_outposts
    if not player.idle_workers(order.hex):
        return refusals.no_builder_there
    return _against_paying(match, player, order)


def against_upgrading(match: Match, player: Player, order: Order) -> Reason | None:
    kind, tables = order.kind, match.tables
    if not tables.levels_to_go(player, kind):
        return refusals.at_top_level
    if player.buildings[kind] < tables.buildings_to_leave(player.levels[kind], kind):
        return refusals.too_few_buildings
    if kind in spent(match).upgraded:
        return refusals.upgraded_already
    return _against_paying(match, player, order)


def against_giving(match: Match, player: Player, order: Order) -> Reason | None:
    if match.state.ally_of(player) is None or not player.can_pay(order):
        return refusals.nothing_to_give
    return None


def _against_paying(match: Match, player: Player, order: Order) -> Reason | None:
    if not player.can_pay(order):
        return refusals.too_dear
    if match.tables.one_kind and any(verb not in (order.verb, "give") for verb in spent(match).verbs):
        return refusals.mixed_spend
    return None
