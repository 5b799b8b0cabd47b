"""What a player leaves with the referee for when they are away: standing answers, and moves planned in advance."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from turnwright.core import plugins
from turnwright.core.errors import Refusal
from turnwright.core.host_match import HostMatch
from turnwright.core.phases import StandingAnswer
from turnwright.core.values import Json
from turnwright.kit.words import listing
from turnwright.referee.typed import MAX_COMMAND_LENGTH

MAX_PLANNED = 100
ROUTINE_NOTE = "To keep this match moving, these standing answers start on:"


@dataclass(frozen=True)
class Instructions:
    """One seat's. They are secret, and no part of the record."""

    answers: dict[str, bool] = field(default_factory=dict)  # By name. The rest keep the game's default.
    plan: Sequence[str] = ()
    note: str = ""  # For the player to read, until they next move or plan.

    @classmethod
    def routine(cls, match: HostMatch, seat: int) -> "Instructions":
        names = [answer.name for answer in _offered(match, seat) if answer.routine and not answer.default]
        note = f"{ROUTINE_NOTE} {listing(names)}. You can switch each off."
        return cls(dict.fromkeys(names, True), note=note if names else "")

    def switched(self, changes: dict[str, bool], match: HostMatch, seat: int) -> "Instructions":
        known = [answer.name for answer in _offered(match, seat)]
        for name in changes.keys() - known:
            raise Refusal(plugins.no_such("standing answer", name, known))
        is_outdated = changes and self.note.startswith(ROUTINE_NOTE)
        return replace(self, answers=self.answers | changes, note="" if is_outdated else self.note)

    def listed(self, match: HostMatch, seat: int) -> list[Json]:
        return [{"name": each.name, "help": each.help, "on": self._is_on(each)} for each in _offered(match, seat)]

    def answer(self, match: HostMatch, seat: int) -> Any:
        """The move that one of a waiting seat's answers gives, if any. That seat is left in hand."""
        if match.phase in match.rules.house_phases:
            return None
        match.turn_to(seat)
        choices = (each.choose(match, seat, match.moves) for each in _offered(match, seat) if self._is_on(each))
        return next((move for move in choices if move is not None and move in match.moves), None)

    def _is_on(self, answer: StandingAnswer) -> bool:
        return self.answers.get(answer.name, answer.default)

    def stopped(self, why: str) -> "Instructions":
        """With the plan dropped, and a note of what was left of it."""
        dropped = f" Not played: {', '.join(self.plan)}." if self.plan else ""
        return replace(self, plan=(), note=f"Your plan stopped. {why}{dropped}")


def _offered(match: HostMatch, seat: int) -> Sequence[StandingAnswer]:
    offered: Sequence[StandingAnswer] = match.rules.hooks["standing_answers"](match, seat)
    return offered


def save_instructions(of_seats: Sequence[Instructions]) -> Json:
    return {
        "answers": [each.answers for each in of_seats],
        "plans": [each.plan for each in of_seats],
        "notes": [each.note for each in of_seats],
    }


def load_instructions(saved: Json, seats: int) -> list[Instructions]:
    """A snapshot may lack them, if it is damaged or from before there were plans."""
    answers, plans = saved.get("answers", [{}] * seats), saved.get("plans", [()] * seats)
    return list(map(Instructions, answers, plans, saved.get("notes", [""] * seats)))


def read_plan(texts: Sequence[str], one_word_moves: Container[str]) -> list[str]:
    """One command each. A comma with a space after it parts two, so that the turn may pass between them.

    A shell hands over `place oak hall` as three texts, so bare words are joined, unless each is a move by itself.
    """
    are_bare_words = all(len(text.split()) == 1 for text in texts)
    if are_bare_words and not all(text.lower() in one_word_moves for text in texts):
        texts = [" ".join(texts)]
    commands = [command for text in texts for part in f"{text} ".split(", ") if (command := " ".join(part.split()))]
    if len(commands) > MAX_PLANNED or any(len(command) > MAX_COMMAND_LENGTH for command in commands):
        raise Refusal(f"A plan has at most {MAX_PLANNED} moves, of at most {MAX_COMMAND_LENGTH} characters each.")
    if not all(command.isprintable() for command in commands):
        raise Refusal("A plan can't hold control characters. Type its moves as you would play them.")
    return commands
