"""Typed commands: short forms, counts, and verbs that pass over the phases before their own."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import turnwright as tw
from turnwright_homestead.moves import DONE, END, ROLL, March, Place
from turnwright_homestead.narration import reasons
from turnwright_homestead.notation import Clause, candidates, clauses_of, spelt_out, unit_called
from turnwright_homestead.state import TOKEN, Match
from turnwright_homestead.tables import fronts_of, leader_of, purchases_travel

# By verb: the phases that typing it passes over.
_EARLIER_PHASES = {
    "buy": ("place",),
    "place": ("buy",),
    **dict.fromkeys(("move", "mount", "dismount"), ("place", "buy")),
    **dict.fromkeys((ROLL, END, "attack", "clear"), ("place", "buy", "move")),
}


def expand(match: Match, seat: int, words: Sequence[str]) -> Iterable[Any] | None:
    clauses = clauses_of(words)
    return _Command(match, seat).steps(clauses) if clauses else None


class _Command:
    """A step that names no one legal move is yielded as text, so that the host refuses it with its reason."""

    def __init__(self, match: Match, seat: int) -> None:
        self.match, self.seat, self.turn = match, seat, (match.turn, match.round)

    def _is_in(self, phase: str) -> bool:
        match = self.match
        return (
            match.outcome is None
            and (match.phase, match.seat) == (phase, self.seat)
            and (match.turn, match.round) == self.turn
        )

    def steps(self, clauses: Sequence[Clause]) -> Iterator[Any]:
        phase = ""
        for verb, words in clauses:
            phase_has_closed = self._is_in("roll") or (phase and not self._is_in(phase))
            if (verb, words) == (DONE, []) and phase_has_closed:
                continue  # The phase that it was meant to close has closed itself.
            yield from self._pass_to(verb)
            if verb in (END, ROLL) and not words and (self.match.turn, self.match.round) != self.turn:
                return  # A standing answer has ended the turn.
            if (verb, words) == ("place", ["all"]) and not self._is_in("place"):
                continue  # There was no choice to make, so the placing has been done.
            phase = "" if verb == DONE else self.match.phase
            yield from self._clause(verb, words)

    def _pass_to(self, verb: str) -> Iterator[str]:
        """Say `done` to the phases before the verb's own, if that could lead to it."""
        match, seat = self.match, self.seat
        if verb in ("attack", "clear") and not fronts_of(match, seat):
            return
        first_of_the_two = "place" if purchases_travel(match, seat) else "buy"
        if verb == first_of_the_two:
            return
        while any(map(self._is_in, _EARLIER_PHASES.get(verb, ()))) and DONE in match.moves:
            yield DONE

    def _clause(self, verb: str, words: Sequence[str]) -> Iterator[Any]:
        if verb == "buy" and self._is_in("buy") and words:
            yield from self._buy(words)
        elif verb == "place" and words[:1] == ["all"] and self._is_in("place"):
            yield from self._place_all(words[1:])
        elif verb == "move" and words[:1] == ["all"] and len(words) == 3 and self._is_in("move"):
            yield from self._move_all(words[1], words[2])
        elif verb == "attack" and "with" in words:
            yield self._one(verb, words[: words.index("with")])
            yield from self._clause("aid", words[words.index("with") + 1 :])
            if self._is_in("aid") and self.match.detail is None:
                yield DONE
        elif verb == "aid" and words:
            for square in words:
                yield f"aid {square}"
        elif len(words) > 1 and (count := _count(words[0])) and unit_called(self.match, words[1]):
            for _ in range(count):
                yield self._one(verb, words[1:])
        else:
            yield self._one(verb, words)

    def _one(self, verb: str, words: Sequence[str]) -> Any:
        found = candidates(self.match, verb, words)
        return found[0] if len(found) == 1 else " ".join([verb, *words])

    def _buy(self, words: Sequence[str]) -> Iterator[str]:
        """The whole list is checked first, so that a refusal can speak of all of it."""
        match = self.match
        words = spelt_out(match, " ".join(words).replace(",", " ").split())  # A list may be written with commas.
        kinds: list[str] = []
        count = None
        for word in words:
            if count is None and (count := _count(word)):
                continue
            if (kind := unit_called(match, word)) not in match.tables.units:
                raise tw.Refusal(reasons.no_such_unit(match, word))
            kinds += [kind] * (count or 1)
            count = None
        if count and len(words) == 2:
            kinds *= count
        elif count:
            raise tw.Refusal("Put each number before its unit: buy 4 gunslinger 1 sniper.")
        cost = sum(leader_of(match, self.seat).costs[kind] for kind in kinds)
        coins = match.state.armies[self.seat].coins
        if cost > coins:
            raise tw.Refusal(f"That costs {tw.plural(cost, 'coin')}, and you have {coins}. Buy less, or type done.")
        for kind in kinds:
            yield f"buy {kind}"

    def _place_all(self, words: Sequence[str]) -> Iterator[Any]:
        match, placed = self.match, False
        ground, attacks = match.tables.ground, leader_of(match, self.seat).attacks
        to_enemy = ground.distances[match.state.armies[1 - self.seat].token]
        while self._is_in("place"):
            on_foot = [move for move in match.moves if type(move) is Place]
            fitting = [move for move in on_foot if list(words) in ([], [ground.names[move.arrived.space]])]
            if not fitting:
                break
            placed = True
            yield min(fitting, key=lambda move: (to_enemy[move.arrived.space], -attacks[move.arrived.name]))
        if not placed:
            yield " ".join(["place all", *words])

    def _move_all(self, origin: str, to: str) -> Iterator[Any]:
        match, moved = self.match, False
        while self._is_in("move"):
            marches = [move for move in match.moves if type(move) is March and move.piece.name != TOKEN]
            fitting = [move for move in marches if move.text.split()[2:] == [origin, to]]
            if not fitting:
                break
            moved = True
            yield fitting[0]
        if not moved:
            yield f"move all {origin} {to}"


def _count(word: str) -> int | None:
    found = re.fullmatch(r"x?([1-9][0-9]?)x?", word)
    return int(found[1]) if found else None
