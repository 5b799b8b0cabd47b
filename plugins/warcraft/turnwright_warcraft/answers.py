"""Standing answers: the routine choices that a player may leave to the host."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import turnwright as tw
from turnwright_warcraft import forces, moments
from turnwright_warcraft.battle import armies
from turnwright_warcraft.forces import contested
from turnwright_warcraft.moves import DONE, PASS, Order, Play
from turnwright_warcraft.pieces import OUTPOST
from turnwright_warcraft.state import Match


def _pass_with_nothing_to_play(match: Match, seat: int, moves: Sequence[Any]) -> Any:
    return moves[0] if len(moves) == 1 and match.phase in ("card", "spend") else None


def _lose_the_cheapest(match: Match, seat: int, moves: Sequence[Any]) -> Any:
    if match.phase != "casualty":
        return None
    battle = armies.battle_of(match)
    army = battle.armies[battle.owing]
    return None if armies.is_marksman(match, seat) else min(moves, key=partial(armies.reluctance, match, army))


def _harvest_everything(match: Match, seat: int, moves: Sequence[Any]) -> Any:
    return moves[0] if match.phase == "harvest" else None


def _deploy_everything(match: Match, seat: int, moves: Sequence[Any]) -> Any:
    if match.phase != "deploy":
        return None
    player = match.state.players[seat]
    has_a_choice = player.pieces[OUTPOST] or forces.enemy_units(match.state, player) >> player.town & 1
    return next((move for move in moves if move != DONE and (move.verb == "finish" or not has_a_choice)), None)


def _poison_the_most_dice(match: Match, seat: int, moves: Sequence[Order]) -> Any:
    if match.phase != "poison":
        return None
    return max(moves, key=lambda move: sum(armies.shooters(armies.own(match, seat), move.kind).values()))


def _join_allies(match: Match, seat: int, moves: Sequence[Any]) -> Any:
    return moves[0] if match.phase == "join" else None


def _stay_out(match: Match, seat: int, moves: Sequence[Any]) -> Any:
    return DONE if match.phase == "take-sides" else None


def _portal_only_in_danger(match: Match, seat: int, moves: Sequence[Any]) -> Any:
    if match.phase != "card" or match.detail[0] != moments.END_OF_MOVE:
        return None
    state, player = match.state, match.state.players[seat]
    is_occupied = forces.enemy_units(state, player) >> player.town & 1
    is_attacked = match.turn != seat and any(
        armies.within_reach(match, seat, hex) for hex in tw.spaces_in(contested(state))
    )
    return None if is_occupied or is_attacked else PASS


def _skip(card: str, match: Match, seat: int, moves: Sequence[Any]) -> Any:
    is_only_card = match.phase == "card" and all(move.card == card for move in moves if isinstance(move, Play))
    return PASS if is_only_card and len(moves) > 1 else None


_FOR_EVERYONE = (
    tw.StandingAnswer(
        "pass", "Pass when I have nothing to play. A pause then hints at a card.", _pass_with_nothing_to_play, True
    ),
    tw.StandingAnswer("cheapest", "Lose the cheapest first, but the last in the hex last.", _lose_the_cheapest),
    tw.StandingAnswer("harvest", "Harvest with every worker.", _harvest_everything),
    tw.StandingAnswer("deploy", "Finish works, and deploy if my free town is the only site.", _deploy_everything),
    tw.StandingAnswer("poison", "Use Slow Poison in the phase where I have most dice.", _poison_the_most_dice),
    tw.StandingAnswer("save-portal", "Ask about Town Portal only when I am attacked.", _portal_only_in_danger),
)
_FOR_LARGER_TABLES = (
    tw.StandingAnswer("join", "Join battles with all my units beside them.", _join_allies),
    tw.StandingAnswer("stay-out", "Take no side in battles between my enemies.", _stay_out),
)


def offered(match: Match, seat: int) -> Sequence[tw.StandingAnswer]:
    tables = match.tables
    skips = [
        tw.StandingAnswer(f"skip-{card}", f"Don't ask about {tables.card_names[card]}.", partial(_skip, card))
        for moment, cards in tables.factions[match.state.players[seat].faction].cards_at.items()
        if moment not in (moments.START_OF_SPEND, moments.OWN_SPEND)
        for card in cards
    ]
    return (*_FOR_EVERYONE, *(_FOR_LARGER_TABLES if match.seats > 2 else ()), *skips)
