"""A season's table, derived from its results each time that it is read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from turnwright.host import Refusal, listing
from turnwright_web import competition
from turnwright_web.common.names import exact
from turnwright_web.competition import registry

from ..models import Enrolment, Group, Player, Season
from . import history, teams
from .teams import Entrant

_SCORE_TIEBREAKS = ("score-difference", "score-for")
_NOT_A_COLUMN = {"level": "Level", "minimum": "Too few games"}


@dataclass(frozen=True)
class Cell:
    column: competition.Column
    value: float
    text: str
    """With enough decimals to tell it from the others in its column."""
    decides: bool


@dataclass(frozen=True, kw_only=True)
class Figures:
    """What the rows of players and of squads share."""

    rank: int | None
    """Within its division. None for someone who has played fewer games than the minimum."""
    played: int
    wins: int
    draws: int
    losses: int
    byes: int
    points: float
    score_for: float
    score_against: float
    adjustment: float
    dropped: int
    cells: list[Cell]
    decided_by: str
    """Either "points", a tie-break's name, another column's label, "level" for a shared rank, or "minimum"."""

    @property
    def decider(self) -> str:
        """What decided the rank, in words."""
        return next((cell.column.label for cell in self.cells if cell.decides), None) or _NOT_A_COLUMN[self.decided_by]

    @property
    def columns(self) -> dict[str, float]:
        return {cell.column.label: cell.value for cell in self.cells}

    @property
    def tiebreaks(self) -> dict[str, float]:
        return {cell.column.name: cell.value for cell in self.cells if cell.column.name not in ("", "points")}

    def as_json(self) -> dict[str, Any]:
        facts = {name: getattr(self, name) for name in Figures.__annotations__ if name != "cells"}
        return {**facts, "tiebreaks": self.tiebreaks, "columns": self.columns}


@dataclass(frozen=True, kw_only=True)
class Row(Figures):
    entrant: Entrant
    group: Group | None
    withdrawn: bool

    @property
    def player(self) -> Player:
        """Of a lasting team, its captain."""
        return self.entrant.players[0]

    def as_json(self) -> dict[str, Any]:
        own = {"player": self.entrant.name, "group": self.group and self.group.name, "withdrawn": self.withdrawn}
        return {"rank": self.rank, **own, **super().as_json()}


@dataclass(frozen=True, kw_only=True)
class SquadRow(Figures):
    group: Group
    members: list[Entrant]

    def as_json(self) -> dict[str, Any]:
        own = {"group": self.group.name, "players": [member.name for member in self.members]}
        return {"rank": self.rank, **own, **super().as_json()}


class SeasonData:
    """A season as the pure functions see it, read once. Each lasting team is its captain."""

    def __init__(self, season: Season) -> None:
        self.season, self.scoring, self.teams = season, scoring(season), teams.members(season)
        self.captains = history.Captains(self.teams)
        facts = ("player", "player__key", "withdrawn_after", "group", "draw_position")
        everyone = Enrolment.objects.filter(season=season).values_list(*facts, named=True)
        entries = [entry for entry in everyone if self.captains.of(entry.player) == entry.player]
        drawn = sorted(entries, key=lambda entry: (entry.draw_position is None, entry.draw_position or 0))
        self.entrants = [entry.player for entry in drawn]
        """In the order of the draw."""
        self._by_name = [entry.player for entry in sorted(entries, key=lambda entry: entry.player__key)]
        self.withdrawn = {one.player: one.withdrawn_after + 1 for one in entries if one.withdrawn_after is not None}
        groups = season.groups.in_bulk() if season.grouping else {}
        self.group_of = {entry.player: groups[entry.group] for entry in entries if entry.group in groups}
        self.rounds = history.league_rounds(season)
        self.results = list(history.league_results(season).values())
        if self.teams:
            self.rounds = list(map(self.captains.in_round, self.rounds))
            self.results = list(map(self.captains.in_result, self.results))

    def left_early(self, player: int) -> bool:
        """Someone who withdraws after the last round has missed nothing, so the table stays as it was."""
        return player in self.withdrawn and (not self.rounds or self.withdrawn[player] <= self.rounds[-1].number)

    @cached_property
    def groups(self) -> dict[Group | None, list[int]]:
        """Each group's entrants by name, from the top tier down, and then those without a group."""
        found = defaultdict(list)
        for player in self._by_name:
            found[self.group_of.get(player)].append(player)
        ordered = sorted(filter(None, found), key=lambda group: (group.tier, group.pk))
        return {group: found[group] for group in (*ordered, None) if group in found}

    @property
    def divisions(self) -> dict[Group | None, list[int]]:
        """Those who are ranked against each other. Without divisions, that is everyone."""
        return self.groups if self.season.has_divisions else {None: self._by_name}

    @cached_property
    def ranking(self) -> competition.Ranking:
        changes = self.season.adjustments.values_list("player", "points")
        return competition.Ranking(
            self.scoring,
            self.entrants,
            self.results,
            rounds=self.rounds,
            withdrawn=self.withdrawn,
            adjustments=[(self.captains.of(player), exact(points)) for player, points in changes],
        )

    @cached_property
    def standings(self) -> list[competition.Standing]:
        return self.ranking.players(list(self.divisions.values()))

    @cached_property
    def overall(self) -> list[competition.Standing]:
        """Those who have a rank, in one order: by tier, then by rank in their division, then by the columns."""
        ranked = [row for row in self.standings if row.rank]
        if len(self.divisions) == 1:
            return ranked
        regardless = {row.player: row.rank or 0 for row in self.ranking.players([self._by_name])}

        def merit(row: competition.Standing) -> tuple[bool, int, int, int]:
            group = self.group_of.get(row.player)
            return group is None, group.tier if group else 0, row.rank or 0, regardless[row.player]

        ordered: list[competition.Standing] = []
        for _, level in groupby(sorted(ranked, key=merit), key=merit):
            rank = len(ordered) + 1
            ordered += [row._replace(rank=rank) for row in level]
        return ordered

    @property
    def faults(self) -> list[str]:
        """Why the table isn't the one that the season's rules give, as when a plugin has gone."""
        return list(self.ranking.faults.values()) if self.standings else []

    def require_workable(self) -> None:
        if faults := self.faults:
            raise Refusal(f"{faults[0]} Install the plugin that {self.season} needs, or change its table.")


