"""The start of a battle: which is fought next, and who takes part."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft import decks, forces, seating
from turnwright_warcraft.battle import armies, rounds
from turnwright_warcraft.moves import DONE, Aid, Order, Pick
from turnwright_warcraft.narration import battle_events as events
from turnwright_warcraft.narration import prompts
from turnwright_warcraft.phases.base import Choice
from turnwright_warcraft.pieces import KINDS, OUTPOST
from turnwright_warcraft.state import ATTACKERS, DEFENDERS, Army, Battle, Fighter, Match


class ChooseBattle(Choice):
    """There is a battle in each contested hex, in the order that the mover picks."""

    name = "battle"
    usage = (("fight HEX", "fight that battle next"),)
    prompt = staticmethod(prompts.choose_battle)

    def moves(self, match: Match, seat: int) -> Sequence[Order]:
        names = match.tables.names
        return [Order(f"fight {names[hex]}", "fight", hex=hex) for hex in tw.spaces_in(forces.contested(match.state))]

    def play(self, match: Match, seat: int, move: Order) -> None:
        state, hex = match.state, move.hex
        state.battle = Battle(hex, opposing_armies(match, seat, hex))
        attacker, defender = (army.lead for army in state.battle.armies)
        match.report(events.battle_begun, hex, attacker, defender)
        match.push(Muster.name, seat)
        for other in seating.LAST_TO_FIRST[match.seats][seat]:
            if other in (attacker, defender) or not _has_units_beside(match, other, hex):
                continue
            if state.are_allied(other, attacker):
                match.push(Join.name, other, ATTACKERS)
            elif state.are_allied(other, defender):
                match.push(Join.name, other, DEFENDERS)
            else:
                match.push(TakeSides.name, other)


def opposing_armies(match: Match, mover: int, hex: int) -> list[Army]:
    """The attackers and the defenders of a contested hex, before anyone chooses to join them."""
    near = [armies.within_reach(match, owner, hex) for owner in range(len(match.state.players))]
    inside = [[fighter for fighter in fighters if fighter.hex == hex] for fighters in near]
    attacker = _attacker(match, mover, inside)
    defender = _defending_lead(match, attacker, hex, inside)
    return [_army(match, lead, near, inside) for lead in (attacker, defender)]


def _has_units_beside(match: Match, seat: int, hex: int) -> bool:
    return any(fighter.hex != hex for fighter in armies.within_reach(match, seat, hex))


def _attacker(match: Match, mover: int, inside: list[list[Fighter]]) -> int:
    """The mover, or else the next player clockwise who has a fighter in the hex."""
    return next(seat for seat in seating.CLOCKWISE[match.seats][mover] if inside[seat])


def _defending_lead(match: Match, attacker: int, hex: int, inside: list[list[Fighter]]) -> int:
    """The player whose hex it is, who picks the casualties for an ally too. The first enemy side in seat order."""
    state = match.state
    enemies = [seat for seat, fighters in enumerate(inside) if fighters and not state.are_allied(seat, attacker)]
    first_side = [seat for seat in enemies if state.are_allied(seat, enemies[0])]

    def claim(seat: int) -> tuple[bool, bool, int]:
        player = state.players[seat]
        has_town, has_outpost = player.town == hex, hex in player.pieces[OUTPOST]
        return has_town, has_outpost, len(inside[seat])

    return max(first_side, key=claim)


def _army(match: Match, lead: int, near: list[list[Fighter]], inside: list[list[Fighter]]) -> Army:
    """Those who must fight: the lead's units in and beside the hex, and an ally's units in it."""
    allies = [seat for seat in match.state.side_of(lead).seats if seat != lead]
    return Army(lead, near[lead] + [fighter for ally in allies for fighter in inside[ally]])


class TakeSides(Choice):
    """A third player with units beside the battle may come to either army's aid."""

    name = "take-sides"
    usage = (("aid attacker|defender", "join that side, with the units that you pick next"), ("done", "stay out"))
    prompt = staticmethod(prompts.take_sides)
    describe = staticmethod(prompts.describe_aid)
    _MOVES = (Aid("aid attacker", ATTACKERS), Aid("aid defender", DEFENDERS), DONE)

    def moves(self, match: Match, seat: int) -> Sequence[Aid | str]:
        return self._MOVES

    def play(self, match: Match, seat: int, move: Aid | str) -> None:
        if isinstance(move, str):
            match.report(events.stayed_out, seat)
        else:
            match.report(events.side_taken, seat, move.role)
            match.push(Join.name, seat, move.role)


class Join(Choice):
    """An ally or a third player picks which of its neighbouring units join. The detail is the role of their army."""

    name = "join"
    usage = (
        ("join all", "send every unit beside the battle"),
        ("join KIND HEX", "send one unit"),
        ("done", "send no more"),
    )
    prompt = staticmethod(prompts.join)

    def moves(self, match: Match, seat: int) -> Sequence[Pick | str]:
        battle, role = armies.battle_of(match), match.detail
        joined = battle.armies[role].fighters
        beside = [fighter for fighter in armies.within_reach(match, seat, battle.hex) if fighter.hex != battle.hex]
        waiting = [fighter for fighter in dict.fromkeys(beside) if joined.count(fighter) < beside.count(fighter)]
        picks = [Pick(f"join {KINDS[unit.kind]} {match.tables.names[unit.hex]}", *unit) for unit in waiting]
        return (*picks, DONE) if picks else ()

    def play(self, match: Match, seat: int, move: Pick | str) -> None:
        if isinstance(move, str):
            match.report(events.held_back, seat)
            return
        fighter, role = Fighter(seat, move.kind, move.hex), match.detail
        armies.battle_of(match).armies[role].fighters.append(fighter)
        match.report(events.joined, fighter)
        match.again()


class Muster(tw.Automatic):
    """Everyone who takes part draws a card, and the first round begins."""

    name = "muster"

    def run(self, match: Match, seat: int) -> None:
        battle = armies.battle_of(match)
        match.report(events.mustered)
        taking_part = armies.everyone(battle)
        for other in seating.CLOCKWISE[match.seats][match.turn]:
            if other in taking_part:
                decks.draw(match, other)
        rounds.start_round(match, battle)
