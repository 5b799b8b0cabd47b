"""Advice for battles, and for the cards that are played outside Spend."""

from turnwright_warcraft import forces
from turnwright_warcraft.battle import armies, combat
from turnwright_warcraft.moves import Aid, Order, Pick, Play
from turnwright_warcraft.pieces import MELEE, UNITS, WORKER
from turnwright_warcraft.state import Match, hex_and_kind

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


def playing(match: Match, seat: int, move: Play) -> float:
    state, tables = match.state, match.tables
    player = state.players[seat]
    match tables.effects[move.card].card.effect:
        case "fast":
            hex = move.target[0]
            spare = sum(player.pieces[kind].get(hex, 0) for kind in UNITS) - bool(tables.points[hex])
            return spare - 1.5
        case "cripple":
            stacks = [(*hex_and_kind(stack), len(steps)) for stack, steps in state.movers.items()]
            return sum(count for hex, kind, count in stacks if hex == move.target[0] and kind < WORKER) - 1.5
        case "town-portal":
            source, gate = move.target
            if gate != player.town or not forces.enemy_units(state, player) >> gate & 1:
                return -1.0
            is_due = player.besieged and not state.sides[player.side].units[gate]
            return state.sides[player.side].units[source] - 0.1 * tables.points[source] - (0 if is_due else 1.5)
        case "renew":
            return player.pieces[WORKER].get(move.target[0], 0) - 0.5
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
