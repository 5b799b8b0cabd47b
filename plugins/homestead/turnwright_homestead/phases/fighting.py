"""The roll that ends a turn: an action roll, or a combat from its declaration to its totals."""

from collections.abc import Sequence
from typing import Any

import turnwright as tw
from turnwright_homestead import combat, odds, wording
from turnwright_homestead.commands import TurnPhase
from turnwright_homestead.moves import DONE, END, KEEP, REROLL, ROLL, Aid, Attack
from turnwright_homestead.phases.icons import push_icons
from turnwright_homestead.state import Face, Match
from turnwright_homestead.tables import leader_of

_UNCONTESTED = (ROLL, END)


def _roll(match: Match, seat: int) -> Face:
    die = match.tables.leaders[match.state.armies[seat].character].die
    return die[match.chance.roll(len(die)) - 1]


def _action_roll(match: Match, seat: int, rerolls: int) -> None:
    face = _roll(match, seat)
    match.state.faces = (None, face) if seat else (face, None)
    if match.telling:
        match.tell(f"{tw.who(seat)} makes an action roll: {wording.face(match.tables, face)}.")
    if rerolls:
        match.push("reroll", seat, rerolls)
    else:
        push_icons(match, ((seat, face),))


class Rolling(TurnPhase):
    name = "roll"
    usage = (
        ("roll", "An action roll, for your Sniper or Intel"),
        ("attack", "Fight over the contested line"),
        ("attack FROM TO", "In the desert. With aid: attack d3 e3 with d2 d4"),
        ("clear SPACE", "Destroy empty mounts in your way, with no roll"),
        ("end", "End your turn without a roll"),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Any]:
        tables, armies = match.tables, match.state.armies
        fronts = tables.ground.fronts(seat, armies[seat], armies[1 - seat])
        if not fronts:
            return _UNCONTESTED
        manned = armies[1 - seat].manned
        listed: list[Any] = []
        for front in fronts:
            if manned >> front[1] & 1:
                listed.append(tables.attacks[front])
            elif tables.clearings[front[1]] not in listed:
                listed.append(tables.clearings[front[1]])
        listed += _UNCONTESTED
        return listed

    def play(self, match: Match, seat: int, move: Any) -> None:
        state, ground = match.state, match.tables.ground
        if move is ROLL:
            _action_roll(match, seat, leader_of(match, seat).rerolls)
        elif move is END:
            if match.telling:
                match.tell(f"{tw.who(seat)} ends the turn.")
        elif type(move) is Attack:
            lines = ((move.origin,), (move.target,))
            state.fighting = lines[::-1] if seat else lines
            match.push("shootout", seat)
            if ground.most_helpers:
                match.push("aid", 1 - seat)
                match.push("aid", seat)
            if match.telling:
                match.tell(f"{tw.who(seat)} attacks {ground.names[move.target]} from {ground.names[move.origin]}.")
        else:
            if match.telling:
                doomed = wording.standing_on(match.tables, state.armies[1 - seat], [move.target])
                match.tell(f"{tw.who(seat)} destroys the empty {doomed} on {ground.names[move.target]}.")
            state.armies[1 - seat].lose(move.target)

    def prompt(self, match: Match, seat: int) -> str:
        contested = any(type(move) is Attack for move in self.moves(match, seat))
        return f"Will you {'attack, ' if contested else ''}make an action roll, or end your turn?"

    def describe(self, match: Match, seat: int, move: Any) -> str:
        if type(move) is Attack:
            ours, theirs = (
                odds.strength(match.tables, match.state.armies[side], [space])
                for side, space in ((seat, move.origin), (1 - seat, move.target))
            )
            return f"{ours} against {theirs}, before {'aid and ' if match.tables.ground.most_helpers else ''}dice"
        return "for a Sniper or Intel" if move is ROLL else ""


class Rerolling(TurnPhase):
    """`match.detail` is the rerolls left."""

    name = "reroll"
    usage = (("reroll", "Roll again"), ("keep", "Keep this face"))

    def moves(self, match: Match, seat: int) -> Sequence[str]:
        return (REROLL, KEEP)

    def play(self, match: Match, seat: int, move: str) -> None:
        if move is REROLL:
            _action_roll(match, seat, match.detail - 1)
        else:
            if match.telling:
                match.tell(f"{tw.who(seat)} keeps that roll.")
            push_icons(match, ((seat, match.state.rolled(seat)),))

    def prompt(self, match: Match, seat: int) -> str:
        return f"You rolled {wording.face(match.tables, match.state.rolled(seat))}. Will you reroll or keep it?"


