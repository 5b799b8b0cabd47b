"""Each decision's question, and the notes beside its moves."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft import forces, moments
from turnwright_warcraft.battle import armies
from turnwright_warcraft.moves import Aid, Order, Pick, Play
from turnwright_warcraft.narration import wording
from turnwright_warcraft.pieces import KINDS, WORKER
from turnwright_warcraft.state import Match, hex_and_kind


def move(match: Match, seat: int) -> str:
    hexes = dict.fromkeys(match.tables.names[hex_and_kind(stack)[0]] for stack in sorted(match.state.movers))
    return f"Move pieces from {tw.listing(hexes, 'or')}, or end your Move."


def portal(match: Match, destination: int, travellers: Sequence[int]) -> str:
    return f"{match.tables.names[destination]} has no room for all. Place one of {wording.several(travellers)}."


def harvest(match: Match, seat: int) -> str:
    return "Where does a worker harvest? The standing answer harvest does it with all."


def describe_harvest(match: Match, seat: int, move: Order | str) -> str:
    if isinstance(move, str):
        return ""
    workers = wording.several([WORKER] * match.state.players[seat].idle_workers(move.hex))
    wear = ", depleted" if match.state.depletion[move.hex] else ""
    return f"{match.tables.yields[move.hex]}, {workers}{wear}"


def deploy(match: Match, seat: int) -> str:
    return "Deploy new pieces and finish works. The standing answer deploy does it for you."


def describe_deployment(match: Match, seat: int, move: Order | str) -> str:
    if isinstance(move, str) or move.verb == "finish":
        return ""
    return "among enemy units" if forces.is_occupied(match.state, match.state.players[seat], move.hex) else ""


def spend(match: Match, seat: int) -> str:
    player = match.state.players[seat]
    return f"You have {player.gold} gold and {player.lumber} lumber. What do you spend them on?"


def describe_purchase(match: Match, seat: int, move: tw.Move | str) -> str:
    if isinstance(move, Play):
        return wording.effect(match, move.card)
    if not isinstance(move, Order) or move.verb == "give":
        return ""
    if move.verb != "upgrade":
        return wording.price(move)
    player = match.state.players[seat]
    faction, level = match.tables.factions[player.faction], player.levels[move.kind]
    gains = [f"strength {faction.strengths[move.kind][level]}"]
    gains += map(wording.ability, faction.abilities[move.kind][level])
    if match.tables.levels_to_go(player, move.kind) == 1:
        gains.append("1 point")
    return f"{wording.price(move)}: {', '.join(gains)}"


def card(match: Match, seat: int) -> str:
    cards = list(dict.fromkeys(move.card for move in match.moves if isinstance(move, Play)))
    if not cards:
        return f"You have no card to play {_when(match)}, so pass."
    offers = [f"{match.tables.card_names[card]} ({wording.effect(match, card)})" for card in cards]
    return f"Play {tw.listing(offers, 'or')} {_when(match)}, or pass."


def _when(match: Match) -> str:
    moment, hex = match.detail
    if moment == moments.ANSWER:
        return f"in answer to {match.tables.card_names[armies.battle_of(match).casts[-1].card]}"
    if moment == moments.RAID:
        return f"as the enemy enters {match.tables.names[hex]}"
    if moment == moments.ENEMY_MOVE:
        return f"as the Move of {tw.who(match.turn)} starts"
    if moment == moments.END_OF_MOVE:
        return f"as the Move of {tw.who(match.turn)} ends"
    return str(moment)


def choose_battle(match: Match, seat: int) -> str:
    return "Which battle is fought next?"


def take_sides(match: Match, seat: int) -> str:
    return f"You have units beside the battle at {match.tables.names[armies.battle_of(match).hex]}. Take a side?"


def describe_aid(match: Match, seat: int, move: Aid | str) -> str:
    if isinstance(move, str):
        return "stay out"
    return wording.who(match, armies.battle_of(match).armies[move.role].lead)


def join(match: Match, seat: int) -> str:
    return f"Which of your units join the battle at {match.tables.names[armies.battle_of(match).hex]}?"


def poison(match: Match, seat: int) -> str:
    return "In which phase does Slow Poison let you fire first?"


def casualty(match: Match, seat: int) -> str:
    army = armies.owing(match)
    if armies.is_marksman(match, seat):
        return "Which enemy unit falls?"
    if seat != army.lead:
        return "The next casualty is one of your units. Choose it."
    phase, owed = KINDS[armies.battle_of(match).phase], wording.casualties(army.losses)
    return f"The {phase} phase costs you {owed}. Choose one, or set the standing answer cheapest."


def describe_casualty(match: Match, seat: int, move: Pick) -> str:
    if armies.is_left_to_its_owner(match, seat, move.seat):
        return f"{tw.who(move.seat)} picks the unit"
    is_last = armies.is_last_holder(armies.battle_of(match), armies.owing(match), move)
    return "the last in the contested hex" if is_last else ""
