"""A season's groups: divisions, squads, or people to keep apart."""

from collections import Counter
from collections.abc import Collection, Iterable

from django.db import IntegrityError
from django.db.models import Q

from turnwright.host import Refusal, listing
from turnwright_web.common import log, names
from turnwright_web.common.locking import atomic_change, reload
from turnwright_web.common.permissions import require

from ..actors import By
from ..models import Enrolment, Group, Player, Season
from . import seasons, teams
from .players import current_all

LOWEST_TIER = 100


@atomic_change()
def place(season: Season, players: Iterable[Player], name: str, *, by: By, tier: int | None = None) -> list[Player]:
    """Puts entrants in the group of that name, which is made if need be, or with no name in none.

    Returns those for whom that changed something. A group that nobody is left in goes.
    """
    require(by, "league.change_season", "put players in a group")
    players = teams.with_mates(seasons.lock(season), current_all(players))
    entries = Enrolment.objects.filter(season=season, player__in=players)
    if strangers := set(players) - {entry.player for entry in entries.select_related("player")}:
        raise Refusal(f"{min(strangers, key=str)} isn't enrolled in {season}. Enrol them first.")
    group = _find_or_add(season, name, tier) if names.tidy(name) else None
    if group and tier not in (None, group.tier):
        update(group, by=by, name=group.name, tier=tier or 0)
    moving = [entry for entry in entries.select_related("player", "group") if entry.group != group]
    if season.has_divisions:
        _check_unplayed(season, [entry.player for entry in moving if entry.group])
    entries.update(group=group)
    drop_empty(season)
    if moved := [entry.player for entry in moving]:
        text = f"Put {listing(map(log.mention, moved))} in {f'the group {group}' if group else 'no group'}"
        log.write(by, "group", text, season=season, player=moved[0] if len(moved) == 1 else None)
    return moved


@atomic_change()
def update(group: Group, *, by: By, name: str, tier: int) -> None:
    require(by, "league.change_season", "change a group")
    reload(group, "That group has been removed.")
    season, before = seasons.lock(group.season), {"name": group.name, "tier": str(group.tier)}
    group.name, group.tier = names.checked(name, "group"), _checked_tier(tier)
    try:
        group.save()
    except IntegrityError:
        raise Refusal(f"{season} already has a group called {group}. Choose another name.") from None
    if (after := {"name": group.name, "tier": str(group.tier)}) != before:
        log.write(by, "group", f"Changed the group {group}", before=before, after=after, season=season)


def drop_empty(season: Season) -> None:
    season.groups.filter(enrolments=None).delete()


def divisions(season: Season) -> dict[int, Group]:
    """Each player's division, by the player's id."""
    if not season.has_divisions:
        return {}
    entries = Enrolment.objects.filter(season=season).select_related("group")
    return {entry.player_id: entry.group for entry in entries if entry.group}


def check_one_division(season: Season, playing: Collection[Player]) -> None:
    division_of = divisions(season)
    if len(found := {division_of.get(player.pk): player for player in playing}) > 1:
        where = listing(f"{player} is in {division or 'no division'}" for division, player in found.items())
        raise Refusal(f"In {season}, people play within their division, but {where}. Record it outside the season.")


def _find_or_add(season: Season, name: str, tier: int | None) -> Group:
    if not season.grouping:
        raise Refusal(f"{season} has no groups. Say in its settings what they are: divisions, squads or people apart.")
    if tier is not None and not season.has_divisions:
        raise Refusal(f"Only divisions have tiers, and {season} has none.")
    name = names.checked(name, "group")
    if group := season.groups.filter(key=names.key_of(name)).first():
        return group
    return season.groups.create(name=name, tier=_next_tier(season) if tier is None else _checked_tier(tier))


def _next_tier(season: Season) -> int:
    """The highest tier that has room for another division."""
    if not season.has_divisions:
        return 1
    filled, tier = Counter(season.groups.values_list("tier", flat=True)), 1
    while filled[tier] >= season.tier_growth ** (tier - 1):
        tier += 1
    return _checked_tier(tier)


def _checked_tier(tier: int) -> int:
    if not 1 <= tier <= LOWEST_TIER:
        raise Refusal(f"A tier is a number from 1, the top, to {LOWEST_TIER}.")
    return tier


def _check_unplayed(season: Season, leaving: Collection[Player]) -> None:
    has_result = Q(participations__result__in=seasons.live_results(season))
    has_seat = Q(table_seats__table__round__in=season.rounds.exclude(published_at=None))
    if settled := Player.objects.filter(has_result | has_seat, pk__in=[player.pk for player in leaving]).first():
        raise Refusal(
            f"{settled} already has a table or a result in their division, so can't leave it. "
            "Take back its rounds and void its results first."
        )
