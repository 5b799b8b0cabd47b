"""The end: once a player has no piece in play, every other player gets a last turn."""

import turnwright as tw
from turnwright_vankor_wars import narration, versions
from turnwright_vankor_wars.state import Match
from turnwright_vankor_wars.turns import turns_of


def after_turn(match: Match, seat: int) -> None:
    """Begin the last turns, or count one off. Nothing undoes or restarts them."""
    state = match.state
    if state.last_turns is not None:
        state.last_turns = tuple(waiting for waiting in state.last_turns if waiting != seat)
    else:
        for army in state.armies:
            if not army.held:
                _begin_last_turns(match, seat)
                break
    if state.last_turns:
        match.turn = state.last_turns[0]  # At the round limit they are pushed, and a pushed step begins no turn.


def _begin_last_turns(match: Match, seat: int) -> None:
    out_of_play = [player for player, army in enumerate(match.state.armies) if not army.held]
    in_order = tw.clockwise(seat + 1, match.seats)
    last_turns = tuple(player for player in in_order if _gets_a_last_turn(match, player, out_of_play))
    match.state.last_turns = last_turns
    match.end_round()
    if match.round >= match.options["round-limit"]:
        # There is no further round to hold the last turns, and nothing may take them away.
        for phase, player in reversed(turns_of(last_turns)):
            match.push(phase, player)
    match.report(narration.last_turns_begun, out_of_play, last_turns)


def _gets_a_last_turn(match: Match, seat: int, out_of_play: list[int]) -> bool:
    """Someone else has no piece in play, and the seat has a piece to move, if only one on an exit."""
    army = match.state.armies[seat]
    if versions.last_turn_needs_a_piece_in_play(match):
        return bool(army.held)
    is_another_out = any(player != seat for player in out_of_play)
    return is_another_out and bool(army.held or army.on_exits)
