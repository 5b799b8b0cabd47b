"""The host's side of a match: its waiting steps, its events, and the one loop for real play and simulation."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from turnwright.core.chance import Chance
from turnwright.core.errors import GameFault
from turnwright.core.match import SAME_DETAIL, Match
from turnwright.core.phases import Automatic
from turnwright.core.state import copier
from turnwright.core.values import ROUND_LIMIT, Json, Outcome, Role, ranks_by, teams_of, who

if TYPE_CHECKING:
    from turnwright.core.rules import Rules

MAX_STEPS_IN_A_ROUND = 100_000

Step = tuple[str, int, Any]  # The phase's name, the seat and the detail.
Decider = Callable[[], Any]  # Gives one of the match's moves.


class Choice(NamedTuple):
    """One seat's part in a simultaneous phase. Its move is held, unseen, until every seat has one."""

    seat: int
    turn: int
    detail: Any
    move: Any = None


class HostMatch(Match):
    __slots__ = (
        *("rules", "current", "stack", "schedule", "cursor", "choices", "_again"),
        *("events", "logs_moves", "revealed", "uses", "decisions", "forced"),
    )

    def __init__(self, rules: Rules, chance: Chance, telling: bool = False) -> None:
        self.rules, self.chance, self.telling = rules, chance, telling
        self.tables, self.content, self.options = rules.tables, rules.content, rules.options
        self.seats, self.rules_version, self.combat = rules.seats, rules.version, rules.hooks["combat"]
        self.slots = {}
        self.round = self.turn = self.seat = 0
        self.detail = self.outcome = None
        self.moves = self.eliminated = ()
        self.out_of_rounds = self._again = False

        self.current: Any = None  # The phase of the step in hand.
        self.stack: list[Step] = []  # Pushed steps. The last runs first.
        self.schedule: Sequence[tuple[str, int]] = ()
        self.cursor = 0  # How much of the schedule has been taken.
        self.choices: tuple[Choice, ...] = ()  # Empty except in a simultaneous phase.

        self.events: list[Json] = []
        self.logs_moves = False  # Whether a move that tells nothing is logged by its text.
        self.revealed = False
        self.uses: list[tuple[int, str]] | None = None
        self.decisions = self.forced = 0  # Counted when bots play a match out.

    # What `Match` promises to authors.

    @property
    def phase(self) -> str:
        return str(self.current.name) if self.current else ""

    @property
    def scores(self) -> Sequence[int]:
        scores: Sequence[int] = self.rules.hooks["scoring"](self)
        return scores

    def push(self, phase: str, seat: int, detail: Any = None) -> None:
        self.stack.append((phase, seat, detail))

    def again(self, detail: Any = SAME_DETAIL) -> None:
        self._again = True
        if detail is not SAME_DETAIL:
            self.detail = detail

    def is_pending(self, phase: str) -> bool:
        return any(name == phase for name, _, _ in self.stack)

    def end_round(self) -> None:
        self.schedule = ()

    def eliminate(self, seat: int) -> None:
        self.eliminated += (seat,)
        self.schedule = [(name, other) for name, other in self.schedule[self.cursor :] if other != seat]
        self.cursor = 0

    def tell(self, text: str, to: Iterable[int] | None = None) -> None:
        if self.telling:
            self.events.append({"text": text} if to is None else {"text": text, "to": sorted(to)})

    def reveal(self) -> None:
        self.revealed = True

    def used(self, seat: int, card: str) -> None:
        if self.uses is not None:
            self.uses.append((seat, card))

    def evaluate(self, seat: int) -> float:
        if self.outcome is None:
            return float(self.rules.hooks["evaluate"](self, seat))
        ranks = self.outcome.ranks
        if ranks[seat] > min(ranks) or self.everyone_lost:
            return 0.0
        return 1 / len({team for team, rank in zip(teams_of(self.roles), ranks, strict=True) if rank == ranks[seat]})

    def advise(self) -> Sequence[float] | None:
        if self.current.name in self.rules.house_phases:
            return None
        advice: Sequence[float] | None = self.rules.hooks["advise"](self, self.seat, self.moves)
        return advice

    def play(self, move: Any) -> None:
        if self.choices:
            self._hold(move)
            self.resume()
        else:
            self.run(move)

    def copy(self, chance: Chance | None = None) -> Self:
        twin = type(self)(self.rules, chance or self.chance)
        twin.state = self.rules.copy_state(self.state)
        if self.slots:
            twin.slots = {name: copier(kind)(self.slots[name]) for name, kind in self.rules.slot_types.items()}
        twin.round, twin.turn, twin.seat, twin.detail = self.round, self.turn, self.seat, self.detail
        twin.moves, twin.outcome, twin.eliminated = self.moves, self.outcome, self.eliminated
        twin.current, twin.schedule, twin.cursor = self.current, self.schedule, self.cursor
        twin.stack, twin.choices, twin.out_of_rounds = self.stack.copy(), self.choices, self.out_of_rounds
        return twin

    # For the host alone.

    @property
    def roles(self) -> Sequence[Role]:
        roles: Sequence[Role] = self.rules.hooks["roles"](self)
        return roles

    @property
    def everyone_lost(self) -> bool:
        return self.rules.game.everyone_can_lose and self.outcome is not None and 1 not in self.outcome.ranks

    def imagine(self, seat: int | None, chance: Chance) -> Self:
        """A copy in which all that the seat doesn't know is dealt afresh."""
        twin = self.copy(chance)
        self.rules.hooks["redeal"](twin, seat)
        if self.choices:
            twin.guess_choices(set(range(self.seats)) - {seat, *self.waiting})
        elif seat != self.seat and self.outcome is None and self.current.secret:
            twin.moves = self.current.moves(twin, self.seat)
        return twin

    def begin(self) -> Self:
        self.slots = {name: kind() for name, kind in self.rules.slot_types.items()}
        self.state = self.rules.hooks["setup"](self)
        self.run()
        return self

    def resume(self, deciders: Sequence[Decider] | None = None) -> None:
        """Run on, from the start of the step in hand."""
        self.stack.append((self.phase, self.seat, self.detail))
        self.run(None, deciders)

    def run(self, move: Any = None, deciders: Sequence[Decider] | None = None) -> None:
        """Play `move`, if any, then go on until the end, or until a seat must decide and there are no `deciders`."""
        phases, hooks = self.rules.phases, self.rules.hooks
        scoring, outcome = hooks["scoring"], hooks["outcome"]
        stack, phase, seat = self.stack, self.current, self.seat
        steps_left, decisions, forced = MAX_STEPS_IN_A_ROUND, 0, 0
        while True:
            if move is None:
                if stack:
                    name, seat, self.detail = stack.pop()
                elif self.cursor < len(self.schedule):
                    name, seat = self.schedule[self.cursor]
                    self.cursor += 1
                    self.turn, self.detail = seat, None
                elif self._next_round():
                    steps_left = MAX_STEPS_IN_A_ROUND
                    continue
                else:
                    break
                self.current = phase = phases[name]
                self.seat = seat
            depth = len(stack)
            if move is not None:
                self.apply(move)
                move = None
            elif isinstance(phase, Automatic):
                phase.run(self, seat)
            elif phase.simultaneous:
                if not self._collect_choices(deciders):
                    return
                decisions += len(self.choices)
                self._play_choices()
            else:
                moves = phase.moves(self, seat)
                if not moves:
                    continue
                if len(moves) == 1 and not phase.secret:
                    chosen = moves[0]
                else:
                    self.moves = moves
                    if deciders is None:
                        return
                    chosen = deciders[seat]()
                if chosen is not phase.decline:
                    decisions += 1
                    forced += len(moves) == 1
                phase.play(self, seat, chosen)
            if self._again:
                self._again = False
                stack.insert(depth, (phase.name, seat, self.detail))
            if (ended := outcome(self, scoring(self))) is not None:
                self.outcome = ended
                break
            if not (steps_left := steps_left - 1):
                raise GameFault(f"Round {self.round} took {MAX_STEPS_IN_A_ROUND} steps: its {phase.name} never ends.")
        self.moves = ()
        self.decisions, self.forced = decisions, forced

    def apply(self, move: Any) -> None:
        """Play the move in the step in hand, and go no further."""
        phase, told = self.current, len(self.events)
        phase.play(self, self.seat, move)
        if self.logs_moves and len(self.events) == told and move is not phase.decline:
            self.tell(f"{who(self.seat)}: {move}.", to=[self.seat] if phase.sealed else None)

    def _next_round(self) -> bool:
        hooks, game = self.rules.hooks, self.rules.game
        if self.round < self.options["round-limit"]:
            self.round += 1
            self.schedule, self.cursor = hooks["turn_phases"](self), 0
            return True
        self.out_of_rounds = True
        scores = hooks["scoring"](self)
        if ended := hooks["outcome"](self, scores):
            self.outcome = Outcome(ended.ranks, ROUND_LIMIT)
        elif game.everyone_can_lose:
            self.outcome = Outcome.lost(self.seats, ROUND_LIMIT)
        else:
            self.outcome = Outcome(ranks_by(self.rules.merits(scores)), ROUND_LIMIT)
        return False

    # Simultaneous phases.

    @property
    def waiting(self) -> list[int]:
        """The seats that may move now: one, or in a simultaneous phase all that have yet to choose."""
        if self.choices:
            return [choice.seat for choice in self.choices if choice.move is None]
        return [] if self.outcome else [self.seat]

    def turn_to(self, seat: int) -> None:
        """Make this waiting seat the one that decides next."""
        for choice in self.choices:
            if choice.seat == seat:
                self.take_up(choice)

    def take_up(self, choice: Choice) -> Sequence[Any]:
        """Make a seat's part in a simultaneous phase the step in hand, and list its moves."""
        self.seat, self.turn, self.detail = choice.seat, choice.turn, choice.detail
        self.moves = self.current.moves(self, choice.seat)
        return self.moves

    def guess_choices(self, seats: set[int]) -> None:
        """In an imagined match, choose at random for these seats."""
        asked, guessed = self.seat, []
        for choice in self.choices:
            if choice.seat not in seats:
                guessed.append(choice)
            elif moves := self.take_up(choice):
                guessed.append(choice._replace(move=self.chance.pick(moves)))
        self.choices = tuple(guessed)
        self.turn_to(asked)

    def _collect_choices(self, deciders: Sequence[Decider] | None) -> bool:
        """Whether every seat has now chosen."""
        self.choices = self.choices or self._open_choices()
        for choice in self.choices:
            if choice.move is None:
                self.take_up(choice)
                if deciders is None:
                    return False
                self._hold(deciders[choice.seat]())
        return True

    def _open_choices(self) -> tuple[Choice, ...]:
        """One for each seat in the run of this phase's steps that begins here, unless it has no move."""
        steps = [Choice(self.seat, self.turn, self.detail)]
        while step := self._take_step_of_this_phase(but_not={step.seat for step in steps}):
            steps.append(step)
        choices = []
        for step in steps:
            if moves := self.take_up(step):
                is_forced = len(moves) == 1 and not self.current.secret
                choices.append(step._replace(move=moves[0]) if is_forced else step)
        return tuple(choices)

    def _take_step_of_this_phase(self, but_not: set[int]) -> Choice | None:
        """The next waiting step, if it is of the phase in hand and for another seat."""
        if self.stack:
            name, seat, detail = self.stack[-1]
            if name == self.phase and seat not in but_not:
                self.stack.pop()
                return Choice(seat, self.turn, detail)
        elif self.cursor < len(self.schedule):
            name, seat = self.schedule[self.cursor]
            if name == self.phase and seat not in but_not:
                self.cursor += 1
                return Choice(seat, seat, None)
        return None

    def _hold(self, move: Any) -> None:
        self.choices = tuple(each._replace(move=move) if each.seat == self.seat else each for each in self.choices)
        if self.logs_moves and self.waiting:
            self.tell(f"{who(self.seat)} has chosen.")
            self.tell(f"The choice is held in secret: {move}.", to=[self.seat])

    def _play_choices(self) -> None:
        """In the order of their steps. Seats that go again do so together, after whatever the moves push."""
        choices, self.choices = self.choices, ()
        depth = len(self.stack)
        self.revealed |= len(choices) > 1
        for choice in choices:
            is_legal = choice.move in self.take_up(choice)
            if is_legal:
                self.apply(choice.move)
            if self._again or not is_legal:
                self._again = False
                self.stack.insert(depth, (self.phase, choice.seat, self.detail))
