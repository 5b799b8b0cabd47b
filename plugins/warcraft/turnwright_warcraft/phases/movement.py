"""The Move phase. Pieces go one hex at a time, so the stacking limit holds at every step."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft import decks, forces, moments, scoring, wording
from turnwright_warcraft.moves import DONE, Step
from turnwright_warcraft.phases.base import Choice
from turnwright_warcraft.state import MOBILE, WORKER, Match, hex_and_kind, stack_of

_KINDS_IN_A_HEX = len(MOBILE)


class StartMove(tw.Automatic):
    name = "start-move"

    def run(self, match: Match, seat: int) -> None:
        state, tables = match.state, match.tables
        player = state.players[seat]
        state.movers = movers = {}
        for kind, fresh in enumerate(tables.fresh):
            for hex, count in player.pieces[kind].items():
                movers[hex * _KINDS_IN_A_HEX + kind] = fresh[count]  # As `stack_of`, without the call.
        for work in player.works:
            if work.has_builder and (others := movers.pop(stack_of(WORKER, work.hex))[1:]):
                movers[stack_of(WORKER, work.hex)] = others
        player.harvested.clear()
        state.hostile = forces.enemy_pieces(state, player)
        for other in decks.LAST_TO_FIRST[match.seats][seat]:
            holder = state.players[other]
            if holder.hand and not holder.left_in and (other == seat or holder.side != player.side):
                moment = moments.OWN_MOVE if other == seat else moments.ENEMY_MOVE
                if moment in tables.factions[holder.faction].cards_at:
                    match.push("card", other, (moment, None))


class Movement(Choice):
    name = "move"
    usage = (
        ("move FROM TO", "move the units of a hex, or its workers if it has no units"),
        ("move [N] KIND… FROM TO", "move some pieces, as in `move 2 melee 1 worker a3 b3`"),
        ("move all FROM TO", "move units and workers together"),
        ("move … FROM VIA TO", "choose the route of a longer move"),
        ("done", "end your Move, and fight any battles"),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Step | str]:
        state, tables = match.state, match.tables
        closed = forces.closed_hexes(state, state.sides[state.players[seat].side])
        found: list[Step | str] = []
        for stack, steps_left in state.movers.items():
            exits = tables.exits[stack]
            barred = exits.reach & closed[exits.kind]
            found += exits[barred]
            if steps_left[0] != steps_left[-1]:
                found += tables.tired_exits[stack][barred]
        found.append(DONE)
        return found

    def play(self, match: Match, seat: int, move: Step | str) -> None:
        state = match.state
        if isinstance(move, str):
            _end_move(match, seat)
            return
        movers, player, kind, target = state.movers, state.players[seat], move.kind, move.target
        waiting = movers[move.from_stack]
        if len(waiting) == 1:
            steps = waiting[0]
            del movers[move.from_stack]
        elif move.tired:
            steps, movers[move.from_stack] = waiting[0], waiting[1:]
        else:
            steps, movers[move.from_stack] = waiting[-1], waiting[:-1]
        forces.lift(match, player, kind, move.source)
        forces.drop(match, player, kind, target)
        if match.telling:
            names = match.tables.names
            match.tell(f"{tw.who(seat)} moves {wording.one(kind)} from {names[move.source]} to {names[target]}.")
        if state.hostile >> target & 1:
            if kind < WORKER:
                intrude(match, seat, target)
        elif steps > 1:
            there = movers.get(move.to_stack)
            movers[move.to_stack] = tuple(sorted((*there, steps - 1))) if there else (steps - 1,)
        if match.tables.prisons:
            scoring.tend_captives(match)
        match.again()

    def prompt(self, match: Match, seat: int) -> str:
        ready: dict[int, list[int]] = {}
        for stack, steps_left in sorted(match.state.movers.items()):
            hex, kind = hex_and_kind(stack)
            ready.setdefault(hex, []).extend([kind] * len(steps_left))
        stacks = "; ".join(f"{match.tables.names[hex]} {wording.several(kinds)}" for hex, kinds in ready.items())
        return f"Move, as in `move FROM TO`, then `done`. Yet to move: {stacks}."

    def describe(self, match: Match, seat: int, move: Step | str) -> str:
        if isinstance(move, str) or move.kind >= WORKER or not match.state.hostile >> move.target & 1:
            return ""
        return "attack" if forces.enemy_units(match.state, match.state.players[seat]) >> move.target & 1 else "raid"


def intrude(match: Match, seat: int, hex: int) -> None:
    """A unit has entered a hex where there may be enemies."""
    state = match.state
    side = state.players[seat].side
    state.clash = True
    raided = [
        owner
        for owner, player in enumerate(state.players)
        if player.side != side and hex in player.pieces[WORKER] and (owner, hex) not in state.militia
    ]
    if raided:
        decks.offer(match, moments.RAID, raided, hex)


def _end_move(match: Match, seat: int) -> None:
    match.state.movers, match.state.hostile = {}, 0
    if match.telling:
        match.tell(f"{tw.who(seat)} ends their Move.")
    match.push("aftermath", seat, True)
    decks.offer(match, moments.END_OF_MOVE)
