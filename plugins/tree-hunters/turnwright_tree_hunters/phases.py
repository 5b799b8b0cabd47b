"""A turn: score, then move."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_tree_hunters.arrangements import Arrangement, changed_pieces, flaw, settled_pieces_lifted
from turnwright_tree_hunters.combat import gain, hunt
from turnwright_tree_hunters.content import NAMES
from turnwright_tree_hunters.moves import PASS, Rearrange, clause, in_words, read_arrangement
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


class Move(tw.Phase):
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
        by_result = {match.tables.arrangements[move.result]: move for move in self.moves(match, seat)}
        for ground_supports in (False, True):
            wanted = read_arrangement(words, _arrangement(match, seat), ground_supports)
            if wanted is not None and wanted in by_result:
                return [by_result[wanted]]
        return None

    def explain(self, match: Match, seat: int, words: Sequence[str]) -> str | None:
        before = _arrangement(match, seat)
        wanted = read_arrangement(words, before)
        if wanted is None:
            return (
                "Name a piece and one place for it: flat, upright, or on, in or leans on another. "
                f"You have {in_words(before)}."
            )
        changed = changed_pieces(before, wanted)
        lifted = settled_pieces_lifted(before, changed)
        if len(lifted) <= 1:
            return flaw(wanted, match.tables.trio)
        names = tw.listing(f"the {NAMES[piece]}" for piece in lifted)
        held = [clause(piece, before[piece]) for piece in lifted if piece not in changed]
        because = f", because you have {tw.listing(held)}" if held else ""
        return f"That would lift {names}{because}. Only one piece that isn't poised may move."


def _arrangement(match: Match, seat: int) -> Arrangement:
    return match.tables.arrangements[match.state.arrangements[seat]]