class Standings:
    """A season's table, as pages and commands show it. The season may have changes that aren't saved."""

    def __init__(self, season: Season) -> None:
        self.season, self.data = season, SeasonData(season)
        self.columns = self.data.scoring.all_columns
        self.entrants = teams.entrants(season)

    @cached_property
    def rows(self) -> list[Row]:
        """Each division in turn."""
        data = self.data
        return [
            Row(entrant=self.entrants[pk], group=data.group_of.get(pk), withdrawn=data.left_early(pk), **figures)
            for pk, figures in self._figures(data.standings)
        ]

    @cached_property
    def squads(self) -> list[SquadRow]:
        if self.season.grouping != Season.Grouping.SQUADS:
            return []
        squads = {group.pk: group for group in self.data.groups if group}
        members = {pk: self.data.groups[group] for pk, group in squads.items()}
        return [
            SquadRow(group=squads[pk], members=[self.entrants[player] for player in members[pk]], **figures)
            for pk, figures in self._figures(self.data.ranking.squads(members))
        ]

    @property
    def leaders(self) -> list[Entrant]:
        """Whoever is first, once something has been played and if every column can be worked out."""
        if self.data.faults or not any(row.played for row in self.data.overall):
            return []
        return [self.entrants[row.player] for row in self.data.overall if row.rank == 1]

    @property
    def warnings(self) -> list[str]:
        about_figures = self.data.ranking.warnings if self.rows else []
        return [*about_figures, *rule_warnings(self.season)]

    def _figures(self, table: Sequence[competition.Standing]) -> Iterator[tuple[int, dict[str, Any]]]:
        plain = competition.plain_number
        decimals = {one.key: competition.decimals_needed(row.columns[one.key] for row in table) for one in self.columns}
        for row in table:
            facts = row._asdict()
            facts |= {name: plain(facts[name]) for name in ("points", "score_for", "score_against", "adjustment")}
            values = facts.pop("columns")
            facts["cells"] = [
                Cell(column, plain(value), competition.format_number(value, decimals[key]), key == row.decided_by)
                for column, (key, value) in zip(self.columns, values.items(), strict=True)
            ]
            yield facts.pop("player"), facts


def scoring(season: Season) -> competition.Scoring:
    system = registry.pairing_systems().get(season.format)
    return competition.Scoring(
        win=exact(season.win_points),
        draw=exact(season.draw_points),
        loss=exact(season.loss_points),
        place_points={len(points): [exact(point) for point in points] for points in season.place_points},
        points_formula=season.points_formula,
        usual_sides=max(2, season.largest_table // season.team_size),
        bye=None if season.bye_points is None else exact(season.bye_points),
        requested_bye=exact(season.requested_bye_points),
        missed=exact(season.missed_round_points),
        best_of=season.best_of,
        columns=[competition.Column(**column) for column in season.columns],
        tiebreaks=season.tiebreaks,
        minimum_games=season.minimum_games,
        is_round_robin=bool(system and system.cycles),
    )


def table(season: Season) -> list[Row]:
    return Standings(season).rows


def rule_warnings(season: Season) -> list[str]:
    """About the rules themselves, whatever has been played."""
    found = []
    if season.format not in registry.pairing_systems():
        found.append(f"The format “{season.format}” comes from a plugin that is missing, so no round can be paired.")
    weights = dict(season.games.values_list("game", "weight"))
    written = " ".join([season.points_formula, *(column["formula"] for column in season.columns)])
    if season.points_formula and set(weights.values()) - {1} and "weight" not in written:
        found.append("The games have weights, but no formula uses them. Multiply the points formula by weight.")
    if by_score := [registry.tiebreaks()[name].label for name in season.tiebreaks if name in _SCORE_TIEBREAKS]:
        played = history.confirmed().filter(season=season).order_by().values_list("game", flat=True).distinct()
        if len({*weights, *played}) > 1:
            ties = listing(by_score)
            found.append(f"This season has several games, whose scores may not compare, yet ties go by {ties}.")
    return found
