"""Drafting, explaining and publishing rounds."""

import hashlib
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Count, Max, Sum
from django.utils import timezone

from turnwright.host import NotFound, Refusal, listing, plural
from turnwright_web import competition
from turnwright_web.common import log
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.permissions import require
from turnwright_web.competition import registry

from .. import hooks
from ..actors import By
from ..models import Bye, Enrolment, Player, Result, Round, Season, Seat
from . import (
    drafting,
    enrolments,
    games,
    groups,
    history,
    players,
    playoff_review,
    playoffs,
    seasons,
    standings,
    tables,
    teams,
)
from .season_checks import LARGEST_TABLE, MOST_ROUNDS

_MOST_NAMED = 10
_ENTRY_FACTS = ("player", "withdrawn_after", "playoff_seed", "group", "fixed_table")


class OddTables(Refusal):
    """Tables that the game can be played at, but whose sizes aren't the season's."""

    def __init__(self, warnings: list[str]) -> None:
        super().__init__(" ".join(warnings))
        self.warnings = warnings


@dataclass(frozen=True)
class Pairing:
    round: Round
    warnings: list[str] = field(default_factory=list)


@atomic_change()
def pair(
    season: Season,
    *,
    by: By,
    game: str = "",
    absent: Collection[Player] | None = None,
    team_size: int | None = None,
    number: int | None = None,
    again: bool = False,
) -> Pairing:
    """Drafts the next round. Asked twice, it gives the same round, unless its grounds have changed or `again` is set.

    `number` is the round that the caller means to pair; if that has been published meanwhile, it is returned.
    """
    require(by, "league.change_season", "pair a round")
    last = seasons.lock(season).rounds.exclude(published_at=None).last()
    following = last.number + 1 if last else 1
    if number is not None and 0 < number < following:
        return Pairing(season.rounds.get(number=number), [f"Round {number} is already published."])
    enrolments.withdraw_former_players(season, by=by)
    playoffs.refuse_while_in_doubt(season)
    if last and last.playoff and playoffs.seat_replays(last, by=by):
        return Pairing(last, ["A table was tied, so it is played again."])
    if last and number is None and not again and _is_untouched(last):
        return Pairing(last, [f"Round {last.number} has no result yet, so no further round was paired."])

    old = season.rounds.filter(published_at=None).first()
    game = games.remember(game) if game else old.game if old else ""
    new = Round(season=season, number=following, playoff=hasattr(season, "playoff"), basis=basis(season))
    new.game = seasons.terms(season, game).game
    new.team_size = team_size or (old.team_size if old else season.team_size)
    if new.playoff or season.lasting_teams:
        new.team_size = season.entrant_size
    if absent is None:
        absent = Player.everything.in_bulk(old.absent if old else []).values()
    new.absent = sorted({player.pk for player in teams.with_mates(season, players.current_all(absent))})
    if old and not again and all(getattr(old, f) == getattr(new, f) for f in ("basis", "game", "team_size", "absent")):
        return Pairing(old, loose_ends(season))
    if new.number == 1 and not new.playoff:
        drafting.draw(new)
    draft = playoffs.next_draft(season, new.game) if new.playoff else drafting.Drafter(new).next_round()
    if old:
        new.starts_at, new.due_at = old.starts_at, old.due_at
        seasons.drop_round(old)
    drafting.save(new, draft)
    log.write(by, "pair", f"Drafted round {new.number}", season=season)
    return Pairing(new, loose_ends(season))


@atomic_change()
def publish(
    round: Round, *, by: By, online: bool | None = None, any_size: bool = False, at: datetime | None = None
) -> Round:
    """Starts the match of each online table. `online` first sets that for all of them. A repeat does nothing.

    Without `any_size`, it refuses tables that are larger or smaller than the season's.
    The rounds of a whole schedule share one time `at`, by which they are known to have come out together.
    """
    require(by, "league.change_season", "publish a round")
    round = lock(round)
    if round.is_published:
        return round
    enrolments.withdraw_former_players(round.season, by=by)
    if found := problems(round):
        raise Refusal(f"{found[0]} {'Pair' if round.playoff else 'Move players or pair'} the round again.")
    if not any_size and (odd := odd_tables(round)):
        raise OddTables(odd)
    if round.playoff:
        round.tables.update(grounds=playoffs.next_grounds(round.season))
    round.tables.filter(seats=None).delete()
    round.tables.update(card_set=seasons.terms(round.season, round.game, round.number).card_set)
    if online is not None:
        round.tables.update(online=online)
    round.published_at, round.basis, round.absent = at or timezone.now(), "", []
    round.save()
    for table in round.tables.filter(online=True):
        tables.check_playable_online(round.game)
        hooks.online_tables.start(table, by)
    hooks.round_changed.send(Round, round=round)
    log.write(by, "publish", f"Published round {round.number}", season=round.season)
    return round


