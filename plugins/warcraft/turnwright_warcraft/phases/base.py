"""What all of this game's decisions share: typed commands, and reasons for refusing a move."""

from collections.abc import Iterable, Sequence
from typing import Any

import turnwright as tw
from turnwright_warcraft import commands, reasons
from turnwright_warcraft.state import Match


class Choice(tw.Phase):
    def expand(self, match: Match, seat: int, words: Sequence[str]) -> Iterable[Any] | None:
        return commands.expand(match, seat, words)

    def explain(self, match: Match, seat: int, words: Sequence[str]) -> str | None:
        return reasons.why_not(match, seat, words)
