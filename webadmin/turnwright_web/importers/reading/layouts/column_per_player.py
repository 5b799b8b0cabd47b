"""The layout with a column for each player, which is blank where they were absent."""

import re
from collections.abc import Iterator
from math import sqrt
from statistics import correlation, fmean

from turnwright.host import listing
from turnwright_web.common.names import key_of, squashed

from .. import values
from ..columns import Field, Row
from ..contests import is_ranking
from ..headings import LOSER, WINNER, is_also_a_name, is_score_like, owner_of
from ..plays import Unclear
from .base import Layout, called
from .cells import Entry, Roles
from .names import is_note, names_headings, no_players


class ColumnPerPlayer(Layout):
    name = "column-per-player"

    def fits(self) -> bool:
        return all(field.is_a_players_own for field in self.players)

    def find_results(self) -> None:
        if "player" in self.chosen:
            self.roles["score"] += self.players
            self.chosen.add("score")
        self.roles["player"] = []
        self.detect("winner", [field for field in self.free("text") if field.marker == WINNER][:1])
        self.detect("score", self._players_columns())
        self._owners = {field: owner_of(field.title) for field in self.roles["score"]}
        if len(self._owners) < 2 or not all(self._owners.values()):
            raise no_players(self.free("text"))
        self._are_lettered = all(field.holds == "text" for field in self._owners)
        if others := [field for field in self.free("numbers") if field.title]:
            self.reading.notes.append(f"These columns of numbers were not taken for players: {listing(others)}.")

    def entries(self, rows: list[Row]) -> list[Entry]:
        cells = [(name, rows[0][field.index]) for field, name in self._owners.items()]
        present = [(name, cell) for name, cell in cells if not values.is_no_score(cell)]
        return [Entry([name], won=cell) if self._are_lettered else Entry([name], cell) for name, cell in present]

    def read(self) -> None:
        super().read()
        places = [[side.score or 0 for side in play.sides] for play in self.reading.plays[:200]]
        is_settled = self.choices.lowest_wins is not None or self.roles["winner"]
        if not is_settled and sum(map(is_ranking, places)) >= max(2, len(places) * 0.8):
            raise Unclear(
                "Every row runs 1, 2, 3 and so on, so these numbers could be places or points.", "lowest_wins"
            )

    def doubts_about_results(self) -> Iterator[str]:
        yield from self.left_out(self._may_decide)
        stems = {name.rstrip("0123456789") for name in self._owners.values()}
        if len(stems) < len(self._owners) or any(re.search("[_%]", stem) for stem in stems):
            yield f"{called(list(self._owners))} would be the players, but look like headings."
        columns = [field.figures for field in self._owners]
        is_one_game = all(len(field.counts) < 2 for field in self.roles["game"])
        if all(map(_only_grows, columns)) or (is_one_game and _follow_on(columns)):
            yield "Each player's numbers follow on from the row above, so they could be running totals."

    def alternatives(self) -> Iterator[Roles]:
        if self.players and len(owned := _owned(self.spare("numbers"))) > 1:
            yield {"score": owned}
        if len(self.roles["score"]) > 1 and not self.players:
            yield {"score": self.roles["score"]}
            yield {"score": [field for field in self.free("numbers") if not field.kind]}
            yield {"score": self.roles["score"] + [field for field in self.free() if self._may_be_a_player(field)]}

    def _players_columns(self) -> list[Field]:
        numeric = [field for field in self.free("numbers") if field.title]
        if len(numeric) < 2:
            return [
                field for field in self.free("text") if field.share(lambda text: text.lower() in ("w", "l", "d")) == 1
            ]
        if len(owned := _owned(numeric)) > 1:
            return owned
        named = [field for field in numeric if _could_be_a_name(field)]
        ticks = [f for f in named if set(f.counts) <= {"0", "1"} and f.counts.total() == len(self.table.rows) > 2]
        named = [field for field in named if field not in ticks or len(ticks) * 2 >= len(named)]
        return [field for field in named if not (self._counts_rows(field) or self._is_extreme(field, named))]

    def _is_extreme(self, field: Field, named: list[Field]) -> bool:
        """Max is a player, unless the column always repeats the highest of the others."""
        if not (pick := {"max": max, "min": min}.get(squashed(field.title))) or len(named) < 3:
            return False
        rows = [(row, [other.figure(row) for other in named if other is not field]) for row in self.table.rows[:200]]
        return all(
            field.figure(row) == pick((n for n in theirs if n is not None), default=None) for row, theirs in rows
        )

    def _counts_rows(self, field: Field) -> bool:
        figures = map(field.figure, self.table.rows[:200])
        offsets = [figure - index for index, figure in enumerate(figures) if figure is not None]
        return len(offsets) > 3 and len(set(offsets)) == 1

    def _is_full(self, field: Field) -> bool:
        return field.counts.total() >= len(self.table.rows) * 0.8

    def _may_be_a_player(self, field: Field) -> bool:
        """Whether it is headed like Bonus, has numbers among its words, or counts the rows from among the players."""
        is_patchy = not field.kind and field.holds == "text" and field.share(values.is_number) >= 0.2
        is_among_players = field.title and _could_be_a_name(field) and field.index > self.roles["score"][0].index
        return is_patchy or field.kind == "statistic" or bool(is_among_players and self._counts_rows(field))

    def _may_decide(self, field: Field) -> bool:
        owners = tuple(map(key_of, self._owners.values()))
        if self._may_be_a_player(field):
            return True
        if field.holds != "text":
            return key_of(field.title) in owners
        is_about_players = names_headings(field, self.table) or key_of(field.title).startswith(owners)
        is_remark = field.share(values.verdict) > 0.5 or field.share(is_note) > 0.5
        is_sparse = field.counts.total() * 2 <= len(self.table.rows)
        return not (is_about_players or is_remark or is_sparse or self._are_plainly_people())

    def _are_plainly_people(self) -> bool:
        """Whether the headings can be trusted beside a column of text, which might otherwise name the real players."""
        are_names = all(name == field.title and not name.islower() for field, name in self._owners.items())
        others = self.free("numbers")
        has_results = any(f.numbers_games or (f.kind, f.tier) in (("place", 0), ("score", 1)) for f in others)
        is_full = all(map(self._is_full, self._owners))
        is_grouped = any(is_full and len(day.counts) * 1.5 <= day.counts.total() for day in self.roles["date"])
        texts = [f for f in self.free("text") if f.kind in ("", "other") and self._is_full(f)]
        may_be_sides = is_full and len(texts) >= len(self._owners)  # As in Us, Them, For, Against.
        return bool(self.roles["date"]) and are_names and not (has_results or is_grouped or may_be_sides)


def _owned(fields: list[Field]) -> list[Field]:
    """Those headed like Ada's score."""
    return [field for field in fields if not field.kind and owner_of(field.title) != field.title]


def _could_be_a_name(field: Field) -> bool:
    if is_score_like(field.title) or "#" in field.title or field.marker in (WINNER, LOSER):
        return False
    return not field.kind or (field.kind == "player" and bool(field.marker)) or is_also_a_name(field.title)


def _only_grows(figures: list[float]) -> bool:
    return len(set(figures)) > 4 and figures == sorted(figures)


def _follow_on(columns: list[list[float]]) -> bool:
    """Whether each number stays near the one above. The fewer they are, the more of that chance explains."""
    varied = [figures for figures in columns if len(set(figures)) > 5]
    if len(varied) < 2:
        return False
    by_chance = 2.8 / sqrt(sum(map(len, varied)))
    return fmean(correlation(figures[1:], figures[:-1]) for figures in varied) > max(0.5, by_chance)