@atomic_change()
def unpublish(round: Round, *, by: By) -> None:
    """Makes the latest round a draft again, while nothing has happened in it."""
    require(by, "league.change_season", "take back a round")
    round = lock(round)
    season = round.season
    if not round.is_published or season.rounds.last() != round or round.playoff != hasattr(season, "playoff"):
        raise Refusal("Only the latest round can be taken back, and only once it is published.")
    if started := started_tables(round):
        raise Refusal(f"Table {min(started.values())} has a result or a move, so the round can't be taken back.")
    for table in round.tables.all():
        hooks.online_tables.void(table, by, "Its round was taken back.")
    Result.everything.filter(table__round=round).update(table=None)
    for entry in season.enrolments.filter(withdrawn_after__gte=round.number):
        season.enrolments.filter(pk=entry.pk).update(withdrawn_after=round.number - 1)
        Seat.objects.filter(table__round=round, player=entry.player_id).delete()
        round.byes.filter(player=entry.player_id).delete()
    hooks.round_changed.send(Round, round=round)
    round.published_at, round.basis = None, basis(season)
    round.absent = [player.pk for player in unseated(round)]
    round.save()
    log.write(by, "unpublish", f"Took back round {round.number}", season=season)


@atomic_change()
def discard(round: Round, *, by: By) -> None:
    require(by, "league.change_season", "discard a draft")
    if (round := lock(round)).is_published:
        raise Refusal(f"Round {round.number} is published, so it can't be discarded.")
    log.write(by, "discard", f"Discarded the draft of round {round.number}", season=round.season)
    seasons.drop_round(round)


def lock(round: Round) -> Round:
    if fresh := seasons.lock(round.season).rounds.filter(pk=round.pk).first():
        return fresh
    raise NotFound(f"That draft of round {round.number} has been replaced or discarded. Open the round again.")


def basis(season: Season) -> str:
    """A digest of what a draft depends on."""
    grounds = (
        list(Enrolment.objects.filter(season=season).values_list(*_ENTRY_FACTS)),
        list(season.byes.filter(kind=Bye.Kind.REQUESTED).values_list("round_number", "player")),
        list(season.adjustments.values_list("pk")),
        history.confirmed().filter(season=season).aggregate(Count("pk"), Max("pk"), Sum("version")),
        (season.format, season.smallest_table, season.largest_table, standings.scoring(season)),
        (season.draw, season.grouping, season.games_each, list(season.games.values_list("weight"))),
    )
    return hashlib.sha256(repr(grounds).encode()).hexdigest()


def is_stale(round: Round) -> bool:
    return not round.is_published and round.basis != basis(round.season)


def is_over(season: Season) -> bool:
    """Whether every league round that the season should have has been published."""
    if hasattr(season, "playoff") or seasons.rounds_published(season) >= (season.planned_rounds or MOST_ROUNDS):
        return True
    system = registry.pairing_systems().get(season.format)
    if not (system and system.is_complete):
        return False
    last = season.rounds.last()
    following = Round(season=season, number=seasons.rounds_published(season) + 1, game=last.game if last else "")
    following.team_size = last.team_size if last else season.team_size
    try:
        return drafting.Drafter(following).is_complete()
    except Refusal:  # Pairing will say what stands in the way.
        return False


def loose_ends(season: Season) -> list[str]:
    """What a pairing made now knows nothing of."""
    reports = seasons.unsettled(season).prefetch_related("participants")
    waiting = tables.unplayed(season).select_related("round").prefetch_related("seats")
    found = [
        *(
            f"{result} is {'disputed' if result.disputed else 'unconfirmed'}"
            f"{' and has earned no points yet' * (result.status == Result.Status.PENDING)}: {result.summary}."
            for result in reports[: _MOST_NAMED + 1]
        ),
        *(f"{table} has no result yet: {listing(table.players)}." for table in waiting[: _MOST_NAMED + 1]),
    ]
    if len(found) > _MOST_NAMED:
        found[_MOST_NAMED:] = [f"There are {reports.count() + waiting.count() - _MOST_NAMED} more like these."]
    return [*found, *playoff_review.warnings(season)]


def problems(round: Round) -> list[str]:
    """Why the round can't be played as it is seated."""
    if not (sizes := _table_sizes(round)):
        return ["The round has no table."]
    if round.playoff and not round.is_published and (problem := _playoff_problem(round, list(sizes.values()))):
        return [problem]
    suitable = seasons.table_sizes(round.season, round.game, range(2, LARGEST_TABLE + 1), round.number)
    found = [
        f"Table {number} has {size} player{'s' * (size > 1)}, and needs {listing(suitable, 'or')}."
        for number, size in sizes.items()
        if size not in suitable
    ]
    if round.team_size > 1:
        counted = round.tables.annotate(teams=Count("seats__side", distinct=True))
        found += [f"Table {table.number} has only one team." for table in counted.filter(teams=1)]
    return found


