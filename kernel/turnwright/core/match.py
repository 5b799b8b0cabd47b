"""A match in progress, and the loop that runs it. The same loop serves real matches and simulation."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVarTuple

from typing_extensions import TypeVar

from turnwright.core import state as saving
from turnwright.core.chance import Chance
from turnwright.core.errors import GameFault
from turnwright.core.phases import Automatic
from turnwright.core.values import ROUND_LIMIT, Force, Json, Outcome, Toll, ranks_by, teams_of

if TYPE_CHECKING:
    from turnwright.core.bots import Decision
    from turnwright.core.rules import Rules

MAX_STEPS_IN_A_ROUND = 100_000
_SAME: Any = object()

S = TypeVar("S", default=Any)
T = TypeVar("T", default=Any)
Facts = TypeVarTuple("Facts")


class Match(Generic[S, T]):
    """What hooks and phases are given. Typed as `Match[State, Tables]`."""

    __slots__ = (
        *("state", "tables", "content", "options", "seats", "slots", "chance", "combat", "telling"),
        *("round", "turn", "seat", "detail", "moves", "outcome", "out_of_rounds", "eliminated", "rules_version"),
        *("_rules", "_phase", "_stack", "_schedule", "_cursor", "_again"),
        *("_events", "_revealed", "_uses", "_decisions", "_forced"),
    )

    state: S
    tables: T
    combat: Callable[[Force, Force], tuple[Toll, Toll]]

    def __init__(self, rules: Rules, chance: Chance, telling: bool = False) -> None:
        self._rules = rules
        self.tables, self.options, self.seats = rules.tables, rules.options, rules.seats
        self.content: Any = rules.content
        self.rules_version = rules.version
        self.combat = rules.hooks["combat"]
        self.chance = chance
        self.telling = telling  # False when nobody reads events, so that their text needn't be built.
        self.slots: dict[str, Any] = {}
        self.round = self.turn = self.seat = self._cursor = self._decisions = self._forced = 0
        self.detail: Any = None
        self.moves: Sequence[Any] = ()
        self.outcome: Outcome | None = None
        self.eliminated: tuple[int, ...] = ()
        self.out_of_rounds = self._again = self._revealed = False
        self._phase: Any = None
        self._stack: list[tuple[str, int, Any]] = []
        self._schedule: Sequence[tuple[str, int]] = ()
        self._events: list[Json] = []
        self._uses: list[tuple[int, str]] | None = None

    @property
    def phase(self) -> str:
        """The name of the step in hand."""
        return str(self._phase.name) if self._phase else ""

    @property
    def scores(self) -> Sequence[int]:
        scores: Sequence[int] = self._rules.hooks["scoring"](self)
        return scores

    def push(self, phase: str, seat: int, detail: Any = None) -> None:
        """Put a step before all that are waiting. `detail` is public: numbers, text, None or tuples of them."""
        self._stack.append((phase, seat, detail))

    def again(self, detail: Any = _SAME) -> None:
        """Come back to the step in hand, after whatever it pushes."""
        self._again = True
        if detail is not _SAME:
            self.detail = detail

    def is_pending(self, phase: str) -> bool:
        """Whether a pushed step of this name is waiting."""
        return any(step[0] == phase for step in self._stack)

    def end_round(self) -> None:
        """Drop what remains of this round's schedule."""
        self._schedule = ()

    def eliminate(self, seat: int) -> None:
        """Take a seat out of the rest of this round, and note that it has left the game."""
        self.eliminated += (seat,)
        self._schedule = [step for step in self._schedule[self._cursor :] if step[1] != seat]
        self._cursor = 0

    def tell(self, text: str, to: Iterable[int] | None = None) -> None:
        """Log a sentence for everyone, or for some seats only."""
        if self.telling:
            self._events.append({"text": text} if to is None else {"text": text, "to": sorted(to)})

    def report(
        self, narrator: Callable[[Self, *Facts], str | None], *facts: *Facts, to: Iterable[int] | None = None
    ) -> None:
        """Tell what `narrator(match, *facts)` makes of something that happened. It is called only if someone reads."""
        if self.telling and (text := narrator(self, *facts)):
            self.tell(text, to)

    def reveal(self) -> None:
        """Note that somebody learned a secret, so that undo stops here."""
        self._revealed = True

    def used(self, seat: int, card: str) -> None:
        """Count a card as bought or played, for the lab's statistics."""
        if self._uses is not None:
            self._uses.append((seat, card))

    def evaluate(self, seat: int) -> float:
        """The seat's share of the win if the match is over, or else the game's estimate of its chance."""
        if self.outcome is None:
            return float(self._rules.hooks["evaluate"](self, seat))
        ranks, teams = self.outcome.ranks, teams_of(self._rules.hooks["roles"](self))
        leaders = {team for team, rank in zip(teams, ranks, strict=True) if rank == min(ranks)}
        return 1 / len(leaders) if ranks[seat] == min(ranks) else 0.0

    def advise(self) -> Sequence[float] | None:
        """The game's opinion of each of `moves`, if it has one."""
        if self._phase.name in self._rules.house_phases:
            return None
        advice: Sequence[float] | None = self._rules.hooks["advise"](self, self.seat, self.moves)
        return advice

    def play(self, move: Any) -> None:
        """Play one of `moves`, unchecked, and run on to the next decision. For bots, on imagined matches."""
        self._run(move, None)

    def copy(self, chance: Chance | None = None) -> Self:
        """A match that shares nothing changeable with this one but its chance, unless given its own."""
        twin = type(self)(self._rules, chance or self.chance)
        twin.state = self._rules.copy_state(self.state)
        if self.slots:
            twin.slots = {name: saving.copier(kind)(self.slots[name]) for name, kind in self._rules.slot_types.items()}
        twin.round, twin.turn, twin.seat, twin.detail = self.round, self.turn, self.seat, self.detail
        twin.moves, twin.outcome, twin.eliminated = self.moves, self.outcome, self.eliminated
        twin._phase, twin._schedule, twin._cursor = self._phase, self._schedule, self._cursor
        twin._stack, twin.out_of_rounds = self._stack.copy(), self.out_of_rounds
        return twin

    def _imagine(self, seat: int | None, chance: Chance) -> Self:
        twin = self.copy(chance)
        self._rules.hooks["redeal"](twin, seat)
        if seat != self.seat and self.outcome is None and self._phase.secret:
            twin.moves = self._phase.moves(twin, self.seat)
        return twin

    def _begin(self) -> Self:
        self.slots = {name: kind() for name, kind in self._rules.slot_types.items()}
        self.state = self._rules.hooks["setup"](self)
        self._run(None, None)
        return self

    def _run(self, move: Any, deciders: Sequence[Decision] | None) -> None:
        """Play `move`, if any, then go on until the end, or until a seat must decide and there are no `deciders`."""
        phases, hooks = self._rules.phases, self._rules.hooks
        scoring, outcome = hooks["scoring"], hooks["outcome"]
        stack, phase, seat = self._stack, self._phase, self.seat
        steps_left, decisions, forced = MAX_STEPS_IN_A_ROUND, 0, 0
        while True:
            if move is None:
                if stack:
                    name, seat, self.detail = stack.pop()
                elif self._cursor < len(self._schedule):
                    name, seat = self._schedule[self._cursor]
                    self._cursor += 1
                    self.turn, self.detail = seat, None
                elif self._next_round():
                    steps_left = MAX_STEPS_IN_A_ROUND
                    continue
                else:
                    break
                self._phase = phase = phases[name]
                self.seat = seat
            depth = len(stack)
            if move is not None:
                phase.play(self, seat, move)
                move = None
            elif isinstance(phase, Automatic):
                phase.run(self, seat)
            else:
                moves = phase.moves(self, seat)
                if not moves:
                    continue
                if len(moves) == 1 and not phase.secret:
                    chosen = moves[0]
                    forced += chosen is not phase.decline
                elif deciders is None:
                    self.moves = moves
                    return
                else:
                    decider = deciders[seat]
                    decider.moves = self.moves = moves
                    chosen = decider._choose(decider)
                if chosen is not phase.decline:
                    decisions += 1
                    forced += len(moves) == 1 and phase.secret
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
        self._decisions, self._forced = decisions, forced

    def _next_round(self) -> bool:
        hooks = self._rules.hooks
        if self.round < self.options["round-limit"]:
            self.round += 1
            self._schedule, self._cursor = hooks["turn_phases"](self), 0
            return True
        self.out_of_rounds = True
        scores = hooks["scoring"](self)
        ended = hooks["outcome"](self, scores)
        self.outcome = Outcome(ended.ranks if ended else ranks_by(scores), ROUND_LIMIT)
        return False

    def _save(self) -> Json:
        return {
            "state": saving.dump(self._rules.game.state, self.state),
            "slots": {name: saving.dump(kind, self.slots[name]) for name, kind in self._rules.slot_types.items()},
            "steps": [*self._stack, (self.phase, self.seat, self.detail)],
            "schedule": list(self._schedule[self._cursor :]),
            "round": self.round,
            "turn": self.turn,
            "eliminated": self.eliminated,
            "out_of_rounds": self.out_of_rounds,
            "outcome": self.outcome,
        }

    def _load(self, saved: Json) -> Self:
        self.state = saving.load(self._rules.game.state, saved["state"])
        self.slots = {name: saving.load(kind, saved["slots"][name]) for name, kind in self._rules.slot_types.items()}
        *self._stack, (name, self.seat, self.detail) = _tuples(saved["steps"])
        self._phase, self._schedule = self._rules.phases.get(name), _tuples(saved["schedule"])
        self.round, self.turn, self.out_of_rounds = saved["round"], saved["turn"], saved["out_of_rounds"]
        self.eliminated = tuple(saved["eliminated"])
        self.outcome = saved["outcome"] and Outcome(*_tuples(saved["outcome"]))
        self.moves = () if self.outcome else self._phase.moves(self, self.seat)
        return self


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list | tuple) else value
