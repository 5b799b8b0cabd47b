"""The points and scores of each player's games and unplayed rounds, as integers so that sums are exact and quick."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import lcm
from typing import Literal

from turnwright.league import Number, Result, Round
from turnwright_web.competition.numbers import Exact, common_denominator, in_units, ratio
from turnwright_web.competition.results import Outcome
from turnwright_web.competition.scoring import Scoring
from turnwright_web.competition.side_scope import SideScope

Kind = Literal["played", "forfeit win", "forfeit loss", "bye", "requested bye", "missed", "withdrawn"]


@dataclass(slots=True)
class LedgerEntry:
    kind: Kind
    points: int
    outcome: Outcome | None = None
    table: Sequence[tuple[int, int, int]] = ()
    """The player, seat and place of every entrant in the game. Those in other seats are opponents."""
    seat: int = 0
    """The side's row among all the season's sides."""
    place: int = 0
    score_for: int = 0
    score_against: int = 0
    direction: int = 1
    """-1 where the lowest score wins."""
    after_leaving: bool = False
    """Of a round that the player chose to miss: whether they never came back."""


@dataclass
class Account:
    entries: list[LedgerEntry] = field(default_factory=list)
    counted: list[LedgerEntry] = field(default_factory=list)
    """The entries whose points count: all of them, or the best N."""
    adjustment: int = 0

    @cached_property
    def points(self) -> int:
        return sum(entry.points for entry in self.counted) + self.adjustment

    @cached_property
    def played(self) -> int:
        return sum(entry.outcome is not None for entry in self.entries)

    @cached_property
    def assigned_byes(self) -> int:
        return sum(entry.kind == "bye" for entry in self.entries)

    @cached_property
    def counted_rows(self) -> list[int]:
        return [entry.seat for entry in self.counted if entry.outcome]

    @cached_property
    def opponents(self) -> list[int]:
        """Once for each meeting."""
        return [other for entry in self.entries for other, seat, _ in entry.table if seat != entry.seat]


class Ledger:
    """Every entrant's account. Points are counted in 1/`point_unit` and scores in 1/`score_unit`.

    Tie-breaks are handed it as their `SeasonRecord`.
    """

    def __init__(
        self,
        scoring: Scoring,
        players: Iterable[int],
        results: Sequence[Result],
        rounds: Sequence[Round],
        withdrawn: Mapping[int, int],
        adjustments: Sequence[tuple[int, Number]],
    ) -> None:
        self.players, self.results, self.rounds = tuple(players), tuple(results), tuple(rounds)
        self.is_round_robin = scoring.is_round_robin
        self.accounts = {player: Account() for player in self.players}
        self.sides = sides = SideScope(results)
        earned = scoring.side_points(sides)
        self.without_points = sides.lacking(earned)
        """The results, by index, that lack something which the points formula needs."""
        # A no-show earns nothing, but still pays any penalty for coming last.
        sides.points = [
            min(0, points or 0) if side.forfeit else points or 0
            for side, points in zip(sides.sides, earned, strict=True)
        ]

        win, draw, loss = scoring.win_draw_loss()
        unplayed: dict[Kind, Number] = {
            "bye": win if scoring.bye is None else scoring.bye,
            "requested bye": scoring.requested_bye,
            "missed": scoring.missed,
            "withdrawn": 0,
        }
        self.point_unit = common_denominator(
            [win, draw, loss, *unplayed.values(), *sides.points, *(points for _, points in adjustments)]
        )
        self.win, self.draw, self.loss = (in_units(points, self.point_unit) for points in (win, draw, loss))
        scores = [score for score in sides.scores if score is not None]
        self.score_unit = common_denominator(scores) * lcm(*range(1, max(map(len, sides.places), default=1)))

        for result, span in zip(results, sides.spans, strict=True):
            self._enter_result(range(*span), direction=-1 if result.lowest_wins else 1)
        self._enter_unplayed(withdrawn, {kind: in_units(points, self.point_unit) for kind, points in unplayed.items()})
        for player, points in adjustments:
            if player in self.accounts:
                self.accounts[player].adjustment += in_units(points, self.point_unit)
        for account in self.accounts.values():
            account.counted = _best(account.entries, scoring.best_of)

    @cached_property
    def points(self) -> dict[int, Exact]:
        return {player: ratio(account.points, self.point_unit) for player, account in self.accounts.items()}

    def _enter_result(self, seats: range, direction: int) -> None:
        sides, accounts = self.sides, self.accounts
        scores, table = {}, []
        for seat in seats:
            if (score := sides.scores[seat]) is not None:
                scores[seat] = in_units(score, self.score_unit)
            for player in sides.sides[seat].players:
                if player is not None and player in accounts:
                    table.append((player, seat, sides.finishes[seat].place))
        total = sum(scores.values())
        for player, seat, place in table:
            finish, points = sides.finishes[seat], in_units(sides.points[seat], self.point_unit)
            entry = LedgerEntry("played", points, finish.outcome, table, seat, place)
            if sides.sides[seat].forfeit:
                entry.kind = "forfeit loss"
            elif finish.present == 1:
                entry.kind = "forfeit win"
            elif seat in scores and len(scores) > 1:
                entry.score_for, entry.direction = scores[seat], direction
                entry.score_against = (total - scores[seat]) // (len(scores) - 1)
            accounts[player].entries.append(entry)

    def _enter_unplayed(self, withdrawn: Mapping[int, int], worth: Mapping[Kind, int]) -> None:
        seated: dict[int | None, set[int | None]] = {
            held.number: {player for table in held.tables for side in table for player in side} for held in self.rounds
        }
        no_shows: set[tuple[int | None, int | None]] = set()
        for result in self.results:
            if result.round in seated:
                for side in result.sides:
                    seated[result.round].update(side.players)
                    if side.forfeit:
                        no_shows.update((result.round, player) for player in side.players)
        last_ready = {
            player: held.number
            for held in self.rounds
            for player in (*seated[held.number], *held.byes, *held.waiting)
            if (held.number, player) not in no_shows
        }
        for held in self.rounds:
            for player in self.accounts.keys() - seated[held.number] - set(held.waiting):
                kind: Kind
                if player in held.byes:
                    kind = "bye"
                elif player in withdrawn and held.number >= withdrawn[player]:
                    kind = "withdrawn"
                else:
                    kind = "requested bye" if player in held.requested else "missed"
                # In a round robin, someone may miss the last rounds only because their games are all played.
                stayed_away = held.number > last_ready.get(player, 0) and not self.is_round_robin
                entry = LedgerEntry(kind, worth[kind], after_leaving=stayed_away or kind == "withdrawn")
                self.accounts[player].entries.append(entry)


def _best(entries: list[LedgerEntry], count: int | None) -> list[LedgerEntry]:
    if count is None:
        return entries

    def merit(entry: LedgerEntry) -> tuple[int, bool, bool, int, int]:
        own, others = entry.direction * entry.score_for, entry.direction * entry.score_against
        return entry.points, entry.outcome == "win", entry.outcome is not None, own - others, own

    return sorted(entries, key=merit, reverse=True)[:count]
