"""The base of a turn's phases, which leaves them only their rules."""

from collections.abc import Iterable, Sequence
from typing import Any

import turnwright as tw
from turnwright_homestead import commands, picks
from turnwright_homestead.narration import move_notes, prompts, reasons
from turnwright_homestead.state import Match


class TurnPhase(tw.Phase):
    """Every phase of a turn reads the same commands, and takes its wording from `narration`."""

    def prompt(self, match: Match, seat: int) -> str:
        return prompts.BY_PHASE[self.name](match, seat)

    def describe(self, match: Match, seat: int, move: Any) -> str:
        return move_notes.note(match, seat, move)

    def touches(self, match: Match, seat: int, move: Any) -> Sequence[tw.Pick | str]:
        return picks.touches(match, seat, move)

    def expand(self, match: Match, seat: int, words: Sequence[str]) -> Iterable[Any] | None:
        return commands.expand(match, seat, words)

    def explain(self, match: Match, seat: int, words: Sequence[str]) -> str | None:
        return reasons.why_not(match, seat, words)
