"""The points and scores of each player's games and unplayed rounds, as integers so that sums are exact and quick."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import lcm
from typing import Literal

from turnwright.league import Number, Result, Round
from turnwright_web.competition.numbers import common_denominator, in_units
from turnwright_web.competition.results import Outcome, outcomes
from turnwright_web.competition.scoring import Scoring

Kind = Literal["played", "forfeit win", "forfeit loss", "bye", "requested bye", "missed", "withdrawn"]


@dataclass(slots=True)
class LedgerEntry:
    kind: Kind
    points: int
    outcome: Outcome | None = None
    table: Sequence[tuple[int, int, int]] = ()
    """The player, seat and place of every entrant in the game. Those in other seats are opponents."""
    seat: int = 0
    place: int = 0
    score_for: int = 0
    score_against: int = 0
    direction: int = 1
    """-1 where the lowest score wins."""


@dataclass
class Account:
    entries: list[LedgerEntry] = field(default_factory=list)
    counted: list[LedgerEntry] = field(default_factory=list)
    """The entries whose points count: all of them, or the best N."""
    adjustment: int = 0

    @cached_property
    def points(self) -> int:
        return sum(entry.points for entry in self.counted) + self.adjustment


class Ledger:
    """Every entrant's account. Points are counted in 1/`point_unit` and scores in 1/`score_unit`."""

    def __init__(
        self,
        scoring: Scoring,
        players: Iterable[int],
        results: Sequence[Result],
        rounds: Sequence[Round],
        withdrawn: Mapping[int, int],
        adjustments: Sequence[tuple[int, Number]],
    ) -> None:
        self.accounts = {player: Account() for player in players}
        self.rounds_held = len(rounds)

        finishes = [_places(result) for result in results]
        awards = {finish: scoring.points_for(finish) for finish in set(finishes)}
        win, draw, loss = scoring.win_draw_loss()
        unplayed: dict[Kind, Number] = {
            "bye": win if scoring.bye is None else scoring.bye,
            "requested bye": scoring.requested_bye,
            "missed": scoring.missed,
            "withdrawn": 0,
        }
        self.point_unit = common_denominator(
            [win, draw, loss, *unplayed.values()]
            + [points for award in awards.values() for points in award]
            + [points for _, points in adjustments]
        )
        self.win, self.draw, self.loss = (in_units(points, self.point_unit) for points in (win, draw, loss))
        scores = [side.score for result in results for side in result.sides if side.score is not None]
        self.score_unit = common_denominator(scores) * lcm(*range(1, max(map(len, awards), default=1)))

        earnings = {
            finish: list(zip([in_units(points, self.point_unit) for points in award], outcomes(finish), strict=True))
            for finish, award in awards.items()
        }
        for result, finish in zip(results, finishes, strict=True):
            self._enter_result(result, finish, earnings[finish])
        blanks = {kind: LedgerEntry(kind, in_units(points, self.point_unit)) for kind, points in unplayed.items()}
        self._enter_unplayed(rounds, results, withdrawn, blanks)
        for player, points in adjustments:
            if player in self.accounts:
                self.accounts[player].adjustment += in_units(points, self.point_unit)
        for account in self.accounts.values():
            account.counted = _best(account.entries, scoring.best_of)

    def _enter_result(self, result: Result, finish: Sequence[int], earnings: Sequence[tuple[int, Outcome]]) -> None:
        sides, accounts = result.sides, self.accounts
        scores, table, present = {}, [], 0
        for seat, (players, _, score, forfeit) in enumerate(sides):
            if not forfeit:
                present += 1
                if score is not None:
                    scores[seat] = in_units(score, self.score_unit)
            for player in players:
                if player is not None and player in accounts:
                    table.append((player, seat, finish[seat]))
        total = sum(scores.values())
        direction = -1 if result.lowest_wins else 1
        for player, seat, place in table:
            points, outcome = earnings[seat]
            if sides[seat].forfeit:
                entry = LedgerEntry("forfeit loss", min(0, points), "loss", table, seat, place)
            elif seat in scores and len(scores) > 1:
                against = (total - scores[seat]) // (len(scores) - 1)
                entry = LedgerEntry("played", points, outcome, table, seat, place, scores[seat], against, direction)
            else:
                entry = LedgerEntry("played" if present > 1 else "forfeit win", points, outcome, table, seat, place)
            accounts[player].entries.append(entry)

    def _enter_unplayed(
        self,
        rounds: Sequence[Round],
        results: Sequence[Result],
        withdrawn: Mapping[int, int],
        blanks: Mapping[Kind, LedgerEntry],
    ) -> None:
        seated: dict[int | None, set[int | None]] = {
            held.number: {player for table in held.tables for side in table for player in side} for held in rounds
        }
        for result in results:
            if result.round in seated:
                seated[result.round].update(player for side in result.sides for player in side.players)
        for held in rounds:
            for player in self.accounts.keys() - seated[held.number]:
                kind: Kind
                if player in held.byes:
                    kind = "bye"
                elif player in withdrawn and held.number >= withdrawn[player]:
                    kind = "withdrawn"
                else:
                    kind = "requested bye" if player in held.requested else "missed"
                self.accounts[player].entries.append(blanks[kind])


def _places(result: Result) -> tuple[int, ...]:
    """The places of a result, with no-shows last whatever was entered for them."""
    return tuple([sys.maxsize if side.forfeit else side.place for side in result.sides])


def _best(entries: list[LedgerEntry], count: int | None) -> list[LedgerEntry]:
    if count is None:
        return entries

    def merit(entry: LedgerEntry) -> tuple[int, bool, bool, int, int]:
        own, others = entry.direction * entry.score_for, entry.direction * entry.score_against
        return entry.points, entry.outcome == "win", entry.outcome is not None, own - others, own

    return sorted(entries, key=merit, reverse=True)[:count]
