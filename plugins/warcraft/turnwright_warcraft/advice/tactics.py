"""Advice for battles, and for the cards that are played outside Spend."""

from turnwright_warcraft import forces
from turnwright_warcraft.battle import armies, combat
from turnwright_warcraft.moves import Aid, Order, Pick, Play
from turnwright_warcraft.pieces import MELEE, UNITS, WORKER
from turnwright_warcraft.state import Match, Player, stack_of

_ARMED = {True: 1.0, False: -0.5}


def _worth(match: Match, seat: int, kind: int) -> float:
    cost = match.tables.trains[kind]
    return cost.gold + cost.lumber + armies.strength(match, seat, kind) + len(armies.abilities(match, seat, kind))


def losing(match: Match, seat: int, move: Pick) -> float:
    state, battle = match.state, armies.battle_of(match)
    army = battle.armies[battle.owing]
    harm = _worth(match, move.seat, move.kind)
    if sum(fighter.hex == move.hex for fighter in army.fighters) == 1:
        harm += 20 if move.hex == battle.hex else 2 * match.tables.points[move.hex]
    harm += 0.5 * (move.hex == battle.hex)
    if state.players[move.seat].side != state.players[army.lead].side:
        harm /= 4
    return harm / 10 if armies.is_marksman(match, seat) else -harm / 10


def poisoning(match: Match, seat: int, move: Order) -> float:
    ours, theirs = (sum(armies.shooters(army(match, seat), move.kind).values()) for army in (armies.own, armies.enemy))
    return ours * theirs + 0.1 * ours


def taking_sides(match: Match, seat: int, move: Aid) -> float:
    """Only against a player who is about to win."""
    rival = armies.battle_of(match).armies[armies.opposite(move.role)].lead
    return _ARMED[rival < match.seats and match.scores[rival] >= match.tables.target - 3]


def _points_in_reach_of_fast(match: Match, player: Player, source: int) -> int:
    """What the hex's spare units could score in empty objectives that are two or three hexes away."""
    points, walk = match.tables.points, match.tables.walks[source]
    spare = len(player.pieces_at(source, UNITS)) - bool(points[source])
    objectives = [hex for hex, worth in enumerate(points) if worth]
    empty = [hex for hex in objectives if not any(side.units[hex] for side in match.state.sides)]
    in_reach = sorted((points[hex] for hex in empty if walk[hex] in (2, 3)), reverse=True)
    return sum(in_reach[: max(0, spare)])


def playing(match: Match, seat: int, move: Play) -> float:
    state, tables = match.state, match.tables
    player = state.players[seat]
    match tables.effects[move.card].card.effect:
        case "fast":
            return _points_in_reach_of_fast(match, player, *move.target) - 1.5
        case "cripple":
            (hex,) = move.target
            return sum(len(state.movers.get(stack_of(kind, hex), ())) for kind in UNITS) - 1.5
        case "town-portal":
            source, gate = move.target
            if gate != player.town or not forces.is_occupied(state, player, gate):
                return -1.0
            is_due = player.besieged and not state.sides[player.side].units[gate]
            return state.sides[player.side].units[source] - 0.1 * tables.points[source] - (0 if is_due else 1.5)
        case "renew":
            (forest,) = move.target
            return player.pieces[WORKER].get(forest, 0) - 0.5
        case "polymorph" | "devour":
            owner, kind, hex = move.target
            battle = armies.battle_of(match)
            is_last = hex == battle.hex and armies.holders(battle, armies.enemy(match, seat)) == 1
            return _worth(match, owner, kind) / 10 + is_last
        case "envenomed-spears" | "faerie-fire":
            battle = armies.battle_of(match)
            return armies.shooters(armies.own(match, seat), battle.phase).get(seat, 0) - 1.5
        case "curse":
            return sum(map(combat.hits, armies.enemy(match, seat).volleys)) - 0.5
        case "marksmanship":
            return _ARMED[len(set(armies.exposed(armies.battle_of(match), armies.enemy(match, seat)))) > 1]
        case "ensnare":
            return _ARMED[bool(armies.shooters(armies.own(match, seat), MELEE))]
        case _:
            return 1.0
