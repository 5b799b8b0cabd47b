"""What follows when enemies share a hex: which battles there are, who joins them, and what is destroyed."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft import armies, decks, forces, scoring, wording
from turnwright_warcraft.moves import DONE, Order, Pick
from turnwright_warcraft.phases.base import Choice
from turnwright_warcraft.state import (
    CAPTIVE,
    CIVILIANS,
    KINDS,
    NOBODY,
    OUTPOST,
    WORKER,
    Army,
    Battle,
    Fighter,
    Match,
    State,
)


def contested(state: State) -> int:
    """The hexes in which two sides have something that fights."""
    armed = [side.manned for side in state.sides]
    for seat, hex in state.militia:
        if hex in state.players[seat].pieces[WORKER]:
            armed[state.players[seat].side] |= 1 << hex
    seen = shared = 0
    for hexes in armed:
        shared |= seen & hexes
        seen |= hexes
    return shared


class Aftermath(tw.Automatic):
    """Ends a Move, if its detail is true, or else a Deploy: battles one by one, then the loss of the defenceless."""

    name = "aftermath"

    def run(self, match: Match, seat: int) -> None:
        state = match.state
        if state.clash:
            if contested(state):
                match.again()
                match.push(ChooseBattle.name, seat)
                return
            raze(match)
            state.clash, state.militia = False, []
        if match.tables.gate != NOBODY and match.detail:
            scoring.check_gate(match, seat)


def raze(match: Match, within: int = -1) -> None:
    """Destroy the workers and outposts that share one of these hexes with enemy units."""
    for seat, player in enumerate(match.state.players):
        lose_civilians(match, seat, forces.enemy_units(match.state, player) & within)
    scoring.tend_captives(match)


def lose_civilians(match: Match, seat: int, overrun: int) -> None:
    """Destroy the seat's workers and outposts in these hexes."""
    player = match.state.players[seat]
    for hex in sorted({hex for kind in CIVILIANS for hex in player.pieces[kind] if overrun >> hex & 1}):
        lost = [kind for kind in CIVILIANS for _ in range(player.pieces[kind].get(hex, 0))]
        for kind in lost:
            forces.destroy(match, player, kind, hex)
        prison = ", and the captive goes back to prison" * (CAPTIVE in lost)
        match.tell(f"{tw.who(seat)} loses {wording.several(lost)} at {match.tables.names[hex]}{prison}.")
        abandon_works(match, seat, hex)


def abandon_works(match: Match, seat: int, hex: int) -> None:
    for work in forces.cancel_unmanned_works(match.state.players[seat], hex):
        match.tell(f"{tw.who(seat)} loses their unfinished {wording.work(match, work)}.")


class ChooseBattle(Choice):
    name = "battle"
    usage = (("fight HEX", "fight that battle next"),)

    def moves(self, match: Match, seat: int) -> Sequence[Order]:
        names = match.tables.names
        return [Order(f"fight {names[hex]}", "fight", hex=hex) for hex in tw.spaces_in(contested(match.state))]

    def play(self, match: Match, seat: int, move: Order) -> None:
        players, hex = match.state.players, move.hex
        near = [armies.within_reach(match, owner, hex) for owner in range(len(players))]
        inside = [[fighter for fighter in fighters if fighter.hex == hex] for fighters in near]
        leads = _opponents(match, seat, hex, [len(fighters) for fighters in inside])
        match.state.battle = battle = Battle(hex, [Army(lead, near[lead]) for lead in leads])
        for army in battle.armies:
            for ally in match.state.sides[players[army.lead].side].seats:
                if ally != army.lead:
                    army.fighters += inside[ally]
        if match.telling:
            attacker, defender = (wording.who(match, lead) for lead in leads)
            match.tell(f"Battle at {match.tables.names[hex]}: {attacker} attacks {defender}.")
        match.push("muster", seat)
        for other in decks.LAST_TO_FIRST[match.seats][seat]:
            if other not in leads and len(near[other]) > len(inside[other]):
                sides = [players[lead].side for lead in leads]
                if players[other].side in sides:
                    match.push(Join.name, other, sides.index(players[other].side))
                else:
                    match.push(TakeSides.name, other)

    def prompt(self, match: Match, seat: int) -> str:
        return "Which battle is fought next?"


def _opponents(match: Match, active: int, hex: int, present: list[int]) -> tuple[int, int]:
    """The attacker and the defender, given how many fighters each player has in the hex."""
    players = match.state.players
    attacker = next(seat for seat in decks.CLOCKWISE[match.seats][active] if present[seat])
    enemies = [seat for seat, count in enumerate(present) if count and players[seat].side != players[attacker].side]
    first_side = [seat for seat in enemies if players[seat].side == players[enemies[0]].side]

    def claim(seat: int) -> tuple[bool, bool, int]:
        return players[seat].town == hex, hex in players[seat].pieces[OUTPOST], present[seat]

    return attacker, max(first_side, key=claim)


class TakeSides(Choice):
    """A third player with units beside the battle may come to either army's aid."""

    name = "take-sides"
    usage = (("aid attacker|defender", "join that side, with the units that you pick next"), ("done", "stay out"))
    _MOVES = (Order("aid attacker", "aid", 0), Order("aid defender", "aid", 1), DONE)

    def moves(self, match: Match, seat: int) -> Sequence[Order | str]:
        return self._MOVES

    def play(self, match: Match, seat: int, move: Order | str) -> None:
        if isinstance(move, str):
            match.tell(f"{tw.who(seat)} stays out of the battle.")
        else:
            match.tell(f"{tw.who(seat)} sides with {self.describe(match, seat, move)}.")
            match.push(Join.name, seat, move.kind)

    def prompt(self, match: Match, seat: int) -> str:
        return f"You have units beside the battle at {match.tables.names[armies.battle_of(match).hex]}. Take a side?"

    def describe(self, match: Match, seat: int, move: Order | str) -> str:
        return (
            "stay out" if isinstance(move, str) else wording.who(match, armies.battle_of(match).armies[move.kind].lead)
        )


class Join(Choice):
    """Its detail is the army that is joined."""

    name = "join"
    usage = (
        ("join all", "send every unit beside the battle"),
        ("join KIND HEX", "send one unit"),
        ("done", "send no more"),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Pick | str]:
        battle = armies.battle_of(match)
        joined, near = battle.armies[match.detail].fighters, armies.within_reach(match, seat, battle.hex)
        found = [
            Pick(f"join {KINDS[fighter.kind]} {match.tables.names[fighter.hex]}", *fighter)
            for fighter in dict.fromkeys(near)
            if fighter.hex != battle.hex and joined.count(fighter) < near.count(fighter)
        ]
        return (*found, DONE) if found else ()

    def play(self, match: Match, seat: int, move: Pick | str) -> None:
        if isinstance(move, str):
            match.tell(f"{tw.who(seat)} holds back their other units.")
            return
        armies.battle_of(match).armies[match.detail].fighters.append(Fighter(seat, move.kind, move.hex))
        match.tell(f"{tw.who(seat)} joins in with {wording.one(move.kind)} at {match.tables.names[move.hex]}.")
        match.again()

    def prompt(self, match: Match, seat: int) -> str:
        return f"Which of your units join the battle at {match.tables.names[armies.battle_of(match).hex]}?"
