"""A turn: score, then move."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_tree_hunters import commands, narration, tabletop, versions
from turnwright_tree_hunters.arrangements import has_a_piece_leaning_on_both, why_unstable
from turnwright_tree_hunters.lifting import changed_pieces, why_not_lift
from turnwright_tree_hunters.moves import Rearrange, in_words
from turnwright_tree_hunters.scoring import gain
from turnwright_tree_hunters.state import Match, arrangement_of


class Score(tw.Automatic):
    name = "score"

    def run(self, match: Match, seat: int) -> None:
        points = gain(match, seat)
        if points:
            match.state.points[seat] += points
        match.report(narration.scored, seat, points)


class Rearranging(tw.Phase):
    name = "move"
    usage = (
        ("SIZE flat|upright", "put it on the table by itself; s, m and l will do"),
        ("SIZE on|in SIZE", "stack it on an upright piece, or nest it in a flat one"),
        ("small stands in large", "stand it in the flat large's mouth"),
        ("SIZE leans on SIZE|both", "poise it: next turn it moves free, joined with `and`"),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Rearrange]:
        """To every stable arrangement that `why_not_lift` allows."""
        catalogue = match.tables
        moves = catalogue.moves[match.state.arrangements[seat]]
        if versions.may_lean_on_both(match):
            return moves
        return [move for move in moves if not has_a_piece_leaning_on_both(catalogue.arrangements[move.result])]

    def play(self, match: Match, seat: int, move: Rearrange) -> None:
        match.state.arrangements[seat] = move.result
        match.report(narration.moved, seat, move)

    def prompt(self, match: Match, seat: int) -> str:
        return "Move one piece and any that are poised, or pass."

    def describe(self, match: Match, seat: int, move: Rearrange) -> str:
        return narration.ratings_after(match, move)

    def touches(self, match: Match, seat: int, move: Rearrange) -> Sequence[tw.Pick | str]:
        return tabletop.touches(match, seat, move)

    def expand(self, match: Match, seat: int, words: Sequence[str]) -> list[Rearrange] | None:
        return commands.expand(match, seat, words)

    def explain(self, match: Match, seat: int, words: Sequence[str]) -> str | None:
        before = arrangement_of(match, seat)
        wanted = commands.read_arrangement(words, before)
        if wanted is None:
            return (
                "Name a piece and one place for it: flat, upright, or on, in or leans on another. "
                f"You have {in_words(before)}."
            )
        if has_a_piece_leaning_on_both(wanted) and not versions.may_lean_on_both(match):
            return "This match began under rules version 1, in which a piece leans on one other only."
        return why_not_lift(before, changed_pieces(before, wanted)) or why_unstable(wanted, match.tables.trio)


PHASES = (Score(), Rearranging())
