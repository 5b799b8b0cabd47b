"""Rank a season's players: by points, then by its tie-breaks in order."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from turnwright.league import Number, Result, Round
from turnwright_web.competition.ledger import Ledger
from turnwright_web.competition.scoring import Scoring
from turnwright_web.competition.tiebreaks import TieBreaks


class Standing(NamedTuple):
    rank: int
    player: int
    played: int
    wins: int
    draws: int
    losses: int
    byes: int
    points: Fraction
    score_for: Fraction
    score_against: Fraction
    adjustment: Fraction
    tiebreaks: dict[str, Fraction]
    decided_by: str
    """Either "points", the tie-break that gave the player a rank of their own, or "level" if the rank is shared."""
    dropped: int
    """How many results fell outside the player's best N."""


def standings(
    scoring: Scoring,
    players: Iterable[int],
    results: Iterable[Result],
    *,
    rounds: Sequence[Round] = (),
    withdrawn: Mapping[int, int] | None = None,
    adjustments: Iterable[tuple[int, Number]] = (),
) -> list[Standing]:
    """Rank `players`. Those who share a rank stay in the order given, and anyone else in a result is a guest.

    `withdrawn` gives the first round that each withdrawn player no longer plays.
    """
    ledger = Ledger(scoring, players, list(results), rounds, withdrawn or {}, list(adjustments))
    tiebreaks = TieBreaks(ledger)
    values: dict[int, dict[str, Fraction]] = {player: {} for player in ledger.accounts}

    points = {player: account.points for player, account in ledger.accounts.items()}
    groups = list(_split(points))
    decided_by = {group[0]: "points" for group in groups if len(group) == 1}
    for name in dict.fromkeys(scoring.tiebreaks):
        finer: list[list[int]] = []
        for tied in groups:
            measured = tiebreaks.values(name, tied)
            for player, value in measured.items():
                values[player][name] = value
            finer += _split(measured)
        groups = finer
        decided_by = {group[0]: decided_by.get(group[0], name) for group in groups if len(group) == 1}

    table: list[Standing] = []
    for group in groups:
        rank = len(table) + 1
        table += [_row(ledger, rank, player, values[player], decided_by.get(player, "level")) for player in group]
    return table


def rank_changes(before: Sequence[Standing], after: Sequence[Standing]) -> list[tuple[int, int | None, int | None]]:
    """(player, old rank, new rank) for everyone who moved, in the new order."""
    old = {row.player: row.rank for row in before}
    new = {row.player: row.rank for row in after}
    return [(player, old.get(player), new.get(player)) for player in new | old if old.get(player) != new.get(player)]


def _split(values: Mapping[int, int | Fraction]) -> Iterator[list[int]]:
    if len(values) == 1:
        return iter([list(values)])
    best_first = sorted(values, key=values.__getitem__, reverse=True)
    return (list(level) for _, level in groupby(best_first, key=values.__getitem__))


def _row(ledger: Ledger, rank: int, player: int, tiebreaks: dict[str, Fraction], decided_by: str) -> Standing:
    account = ledger.accounts[player]
    finishes = [entry.outcome for entry in account.entries if entry.outcome]
    return Standing(
        rank=rank,
        player=player,
        played=len(finishes),
        wins=finishes.count("win"),
        draws=finishes.count("draw"),
        losses=finishes.count("loss"),
        byes=sum(entry.kind in ("bye", "requested bye") for entry in account.entries),
        points=Fraction(account.points, ledger.point_unit),
        score_for=Fraction(sum(entry.score_for for entry in account.entries), ledger.score_unit),
        score_against=Fraction(sum(entry.score_against for entry in account.entries), ledger.score_unit),
        adjustment=Fraction(account.adjustment, ledger.point_unit),
        tiebreaks=tiebreaks,
        decided_by=decided_by,
        dropped=len(finishes) - sum(entry.outcome is not None for entry in account.counted),
    )
