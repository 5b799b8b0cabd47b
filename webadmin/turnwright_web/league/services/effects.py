"""What a change does to the seasons that it touches, for showing before it is kept."""

from collections.abc import Iterable
from dataclasses import dataclass

from turnwright.host import listing
from turnwright_web import competition

from ..models import Season
from . import playoff_review, playoffs, standings, teams
from .teams import Entrant


@dataclass(frozen=True)
class Effect:
    template_name = "league/effect.html"

    season: Season
    ranks: list[str]
    champion: str
    """Who gains or loses the title, in words."""
    seeds: str
    """Why the seeds no longer follow the table, if this change is the cause."""
    tables: list[str]
    """The play-off tables that no longer follow, if this change is the cause."""

    @property
    def reaches_playoff(self) -> bool:
        return bool(self.champion or self.seeds or self.tables)


class Snapshot:
    """A season before a change. Take it and call `effect` inside the change's transaction."""

    def __init__(self, season: Season) -> None:
        self.season = season = Season.everything.get(pk=season.pk)
        self.standings = standings.SeasonData(season).standings
        self.champions = playoffs.champions(season)
        self.seeds = playoff_review.seeds_warning(season)
        self.tables = playoff_review.tables_in_doubt(season)

    def effect(self) -> Effect:
        now = Snapshot(self.season)
        moved = competition.rank_changes(self.standings, now.standings)
        players = teams.entrants(self.season) if moved else {}
        return Effect(
            self.season,
            [f"{players[player]}: rank {old or 'none'} → {new or 'none'}" for player, old, new in moved],
            _title_change(self.champions, now.champions),
            now.seeds if now.seeds != self.seeds else "",
            now.tables if now.tables != self.tables else [],
        )


def snapshots(touched: Iterable[Season | None]) -> list[Snapshot]:
    return [Snapshot(season) for season in dict.fromkeys(touched) if season]


def _title_change(before: list[Entrant], after: list[Entrant]) -> str:
    if not before or before == after:
        return ""
    if not after:
        return f"{before[0]} is no longer champion."
    return f"The title passes from {listing(before)} to {listing(after)}."
