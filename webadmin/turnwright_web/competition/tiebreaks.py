"""Our tie-breaks. Higher is always better."""

from collections.abc import Sequence
from math import lcm
from typing import NamedTuple
from weakref import WeakKeyDictionary

from turnwright.league import TieBreak
from turnwright_web.competition.ledger import Ledger, LedgerEntry
from turnwright_web.competition.numbers import Exact, ratio

_UNPLAYED_BY_CHOICE = frozenset({"forfeit loss", "requested bye", "missed", "withdrawn"})


def _score_difference(ledger: Ledger, players: Sequence[int]) -> dict[int, Exact]:
    def units(player: int) -> int:
        return sum(one.direction * (one.score_for - one.score_against) for one in ledger.accounts[player].counted)

    return {player: ratio(units(player), ledger.score_unit) for player in players}


def _score_for(ledger: Ledger, players: Sequence[int]) -> dict[int, Exact]:
    def units(player: int) -> int:
        return sum(entry.direction * entry.score_for for entry in ledger.accounts[player].counted)

    return {player: ratio(units(player), ledger.score_unit) for player in players}


def _wins(ledger: Ledger, players: Sequence[int]) -> dict[int, Exact]:
    return {player: sum(entry.outcome == "win" for entry in ledger.accounts[player].counted) for player in players}


def _head_to_head(ledger: Ledger, players: Sequence[int]) -> dict[int, Exact]:
    among = set(players)

    def halves(player: int) -> int:
        return sum(
            (entry.place <= place) + (entry.place < place)
            for entry in ledger.accounts[player].entries
            for other, seat, place in entry.table
            if other in among and seat != entry.seat and entry.kind != "forfeit loss"
        )

    return {player: ratio(halves(player), 2) if len(among) > 1 else 0 for player in players}


def _buchholz(ledger: Ledger, players: Sequence[int]) -> dict[int, Exact]:
    met = _opposition(ledger)
    return {player: met.in_points(sum(term.strength for term in met.terms[player])) for player in players}


def _buchholz_cut1(ledger: Ledger, players: Sequence[int]) -> dict[int, Exact]:
    met = _opposition(ledger)

    def units(terms: list[_Term]) -> int:
        cut_from = [term for term in terms if term.is_cut_first] or terms
        return sum(term.strength for term in terms) - min((term.strength for term in cut_from), default=0)

    return {player: met.in_points(units(met.terms[player])) for player in players}


def _sonneborn_berger(ledger: Ledger, players: Sequence[int]) -> dict[int, Exact]:
    met = _opposition(ledger)
    return {player: met.in_points(sum(term.beaten for term in met.terms[player])) for player in players}


class _Term(NamedTuple):
    """What one round adds to a player's Buchholz, and to their Sonneborn-Berger."""

    strength: int
    beaten: int
    is_cut_first: bool = False


class _Opposition:
    """How strong each player's opponents were, with unplayed rounds as in FIDE's rules."""

    def __init__(self, ledger: Ledger) -> None:
        self._points = ledger.win, ledger.draw, ledger.loss
        self._rounds_held = len(ledger.rounds)
        most = max((len(e.table) for account in ledger.accounts.values() for e in account.entries), default=1)
        self._scale = 2 * lcm(*range(1, most))
        """A multiplier that leaves every mean over opponents, and half of it, a whole number."""
        self._strength = {
            player: account.points + sum(ledger.draw - entry.points for entry in account.counted if entry.after_leaving)
            for player, account in ledger.accounts.items()
        }
        """Each player's points as their opponents count them: the rounds after they left are draws."""
        self._unit = self._scale * ledger.point_unit
        games = {"played", "forfeit win", "forfeit loss"} if ledger.is_round_robin else {"played"}
        self.terms = {
            player: [self._played(e) if e.kind in games else self._unplayed(e, account.points) for e in account.entries]
            for player, account in ledger.accounts.items()
        }

    def in_points(self, units: int) -> Exact:
        return ratio(units, self._unit)

    def _played(self, entry: LedgerEntry) -> _Term:
        strength, own_seat, own_place = self._strength, entry.seat, entry.place
        opponents = total = beaten_halves = 0
        for other, seat, place in entry.table:
            if seat != own_seat:
                opponents += 1
                total += strength[other]
                if own_place <= place and entry.kind != "forfeit loss":
                    beaten_halves += strength[other] * (2 if own_place < place else 1)
        share = self._scale // (opponents or 1)
        return _Term(total * share, beaten_halves * share // 2)

    def _unplayed(self, entry: LedgerEntry, own_points: int) -> _Term:
        """A dummy opponent with the player's own points, up to a limit."""
        win, draw, loss = self._points
        if entry.outcome is not None:
            limit = self._played(entry).strength
            halves = 2 if entry.outcome == "win" else 0
        else:
            limit = draw * self._rounds_held * self._scale
            halves = 2 if entry.points >= win else 0 if entry.points <= loss else 1
        dummy = min(own_points * self._scale, limit)
        return _Term(dummy, dummy * halves // 2, entry.kind in _UNPLAYED_BY_CHOICE)


_OPPOSITIONS: WeakKeyDictionary[Ledger, _Opposition] = WeakKeyDictionary()


def _opposition(ledger: Ledger) -> _Opposition:
    """Worked out once for the three tie-breaks that need it."""
    if ledger not in _OPPOSITIONS:
        _OPPOSITIONS[ledger] = _Opposition(ledger)
    return _OPPOSITIONS[ledger]


TIEBREAKS = [
    TieBreak("score-difference", "Score difference", "The player's scores, less their opponents'", _score_difference),
    TieBreak("score-for", "Score for", "The player's scores, added up", _score_for),
    TieBreak("wins", "Wins", "The number of wins. A bye is not one", _wins),
    TieBreak(
        "head-to-head",
        "Head-to-head",
        "Among the players still level: 1 for each time above one of them, and ½ for each time level",
        _head_to_head,
        among_level=True,
    ),
    TieBreak("buchholz", "Buchholz", "The opponents' points, added up. A larger table gives their mean", _buchholz),
    TieBreak("buchholz-cut1", "Buchholz cut 1", "The opponents' points, without the weakest round", _buchholz_cut1),
    TieBreak(
        "sonneborn-berger",
        "Sonneborn-Berger",
        "The points of the opponents beaten, and half of those of the opponents drawn with",
        _sonneborn_berger,
    ),
]
