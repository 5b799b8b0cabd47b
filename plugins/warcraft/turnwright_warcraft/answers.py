"""Standing answers: the choices that a player may leave to the host.

Those marked `routine` are on in a season's online matches, so each steps aside wherever there is something to decide.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import turnwright as tw
from turnwright_warcraft import decks, forces, moments, seating
from turnwright_warcraft.battle import armies
from turnwright_warcraft.moves import DONE, PASS, Order, Pick, Play
from turnwright_warcraft.pieces import MELEE, OUTPOST, UNITS, WORKER
from turnwright_warcraft.state import Army, Battle, Match

Moves = Sequence[Any]

AFIELD = 3  # From this many hexes off, an outpost saves new units a march worth its price.


def _pass_with_nothing_to_play(match: Match, seat: int, moves: Moves) -> Any:
    return moves[0] if len(moves) == 1 and match.phase in ("card", "spend") else None


def _harvest_everything(match: Match, seat: int, moves: Moves) -> Any:
    return moves[0] if match.phase == "harvest" else None


def _harvest_unless_building(match: Match, seat: int, moves: Moves) -> Any:
    """A worker is held back only to build an outpost, so ask if one is far afield and the price is in hand."""
    if match.phase != "harvest":
        return None
    player, tables = match.state.players[seat], match.tables
    orders = [move for move in moves if move != DONE]
    afield = [order for order in orders if tables.flights[player.town][order.hex] >= AFIELD]
    if not afield:
        return orders[0]
    return None if player.reserve[OUTPOST] and player.can_pay(tables.outposts[0]) else afield[0]


def _deploy_without_a_choice(match: Match, seat: int, moves: Moves) -> Any:
    if match.phase != "deploy":
        return None
    orders = [move for move in moves if move != DONE]
    for order in orders:
        if order.verb == "finish":
            return order
    return orders[0] if orders and not _has_a_choice_to_deploy(match, seat) else None


def _has_a_choice_to_deploy(match: Match, seat: int) -> bool:
    """Of the site, of whether to fight for an occupied town, or of which kinds take what room there is."""
    state, player = match.state, match.state.players[seat]
    if len(player.deploy_sites()) > 1 or forces.is_occupied(state, player, player.town):
        return True
    waiting = [player.training[kind] for kind in UNITS if player.training[kind]]
    return len(waiting) > 1 and 0 < state.side_of(seat).room_for(MELEE, player.town) < sum(waiting)


def _lose_the_cheapest(match: Match, seat: int, moves: Moves) -> Any:
    if match.phase != "casualty" or armies.is_marksman(match, seat):
        return None
    return min(moves, key=partial(armies.reluctance, match, armies.owing(match)))


def _lose_the_obvious(match: Match, seat: int, moves: Sequence[Pick]) -> Any:
    cheapest = _lose_the_cheapest(match, seat, moves)
    if cheapest is None:
        return None
    battle, army = armies.battle_of(match), armies.owing(match)
    if army.losses >= len(armies.exposed(battle, army)):  # All will fall, in whatever order.
        return cheapest
    is_least = all(_is_no_better(match, cheapest, other) for other in moves)
    if is_least and not _empties_an_objective(match, army, cheapest) and not _might_yield(match, seat, battle):
        return cheapest
    return None


def _is_no_better(match: Match, unit: Pick, other: Pick) -> bool:
    """Whether it is the same player's, and no dearer, stronger or abler. A worker has other uses."""
    if unit.seat != other.seat or WORKER in (unit.kind, other.kind):
        return False
    price, other_price = match.tables.trains[unit.kind], match.tables.trains[other.kind]
    return (
        price.gold + price.lumber <= other_price.gold + other_price.lumber
        and armies.strength(match, unit.seat, unit.kind) <= armies.strength(match, other.seat, other.kind)
        and set(armies.abilities(match, unit.seat, unit.kind)) <= set(armies.abilities(match, other.seat, other.kind))
    )


def _empties_an_objective(match: Match, army: Army, unit: Pick) -> bool:
    is_alone = sum(fighter.hex == unit.hex for fighter in army.fighters) == 1
    return is_alone and match.tables.points[unit.hex] > 0


def _might_yield(match: Match, seat: int, battle: Battle) -> bool:
    """An outnumbered army may give up the contested hex on purpose, to save its units beside it."""
    ours, theirs = armies.own(match, seat), armies.enemy(match, seat)
    is_outnumbered = len(ours.fighters) - ours.losses < len(theirs.fighters) - theirs.losses
    return is_outnumbered and armies.holders(battle, ours) < len(ours.fighters)


def _poison_the_most_dice(match: Match, seat: int, moves: Sequence[Order]) -> Any:
    if match.phase != "poison":
        return None
    return max(moves, key=lambda move: sum(armies.shooters(armies.own(match, seat), move.kind).values()))


def _join_allies(match: Match, seat: int, moves: Moves) -> Any:
    return moves[0] if match.phase == "join" else None


