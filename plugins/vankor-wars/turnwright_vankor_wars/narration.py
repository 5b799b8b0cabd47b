"""The wording of events, and of the notes beside moves. An event is worded after it has happened."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_vankor_wars.combat import Fighter
from turnwright_vankor_wars.moves import Move, Shot, Step, Trade
from turnwright_vankor_wars.pieces import LARGE, SIZE_NAMES, WEAPONS, Piece
from turnwright_vankor_wars.scoring import exit_points
from turnwright_vankor_wars.state import Match


def first_player(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} goes first."


def free_step_unused(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} leaves a free step unused."


def rolled(match: Match, seat: int, dice: Sequence[int]) -> str:
    return f"{tw.who(seat)} rolls {tw.listing(dice)}, and has {match.state.points} points to spend."


def stepped(match: Match, seat: int, step: Step) -> str:
    size, names = SIZE_NAMES[step.size], match.tables.names
    how = f"brings a {size} back from its exit," if step.is_return else f"moves a {size}"
    return f"{tw.who(seat)} {how} {names[step.start]} → {names[step.end]}."


def left(match: Match, piece: Piece, exit_square: int) -> str:
    return f"{_owned(piece)} takes the exit at {match.tables.names[exit_square]}, for {exit_points(piece.size)} points."


def traded(match: Match, seat: int, trade: Trade, die: int) -> str:
    given = tw.listing(f"a {SIZE_NAMES[size]}" for size in trade.sizes)
    return f"{tw.who(seat)} trades {given} for another die, and rolls {die}."


def smushed(match: Match, attacker: Fighter, victim: Fighter) -> str:
    if victim.is_destroyed and not attacker.is_destroyed:
        return f"{_named(match, attacker)} smushes {_named(match, victim)}."
    return f"{_named(match, attacker)} runs into {_named(match, victim)}{_verdict(attacker, victim)}."


def smush_off(match: Match, attacker: Fighter, defender: Fighter) -> str:
    if attacker.is_destroyed == defender.is_destroyed:
        ending = "Both are destroyed" if attacker.is_destroyed else "They roll again"
    else:
        winner, loser = (attacker, defender) if defender.is_destroyed else (defender, attacker)
        ending = f"{tw.who(winner.piece.seat)} captures the other and moves to {match.tables.names[loser.square]}"
    rolls = [f"{_named(match, fighter)} rolls {fighter.total}" for fighter in (attacker, defender)]
    return f"Smush-off: {tw.listing(rolls)}. {ending}."


def shot(match: Match, shooter: Fighter, target: Fighter) -> str:
    weapon = WEAPONS[shooter.piece.size]
    return f"{_named(match, shooter)} fires its {weapon} at {_named(match, target)}{_verdict(shooter, target)}."


def turn_ended(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} ends the turn."


def last_turns_begun(match: Match, out_of_play: Sequence[int], last_turns: Sequence[int]) -> str:
    verb = "has" if len(out_of_play) == 1 else "have"
    then = f" One last turn for {tw.listing(map(tw.who, last_turns))}." if last_turns else ""
    return f"{tw.listing(map(tw.who, out_of_play))} {verb} no piece in play.{then}"


def note(match: Match, move: Move) -> str:
    """Only moves that do more than change a square get one."""
    if isinstance(move, Shot):
        return f"destroys {_owned(match.state.occupant(move.target))}, for certain"
    if isinstance(move, Step) and move.is_attack:
        victim = match.state.occupant(move.end)
        if victim.size == LARGE:  # One die each, and ties are rolled again.
            return f"smush-off with {_owned(victim)}: wins 50%"
        return f"smushes {_owned(victim)}, for certain"
    if isinstance(move, Step) and move.exits and not move.is_return:
        return f"exits for {exit_points(move.size)}"
    return ""


def _verdict(attacker: Fighter, defender: Fighter) -> str:
    if attacker.is_destroyed:
        return ", and both are destroyed" if defender.is_destroyed else ", and is destroyed itself"
    return " and destroys it" if defender.is_destroyed else ", which survives"


def _owned(piece: Piece) -> str:
    return f"{tw.who(piece.seat)}'s {SIZE_NAMES[piece.size]}"


def _named(match: Match, fighter: Fighter) -> str:
    return f"{_owned(fighter.piece)} at {match.tables.names[fighter.square]}"
