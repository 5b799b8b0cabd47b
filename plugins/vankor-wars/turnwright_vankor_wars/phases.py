"""A turn: free steps, the roll, then steps and a trade until a shot or `end` closes it."""

from collections.abc import Iterable, Sequence

import turnwright as tw
from turnwright_vankor_wars import commands, ending, narration, tabletop
from turnwright_vankor_wars.exits import ExitChoice, leave
from turnwright_vankor_wars.movement import add_free_steps, add_returns, take_step
from turnwright_vankor_wars.moves import END, ROLL, Leave, Move, Shot, Step, Trade
from turnwright_vankor_wars.pieces import SIZES
from turnwright_vankor_wars.shooting import add_shots, shoot
from turnwright_vankor_wars.smushing import Reroll
from turnwright_vankor_wars.state import Match
from turnwright_vankor_wars.trading import make_trade, open_trades

DICE_IN_A_ROLL = 3


class _Moving(tw.Phase):
    def describe(self, match: Match, seat: int, move: Move) -> str:
        return narration.note(match, move)

    def touches(self, match: Match, seat: int, move: Move) -> Sequence[tw.Pick | str]:
        return tabletop.touches(match, seat, move)

    def expand(self, match: Match, seat: int, words: Sequence[str]) -> Iterable[Move] | None:
        return commands.expand(match, seat, words)

    def explain(self, match: Match, seat: int, words: Sequence[str]) -> str | None:
        return commands.explain(match, seat, words)


class FreeMove(_Moving):
    """Its detail is the squares that free steps have led to, since a piece that arrives on a wheel gets no second."""

    name = "free-move"
    usage = (
        ("move FROM TO", "one free step for a piece on a wheel"),
        ("run FROM", "take it toward the nearest exit"),
        ("roll", "go on to the dice"),
    )

    def moves(self, match: Match, seat: int) -> list[Move]:
        army = match.state.armies[seat]
        moves: list[Move] = []
        add_free_steps(moves, match, army, already_stepped=match.detail or ())
        if moves:  # Otherwise the phase is skipped.
            moves += open_trades(match.state, army)
            moves.append(ROLL)
        return moves

    def play(self, match: Match, seat: int, move: Move) -> None:
        if isinstance(move, Step):
            take_step(match, seat, move)
            already_stepped = match.detail or ()
            match.again((*already_stepped, move.end))
        elif isinstance(move, Trade):
            make_trade(match, seat, move)
            match.again()
        else:
            match.report(narration.free_step_unused, seat)

    def prompt(self, match: Match, seat: int) -> str:
        squares = dict.fromkeys(match.tables.names[move.start] for move in match.moves if isinstance(move, Step))
        return f"Take a free step from {tw.listing(squares, 'or')}, or roll."


class Roll(tw.Automatic):
    name = "roll"

    def run(self, match: Match, seat: int) -> None:
        state, dice = match.state, match.chance.dice(DICE_IN_A_ROLL)
        state.dice += dice
        state.points += sum(dice)
        match.report(narration.rolled, seat, dice)


class RolledMove(_Moving):
    """Shots are listed beside steps, because a trade may come at any time before the shot and buy more steps."""

    name = "move"
    usage = (
        ("move FROM TO", "go to any square or exit, by the shortest way"),
        ("move FROM VIA TO", "go by way of one square or more"),
        ("run FROM", "head for the nearest exit, as far as your points go"),
        ("return SIZE EXIT TO", "bring a piece back from an exit"),
        ("trade", "give up 3 points of captures for another die"),
        ("shoot [FROM] TARGET", "fire from a gun, which ends your turn"),
        ("end", "end your turn"),
    )

    def moves(self, match: Match, seat: int) -> list[Move]:
        state = match.state
        army = state.armies[seat]
        moves: list[Move] = []
        if points := state.points:
            steps = match.tables.steps
            for size in SIZES:
                if size <= points:  # A step costs the piece's pips.
                    steps[size].add_from(army.squares[size], moves, state, army)
            if army.on_exits:
                add_returns(moves, match, army)
        if army.held & match.tables.guns:
            add_shots(moves, match, army)
        if army.captures:
            moves += open_trades(state, army)
        moves.append(END)
        return moves

    def play(self, match: Match, seat: int, move: Move) -> None:
        """The phase goes on after a step or a trade. A shot ends it."""
        if isinstance(move, Step):
            match.state.points -= move.size
            take_step(match, seat, move)
            match.again()
        elif isinstance(move, Trade):
            make_trade(match, seat, move)
            match.again()
        elif isinstance(move, Shot):
            shoot(match, move)
        else:
            match.report(narration.turn_ended, seat)

    def prompt(self, match: Match, seat: int) -> str:
        kinds = {type(move) for move in match.moves}
        choices = [verb for kind, verb in ((Step, "move"), (Shot, "shoot"), (Trade, "trade")) if kind in kinds]
        last = "Your last turn. " if match.state.last_turns else ""
        return f"{last}You have {tw.plural(match.state.points, 'point')}: {tw.listing([*choices, END], 'or')}."


class ChooseExit(tw.Phase):
    """The owner of a piece between two exits picks one. Its detail is an `ExitChoice`."""

    name = "exit"
    usage = (("exit SQUARE", "take that exit"),)

    def moves(self, match: Match, seat: int) -> list[Leave]:
        choice = ExitChoice(*match.detail)
        return [move for move in match.tables.leaves[choice.square] if move.exit in choice.exits]

    def play(self, match: Match, seat: int, move: Leave) -> None:
        leave(match, ExitChoice(*match.detail).square, move.exit)

    def prompt(self, match: Match, seat: int) -> str:
        square = match.tables.names[ExitChoice(*match.detail).square]
        return f"Your piece at {square} is between exits. Which does it take?"

    def touches(self, match: Match, seat: int, move: Leave) -> Sequence[tw.Pick | str]:
        return tabletop.touches(match, seat, move)

    def expand(self, match: Match, seat: int, words: Sequence[str]) -> list[Leave] | None:
        return [move for move in match.moves if [match.tables.names[move.exit]] == list(words)] or None

    def explain(self, match: Match, seat: int, words: Sequence[str]) -> str:
        return "A piece next to an exit must take it, so first say which."


class EndOfTurn(tw.Automatic):
    name = "end-of-turn"

    def run(self, match: Match, seat: int) -> None:
        state = match.state
        state.dice, state.points, state.has_traded = (), 0, False
        ending.after_turn(match, seat)


PHASES = (FreeMove(), Roll(), RolledMove(), Reroll(), ChooseExit(), EndOfTurn())