def odd_tables(round: Round) -> list[str]:
    """A warning for each table of a size that the season doesn't play at. A play-off has sizes of its own."""
    smallest, largest = round.season.smallest_table, round.season.largest_table
    return [
        f"Table {number} has {plural(size, 'player')}, but {round.season} is played at tables of "
        f"{games.span(smallest, largest)}."
        for number, size in _table_sizes(round).items()
        if not round.playoff and size > 1 and not smallest <= size <= largest
    ]


def flags(round: Round) -> tuple[competition.Flag, ...]:
    """What explains the round as it is now seated. A flag's table is an index among the tables that have seats."""
    if round.playoff:
        return ()
    data = standings.SeasonData(round.season)
    seated = data.captains.in_tables(history.seatings(Seat.objects.filter(table__round=round))[round.number])
    byes = data.captains.among(round.byes.filter(kind=Bye.Kind.ASSIGNED).values_list("player", flat=True))
    system, is_draft = registry.pairing_systems().get(round.season.format), not round.is_published
    found = competition.explain(
        seated,
        byes,
        [held for held in data.rounds if held.number < round.number],
        data.results if is_draft else (),
        points=drafting.first_column(data) if is_draft and system and system.by_points else None,
        cycles=max(system.cycles if system else 0, 1),
        apart=drafting.kept_apart(data),
    )
    # At larger tables, a round robin has people meet several times by design.
    is_design = system and system.cycles and round.season.largest_table > 2 * round.season.entrant_size
    return tuple(flag for flag in found if not (is_design and flag.kind == "rematch"))


def misplaced(round: Round) -> list[str]:
    """A warning for each player who isn't at the table that they are fixed to, and each table that mixes divisions."""
    seats = Seat.objects.filter(table__round=round).select_related("table")
    fixed = dict(round.season.enrolments.exclude(fixed_table=None).values_list("player", "fixed_table"))
    found = [
        f"{seat.player} is fixed to table {fixed[seat.player_id]}, but sits at table {seat.table.number}."
        for seat in seats.filter(player__in=fixed)
        if seat.table.number != fixed[seat.player_id]
    ]
    if not round.playoff and (division_of := groups.divisions(round.season)):
        met = {(number, division_of.get(player)) for number, player in seats.values_list("table__number", "player")}
        mixed = sorted(number for number, count in Counter(number for number, _ in met).items() if count > 1)
        found += [f"Table {number} seats players of different divisions." for number in mixed]
    return found


def unseated(round: Round) -> list[Player]:
    """Those who are in the season but have neither a seat nor a bye in this round."""
    entries = Enrolment.objects.filter(season=round.season, withdrawn_after=None).select_related("player")
    entries = entries.exclude(player__in=Seat.objects.filter(table__round=round).values("player"))
    entries = entries.exclude(player__in=round.byes.values("player"))
    return [entry.player for entry in entries.order_by("player__key")]


def started_tables(round: Round) -> dict[int, int]:
    """The numbers of the tables with a result or a move, by id."""
    numbers = dict(round.tables.values_list("pk", "number"))
    played = set(seasons.live_results(round.season).filter(table__round=round).values_list("table", flat=True))
    moved = {pk for pk, match in hooks.online_tables.matches(list(numbers)).items() if match.has_move}
    return {pk: number for pk, number in numbers.items() if pk in played | moved}


def _playoff_problem(draft: Round, sizes: list[int]) -> str:
    seated = {player for table in draft.tables.all() for player in table.players}
    resting = {bye.player for bye in draft.byes}
    if seated | resting != set(teams.players_of(playoffs.alive(draft.season) or ())):
        return "This draft doesn't seat the players who are now in the play-off."
    is_final = len(sizes) == 1 and not draft.byes.exists()
    if is_stale(draft) and not is_final and min(sizes) <= draft.season.playoff.advance * draft.team_size:
        return "This draft has a table at which nobody would be knocked out."
    return ""


def _table_sizes(round: Round) -> dict[int, int]:
    """How many sit at each table that isn't empty, by its number."""
    counted = round.tables.annotate(size=Count("seats")).filter(size__gt=0)
    return dict(counted.order_by("number").values_list("number", "size"))


def _is_untouched(last: Round) -> bool:
    """A schedule can be published ahead; any other round follows from the one before."""
    system = registry.pairing_systems().get(last.season.format)
    ahead = (system and system.schedule and not last.playoff) or last.season.rounds.filter(published_at=None).exists()
    return not ahead and not seasons.live_results(last.season).filter(table__round=last).exists()
