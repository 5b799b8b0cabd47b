"""The layout with one row for each game: names, with scores, places, a result or a winner beside them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from turnwright_web.common.names import key_of

from .. import values
from ..columns import Field, Row
from ..headings import LOSER, OPPONENT
from ..plays import Unclear, quoted
from .base import DECIDING, Layout, called, which_scores
from .cells import Entry, Roles
from .names import are_mirrored, best_of_each_side, sharing_names
from .outcomes import Outcomes, is_outcome
from .seats import seats_of


class RowPerGame(Layout):
    name = "row-per-game"

    def fits(self) -> bool:
        if self.table.header_row is None:
            return self.has_sides() and self.has_results_without_a_header()
        # Beside a result, 1st and 2nd may be seats and not places.
        may_be_seats = self._outcome_columns() and not any(field.marker == LOSER for field in self.players)
        return self.has_sides() and bool(may_be_seats or not all(field.is_ranked for field in self.players))

    def has_sides(self) -> bool:
        are_several = self.players[1:] and not all(field.is_a_players_own for field in self.players)
        return bool(are_several) or any(field.lists_names for field in self.players)

    def has_results_without_a_header(self) -> bool:
        return not self.chosen.isdisjoint(DECIDING) or len(self._numbers_after_names()) == len(self.players)

    def find_results(self) -> None:
        if self.table.header_row is None and self.chosen.isdisjoint(DECIDING):
            self.detect("score", self._numbers_after_names())
        else:
            self.find_headed_results()
        if not any(self.roles[role] for role in DECIDING) and len(self.free("pairs")) == 1:
            self.detect("outcome", self.free("pairs"))
        if not any(self.roles[role] for role in DECIDING):
            figures = [field for field in self.free("numbers", "pairs") if field.kind not in ("id", "other")]
            cause = "There are players but no scores, places or winners. Are they in finishing order?"
            raise which_scores(figures) if figures else Unclear(cause, "columns")
        self.seat_players()

    def find_headed_results(self) -> None:
        self.detect("score", best_of_each_side(self._for_each_side("score")))
        for role in "place", "won", "faction":
            self.detect(role, self._for_each_side(role))
        self.detect("drawn", self.headed("drawn")[:1])
        self.detect("winner", self.winners()[:1])
        if not any(field.counts for field in self.roles["score"]) and "winner" not in self.chosen:
            self.detect("outcome", self._outcome_columns()[:1])

    def seat_players(self) -> None:
        self.seats = seats_of(self.roles)
        self.outcomes = Outcomes(self.roles["outcome"], {seat.marker for seat in self.seats})

    def entries(self, rows: list[Row]) -> list[Entry]:
        entries = [entry for seat in self.seats for entry in seat.entries(rows[0])]
        self.outcomes.apply(rows[0], entries)
        return entries

    def doubts_about_results(self) -> Iterator[str]:
        yield from self.left_out(self.may_decide)
        scores, sides = self.roles["score"], [seat for seat in self.seats if seat.names[0].counts]
        if self._is_mirrored():
            yield "Every game seems to have a row for each side, and would count twice. Keep one of each."
        if any(field.holds == "pairs" for field in scores):
            yield f"{called(scores)} may hold sets, and not one side's scores."
        if 1 < len(scores) < len(sides):
            yield f"{called(scores)} hold fewer scores than there are players, so some may be team-mates."
        for winner in self.roles["winner"]:
            known = {label for seat in self.seats for label in seat.labels}.union(*(f.keys for f in self.players))
            if winner.holds == "numbers" and (strange := [n for n in winner.counts if n.isdigit() and n not in known]):
                yield f"{called([winner])} has {quoted(strange[0])}, which is the number of no side."
        for outcome in self.roles["outcome"]:
            if outcome.holds == "numbers" and ("2" in outcome.counts or outcome.share(values.verdict) < 0.9):
                yield f"{called([outcome])} could hold points or the winning side."
            if self._is_reversed():
                first, second = self.players
                yield f"{called([outcome])} could give the result of {first} first, or that of {second}."
            if len(sides) > 2:
                yield f"{called([outcome])} gives a result between two sides, but there are more."
        are_last = len(scores) == 2 and scores[0].index > self.players[-1].index
        if self.table.header_row is None and are_last and _are_unlike(*scores):
            yield f"{called(scores)} could be scores, or a result and something else."

    def doubts_about_players(self) -> Iterator[str]:
        if self.table.header_row or len(self.players) < 2:
            return
        last = self.players[-1]
        if strangers := self._strangers():
            yield f"{called(strangers)} may not hold players: no other column has those names."
        if self._last_repeats_a_name():
            yield f"{called([last])} repeats a name from its row, so it could be the winner."
        if last.share(re.compile(r"\D\W\d+$").search) > 0.5 and len({key.split()[0] for key in last.keys if key}) > 1:
            yield f"{called([last])} may hold a name and a score in each cell. Give each a column."

    def may_decide(self, field: Field) -> bool:
        if self.table.header_row is None:
            is_between = field.holds == "times" and self.players[0].index < field.index < self.players[-1].index
            is_result = is_between or field.holds == "pairs" or field.share(values.verdict) >= 0.8
            return not self._counts_games(field) if field.holds == "numbers" and not self.choices.layout else is_result
        is_result = field.looks_like_results or field.holds == "pairs"
        return self.holds_other_players(field) or (is_result and not self._agrees(field))

    def alternatives(self) -> Iterator[Roles]:
        if any(field.marker == LOSER for field in self.players):
            return
        figures = [field for field in self.spare("numbers") if not self._counts_games(field)]
        numbers = [field for field in figures if field.kind != "id"]
        paired, titles = self.spare("pairs"), {key_of(field.title) for field in self.players}
        may_be_sets = paired[1:] and re.search(r"\d", paired[1].title or "1")
        for seating in self.seatings():
            names = [field for fields in seating.values() for field in fields]
            spare = [field for field in (*self.players, *self.spare("text"), *figures) if field not in names]
            people = titles.union(*(field.keys for field in names))
            winners = [field for field in spare if field.keys & people and field.marker != LOSER]
            results: list[Roles] = [{"outcome": paired}] if may_be_sets else []
            results += [{"outcome": [field]} for field in paired[:3]]
            results += [{"winner": [field]} for field in winners if field.holds == "text"][:1]
            results += [{"score": list(both)} for both in list(pairwise(numbers))[:4]]
            results += [{"outcome": [f]} for f in spare if f.holds != "pairs" and f.share(is_outcome) >= 0.8][:2]
            results += [{"score": numbers}] if len(numbers) == len(names) else []
            results += [{"winner": [field]} for field in winners + numbers][:3]
            yield from (seating | result for result in results)

    def seatings(self) -> Iterator[Roles]:
        """Which columns might be the players, and which of them team-mates."""
        if not self.players and len(self.spare("text")) == 2:
            yield {"player": self.spare("text")}
        if not self.has_sides():
            return
        strangers = self._strangers() if self.table.header_row is None else []
        names = [field for field in self.players if field not in strangers and field.share(values.verdict) < 0.9]
        everyone = self.players if len(self.players) == 4 else sharing_names(names + self.spare("text"))
        if len(everyone) in (4, 6):
            everyone, half = sorted(everyone, key=lambda field: field.index), len(everyone) // 2
            yield {"side1": everyone[:half], "side2": everyone[half:]}
        if self._is_reversed():
            yield {"player": self.players[::-1]}
        if strangers and strangers[0] is self.players[0]:
            yield {"game": strangers[:1], "player": names}
        if self._last_repeats_a_name():
            yield {"player": self.players[:-1]}
        yield {"player": names if names[1:] else self.players}
        yield {"player": self.players}

    def _counts_games(self, field: Field) -> bool:
        is_first = bool(self.players) and field.index < self.players[0].index
        is_rising = field.figures == sorted(field.figures)
        return is_first and is_rising and (0 not in field.figures or len(set(field.figures)) > 3)

    def _numbers_after_names(self) -> list[Field]:
        return [field for field in self.free("numbers") if field.index > self.players[0].index]

    def _outcome_columns(self) -> list[Field]:
        headed = (field for kind in ("outcome", "score", "won") for field in self.free() if field.kind == kind)
        return [field for field in headed if field.share(is_outcome) >= 0.5]

    def _for_each_side(self, kind: str) -> list[Field]:
        """The columns of this kind that have the sides' markers, or else are as many as the sides."""
        markers = {field.marker for field in self.players}
        found = [field for field in self.free() if field.kind == kind] if not self.players[1:] else self.headed(kind)
        marked = [field for field in found if field.marker and field.marker in markers]
        plain = [field for field in found if not field.marker]
        if marked and "" not in markers:
            return marked
        if plain and "" in markers and (marked or not self.players[1:]):
            return plain[:1] + marked
        found = [field for field in found if field.marker] or plain
        return found if found[1:] and len(found) in (len(markers), len(self.players)) else []

    def _is_reversed(self) -> bool:
        return [field.marker for field in self.players] in (["black", "white"], ["2", "1"], ["b", "a"])

    def _last_repeats_a_name(self) -> bool:
        *others, last = (field.index for field in self.players)
        rows = self.table.rows[:200]
        return sum(row[last] in [row[other] for other in others] for row in rows if row[last]) * 5 > len(rows)

    def _is_mirrored(self) -> bool:
        is_diary = len(self.players) == 2 and self.players[1].marker == OPPONENT
        return is_diary and are_mirrored(self.table, self.roles["date"], *self.players)

    def _strangers(self) -> list[Field]:
        """The columns whose names occur in no other. In a short sheet, only those that never change, or a third."""
        shared = sharing_names(self.players)
        apart = [field for field in self.players if field not in shared and field.counts.total() > 1]
        constant = [field for field in apart if len(field.counts) == 1]
        if shared or (len(self.table.rows) >= 8 and not constant):
            return apart
        if 0 < len(constant) < len(apart):
            return constant
        return [apart[-1]] if len(apart) > 2 else []

    def holds_other_players(self, field: Field) -> bool:
        """Whether it names the sheet's players, but not those of its own row, as a column of partners would."""
        if field.holds != "text" or "player" in self.chosen:
            return False
        rows = [row for row in self.table.rows[:200] if row[field.index]]
        repeats = any(key_of(row[field.index]) == key_of(row[own.index]) for row in rows for own in self.players)
        return not repeats and len(field.keys & {key for own in self.players for key in own.keys}) * 2 > len(field.keys)

    def _agrees(self, field: Field) -> bool:
        """Whether the column says of each row's first player what the reading does."""
        rows = dict(zip(self.table.numbers[:500], self.table.rows, strict=False))
        for play in self.reading.plays[:500]:
            if (row := rows.get(int(play.number))) and row[field.index]:
                name = row[self.players[0].index]
                first = {key_of(part) for part in (name, *name.split("/"))}
                winners = [side.members for side in play.sides if side.place == 1]
                is_ahead = any(key_of(str(one)) in first for members in winners for one in members)
                if _verdict_in(row[field.index]) != ("lost" if not is_ahead else "drew" if winners[1:] else "won"):
                    return False
        return True


def _verdict_in(text: str) -> str | None:
    if scores := values.pairs(text):
        first, second = (values.number(score) or 0 for score in scores[0])
        return "drew" if first == second else "won" if first > second else "lost"
    return {"H": "won", "A": "lost"}.get(text) or values.verdict(text)


def _are_unlike(first: Field, second: Field) -> bool:
    """Whether the first could be a code for the result, or has another scale than the second."""
    add_up = all(one + other == 1 for one, other in zip(first.figures, second.figures, strict=False))
    is_coded = {*first.figures} <= {0, 0.5, 1, 2} and not add_up
    return is_coded or max(first.figures, default=0) < min(second.figures, default=0)
