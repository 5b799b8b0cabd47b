"""The words for refusing a move. Which refusal applies is decided by the rule that forbids the move."""

from collections.abc import Callable, Sequence

import turnwright as tw
from turnwright_warcraft import moments
from turnwright_warcraft.moves import Order, Play
from turnwright_warcraft.narration import wording
from turnwright_warcraft.pieces import KINDS, ROOM, WORKER
from turnwright_warcraft.state import Match, Player

# A rule returns its reason uncalled, so that listing the legal moves builds no text.
Reason = Callable[[Match, Player, Order], str]
Rule = Callable[[Match, Player, Order], Reason | None]

HOW_TO_MOVE = "Name the pieces, the hex to leave and the hex to reach: `move 2 melee FROM TO`, or just `move FROM TO`."
HOW_TO_HARVEST = "Name a hex, or type `harvest all`."
HOW_TO_DEPLOY = "Name what you have trained, or type `deploy all`."
HOW_TO_SPEND = {
    "train": "Train a worker, or a melee, ranged or flying unit. Where it goes is chosen in your next Deploy.",
    "build": "Type `build melee`, `build ranged`, `build flying` or `build outpost HEX`.",
    "upgrade": "Upgrade melee, ranged or flying.",
    "give": "You can give only gold or lumber that you have, and only to an ally who is still in the match.",
}
HOW_TO_NAME_A_CASUALTY = "Name one unit in the battle, by its kind and its hex."
OUTPOSTS_DONT_MOVE = "Outposts don't move."
OUT_OF_MELEES_REACH = "Melee hits can't take flyers."


def by(rule: Rule, match: Match, seat: int, order: Order) -> str | None:
    """The reason for which a rule forbids an order, in words."""
    player = match.state.players[seat]
    reason = rule(match, player, order)
    return reason(match, player, order) if reason else None


def wrong_phase(match: Match, phase: str) -> str:
    if match.phase in ("move", "harvest", "deploy", "spend"):
        return f"That belongs to your {phase.title()}. This is your {match.phase.title()}, which `done` ends."
    return f"That belongs to your {phase.title()}. First answer the question in hand."


def no_such_hex(word: str) -> str:
    return f"There is no hex {word} on this map."


def card(match: Match, seat: int, words: Sequence[str]) -> str:
    hand = match.state.players[seat].hand
    if not words or words[0] not in hand:
        return f"Your hand has: {tw.listing(sorted(set(hand)))}."
    named = words[0]
    if any(isinstance(move, Play) and move.card == named for move in match.moves):
        return "Give it one of the listed targets."
    name, moment = match.tables.card_names[named], match.tables.effects[named].moment
    return f"{name} has no use just now." if moment == _moment_now(match) else f"{name} is played {moment}."


def _moment_now(match: Match) -> str | None:
    if match.phase == "card":
        moment, _ = match.detail
        return str(moment)
    return moments.OWN_SPEND if match.phase == "spend" else None


# Move


def cannot_start(match: Match, seat: int, kind: int, hex: int) -> str:
    """For a stack that has no piece among `State.movers`."""
    player, name = match.state.players[seat], match.tables.names[hex]
    if hex not in player.pieces[kind]:
        return f"You have too few {KINDS[kind]} pieces at {name} for that."
    if kind == WORKER and player.builders(hex):
        return f"No worker at {name} can still move: a builder stays until your Deploy finishes its work."
    return f"No {KINDS[kind]} at {name} can still move in this Move."


def mountain(match: Match, hex: int) -> str:
    return f"Only flyers can enter the mountain at {match.tables.names[hex]}."


def unescorted(match: Match, kind: int, hex: int) -> str:
    return f"There are enemies at {match.tables.names[hex]}, so a {KINDS[kind]} can only follow your units in."


def full_hex(match: Match, kind: int, hex: int) -> str:
    pieces = "workers" if kind == WORKER else "units"
    return f"{match.tables.names[hex]} has room for {ROOM} of your side's {pieces}, and no more."


def no_way(match: Match, source: int, target: int) -> str:
    names = match.tables.names
    if (source, target) in match.tables.layout.walls:
        return f"A wall stands between {names[source]} and {names[target]}."
    return f"Mountains, walls, enemies or full hexes block the way from {names[source]} to {names[target]}."


# Harvest


def barren(match: Match, player: Player, order: Order) -> str:
    return f"{match.tables.names[order.hex]} yields nothing."


def exhausted(match: Match, player: Player, order: Order) -> str:
    return f"{match.tables.names[order.hex]} is exhausted."


def no_harvester(match: Match, player: Player, order: Order) -> str:
    return f"You have no worker at {match.tables.names[order.hex]} that is free and has yet to harvest."


# Deploy


def nothing_trained(match: Match, player: Player, order: Order) -> str:
    return f"You have no {KINDS[order.kind]} waiting. Train one in your Spend."


def not_a_site(match: Match, player: Player, order: Order) -> str:
    if order.hex in player.outposts_begun():
        return "Finish that outpost first."
    return where_to_deploy(match, player)


def where_to_deploy(match: Match, player: Player) -> str:
    return f"Pieces are deployed in your town, {match.tables.names[player.town]}, or at your outposts."


def no_room(match: Match, player: Player, order: Order) -> str:
    return full_hex(match, order.kind, order.hex)


def no_such_work(match: Match, seat: int) -> str:
    works = [wording.work(match, work) for work in match.state.players[seat].works]
    return f"Your unfinished works are: {tw.listing(works)}."


# Spend


def too_dear(match: Match, player: Player, order: Order) -> str:
    return f"It costs {wording.price(order)}, and you have {player.gold} gold and {player.lumber} lumber."


def mixed_spend(match: Match, player: Player, order: Order) -> str:
    return "In this match a Spend is for one of training, constructing and upgrading."


def no_free_building(match: Match, player: Player, order: Order) -> str:
    kind = KINDS[order.kind]
    if player.buildings[order.kind]:
        return f"Each of your {kind} buildings is occupied until its piece is deployed."
    return f"You have no finished {kind} building. Start one with `build {kind}`."


def none_in_reserve(match: Match, player: Player, order: Order) -> str:
    return f"All your {match.tables.supply[order.kind]} {KINDS[order.kind]} pieces are in use."


def no_more_buildings(match: Match, player: Player, order: Order) -> str:
    return f"There are no more {KINDS[order.kind]} buildings to build."


def no_builder_in_town(match: Match, player: Player, order: Order) -> str:
    return f"A building takes a free worker in your town, {match.tables.names[player.town]}."


def no_more_outposts(match: Match, player: Player, order: Order) -> str:
    return "All your outposts are in use."


def no_builder_there(match: Match, player: Player, order: Order) -> str:
    return f"You have no worker at {match.tables.names[order.hex]} that is free and didn't harvest this round."


def at_top_level(match: Match, player: Player, order: Order) -> str:
    return f"Your {KINDS[order.kind]} units are at their top level."


def too_few_buildings(match: Match, player: Player, order: Order) -> str:
    kind, level = order.kind, player.levels[order.kind]
    needed = tw.plural(match.tables.buildings_to_leave(level, kind), f"finished {KINDS[kind]} building")
    return f"Leaving level {level} takes {needed}, and you have {player.buildings[kind]}."


def upgraded_already(match: Match, player: Player, order: Order) -> str:
    return "Each kind is upgraded once in a Spend."


def nothing_to_give(match: Match, player: Player, order: Order) -> str:
    return HOW_TO_SPEND["give"]
