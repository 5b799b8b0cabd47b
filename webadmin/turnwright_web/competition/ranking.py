"""Rank a season's players, or its squads, by its columns in order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from turnwright import Refusal, plural
from turnwright.league import Number, Result, Round
from turnwright_web.competition.columns import Column
from turnwright_web.competition.evaluation import evaluate, within_limits
from turnwright_web.competition.formulas import UnknownName
from turnwright_web.competition.ledger import Ledger
from turnwright_web.competition.numbers import Exact, ratio
from turnwright_web.competition.scoring import Scoring
from turnwright_web.competition.season_scope import SeasonScope


class Standing(NamedTuple):
    rank: int | None
    """None for someone who has played fewer games than the minimum."""
    player: int
    """Or a squad's number."""
    played: int
    wins: int
    draws: int
    losses: int
    byes: int
    points: Exact
    score_for: Exact
    score_against: Exact
    adjustment: Exact
    columns: dict[str, Exact]
    """By each column's key, in order."""
    decided_by: str
    """The key of the column that gave the row a rank of its own; else "level", or "minimum" without a rank."""
    dropped: int
    """How many results fell outside the player's best N."""


class Ranking:
    """Ranks `players`. Anyone else in a result is a guest.

    `withdrawn` gives the first round that each withdrawn player no longer plays.
    """

    def __init__(
        self,
        scoring: Scoring,
        players: Iterable[int],
        results: Iterable[Result],
        *,
        rounds: Sequence[Round] = (),
        withdrawn: Mapping[int, int] | None = None,
        adjustments: Iterable[tuple[int, Number]] = (),
    ) -> None:
        self._scoring = scoring
        self.faults: dict[str, str] = {}
        """Why a column can't be worked out at all, by its label. It then holds zeros."""
        self._left_out: dict[str, str] = {}
        season = (list(players), list(results), rounds, withdrawn or {}, list(adjustments))
        try:
            self._ledger = Ledger(scoring, *season)
        except Refusal as refusal:
            self.faults["Points formula"] = f"The points formula gives 0, because {_cause(refusal)}"
            self._ledger = Ledger(replace(scoring, points_formula="0"), *season)
        if count := len(self._ledger.without_points):
            self._left_out["Points formula"] = _left_out_of("the points", count)

    @property
    def warnings(self) -> list[str]:
        """About what has been ranked so far."""
        return [*self.faults.values(), *self._left_out.values()]

    def players(self, divisions: Sequence[Sequence[int]]) -> list[Standing]:
        """Each division in turn, ranked from 1. Those who share a rank stay in the order given."""
        accounts, minimum = self._ledger.accounts, self._scoring.minimum_games
        unranked = {player for player, account in accounts.items() if account.played < minimum}
        return self._rank({player: [player] for player in accounts}, divisions, unranked)

    def squads(self, members: Mapping[int, Sequence[int]]) -> list[Standing]:
        """A row for each squad, as if one player had all its members' results."""
        return self._rank(members, [list(members)], set())

    def _rank(
        self, members: Mapping[int, Sequence[int]], divisions: Sequence[Sequence[int]], unranked: set[int]
    ) -> list[Standing]:
        level = [
            [key for key in division if (key in unranked) == is_unranked]
            for division in divisions
            for is_unranked in (False, True)
        ]
        values: dict[int, dict[str, Exact]] = {key: {} for key in members}
        decided_by = dict.fromkeys(unranked, "minimum")
        for column in self._scoring.all_columns:
            measured, last = self._measure(column, members, [keys for keys in level if keys])
            for key, value in measured.items():
                values[key][column.key] = value
            level = [finer for keys in level for finer in _split(keys, measured, last, column.lowest)]
            for keys in level:
                if len(keys) == 1:
                    decided_by.setdefault(keys[0], column.key)

        division_of = {key: index for index, division in enumerate(divisions) for key in division}
        table, above = [], [0] * len(divisions)
        for keys in level:
            division = division_of[keys[0]]
            rank = None if keys[0] in unranked else above[division] + 1
            above[division] += len(keys)
            table += [self._row(rank, key, members[key], values[key], decided_by.get(key, "level")) for key in keys]
        return table

    def _measure(
        self, column: Column, members: Mapping[int, Sequence[int]], level: Sequence[Sequence[int]]
    ) -> tuple[dict[int, Exact], set[int]]:
        """Each row's value, and the rows that come last whatever it is: a 0 for not playing is no lowest score."""
        scope = SeasonScope(self._ledger, members, level)
        try:
            values = dict(zip(members, within_limits(evaluate(column.tree(), scope)), strict=True))
        except Refusal as refusal:
            self.faults[column.label] = f"The column “{column.label}” holds 0, because {_cause(refusal)}"
            return dict.fromkeys(members, 0), set()
        if scope.left_out:
            self._left_out[column.label] = _left_out_of(f"“{column.label}”", len(scope.left_out))
        last = {key for key, value in values.items() if value is None}
        if last:
            rows = plural(len(last), "row")
            self._left_out[column.label] = f"“{column.label}” has no value, or too large a one, in {rows}."
        if column.lowest:
            last |= scope.without_results
            last |= {key for key, played in zip(members, scope.named("played"), strict=True) if not played}
        return {key: +(value or 0) for key, value in values.items()}, last

    def _row(
        self, rank: int | None, key: int, players: Sequence[int], columns: dict[str, Exact], decided_by: str
    ) -> Standing:
        ledger = self._ledger
        accounts = [ledger.accounts[player] for player in players]
        entries = [entry for account in accounts for entry in account.entries]
        finishes = [entry.outcome for entry in entries if entry.outcome]
        return Standing(
            rank=rank,
            player=key,
            played=len(finishes),
            wins=finishes.count("win"),
            draws=finishes.count("draw"),
            losses=finishes.count("loss"),
            byes=sum(entry.kind in ("bye", "requested bye") for entry in entries),
            points=ratio(sum(account.points for account in accounts), ledger.point_unit),
            score_for=ratio(sum(entry.score_for for entry in entries), ledger.score_unit),
            score_against=ratio(sum(entry.score_against for entry in entries), ledger.score_unit),
            adjustment=ratio(sum(account.adjustment for account in accounts), ledger.point_unit),
            columns=columns,
            decided_by=decided_by,
            dropped=len(finishes) - sum(len(account.counted_rows) for account in accounts),
        )


def rank_changes(before: Sequence[Standing], after: Sequence[Standing]) -> list[tuple[int, int | None, int | None]]:
    """(player, old rank, new rank) for everyone who moved, in the new order."""
    old = {row.player: row.rank for row in before}
    new = {row.player: row.rank for row in after}
    return [(player, old.get(player), new.get(player)) for player in new | old if old.get(player) != new.get(player)]


def _split(keys: list[int], values: Mapping[int, Exact], last: set[int], lowest: bool) -> list[list[int]]:
    def merit(key: int) -> tuple[bool, Exact]:
        return key not in last, -values[key] if lowest else values[key]

    if len(keys) == 1:
        return [keys]
    return [list(level) for _, level in groupby(sorted(keys, key=merit, reverse=True), key=merit)]


def _cause(refusal: Refusal) -> str:
    if isinstance(refusal, UnknownName):
        return f"“{refusal.name}” comes from a plugin that is missing."
    return f"it can't be worked out. {refusal}"


def _left_out_of(column: str, count: int) -> str:
    verb = "is" if count == 1 else "are"
    return f"{plural(count, 'result')} {verb} left out of {column}, for lack of a score that its formula can use."
