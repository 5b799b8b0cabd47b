"""The layout with one row for each player of each game."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import groupby, pairwise
from operator import itemgetter

from turnwright.host import listing, plural
from turnwright_web.common.names import key_of, squashed

from .. import values
from ..columns import Field, Row
from ..contests import is_ranking
from ..headings import WINNER, is_score_like
from ..plays import Unclear, Unusable
from .base import Layout, called, which_scores
from .cells import Entry, Roles

_VAGUE = ("id", "no", "nr", "num", "number", "stage")


class RowPerPlayer(Layout):
    name = "row-per-player"

    def fits(self) -> bool:
        return len(self.players) == 1 and not self.players[0].lists_names and not self.players[0].is_a_players_own

    def find_results(self) -> None:
        for field in self.roles["outcome"]:  # Here a result is one player's.
            role = "won" if field.share(values.verdict) > 0.9 else "place"
            self.roles[role] = [field]
            self.chosen.add(role)
        people, outcomes = self.players[0].keys, self._unmarked("outcome")
        self.detect("id", self._ids())
        self.detect("place", sorted(self._unmarked("place"), key=_may_be_seats)[:1])
        self.detect("winner", [field for field in self.winners() if len(field.keys & people) * 2 > len(field.keys)][:1])
        ticks = [*self._unmarked("won"), *self.winners(), *outcomes]
        self.detect("won", [field for field in ticks if field.share(values.verdict) > 0.9][:1])
        self.detect("place", self.roles["place"] or [field for field in self._unmarked("outcome") if _ranks(field)][:1])
        self.detect("team", self._unmarked("team")[:1])
        self.detect("faction", [field for field in self._unmarked("faction") if field.holds == "text"][:1])
        if "score" not in self.chosen:
            self.detect("score", self._score())
        if len(self.roles["score"]) > 1:
            raise Unclear("With one row per player, one column is the score.", "columns")
        if not self.roles["id"] and not self.roles["date"]:
            raise Unclear("No column says which rows belong to one game.", "columns")
        self._is_numbered = any(field.kind != "id" or not field.tier for field in self.roles["id"])

    def games(self) -> Iterable[list[int]]:
        divided = 0
        for group in self._groups():
            parts = [group] if self._is_numbered and not self._repeats_player(group) else self._divided(group)
            divided += len(parts) > 1
            yield from parts
        if divided:
            self.reading.notes.append(
                f"In {plural(divided, 'group')} of rows with one date and number, a new game was taken to begin "
                "where a player or a place came round again."
            )

    def entries(self, rows: list[Row]) -> list[Entry]:
        cell = self.cells.cell
        if not self._is_numbered and len({key_of(cell(row, "player")) for row in rows}) < len(rows):
            raise Unusable("these rows hold several games, and no column numbers them")
        roles = [role for role in ("score", "place", "won", "faction", "team") if self.roles[role]]
        return [Entry([cell(row, "player")], **{role: cell(row, role) for role in roles}) for row in rows]

    def doubts_about_results(self) -> Iterator[str]:
        if not any(self.roles[role] for role in ("place", "won", "winner", "ignore")):
            yield from self.left_out(lambda field: field.looks_like_results or field.marker == WINNER)
        if not self._is_numbered and "id" not in self.chosen and (dividers := self._dividers()):
            yield f"{called(dividers)} would part the rows of one date into several games."
        for place, score in zip(self.roles["place"], self.roles["score"], strict=False):
            if _may_be_seats(place) and self._agreement(score) < 0.8:
                yield f"{place} doesn't follow {score}, so it could be the seat or the place."

    def alternatives(self) -> Iterator[Roles]:
        texts, numbers = self.spare("text"), self.spare("numbers")
        if not any(field.kind for field in self.players):
            yield from ({"player": [field]} for field in numbers if squashed(field.title) == "seat")
        if not self.players:
            yield from ({"player": [field]} for field in texts[:4])
        elif len(self.players) == 1 and not self.players[0].lists_names:
            yield from ({"id": [*self.roles["id"], field]} for field in self._dividers()[:2])
            if not self.roles["id"] and not self.roles["date"]:
                yield from ({"id": [field]} for field in (texts + numbers)[:4])
            yield from ({"ignore": [field]} for field in numbers if _may_be_seats(field))
            yield from ({"place": [field]} for field in numbers if field.kind in ("place", "outcome"))
            ticks = [field for field in texts + numbers if field.share(values.verdict) > 0.9]
            yield from ({"drawn" if field.kind == "drawn" else "won": [field]} for field in ticks)
            yield from ({"score": [field]} for field in sorted(numbers, key=lambda field: field.kind != "score")[:6])
            yield {"player": self.players}

    def _unmarked(self, kind: str) -> list[Field]:
        return [field for field in self.headed(kind) if field.counts and not field.marker]

    def _ids(self) -> list[Field]:
        """Every numbering that keeps players together. One that counts rows would leave each of them alone."""
        rows, found = self.table.rows, list[Field]()
        strong = [field for field in self._unmarked("id") + self._unmarked("game") if not field.tier]
        strong += [
            field for field in self.free() if re.search(r"(?i)(game|match|play)[\W_]*(id|key|code|ref)", field.title)
        ]
        for field in dict.fromkeys([*strong, *self.headed("id")]):
            sizes = Counter(map(itemgetter(field.index, *(other.index for other in found)), rows)).values()
            is_vague = found and squashed(field.title) in _VAGUE
            if field.counts and not is_vague and list(sizes).count(1) <= len(rows) * (0.6 if field in strong else 0.1):
                found.append(field)
        return found

    def _dividers(self) -> list[Field]:
        """The unused columns that cut the supposed games into blocks of rows, and leave hardly anyone alone."""
        known = self.roles["id"] + self.roles["date"] + self.roles["time"] + self.roles["game"]
        rows = self.table.rows[:1000]
        games = [tuple(row[field.index] for field in known) for row in rows]

        def divides(field: Field) -> bool:
            parts = [(game, row[field.index]) for game, row in zip(games, rows, strict=True)]
            sizes = [len(list(block)) for _, block in groupby(parts)]
            are_blocks = len(sizes) == len(set(parts))
            return are_blocks and len(sizes) > len(set(games)) and sizes.count(1) < len(sizes) * 0.05

        return list(filter(divides, self.free("text", "numbers")))

    def _score(self) -> list[Field]:
        numeric = [field for field in self.free("numbers") if not field.marker]
        named = sorted((field for field in numeric if field.kind == "score"), key=lambda field: field.tier)
        candidates = named or [field for field in numeric if is_score_like(field.title) or field.kind == "outcome"]
        if named and all(row[named[0].index] == row[other.index] for other in named[1:] for row in self.table.rows):
            return named[:1]
        if self.roles["place"] and candidates:
            # The places decide the results, so the choice of score is worth a note but not a question.
            agreeing = [field for field in candidates if self._agreement(field) >= 0.95][:1]
            taken = f"The scores are those of {agreeing[0]}, which" if agreeing else "No scores were read: none"
            self.reading.notes.append(f"{taken} agrees with the places. The candidates are {listing(candidates)}.")
            return agreeing
        if len(candidates) > 1 or not (candidates or any(self.roles[role] for role in ("place", "won", "winner"))):
            raise which_scores(candidates or numeric)
        return candidates

    def _agreement(self, score: Field) -> float:
        """How often two neighbouring rows of one game are placed as their scores say, high or low."""
        signs: Counter[bool] = Counter()
        for rows in pairwise(self.table.rows[:5000]):
            one, other = (values.place(row[self.roles["place"][0].index]) for row in rows)
            first, second = map(score.figure, rows)
            is_one_game = all(rows[1][f.index] in ("", rows[0][f.index]) for f in self.roles["id"] + self.roles["date"])
            if is_one_game and one and other and one != other and first is not None and second not in (None, first):
                signs[(one < other) == (first > (second or 0))] += 1
        return max(signs.values()) / signs.total() if signs else 1

    def _groups(self) -> Iterable[list[int]]:
        """Rows that agree on number, day and game. A row that leaves those blank follows the last of its number."""
        ids, context = self.roles["id"], self.roles["date"] + self.roles["game"]
        self.cells.fill_down(self.table.rows, ids if self._is_numbered else ids + context)
        groups: defaultdict[object, list[int]] = defaultdict(list)
        latest: dict[object, Row] = {}
        for index, row in enumerate(self.table.rows):
            number = tuple([row[field.index] for field in ids])
            if self._is_numbered:
                for field in context:
                    row[field.index] = row[field.index] or latest.get(number, row)[field.index]
                latest[number] = row
            groups[number, self._day(row), key_of(self.cells.cell(row, "game"))].append(index)
        return groups.values()

    def _day(self, row: Row) -> object:
        with suppress(Unusable):
            played = self.cells.played(row)
            return played.date() if self._is_numbered and isinstance(played, datetime) else played
        return self.cells.cell(row, "date")

    def _repeats_player(self, group: list[int]) -> bool:
        return len({self.table.rows[index][self.players[0].index] for index in group}) < len(group)

    def _divided(self, group: list[int]) -> list[list[int]]:
        """Several games of one evening, if they can be told apart for certain."""
        players = {index: key_of(self.cells.cell(self.table.rows[index], "player")) for index in group}
        places = {index: values.place(self.cells.cell(self.table.rows[index], "place")) or 0 for index in group}
        is_placed = all(places.values()) and not self.roles["team"]
        is_one_ranking = not is_placed or (len(group) < 100 and is_ranking([*places.values()]))
        if is_one_ranking and len(set(players.values())) == len(group):
            return [group]
        parts: list[list[int]] = [[]]
        for index in group:
            so_far = [places[other] for other in parts[-1]]
            is_complete = is_placed and len(so_far) > 1 and is_ranking(so_far) and places[index] < max(so_far)
            if is_complete or len(so_far) > 100 or any(players[other] == players[index] for other in parts[-1]):
                parts.append([])
            parts[-1].append(index)
        if is_placed:
            is_certain = all(len(part) > 1 and is_ranking([places[index] for index in part]) for part in parts)
        else:
            is_certain = len(parts[0]) > 1 and len({frozenset(map(players.get, part)) for part in parts}) == 1
        return parts if is_certain else [group]


def _may_be_seats(field: Field) -> bool:
    return squashed(field.title) in ("position", "pos")


def _ranks(field: Field) -> bool:
    places = {values.place(text) or 99 for text in field.counts}
    return min(places) < 2 and max(places) <= min(12, len(places) + 2)