class Aiding(TurnPhase):
    """`match.detail` is the one square that may join, when an Intel has brought it, or else None."""

    name = "aid"
    usage = (("aid SQUARE …", "Add friends beside your fighter. They die if it loses"), ("done", "Add no more"))

    def moves(self, match: Match, seat: int) -> Sequence[Any]:
        tables, army, fighting = match.tables, match.state.armies[seat], match.state.fighting[seat]
        if len(fighting) > tables.ground.most_helpers:
            return ()
        friends = army.manned & army.held
        listed = [
            tables.aids[square]
            for square in tables.ground.neighbours[fighting[0]]
            if friends >> square & 1 and square not in fighting and match.detail in (None, square)
        ]
        return [*listed, DONE] if listed else ()

    def play(self, match: Match, seat: int, move: Any) -> None:
        if move is DONE:
            if match.telling:
                match.tell(f"{tw.who(seat)} adds nobody more to the combat.")
            return
        state = match.state
        state.set_fighters(seat, (*state.fighting[seat], move.square))
        match.again()
        if match.telling:
            helper = wording.standing_on(match.tables, state.armies[seat], [move.square])
            match.tell(f"{tw.who(seat)} adds {helper} on {match.tables.ground.names[move.square]} to the combat.")

    def prompt(self, match: Match, seat: int) -> str:
        state = match.state
        ours, theirs = (odds.strength(match.tables, state.armies[s], state.fighting[s]) for s in (seat, 1 - seat))
        return f"You have {ours} against {theirs}. Who aids {match.tables.ground.names[state.fighting[seat][0]]}?"

    def describe(self, match: Match, seat: int, move: Any) -> str:
        return f"+{odds.strength(match.tables, match.state.armies[seat], [move.square])}" if type(move) is Aid else ""


class Shootout(tw.Automatic):
    name = "shootout"

    def run(self, match: Match, seat: int) -> None:
        attack, defence = _roll(match, seat), _roll(match, 1 - seat)
        match.state.faces = (defence, attack) if seat else (attack, defence)
        if match.telling:
            faces = [wording.face(match.tables, face) for face in (attack, defence)]
            match.tell(f"{tw.who(seat)} rolls {faces[0]}, and {tw.who(1 - seat)} rolls {faces[1]}.")
        match.push("totals", seat)
        push_icons(match, ((seat, attack), (1 - seat, defence)))


class Totals(tw.Automatic):
    name = "totals"

    def run(self, match: Match, seat: int) -> None:
        state = match.state
        if state.combat_is_off:
            state.sums = ()
            match.tell("The shot has emptied a line, so the combat ends there.")
        else:
            won, lost = self._compare(match, seat, 1 - seat)
            for side, loses in ((seat, lost), (1 - seat, won)):
                if loses:
                    self._rout(match, side)
            if won and not lost:
                origin, target = state.fighting[seat][0], state.fighting[1 - seat][0]
                state.armies[seat].advance(origin, target)
                if match.telling:
                    match.tell(f"{tw.who(seat)} advances to {match.tables.ground.names[target]}.")
            elif not lost:
                match.tell("Neither side gives way.")
        state.fighting = ()

    def _compare(self, match: Match, attacker: int, defender: int) -> tuple[bool, bool]:
        """Whether the defender loses its line, and whether the attacker does."""
        state, tables = match.state, match.tables
        (attacking, defending), (attackers, defenders) = combat.forces(match)
        paid, dealt = match.combat(attacking, defending)
        state.sums = (
            combat.sum_of(attacker, state.rolled(attacker), attackers, attacking, paid),
            combat.sum_of(defender, state.rolled(defender), defenders, defending, dealt),
        )
        if match.telling:
            for found in state.sums:
                match.tell(f"{tw.who(found.seat)} has {combat.spelled_out(tables, found)}.")
        return dealt.losses > 0, paid.losses > 0

    def _rout(self, match: Match, seat: int) -> None:
        army, spaces = match.state.armies[seat], match.state.fighting[seat]
        if match.telling:
            match.tell(f"{tw.who(seat)} loses {wording.standing_on(match.tables, army, spaces)}.")
        for space in spaces:
            army.lose(space)
