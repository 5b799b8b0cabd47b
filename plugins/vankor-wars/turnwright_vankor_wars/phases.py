"""A turn: free steps, the roll, then steps and a trade until a shot or `end` closes it."""

from collections.abc import Iterable, Sequence

import turnwright as tw
from turnwright_vankor_wars import commands
from turnwright_vankor_wars.combat import Reroll, add_shots, shoot, smush
from turnwright_vankor_wars.movement import add_returns, add_steps, leave, take_step
from turnwright_vankor_wars.moves import END, ROLL, Leave, Move, Shot, Step, Trade, trades_for
from turnwright_vankor_wars.pieces import SIZE_NAMES, SIZES
from turnwright_vankor_wars.scoring import give_up
from turnwright_vankor_wars.state import Match
from turnwright_vankor_wars.tables import turns_of

DICE_IN_A_ROLL = 3


class _Moving(tw.Phase):
    def describe(self, match: Match, seat: int, move: Move) -> str:
        return commands.note(match, move)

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
        state, tables = match.state, match.tables
        army = state.armies[seat]
        moves: list[Move] = []
        on_wheels = army.held & tables.wheels
        for square in match.detail or ():
            on_wheels &= ~tables.bit[square]
        if on_wheels:
            for size, squares in army.squares.items():
                for square in squares:
                    if on_wheels & tables.bit[square]:
                        add_steps(moves, match, army, size, [square])
        if moves:
            if army.captures and not state.has_traded:
                moves += trades_for(army.captures)
            moves.append(ROLL)
        return moves

    def play(self, match: Match, seat: int, move: Move) -> None:
        if isinstance(move, Step):
            if move.is_attack:
                smush(match, seat, move.start, move.end)
            else:
                take_step(match, seat, move)
            match.again((*(match.detail or ()), move.end))
        elif isinstance(move, Trade):
            _trade(match, seat, move)
        elif match.telling:
            match.tell(f"{tw.who(seat)} leaves a free step unused.")

    def prompt(self, match: Match, seat: int) -> str:
        squares = dict.fromkeys(match.tables.names[move.start] for move in match.moves if isinstance(move, Step))
        return f"Take a free step from {tw.listing(squares, 'or')}, or roll."


class Roll(tw.Automatic):
    name = "roll"

    def run(self, match: Match, seat: int) -> None:
        state, dice = match.state, match.chance.dice(DICE_IN_A_ROLL)
        state.dice += dice
        state.points += sum(dice)
        if match.telling:
            match.tell(f"{tw.who(seat)} rolls {tw.listing(dice)}, and has {state.points} points to spend.")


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
            for size in SIZES:
                if size <= points:
                    add_steps(moves, match, army, size, army.squares[size])
            if army.on_exits:
                add_returns(moves, match, army)
        if army.held & match.tables.guns:
            add_shots(moves, match, army)
        if army.captures and not state.has_traded:
            moves += trades_for(army.captures)
        moves.append(END)
        return moves

    def play(self, match: Match, seat: int, move: Move) -> None:
        if isinstance(move, Step):
            match.state.points -= move.size
            if move.is_attack:
                smush(match, seat, move.start, move.end)
            else:
                take_step(match, seat, move)
            match.again()
        elif isinstance(move, Shot):
            shoot(match, seat, move)
        elif isinstance(move, Trade):
            _trade(match, seat, move)
        elif match.telling:
            match.tell(f"{tw.who(seat)} ends the turn.")

    def prompt(self, match: Match, seat: int) -> str:
        kinds = {type(move) for move in match.moves}
        choices = [verb for kind, verb in ((Step, "move"), (Shot, "shoot"), (Trade, "trade")) if kind in kinds]
        last = "Your last turn. " if match.state.last_turns else ""
        return f"{last}You have {tw.plural(match.state.points, 'point')}: {tw.listing([*choices, END], 'or')}."


def _trade(match: Match, seat: int, trade: Trade) -> None:
    state, die = match.state, match.chance.roll()
    give_up(state, seat, trade.sizes)
    state.has_traded = True
    state.dice += (die,)
    state.points += die
    if match.telling:
        given = tw.listing(f"a {SIZE_NAMES[size]}" for size in trade.sizes)
        match.tell(f"{tw.who(seat)} trades {given} for another die, and rolls {die}.")
    match.again()


class ChooseExit(tw.Phase):
    """Its detail is the piece's square and the exits beside it."""

    name = "exit"
    usage = (("exit SQUARE", "take that exit"),)

    def moves(self, match: Match, seat: int) -> list[Leave]:
        square, exits = match.detail
        return [move for move in match.tables.leaves[square] if move.exit in exits]

    def play(self, match: Match, seat: int, move: Leave) -> None:
        leave(match, match.detail[0], move.exit)

    def prompt(self, match: Match, seat: int) -> str:
        return f"Your piece at {match.tables.names[match.detail[0]]} is between exits. Which does it take?"

    def expand(self, match: Match, seat: int, words: Sequence[str]) -> list[Leave] | None:
        return [move for move in match.moves if [match.tables.names[move.exit]] == list(words)] or None

    def explain(self, match: Match, seat: int, words: Sequence[str]) -> str:
        return "A piece next to an exit must take it, so first say which."


class EndOfTurn(tw.Automatic):
    name = "end-of-turn"

    def run(self, match: Match, seat: int) -> None:
        state = match.state
        state.dice, state.points, state.has_traded = (), 0, False
        if state.last_turns is not None:
            state.last_turns = tuple(waiting for waiting in state.last_turns if waiting != seat)
        else:
            for army in state.armies:
                if not army.held:
                    self._begin_last_turns(match, seat)
                    break
        if state.last_turns:
            match.turn = state.last_turns[0]  # At the round limit they are pushed, and a pushed step begins no turn.

    def _begin_last_turns(self, match: Match, seat: int) -> None:
        state = match.state
        state.last_turns = tuple(other for other in tw.clockwise(seat + 1, match.seats) if state.armies[other].held)
        match.end_round()
        if match.round >= match.options["round-limit"]:
            # There is no further round to hold the last turns, and nothing may take them away.
            for step in reversed(turns_of(state.last_turns)):
                match.push(*step)
        if match.telling:
            out = [tw.who(other) for other in range(match.seats) if other not in state.last_turns]
            then = f" One last turn for {tw.listing(map(tw.who, state.last_turns))}." if state.last_turns else ""
            match.tell(f"{tw.listing(out)} {'has' if len(out) == 1 else 'have'} no piece in play.{then}")


PHASES = (FreeMove(), Roll(), RolledMove(), Reroll(), ChooseExit(), EndOfTurn())
