"""Why something that a player typed is not a legal move."""

from collections.abc import Callable, Sequence

import turnwright as tw
from turnwright_warcraft import armies, forces, hexes, moments, wording
from turnwright_warcraft.moves import Order, Play
from turnwright_warcraft.state import (
    EXHAUSTED,
    FLYING,
    KINDS,
    MELEE,
    OUTPOST,
    ROOM,
    TRAINED,
    UNITS,
    WORKER,
    Match,
)

_PHASE_OF = {
    **{"move": "Move", "harvest": "Harvest", "deploy": "Deploy", "finish": "Deploy"},
    **dict.fromkeys(("train", "build", "upgrade", "give"), "Spend"),
}


def why_not(match: Match, seat: int, words: Sequence[str]) -> str | None:
    verb, layout = words[0], match.tables.layout
    if verb == "play":
        return _play(match, seat, words[1:])
    if verb in _PHASE_OF and _PHASE_OF[verb].lower() != match.phase:
        return f"That belongs to your {_PHASE_OF[verb]}. {_NOW.get(match.phase, 'First answer the question in hand')}."
    for word in words:
        if hexes.place_named(word) and word not in layout.by_name:
            return f"There is no hex {word} on this map."
    kind = next((KINDS.index(word) for word in words if word in KINDS), None)
    places = [layout.by_name[word] for word in words if word in layout.by_name]
    return explain(match, seat, kind, places) if (explain := _BY_VERB.get(verb)) else None


def cannot_start(match: Match, seat: int, kind: int, hex: int) -> str:
    player, name = match.state.players[seat], match.tables.names[hex]
    if hex not in player.pieces[kind]:
        return f"You have too few {KINDS[kind]} pieces at {name} for that."
    if kind == WORKER and player.builders(hex):
        return f"No worker at {name} can still move: a builder stays until your Deploy finishes its work."
    return f"No {KINDS[kind]} at {name} can still move in this Move."


def cannot_enter(match: Match, seat: int, kind: int, hex: int) -> str | None:
    state, name = match.state, match.tables.names[hex]
    side = state.sides[state.players[seat].side]
    if kind != FLYING and match.tables.layout.terrain[hex] == "mountain":
        return f"Only flyers can enter the mountain at {name}."
    if kind >= WORKER and (state.hostile & ~side.manned) >> hex & 1:
        return f"There are enemies at {name}, so a {KINDS[kind]} can only follow your units in."
    if forces.closed_hexes(state, side)[kind] >> hex & 1:
        return f"{name} has room for {ROOM} of your side's {'workers' if kind == WORKER else 'units'}, and no more."
    return None


def no_way(match: Match, source: int, target: int) -> str:
    names = match.tables.names
    if (source, target) in match.tables.layout.walls:
        return f"A wall stands between {names[source]} and {names[target]}."
    return f"Mountains, walls, enemies or full hexes block the way from {names[source]} to {names[target]}."


def not_a_site(match: Match, seat: int, hex: int) -> str | None:
    player = match.state.players[seat]
    begun = [work.hex for work in player.works if work.kind == OUTPOST]
    if hex in (player.town, *player.pieces[OUTPOST], *begun):
        return None
    return f"Pieces are deployed in your town, {match.tables.names[player.town]}, or at your outposts."


def _move(match: Match, seat: int, kind: int | None, places: list[int]) -> str | None:
    if kind == OUTPOST:
        return "Outposts don't move."
    return "Name the pieces, the hex to leave and the hex to reach: `move 2 melee FROM TO`, or just `move FROM TO`."


def _harvest(match: Match, seat: int, kind: int | None, places: list[int]) -> str | None:
    if not places:
        return "Name a hex, or type `harvest all`."
    hex, tables = places[0], match.tables
    if not tables.yields[hex]:
        return f"{tables.names[hex]} yields nothing."
    if match.state.depletion[hex] == EXHAUSTED:
        return f"{tables.names[hex]} is exhausted."
    if not match.state.players[seat].idle_workers(hex):
        return f"You have no worker at {tables.names[hex]} that is free and has yet to harvest."
    return None


def _deploy(match: Match, seat: int, kind: int | None, places: list[int]) -> str | None:
    player = match.state.players[seat]
    if kind not in TRAINED or not places:
        return "Name what you have trained, or type `deploy all`."
    if not player.training[kind]:
        return f"You have no {KINDS[kind]} waiting. Train one in your Spend."
    if places[0] != player.town and places[0] not in player.pieces[OUTPOST]:
        return not_a_site(match, seat, places[0]) or "Finish that outpost first."
    return cannot_enter(match, seat, kind, places[0])


