"""Starting a season from the one before: its rules, its entrants, and who goes up and down."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from turnwright.host import Refusal, listing, plural
from turnwright_web import competition
from turnwright_web.common import log
from turnwright_web.common.locking import atomic_change, reload
from turnwright_web.common.parsing import checked_text
from turnwright_web.common.permissions import require

from ..actors import By, require_impartial
from ..models import Enrolment, Group, Player, Season
from . import groups, players, rounds, seasons, standings, teams
from .teams import Entrant

_NOT_COPIED = ("name", "starts_on", "ends_on")


class UndecidedMove(Refusal):
    """These entrants are level across the line for going up or down, and only `places` of them can be above it."""

    def __init__(self, level: list[Entrant], places: int) -> None:
        super().__init__(
            f"{listing(level)} are level where the line for going up or down falls, and {places} of them can be "
            "above it. Choose who."
        )
        self.players, self.places = level, places


@dataclass(frozen=True)
class Move:
    entrant: Entrant
    old: Group
    new: Group

    def __str__(self) -> str:
        return f"{self.entrant} goes {'up' if self.new.tier < self.old.tier else 'down'} from {self.old} to {self.new}"


@dataclass(frozen=True)
class NextSeason:
    season: Season
    moves: list[Move]
    warnings: list[str]


@atomic_change()
def create(
    old: Season,
    name: str,
    *,
    by: By,
    up: int | None = None,
    down: int | None = None,
    chosen: Collection[Player] = (),
    passed_over: Collection[Player] = (),
    reason: str = "",
) -> NextSeason:
    """Those who withdrew are left out. In a tie, `chosen` players come first and `passed_over` last, for `reason`."""
    require(by, "league.add_season", "create a season")
    reload(old, f"{old} has been deleted.")
    if (up or down) and not old.has_divisions:
        raise Refusal(f"{old} has no divisions, so nobody can go up or down.")
    settings = {setting: getattr(old, setting) for setting in seasons.SETTINGS if setting not in _NOT_COPIED}
    settings |= {"promoted": old.promoted if up is None else up, "relegated": old.relegated if down is None else down}
    played = [seasons.terms(old, game) for game in old.games.values_list("game", flat=True)]
    new = seasons.create(name, by=by, games=played, demo=old.demo, **settings)

    table = standings.Standings(old)
    entries = list(Enrolment.objects.filter(season=old).select_related("player", "group"))
    left = {table.entrants[one.player_id] for one in entries if one.is_withdrawn or one.player.name_removed}
    moves = _moves(table, new, left, chosen, passed_over, by) if old.has_divisions else []
    moved_to = {move.entrant: move.new for move in moves}
    copies = {group: new.groups.create(name=group.name, tier=group.tier) for group in old.groups.all()}
    for entry in entries:
        if (entrant := table.entrants[entry.player_id]) not in left:
            group = moved_to.get(entrant, entry.group)
            kept = {"player": entry.player, "team": entry.team, "fixed_table": entry.fixed_table}
            new.enrolments.create(group=group and copies[group], **kept)
    groups.drop_empty(new)
    after = {"moves": "; ".join(f"{log.mention(move.entrant.pk)}: {move.old} to {move.new}" for move in moves)}
    text, reason = f"Carried the entrants of {old} into {new}", checked_text(reason, "reason")
    log.write(by, "next-season", text, reason=reason, after=after if moves else None, season=new)
    return NextSeason(new, moves, _warnings(table, moves, left))


def _moves(
    table: standings.Standings,
    new: Season,
    left: Collection[Entrant],
    chosen: Collection[Player],
    passed_over: Collection[Player],
    by: By,
) -> list[Move]:
    data = table.data
    data.require_workable()
    divisions = {group.pk: group for group in data.groups if group}
    rows = {pk: [row for row in data.standings if data.group_of.get(row.player) == divisions[pk]] for pk in divisions}
    first, last = (teams.with_mates(table.season, players.current_all(some)) for some in (chosen, passed_over))
    require_impartial(by, "league.add_season", [*first, *last], "decide a tie between divisions")
    try:
        placed = competition.next_divisions(
            rows,
            {pk: group.tier for pk, group in divisions.items()},
            up=new.promoted,
            down=new.relegated,
            leaving={entrant.pk for entrant in left},
            preferred={player.pk for player in first},
            passed_over={player.pk for player in last},
        )
    except competition.TieAtLine as tie:
        raise UndecidedMove([table.entrants[player] for player in tie.players], tie.places) from None
    moves = (Move(table.entrants[one], data.group_of[one], divisions[division]) for one, division in placed.items())
    return [move for move in moves if move.old != move.new]


def _warnings(table: standings.Standings, moves: list[Move], left: Collection[Entrant]) -> list[str]:
    old, found = table.season, []
    if left:
        found.append(f"Left out, because they withdrew: {listing(sorted(left, key=str))}.")
    if not old.has_divisions:
        return found
    before: Mapping[Group, int] = Counter(row.group for row in table.rows if row.group)
    after = Counter(row.group for row in table.rows if row.group and row.entrant not in left)
    after.subtract(move.old for move in moves)
    after.update(move.new for move in moves)
    found += [
        f"{group} now has {plural(after[group], 'entrant')}, and had {size}."
        for group, size in before.items()
        if after[group] != size
    ]
    if not old.is_closed and (rounds.loose_ends(old) or (old.is_paired and not rounds.is_over(old))):
        found.append(f"{old} isn't over. The moves follow its table as it is now, and won't change with it.")
    return found
