"""A season's table, derived from its results each time that it is read."""

from dataclasses import dataclass
from typing import Any

from turnwright import listing
from turnwright_web import competition

from ..models import Enrolment, Player, Season
from ..names import exact
from . import history


@dataclass(frozen=True)
class Row:
    """`decided_by` is "points", a tie-break's name, or "level" where the rank is shared."""

    rank: int
    player: Player
    played: int
    wins: int
    draws: int
    losses: int
    byes: int
    points: float
    score_for: float
    score_against: float
    adjustment: float
    tiebreaks: dict[str, float]
    decided_by: str
    dropped: int
    withdrawn: bool

    @property
    def decider(self) -> str:
        """What decided the rank, in words."""
        return {"points": "Points", "level": "Level", **competition.TIEBREAKS}[self.decided_by]

    def as_json(self) -> dict[str, Any]:
        return {**vars(self), "player": self.player.name}


@dataclass(frozen=True)
class RankChange:
    player: Player
    before: int | None
    after: int | None


@dataclass(frozen=True)
class Reckoning:
    """A season as the pure functions see it."""

    entries: dict[int, Enrolment]
    rounds: list[competition.Round]
    results: list[competition.Result]
    standings: list[competition.Standing]


def scoring(season: Season) -> competition.Scoring:
    return competition.Scoring(
        win=exact(season.win_points),
        draw=exact(season.draw_points),
        loss=exact(season.loss_points),
        place_points={len(points): [exact(point) for point in points] for points in season.place_points},
        bye=None if season.bye_points is None else exact(season.bye_points),
        requested_bye=exact(season.requested_bye_points),
        missed=exact(season.missed_round_points),
        best_of=season.best_of,
        tiebreaks=season.tiebreaks,
    )


def reckon(season: Season, rounds: list[competition.Round] | None = None) -> Reckoning:
    entries = {entry.player_id: entry for entry in Enrolment.objects.filter(season=season).select_related("player")}
    rounds, results = history.league_rounds(season) if rounds is None else rounds, history.league_results(season)
    adjustments = season.adjustments.values_list("player", "points")
    standings = competition.standings(
        scoring(season),
        sorted(entries, key=lambda player: entries[player].player.key),
        results,
        rounds=rounds,
        withdrawn={pk: entry.withdrawn_after + 1 for pk, entry in entries.items() if entry.withdrawn_after is not None},
        adjustments=[(player, exact(points)) for player, points in adjustments],
    )
    return Reckoning(entries, rounds, results, standings)


def table(season: Season) -> list[Row]:
    reckoning, plain = reckon(season), competition.plain_number
    return [
        Row(
            rank=row.rank,
            player=reckoning.entries[row.player].player,
            played=row.played,
            wins=row.wins,
            draws=row.draws,
            losses=row.losses,
            byes=row.byes,
            points=plain(row.points),
            score_for=plain(row.score_for),
            score_against=plain(row.score_against),
            adjustment=plain(row.adjustment),
            tiebreaks={name: plain(value) for name, value in row.tiebreaks.items()},
            decided_by=row.decided_by,
            dropped=row.dropped,
            withdrawn=reckoning.entries[row.player].is_withdrawn,
        )
        for row in reckoning.standings
    ]


def warnings(season: Season) -> list[str]:
    by_score = [competition.TIEBREAKS[name] for name in season.tiebreaks if name in competition.SCORE_TIEBREAKS]
    if not by_score:
        return []
    played = history.confirmed().filter(season=season).order_by().values_list("game", flat=True).distinct()
    if len({*season.games.values_list("game", flat=True), *played}) < 2:
        return []
    return [f"This season has several games, whose scores may not compare, yet ties go by {listing(by_score)}."]


def ranks(season: Season) -> dict[Player, int]:
    reckoning = reckon(season)
    return {reckoning.entries[row.player].player: row.rank for row in reckoning.standings}


def changes_since(season: Season, before: dict[Player, int]) -> list[RankChange]:
    after = ranks(season)
    return [
        RankChange(player, before.get(player), after.get(player))
        for player in {**after, **before}
        if before.get(player) != after.get(player)
    ]
