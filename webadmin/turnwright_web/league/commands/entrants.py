"""Enrolling and withdrawing players and lasting teams."""

from collections.abc import Iterable

from turnwright.cli.output import emit, say, warn
from turnwright.host import Refusal, listing
from turnwright_web.common.locking import atomic_change

from ..models import Player, Season
from ..services import enrolments, groups, players, seasons, tables, teams
from .arguments import entrants_named


def enrol(
    name: str, typed: list[str], *, group: str | None, tier: int | None, table: int | None, as_json: bool
) -> None:
    if tier is not None and not (group or "").strip():
        raise Refusal("--tier belongs to a division. Name it with --group.")
    with atomic_change():
        season = seasons.lock(seasons.get(name))
        if (group or "").strip() and not season.grouping:
            raise Refusal(f"{season} has no groups. They need a season with --groups divisions, apart or squads.")
        lineups, created = _lineups(typed, season)
        named = [player for lineup in lineups for player in lineup]
        were_in = set(season.enrolments.values_list("player", flat=True))
        tiers = dict(season.groups.values_list("pk", "tier"))
        together = [lineup for lineup in lineups if len(lineup) > 1]
        admitted = enrolments.enrol_teams(season, together, by=None) if together else []
        admitted += enrolments.enrol(season, [lineup[0] for lineup in lineups if len(lineup) == 1], by=None)
        placed = [] if group is None else groups.place(season, named, group, by=None, tier=tier)
        for player in named if table is not None else ():
            enrolments.fix_table(season, player, table or None, by=None)
    entrants = teams.entrants(season)

    def called(people: Iterable[Player]) -> list[str]:
        return list(dict.fromkeys(entrants[player.pk].name for player in people))

    moved = called(player for player in placed if player.pk in were_in)
    joined = season.groups.filter(enrolments__player=named[0]).first() if group else None
    for warning in (*players.repeats(named), *_about_slashes(created, season)):
        warn(warning)
    if as_json:
        emit({"enrolled": called(admitted), "new_players": created, "moved": moved, "group": joined and joined.name})
        return
    where = f"{joined} (tier {joined.tier})" if joined and season.has_divisions else joined
    if created:
        say(f"Created the player{'s' * (len(created) > 1)} {listing(created)}.")
    if admitted:
        say(f"Enrolled {listing(called(admitted))} in {season}{f', in {where}' if joined else ''}.")
    if moved:
        say(f"Moved {listing(moved)} to {where or 'no group'}.")
    if joined and tiers.get(joined.pk, joined.tier) != joined.tier:
        say(f"{joined} has moved from tier {tiers[joined.pk]} to tier {joined.tier}.")
    elif not (admitted or moved or table is not None):
        say(f"They are all in {season} already{f', in {where}' if joined else ''}.")
    if table is not None:
        seat = f"table {table}" if table else "any table"
        say(f"From the next draft on, {listing(called(named))} will sit at {seat}.")


def withdraw(name: str, typed: str, as_json: bool) -> None:
    season = seasons.get(name)
    (player,) = entrants_named([typed], season)
    enrolments.withdraw(season, player, by=None)
    entrant = teams.entrants(season)[player.pk]
    for table in tables.unplayed(season).filter(seats__player=player):
        warn(f"{table} still seats {entrant}. Record it with --forfeit.")
    if as_json:
        emit({"withdrawn": entrant.name})
    else:
        say(f"{entrant} has withdrawn from {season}. Their results stay.")


def remove(name: str, typed: str, as_json: bool) -> None:
    season = seasons.get(name)
    (player,) = entrants_named([typed], season)
    entrant = teams.entrants(season)[player.pk]
    enrolments.unenrol(season, player, by=None)
    if as_json:
        emit({"removed": entrant.name})
    else:
        say(f"Removed the entry of {entrant} from {season}.")


def _lineups(typed: list[str], season: Season) -> tuple[list[list[Player]], list[str]]:
    """The players whom each word names, and the names of those who had to be created."""
    names = [teams.split_lineup(text) if season.team_size > 1 else [text] for text in typed]
    found = [[players.get_or_create(name, by=None) for name in lineup] for lineup in names]
    created = [player.name for lineup in found for player, is_new in lineup if is_new]
    return [[player for player, _ in lineup] for lineup in found], created


def _about_slashes(created: list[str], season: Season) -> list[str]:
    return [
        f"{name} was taken as one player's name, as {season} has no teams. Teams need a season with --team-size."
        for name in created
        if "/" in name
    ]
