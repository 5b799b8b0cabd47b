"""The value of each tie-break. Higher is always better."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from math import lcm

from turnwright_web.competition.ledger import Ledger, LedgerEntry

_UNPLAYED_BY_CHOICE = frozenset({"forfeit loss", "requested bye", "missed", "withdrawn"})


_Opposition = tuple[int, int]
"""What one round adds to a player's Buchholz and to their Sonneborn-Berger."""


class TieBreaks:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._accounts = ledger.accounts

    def values(self, name: str, tied: Sequence[int]) -> dict[int, Fraction]:
        """The tie-break's value for each of the players who are still level."""
        if name == "head-to-head":
            among = set(tied)
            return {player: self._head_to_head(player, among) for player in tied}
        measures: dict[str, Callable[[int], Fraction]] = {
            "score-difference": self._score_difference,
            "score-for": self._score_for,
            "wins": self._wins,
            "buchholz": self._buchholz,
            "buchholz-cut1": self._buchholz_cut1,
            "sonneborn-berger": self._sonneborn_berger,
        }
        return {player: measures[name](player) for player in tied}

    def _score_difference(self, player: int) -> Fraction:
        counted = self._accounts[player].counted
        return Fraction(sum(e.direction * (e.score_for - e.score_against) for e in counted), self._ledger.score_unit)

    def _score_for(self, player: int) -> Fraction:
        return Fraction(sum(e.direction * e.score_for for e in self._accounts[player].counted), self._ledger.score_unit)

    def _wins(self, player: int) -> Fraction:
        return Fraction(sum(entry.outcome == "win" for entry in self._accounts[player].counted))

    def _head_to_head(self, player: int, among: set[int]) -> Fraction:
        if len(among) == 1:
            return Fraction()
        halves = sum(
            (entry.place <= place) + (entry.place < place)
            for entry in self._accounts[player].entries
            for other, seat, place in entry.table
            if other in among and seat != entry.seat and entry.kind != "forfeit loss"
        )
        return Fraction(halves, 2)

    def _buchholz(self, player: int) -> Fraction:
        return self._in_points(sum(strength for strength, _ in self._opposition[player]))

    def _buchholz_cut1(self, player: int) -> Fraction:
        """Buchholz without its lowest term. As in FIDE's rules, a round that the player chose to miss is cut first."""
        strengths = [strength for strength, _ in self._opposition[player]]
        rounds = zip(strengths, self._accounts[player].entries, strict=True)
        unplayed = [strength for strength, entry in rounds if entry.kind in _UNPLAYED_BY_CHOICE]
        return self._in_points(sum(strengths) - min(unplayed or strengths, default=0))

    def _sonneborn_berger(self, player: int) -> Fraction:
        return self._in_points(sum(beaten for _, beaten in self._opposition[player]))

    def _in_points(self, units: int) -> Fraction:
        return Fraction(units, self._scale * self._ledger.point_unit)

    @cached_property
    def _scale(self) -> int:
        """A multiplier that leaves every mean over opponents, and half of it, a whole number."""
        most = max((len(e.table) for account in self._accounts.values() for e in account.entries), default=1)
        return 2 * lcm(*range(1, most))

    @cached_property
    def _strength(self) -> dict[int, int]:
        """Each player's points as their opponents count them: rounds missed after withdrawing are draws."""
        return {
            player: account.points + self._ledger.draw * sum(entry.kind == "withdrawn" for entry in account.counted)
            for player, account in self._accounts.items()
        }

    @cached_property
    def _opposition(self) -> dict[int, list[_Opposition]]:
        return {
            player: [
                self._played(entry) if entry.kind == "played" else self._unplayed(entry, account.points)
                for entry in account.entries
            ]
            for player, account in self._accounts.items()
        }

    def _played(self, entry: LedgerEntry) -> _Opposition:
        strength, own_seat, own_place = self._strength, entry.seat, entry.place
        opponents = total = beaten_halves = 0
        for other, seat, place in entry.table:
            if seat != own_seat:
                opponents += 1
                total += strength[other]
                if own_place <= place:
                    beaten_halves += strength[other] * (2 if own_place < place else 1)
        share = self._scale // (opponents or 1)
        return total * share, beaten_halves * share // 2

    def _unplayed(self, entry: LedgerEntry, own_points: int) -> _Opposition:
        """A dummy opponent with the player's own points, up to a limit."""
        ledger = self._ledger
        if entry.outcome is not None:
            limit = self._played(entry)[0]
            halves = 2 if entry.outcome == "win" else 0
        else:
            limit = ledger.draw * ledger.rounds_held * self._scale
            halves = 2 if entry.points >= ledger.win else 0 if entry.points <= ledger.loss else 1
        dummy = min(own_points * self._scale, limit)
        return dummy, dummy * halves // 2
