"""A season's table, derived from its results each time that it is read."""

from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any

from turnwright.host import listing
from turnwright_web import competition
from turnwright_web.common.names import exact

from ..models import Enrolment, Player, Season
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


class SeasonData:
    """A season as the pure functions see it, read once."""

    def __init__(self, season: Season) -> None:
        self.season = season
        entries = Enrolment.objects.filter(season=season).values_list("player", "player__key", "withdrawn_after")
        self.entrants = [player for player, _, _ in entries]
        self.withdrawn = {player: after + 1 for player, _, after in entries if after is not None}
        self.rounds = history.league_rounds(season)
        self.results = history.league_results(season)
        self._by_name = [player for player, _, _ in sorted(entries, key=itemgetter(1))]
        self._adjustments = [(player, exact(by)) for player, by in season.adjustments.values_list("player", "points")]

    def left_early(self, player: int) -> bool:
        """Someone who withdraws after the last round has missed nothing, so the table stays as it was."""
        return player in self.withdrawn and (not self.rounds or self.withdrawn[player] <= self.rounds[-1].number)

    def standings(self, *, break_ties: bool = True) -> list[competition.Standing]:
        rules = scoring(self.season)
        return competition.standings(
            rules if break_ties else replace(rules, tiebreaks=()),
            self._by_name,
            self.results.values(),
            rounds=self.rounds,
            withdrawn=self.withdrawn,
            adjustments=self._adjustments,
        )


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


def table(season: Season) -> list[Row]:
    data, plain = SeasonData(season), competition.plain_number
    players = Player.everything.in_bulk(data.entrants)
    rows = []
    for standing in data.standings():
        facts = standing._asdict()
        facts |= {name: plain(facts[name]) for name in ("points", "score_for", "score_against", "adjustment")}
        facts["tiebreaks"] = {name: plain(value) for name, value in standing.tiebreaks.items()}
        facts["player"] = players[standing.player]
        rows.append(Row(**facts, withdrawn=data.left_early(standing.player)))
    return rows


def warnings(season: Season) -> list[str]:
    by_score = [competition.TIEBREAKS[name] for name in season.tiebreaks if name in competition.SCORE_TIEBREAKS]
    if not by_score:
        return []
    played = history.confirmed().filter(season=season).order_by().values_list("game", flat=True).distinct()
    if len({*season.games.values_list("game", flat=True), *played}) < 2:
        return []
    return [f"This season has several games, whose scores may not compare, yet ties go by {listing(by_score)}."]
