"""A turn: score, then move."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_tree_hunters import commands, reasons
from turnwright_tree_hunters.combat import hunt
from turnwright_tree_hunters.moves import PASS, Rearrange
from turnwright_tree_hunters.scoring import gain
from turnwright_tree_hunters.state import Match


class Score(tw.Automatic):
    name = "score"

    def run(self, match: Match, seat: int) -> None:
        if points := gain(match, seat):
            match.state.points[seat] += points
        if match.telling:
            self._tell(match, seat, points)

    def _tell(self, match: Match, seat: int, points: int) -> None:
        prey, predator = match.tables.prey[seat], match.tables.predator[seat]
        attack, defense = hunt(match, seat)
        if points:
            match.tell(
                f"{tw.who(seat)} scores {points} from {tw.who(prey)}, offense {attack.total} against defense "
                f"{defense.total}, and has {tw.plural(match.state.points[seat], 'point')}."
            )
        elif defense.losses > 0:
            threat, guard = hunt(match, predator)
            match.tell(
                f"{tw.who(seat)} would score {defense.losses}, but {tw.who(predator)} stops that with offense "
                f"{threat.total} against defense {guard.total}."
            )


class Rearranging(tw.Phase):
    name = "move"
    usage = (
        ("SIZE flat|upright", "put it on the table by itself; s, m and l will do"),
        ("SIZE on|in SIZE", "stack it on an upright piece, or nest it in a flat one"),
        ("small stands in large", "stand it in the flat large's mouth"),
        ("SIZE leans on SIZE", "poise it: next turn it moves free, joined with `and`"),
    )

    def moves(self, match: Match, seat: int) -> tuple[Rearrange, ...]:
        return match.tables.moves[match.state.arrangements[seat]]

    def play(self, match: Match, seat: int, move: Rearrange) -> None:
        match.state.arrangements[seat] = move.result
        if match.telling:
            did = "passes" if move.text == PASS else f"plays {move}"
            match.tell(f"{tw.who(seat)} {did}: {self.describe(match, seat, move)}.")

    def prompt(self, match: Match, seat: int) -> str:
        return "Move one piece and any that are poised, or pass."

    def describe(self, match: Match, seat: int, move: Rearrange) -> str:
        offense, defense = match.tables.ratings[move.result]
        return f"offense {offense}, defense {defense}"

    def expand(self, match: Match, seat: int, words: Sequence[str]) -> list[Rearrange] | None:
        return commands.expand(match, seat, words)

    def explain(self, match: Match, seat: int, words: Sequence[str]) -> str | None:
        return reasons.why_not(match, seat, words)


PHASES = (Score(), Rearranging())
