"""How matches end: points, elimination and the scenarios' goals. Points themselves are kept by `forces`."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft import forces
from turnwright_warcraft.state import CAPTIVE, NOBODY, OUTPOST, TRAINED, Match, Player, Side

GATE_KEEPERS = 3  # This many enemy units beside the gate keep it shut.


def ranked(match: Match, scores: Sequence[int]) -> tw.Outcome:
    state, merits = match.state, []
    for seat, score in enumerate(scores):
        number = state.players[seat].side
        side = state.sides[number]
        left_in = max(state.players[member].left_in for member in side.seats)
        lasted = match.round + 1 if _is_playing(match, side) else left_in
        merits.append((number == state.winner, lasted, score + side.forfeited))
    return tw.Outcome(tw.ranks_by(merits), state.ending or "victory points")


def _is_playing(match: Match, side: Side) -> bool:
    return any(not match.state.players[seat].left_in for seat in side.seats)


class Sieges(tw.Automatic):
    """After all Moves: whose town has held enemy units for two rounds running?"""

    name = "sieges"

    def run(self, match: Match, seat: int) -> None:
        state, fallen = match.state, []
        for owner in range(match.seats):
            player = state.players[owner]
            if player.left_in or not forces.enemy_units(state, player) >> player.town & 1:
                player.besieged = False
            elif player.besieged:
                fallen.append(owner)
            else:
                player.besieged = True
                match.tell(f"The town of {tw.who(owner)} is occupied, and falls if it still is after the next Moves.")
        if fallen:
            _eliminate(match, fallen)


def _eliminate(match: Match, fallen: list[int]) -> None:
    state = match.state
    before = list(state.scores)
    for seat in fallen:
        player = state.players[seat]
        player.left_in, player.besieged = match.round, False
        _clear_away(match, player)
        match.eliminate(seat)
        match.tell(f"The town of {tw.who(seat)} falls. They are eliminated, with {tw.plural(before[seat], 'point')}.")
    for seat in fallen:
        if not _is_playing(match, side := state.sides[state.players[seat].side]):
            side.forfeited = before[seat] - state.scores[seat]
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
    """At the end of the seat's Move, after its battles."""
    state, gate = match.state, match.tables.gate
    number = state.players[seat].side
    if gate == NOBODY or forces.sole_holder(state, gate) != number:
        return
    around = match.tables.layout.neighbours[gate]
    if sum(side.units[hex] for at, side in enumerate(state.sides) if at != number for hex in around) < GATE_KEEPERS:
        state.ending, state.winner = "gate held", number
        match.tell(f"{tw.who(seat)} holds the gate.")


def tend_captives(match: Match) -> None:
    """Free each captive whose prison its side holds, and end the match if one is home."""
    state = match.state
    for seat, prison in enumerate(match.tables.prisons):
        player = state.players[seat]
        if player.reserve[CAPTIVE] and forces.sole_holder(state, prison) == player.side:
            forces.muster(match, player, CAPTIVE, prison)
            match.tell(f"{tw.who(seat)} frees their captive at {match.tables.names[prison]}.")
        if player.town in player.pieces[CAPTIVE]:
            state.ending, state.winner = "captive rescued", player.side
            match.tell(f"{tw.who(seat)} brings their captive home.")
