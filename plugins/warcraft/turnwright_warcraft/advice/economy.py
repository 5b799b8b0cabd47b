"""Advice for Harvest, Deploy and Spend."""

import turnwright as tw
from turnwright_warcraft import forces
from turnwright_warcraft.moves import Order, Play
from turnwright_warcraft.pieces import MELEE, OUTPOST, UNITS, WORKER
from turnwright_warcraft.state import EXHAUSTED, Match, Player

WORKERS_WANTED = 6
ARMY_WANTED = 6


def _levels_to_go(match: Match, player: Player, kind: int) -> int:
    return len(match.tables.factions[player.faction].strengths[kind]) - player.levels[kind]


def _buildings_to_go(match: Match, player: Player, kind: int) -> int:
    """How many more it must start to reach the top level."""
    needed = min(len(match.tables.factions[player.faction].strengths[kind]) - 1, match.tables.most_buildings[kind])
    return max(0, needed - player.buildings[kind] - sum(work.kind == kind for work in player.works))


def wants_a_builder(match: Match, seat: int) -> bool:
    player = match.state.players[seat]
    is_arriving = player.training[WORKER] or match.round == 1
    return not is_arriving and any(_buildings_to_go(match, player, kind) for kind in UNITS)


def harvesting(match: Match, seat: int, move: Order) -> float:
    return 1.0


def deploying(match: Match, seat: int, move: Order) -> float:
    if move.verb == "finish":
        return 3.0
    state, player = match.state, match.state.players[seat]
    enemies = forces.enemy_units(state, player)
    if move.kind == WORKER:
        return -1.0 if enemies >> move.hex & 1 else 1.0 + (move.hex == player.town)
    distance = match.tables.flights[move.hex]
    return 1.0 + 1 / (1 + min((distance[hex] for hex in tw.spaces_in(enemies)), default=0))


def spending(match: Match, seat: int, move: tw.Move) -> float:
    player = match.state.players[seat]
    if isinstance(move, Play):
        return _playing(match, player, move)
    if not isinstance(move, Order):
        return 0.0
    if move.verb == "train":
        return _training(match, player, move.kind)
    if move.verb == "upgrade":
        return 5.0 + 2 / _levels_to_go(match, player, move.kind) + 0.1 * _fielded(match, player, move.kind)
    if move.verb == "build":
        return _outpost(match, player, move.hex) if move.kind == OUTPOST else _building(match, player, move.kind)
    allies = [match.state.players[other] for other in match.state.sides[player.side].seats if other != seat]
    surplus = player.gold - allies[0].gold if move.gold else player.lumber - allies[0].lumber
    return 0.1 if surplus > 6 else -1.0


def _fielded(match: Match, player: Player, kind: int) -> int:
    return match.tables.supply[kind] - player.reserve[kind]


def _training(match: Match, player: Player, kind: int) -> float:
    if kind == WORKER:
        sites = sum(match.state.depletion[hex] < EXHAUSTED for hex in match.tables.sites)
        return 8.0 if _fielded(match, player, WORKER) < min(WORKERS_WANTED, 2 * sites) else -0.5
    army = sum(_fielded(match, player, unit) for unit in UNITS)
    strength = match.tables.factions[player.faction].strengths[kind][player.levels[kind] - 1]
    cost = match.tables.trains[kind]
    value = (strength + (kind != MELEE)) / (2 + cost.gold + cost.lumber)
    return value + (7.0 if army < ARMY_WANTED else 4.0 if kind == MELEE and not player.training[kind] else 1.0)


def _building(match: Match, player: Player, kind: int) -> float:
    if kind not in UNITS or not (to_go := _buildings_to_go(match, player, kind)):
        return 0.2 if min(player.gold, player.lumber) > 8 else -0.5
    return 3.0 + 3 / (to_go + _levels_to_go(match, player, kind))


def _outpost(match: Match, player: Player, hex: int) -> float:
    is_forward = match.tables.walks[player.town][hex] >= 2 and hex not in player.pieces[OUTPOST]
    return 0.3 if is_forward and min(player.gold, player.lumber) > 5 else -1.0


def _playing(match: Match, player: Player, move: Play) -> float:
    effect = match.tables.effects[move.card].card.effect
    if effect == "resources":
        gold, _ = move.target
        return 10.0 + ((player.gold <= player.lumber) == bool(gold))
    if effect == "summon-building":
        merit = _building(match, player, move.target[0])
        return merit + 0.1 if merit > 0 else merit
    return 9.0
