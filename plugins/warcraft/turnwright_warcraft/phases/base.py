"""What all of this game's decisions share: what their moves touch, typed commands, and the explaining of a refusal."""

from collections.abc import Iterable, Sequence
from typing import Any

import turnwright as tw
from turnwright_warcraft import commands, hexes, picks
from turnwright_warcraft.commands import Typed
from turnwright_warcraft.narration import refusals
from turnwright_warcraft.state import Match

_PHASE_OF_VERB = {
    "move": "move",
    "harvest": "harvest",
    **dict.fromkeys(("deploy", "finish"), "deploy"),
    **dict.fromkeys(("train", "build", "upgrade", "give"), "spend"),
}


class Choice(tw.Phase):
    touches = staticmethod(picks.touches)

    def expand(self, match: Match, seat: int, words: Sequence[str]) -> Iterable[Any] | None:
        return commands.expand(match, seat, words)

    def explain(self, match: Match, seat: int, words: Sequence[str]) -> str | None:
        typed = Typed.read(match, words)
        if typed.verb == "play":
            return refusals.card(match, seat, words[1:])
        phase = _PHASE_OF_VERB.get(typed.verb, self.name)
        if phase != self.name:
            return refusals.wrong_phase(match, phase)
        for word in words:
            if hexes.place_named(word) and word not in match.tables.layout.by_name:
                return refusals.no_such_hex(word)
        return self.why_not(match, seat, typed)

    def why_not(self, match: Match, seat: int, typed: Typed) -> str | None:
        """This phase's own reason, which comes from the predicates that list its moves."""
        return None