def _stay_out(match: Match, seat: int, moves: Moves) -> Any:
    return DONE if match.phase == "take-sides" else None


def _portal_only_in_danger(match: Match, seat: int, moves: Moves) -> Any:
    if not decks.is_moment(match, moments.END_OF_MOVE):
        return None
    player = match.state.players[seat]
    is_attacked = match.turn != seat and _is_in_a_battle(match, seat)
    return None if is_attacked or forces.is_occupied(match.state, player, player.town) else PASS


def _portal_when_it_matters(match: Match, seat: int, moves: Moves) -> Any:
    """Just before and after its own Move the player is at the table anyway. Other chances can wait, short of danger."""
    if not decks.is_moment(match, moments.END_OF_MOVE):
        return None
    state, player, order = match.state, match.state.players[seat], seating.turn_order(match)
    moves_until_ours = order.index(seat) - order.index(match.turn)
    is_overrun = any(forces.is_occupied(state, player, hex) for hex in player.deploy_sites())
    return None if moves_until_ours in (0, 1) or is_overrun or _is_in_a_battle(match, seat) else PASS


def _is_in_a_battle(match: Match, seat: int) -> bool:
    """Whether its side has a battle to come, with units of its own in the hex or beside it."""
    battles = forces.contested(match.state) & match.state.side_of(seat).manned
    return any(armies.within_reach(match, seat, hex) for hex in tw.spaces_in(battles))


def _keep_idle_cards(match: Match, seat: int, moves: Moves) -> Any:
    plays = [move for move in moves if isinstance(move, Play)] if match.phase == "card" else []
    return PASS if plays and all(_is_idle(match, seat, play) for play in plays) else None


def _is_idle(match: Match, seat: int, play: Play) -> bool:
    """Whether the card, though legal, would gain its player nothing now."""
    match match.tables.effects[play.card].card.effect:
        case "renew":
            (forest,) = play.target
            return not match.state.side_of(seat).workers[forest]
        case "ensnare":
            return not armies.shooters(armies.own(match, seat), MELEE)
        case "marksmanship":
            enemy = armies.enemy(match, seat)
            exposed = armies.exposed(armies.battle_of(match), enemy)
            is_one_sort = len(set(exposed)) == 1 and not enemy.polymorphed
            return is_one_sort or enemy.losses >= len(exposed)
        case "pillage":
            fallen = armies.battle_of(match).last_fallen
            assert fallen is not None
            victim = match.state.players[fallen.seat]
            return not victim.gold and not victim.lumber
    return False


def _skip(card: str, match: Match, seat: int, moves: Moves) -> Any:
    is_only_card = match.phase == "card" and all(move.card == card for move in moves if isinstance(move, Play))
    return PASS if is_only_card and len(moves) > 1 else None


_FOR_EVERYONE = (
    tw.StandingAnswer(
        "pass", "Pass when I have nothing to play. A pause then hints at a card.", _pass_with_nothing_to_play, True
    ),
    tw.StandingAnswer("cheapest", "Lose the cheapest first, but the last in the hex last.", _lose_the_cheapest),
    tw.StandingAnswer("harvest", "Harvest with every worker.", _harvest_everything),
    tw.StandingAnswer(
        "deploy", "Finish works, and deploy when there is only one way to.", _deploy_without_a_choice, routine=True
    ),
    tw.StandingAnswer("poison", "Use Slow Poison in the phase where I have most dice.", _poison_the_most_dice),
    tw.StandingAnswer("save-portal", "Ask about Town Portal only when I am attacked.", _portal_only_in_danger),
    tw.StandingAnswer(
        "routine-harvest",
        f"Harvest, unless I can pay for an outpost {AFIELD} or more hexes from town.",
        _harvest_unless_building,
        routine=True,
    ),
    tw.StandingAnswer(
        "routine-loss", "Lose a unit that is plainly my least, if nothing hangs on it.", _lose_the_obvious, routine=True
    ),
    tw.StandingAnswer(
        "routine-portal",
        "Ask about Town Portal around my own Move, and when I am attacked.",
        _portal_when_it_matters,
        routine=True,
    ),
    tw.StandingAnswer("routine-cards", "Keep a card that would gain me nothing now.", _keep_idle_cards, routine=True),
)
_FOR_LARGER_TABLES = (
    tw.StandingAnswer("join", "Join battles with all my units beside them.", _join_allies),
    tw.StandingAnswer("stay-out", "Take no side in battles between my enemies.", _stay_out),
)


def offered(match: Match, seat: int) -> Sequence[tw.StandingAnswer]:
    tables, found = match.tables, list(_FOR_EVERYONE)
    cards_at = tables.factions[match.state.players[seat].faction].cards_at
    if match.seats > 2:
        found += _FOR_LARGER_TABLES
    for moment, cards in cards_at.items():
        if moment not in (moments.START_OF_SPEND, moments.OWN_SPEND):
            for card in cards:
                help = f"Don't ask about {tables.card_names[card]}."
                found.append(tw.StandingAnswer(f"skip-{card}", help, partial(_skip, card)))
    return found