def _finish(match: Match, seat: int, kind: int | None, places: list[int]) -> str | None:
    return f"Your unfinished works are: {tw.listing(wording.work(match, w) for w in match.state.players[seat].works)}."


def _too_dear(match: Match, seat: int, order: Order) -> str | None:
    player = match.state.players[seat]
    if player.gold < order.gold or player.lumber < order.lumber:
        return f"It costs {wording.price(order)}, and you have {player.gold} gold and {player.lumber} lumber."
    if match.tables.one_kind:
        return "In this match a Spend is for one of training, constructing and upgrading."
    return None


def _train(match: Match, seat: int, kind: int | None, places: list[int]) -> str | None:
    player = match.state.players[seat]
    if kind not in TRAINED or places:
        return "Train a worker, or a melee, ranged or flying unit. Where it goes is chosen in your next Deploy."
    if not player.buildings[kind]:
        return f"You have no finished {KINDS[kind]} building. Start one with `build {KINDS[kind]}`."
    if player.training[kind] == player.buildings[kind]:
        return f"Each of your {KINDS[kind]} buildings is occupied until its piece is deployed."
    if not player.reserve[kind]:
        return f"All your {match.tables.supply[kind]} {KINDS[kind]} pieces are in use."
    return _too_dear(match, seat, match.tables.trains[kind])


def _build(match: Match, seat: int, kind: int | None, places: list[int]) -> str | None:
    player, tables = match.state.players[seat], match.tables
    if kind == OUTPOST and places:
        if not player.reserve[OUTPOST]:
            return "All your outposts are in use."
        if not player.idle_workers(places[0]):
            return f"You have no worker at {tables.names[places[0]]} that is free and didn't harvest this round."
        return _too_dear(match, seat, tables.outposts[0])
    if kind not in TRAINED or places:
        return "Type `build melee`, `build ranged`, `build flying` or `build outpost HEX`."
    if player.buildings[kind] + sum(work.kind == kind for work in player.works) >= tables.most_buildings[kind]:
        return f"There are no more {KINDS[kind]} buildings to build."
    if not player.idle_workers(player.town):
        return f"A building takes a free worker in your town, {tables.names[player.town]}."
    return _too_dear(match, seat, tables.builds[kind])


def _upgrade(match: Match, seat: int, kind: int | None, places: list[int]) -> str | None:
    player, tables = match.state.players[seat], match.tables
    if kind not in UNITS or places:
        return "Upgrade melee, ranged or flying."
    level = player.levels[kind]
    if level == len(tables.factions[player.faction].strengths[kind]):
        return f"Your {KINDS[kind]} units are at their top level."
    if player.buildings[kind] < (needed := min(level, tables.most_buildings[kind])):
        buildings = tw.plural(needed, f"finished {KINDS[kind]} building")
        return f"Leaving level {level} takes {buildings}, and you have {player.buildings[kind]}."
    if tables.upgrades[kind].text in (match.detail or ()):
        return "Each kind is upgraded once in a Spend."
    return _too_dear(match, seat, tables.upgrades[kind])


def _give(match: Match, seat: int, kind: int | None, places: list[int]) -> str | None:
    return "You can give only gold or lumber that you have, and only to an ally who is still in the match."


def _casualty(match: Match, seat: int, kind: int | None, places: list[int]) -> str | None:
    if match.phase != "casualty":
        return None
    battle = armies.battle_of(match)
    if kind == FLYING and battle.kind == MELEE and not battle.armies[battle.owing].grounded:
        return "Melee hits can't take flyers."
    return "Name one unit in the battle, by its kind and its hex."


def _play(match: Match, seat: int, words: Sequence[str]) -> str | None:
    hand, tables = match.state.players[seat].hand, match.tables
    if not words or (card := words[0]) not in hand:
        return f"Your hand has: {tw.listing(sorted(set(hand)))}."
    if any(isinstance(move, Play) and move.card == card for move in match.moves):
        return "Give it one of the listed targets."
    moment = tables.effects[card].moment
    is_its_moment = match.detail[0] == moment if match.phase == "card" else (match.phase, moment) == _IN_SPEND
    return f"{tables.card_names[card]} " + ("has no use just now." if is_its_moment else f"is played {moment}.")


_IN_SPEND = ("spend", moments.OWN_SPEND)
_NOW = {name: f"This is your {name.title()}, which `done` ends" for name in ("move", "harvest", "deploy", "spend")}
_BY_VERB: dict[str, Callable[[Match, int, int | None, list[int]], str | None]] = {
    **{"move": _move, "harvest": _harvest, "deploy": _deploy, "finish": _finish},
    **{"train": _train, "build": _build, "upgrade": _upgrade, "give": _give, "lose": _casualty, "kill": _casualty},
}
