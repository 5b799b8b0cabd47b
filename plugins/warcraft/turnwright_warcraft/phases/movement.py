"""The Move phase. Pieces go one hex at a time, so the stacking limit holds at every step."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft import decks, endings, forces, moments, movers, seating
from turnwright_warcraft.battle import forecast
from turnwright_warcraft.commands import Typed
from turnwright_warcraft.hexes import NO_HEXES, includes
from turnwright_warcraft.moves import DONE, Step
from turnwright_warcraft.narration import field_events as events
from turnwright_warcraft.narration import prompts, refusals
from turnwright_warcraft.phases.base import Choice
from turnwright_warcraft.phases.battles import AFTER_MOVE, FightBattles
from turnwright_warcraft.pieces import OUTPOST, UNITS, WORKER
from turnwright_warcraft.state import Match


class StartMove(tw.Automatic):
    """The mover's pieces get their steps. The mover and its enemies may then play cards."""

    name = "start-move"

    def run(self, match: Match, seat: int) -> None:
        state = match.state
        player = state.players[seat]
        state.movers = movers.at_start(match, player)
        state.hostile = forces.enemy_pieces(state, player)
        player.harvested.clear()
        for other in seating.LAST_TO_FIRST[match.seats][seat]:
            if other == seat:
                decks.offer_to(match, other, moments.OWN_MOVE)
            elif state.players[other].side != player.side:
                decks.offer_to(match, other, moments.ENEMY_MOVE)


class Movement(Choice):
    name = "move"
    usage = (
        ("move FROM TO", "move the units of a hex, or its workers if it has no units"),
        ("move [N] KIND… FROM TO", "move some pieces, as in `move 2 melee 1 worker a3 b3`"),
        ("move all FROM TO", "move units and workers together"),
        ("move … FROM VIA TO", "choose the route of a longer move"),
        ("done", "end your Move, and fight any battles"),
    )
    prompt = staticmethod(prompts.move)
    describe = staticmethod(forecast.describe_step)

    def moves(self, match: Match, seat: int) -> Sequence[Step | str]:
        state, tables = match.state, match.tables
        closed = movers.closed_hexes(state, state.side_of(seat))
        found: list[Step | str] = []
        for stack, steps_left in state.movers.items():
            exits = tables.exits[stack]
            closed_nearby = exits.reach & closed[exits.kind]
            found += exits[closed_nearby]
            has_tired_pieces = steps_left[0] != steps_left[-1]
            if has_tired_pieces:
                found += tables.tired_exits[stack][closed_nearby]
        found.append(DONE)
        return found

    def play(self, match: Match, seat: int, move: Step | str) -> None:
        if isinstance(move, str):
            _end_move(match, seat)
            return
        state, kind, target = match.state, move.kind, move.target
        player = state.players[seat]
        steps = movers.take(state.movers, move.from_stack, move.tired)
        forces.lift(match, player, kind, move.source)
        forces.drop(match, player, kind, target)
        match.report(events.moved, seat, move)
        if includes(state.hostile, target):  # A piece stops among enemies.
            if kind in UNITS:
                intrude(match, seat, target)
        elif steps > 1:
            movers.add(state.movers, move.to_stack, steps - 1)
        if match.tables.prisons:
            endings.tend_captives(match)
        match.again()

    def why_not(self, match: Match, seat: int, typed: Typed) -> str | None:
        """`commands` explains any move that names its pieces and hexes."""
        if typed.verb != "move":
            return None
        return refusals.OUTPOSTS_DONT_MOVE if typed.kind == OUTPOST else refusals.HOW_TO_MOVE


def intrude(match: Match, seat: int, hex: int) -> None:
    """A unit has entered a hex where there may be enemies. Any whose workers are there may call them to arms."""
    state = match.state
    state.clash = True
    enemies = [owner for owner in range(match.seats) if not state.are_allied(owner, seat)]
    with_workers = [owner for owner in enemies if hex in state.players[owner].pieces[WORKER]]
    raided = [owner for owner in with_workers if (owner, hex) not in state.militia]
    if raided:
        decks.offer(match, moments.RAID, raided, hex)


def _end_move(match: Match, seat: int) -> None:
    match.state.movers, match.state.hostile = {}, NO_HEXES
    match.report(events.phase_ended, seat, "Move")
    match.push(FightBattles.name, seat, AFTER_MOVE)
    decks.offer(match, moments.END_OF_MOVE)
