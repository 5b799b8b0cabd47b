"""The roll that ends a turn: an action roll, or a combat from its declaration to its totals."""

from collections.abc import Sequence
from typing import Any

import turnwright as tw
from turnwright_homestead import combat, versions
from turnwright_homestead.moves import DONE, END, KEEP, REROLL, ROLL, Attack, Clear
from turnwright_homestead.narration import events
from turnwright_homestead.phases.icons import push_icons
from turnwright_homestead.phases.turn import TurnPhase
from turnwright_homestead.spaces import includes
from turnwright_homestead.state import Face, Match, in_seat_order
from turnwright_homestead.tables import fronts_of, leader_of

_ALWAYS_ALLOWED = (ROLL, END)


class Rolling(TurnPhase):
    name = "roll"
    usage = (
        ("roll", "An action roll, for your Sniper or Intel"),
        ("attack", "Fight over the contested line"),
        ("attack FROM TO", "In the desert. With aid: attack d3 e3 with d2 d4"),
        ("clear [FROM] TO", "Destroy empty mounts in your way, with no roll"),
        ("end", "End your turn without a roll"),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Any]:
        fronts = fronts_of(match, seat)
        if not fronts:
            return _ALWAYS_ALLOWED
        moves, enemy = match.tables.moves, match.state.armies[1 - seat]
        listed: list[Attack | Clear] = []
        for front in fronts:
            if enemy.can_fight_on(front.target):
                listed.append(moves.attacks[front])
            elif versions.clearing_advances(match):
                listed.append(moves.clearings[front])
            elif all(move.target != front.target for move in listed):  # Nobody moves, so any fighter will do.
                listed.append(moves.clearing_by_target(front))
        return [*listed, *_ALWAYS_ALLOWED]

    def play(self, match: Match, seat: int, move: Any) -> None:
        if move is ROLL:
            _make_action_roll(match, seat, leader_of(match, seat).rerolls)
        elif move is END:
            match.report(events.ended_turn, seat)
        elif type(move) is Attack:
            _declare_attack(match, seat, move)
        else:
            _clear_empty_mounts(match, seat, move)


def _roll_die(match: Match, seat: int) -> Face:
    die = leader_of(match, seat).die
    return die[match.chance.roll(len(die)) - 1]


def _make_action_roll(match: Match, seat: int, rerolls: int) -> None:
    match.state.faces = in_seat_order(seat, _roll_die(match, seat), None)
    match.report(events.made_action_roll, seat)
    if rerolls:
        match.push("reroll", seat, rerolls)
    else:
        push_icons(match, [seat])


def _declare_attack(match: Match, seat: int, move: Attack) -> None:
    """The attacker names its helpers, then the defender, and then both roll. What is pushed last runs first."""
    match.state.fighting = in_seat_order(seat, (move.origin,), (move.target,))
    match.report(events.attacked, seat, move)
    match.push("shootout", seat)
    if match.tables.ground.most_helpers:
        match.push("aid", 1 - seat)
        match.push("aid", seat)


def _clear_empty_mounts(match: Match, seat: int, move: Clear) -> None:
    match.report(events.clearing, seat, move.target)
    match.state.armies[1 - seat].lose(move.target)
    if versions.clearing_advances(match):
        _advance(match, seat, move.origin, move.target)


def _advance(match: Match, seat: int, origin: int, target: int) -> None:
    match.state.armies[seat].advance(origin, target)
    match.report(events.advanced, seat, target)


class Rerolling(TurnPhase):
    """`match.detail` is the rerolls left."""

    name = "reroll"
    usage = (("reroll", "Roll again"), ("keep", "Keep this face"))

    def moves(self, match: Match, seat: int) -> Sequence[str]:
        return (REROLL, KEEP)

    def play(self, match: Match, seat: int, move: str) -> None:
        if move is REROLL:
            _make_action_roll(match, seat, rerolls=match.detail - 1)
        else:
            match.report(events.kept_roll, seat)
            push_icons(match, [seat])


class Aiding(TurnPhase):
    """`match.detail` is the one square that may join, when an Intel has brought it, or else None."""

    name = "aid"
    usage = (("aid SQUARE …", "Add friends beside your fighter. They die if it loses"), ("done", "Add no more"))

    def moves(self, match: Match, seat: int) -> Sequence[Any]:
        state, tables = match.state, match.tables
        army, helpers = state.armies[seat], state.helpers(seat)
        if len(helpers) >= tables.ground.most_helpers:
            return ()
        able = army.manned & army.held  # Neither an empty mount nor the token.
        beside = tables.ground.neighbours[state.main_fighter(seat)]
        squares = [square for square in beside if includes(able, square) and square not in helpers]
        listed = [tables.moves.aids[square] for square in squares if match.detail in (None, square)]
        return [*listed, DONE] if listed else ()

    def play(self, match: Match, seat: int, move: Any) -> None:
        if move is DONE:
            match.report(events.stopped_aiding, seat)
            return
        match.state.add_helper(seat, move.square)
        match.report(events.aided, seat, move.square)
        match.again()


class Shootout(tw.Automatic):
    """Both sides roll. Their Snipers and Intels act before the totals."""

    name = "shootout"

    def run(self, match: Match, seat: int) -> None:
        attack = _roll_die(match, seat)
        defence = _roll_die(match, 1 - seat)
        match.state.faces = in_seat_order(seat, attack, defence)
        match.report(events.made_combat_rolls, seat)
        match.push("totals", seat)
        push_icons(match, [seat, 1 - seat])


class Totals(tw.Automatic):
    """The end of a combat: the loser loses its line, and a winning attacker advances."""

    name = "totals"

    def run(self, match: Match, seat: int) -> None:
        state = match.state
        if state.combat_is_off:
            state.sums = ()
            match.report(events.combat_called_off)
        else:
            attack, defence = _add_up(match)
            attacker_lost, defender_lost = attack.losses > 0, defence.losses > 0  # A house rule may have both lose.
            if attacker_lost:
                _lose_line(match, seat)
            if defender_lost:
                _lose_line(match, 1 - seat)
            if defender_lost and not attacker_lost:
                _advance(match, seat, state.main_fighter(seat), state.main_fighter(1 - seat))
            if not defender_lost and not attacker_lost:
                match.report(events.tied)
        state.fighting = ()


def _add_up(match: Match) -> tuple[tw.Toll, tw.Toll]:
    """The attacker's toll and the defender's. Their sums are kept for the board."""
    attacker, defender = combat.sides(match)
    attack, defence = match.combat(attacker.force, defender.force)
    match.state.sums = (attacker.sum_to(attack.total), defender.sum_to(defence.total))
    for found in match.state.sums:
        match.report(events.totalled, found)
    return attack, defence


def _lose_line(match: Match, seat: int) -> None:
    match.report(events.losing_line, seat)
    for space in match.state.fighting[seat]:
        match.state.armies[seat].lose(space)
