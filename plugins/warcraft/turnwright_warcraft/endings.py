"""How matches end other than on points: sieges and the scenarios' goals. Also how the seats then rank."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft import forces
from turnwright_warcraft.narration import field_events as events
from turnwright_warcraft.pieces import CAPTIVE, OUTPOST, TRAINED
from turnwright_warcraft.state import NOBODY, Match, Player, Side

GATE_KEEPERS = 3  # This many enemy units beside the gate keep it shut.


def ranked(match: Match, scores: Sequence[int]) -> tw.Outcome:
    """A scenario's winner first, then by how long each side lasted, then by points."""
    state, merits = match.state, []
    for seat, score in enumerate(scores):
        side = state.side_of(seat)
        has_won = state.players[seat].side == state.winner
        left_in = max(state.players[member].left_in for member in side.seats)
        lasted = match.round + 1 if _is_playing(match, side) else left_in
        merits.append((has_won, lasted, score + side.forfeited))
    return tw.Outcome(tw.ranks_by(merits), state.ending or "victory points")


def _is_playing(match: Match, side: Side) -> bool:
    return any(not match.state.players[seat].left_in for seat in side.seats)


class Sieges(tw.Automatic):
    """After all Moves, a town that has held enemy units for two rounds running falls. Nothing else eliminates."""

    name = "sieges"

    def run(self, match: Match, seat: int) -> None:
        state, fallen = match.state, []
        for owner in range(match.seats):
            player = state.players[owner]
            if player.left_in or not forces.is_occupied(state, player, player.town):
                player.besieged = False
            elif player.besieged:
                fallen.append(owner)
            else:
                player.besieged = True
                match.report(events.town_occupied, owner)
        if fallen:
            _eliminate(match, fallen)


def _eliminate(match: Match, fallen: list[int]) -> None:
    state = match.state
    scores_before = list(state.scores)
    for seat in fallen:
        player = state.players[seat]
        player.left_in, player.besieged = match.round, False
        _clear_away(match, player)
        match.eliminate(seat)
        match.report(events.town_fell, seat, scores_before[seat])
    for seat in fallen:
        side = state.side_of(seat)
        if not _is_playing(match, side):
            side.forfeited = scores_before[seat] - state.scores[seat]
    if sum(_is_playing(match, side) for side in state.sides) <= 1:
        state.ending = "elimination"


def _clear_away(match: Match, player: Player) -> None:
    for kind, stacks in enumerate(player.pieces):
        while stacks:
            forces.destroy(match, player, kind, next(iter(stacks)))
    for kind in TRAINED:
        player.reserve[kind] += player.training[kind]
        player.training[kind] = 0
    player.reserve[OUTPOST] += sum(work.kind == OUTPOST for work in player.works)
    player.works = []


def check_gate(match: Match, seat: int) -> None:
    """The Elf Gate is won by ending a Move on the gate with too few enemy units beside it."""
    state, gate = match.state, match.tables.gate
    if gate == NOBODY or state.sole_holder(gate) != state.players[seat].side:
        return
    enemies = [side for side in state.sides if side is not state.side_of(seat)]
    keepers = sum(side.units[hex] for side in enemies for hex in match.tables.layout.neighbours[gate])
    if keepers < GATE_KEEPERS:
        state.ending, state.winner = "gate held", state.players[seat].side
        match.report(events.gate_held, seat)


def tend_captives(match: Match) -> None:
    """Free each captive whose prison its side holds, and end the match if one is home."""
    state = match.state
    for seat, prison in enumerate(match.tables.prisons):
        player = state.players[seat]
        if player.reserve[CAPTIVE] and state.sole_holder(prison) == player.side:
            forces.muster(match, player, CAPTIVE, prison)
            match.report(events.captive_freed, seat, prison)
        if player.town in player.pieces[CAPTIVE]:
            state.ending, state.winner = "captive rescued", player.side
            match.report(events.captive_home, seat)
