"""Editing a round by hand: a draft freely, and a published round where nothing has been played."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db.models import Max

from turnwright.host import Refusal, listing
from turnwright_web.common import log
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.permissions import require

from .. import hooks
from ..actors import By
from ..models import Bye, Enrolment, Player, Result, Round, Seat, Table
from . import rounds, seasons, teams
from .players import current_all

NEW_TABLE, ABSENT = "new", "absent"


@atomic_change()
def swap(round: Round, one: Player, other: Player, *, by: By) -> None:
    """Each takes the other's place, be it a seat, a bye or an absence."""
    one, other = current_all([one, other])
    ones, others = (teams.with_mates(round.season, [player]) for player in (one, other))
    if len(ones) != len(others):
        raise Refusal(f"{round.season} is played by lasting teams, so only two of its teams can be swapped.")
    counterpart = dict(zip([*ones, *others], [*others, *ones], strict=True))
    with _editing(round, [*ones, *others], by, any_size=False) as (round, _):
        seats = list(Seat.objects.filter(table__round=round, player__in=counterpart))
        byes = list(round.byes.filter(player__in=counterpart))
        if round.playoff and len(seats) + len(byes) != len(counterpart):
            raise Refusal("Only players who are still in the play-off can be swapped.")
        for bye in byes:
            if bye.kind == Bye.Kind.REQUESTED and not seats:
                raise Refusal(f"Neither has a seat, and only {bye.player} asked for that bye. Move them instead.")
            if bye.kind == Bye.Kind.REQUESTED:
                bye.kind = Bye.Kind.ASSIGNED  # Whoever gives up their seat didn't ask to.
        places: list[Seat | Bye] = [*seats, *byes]
        for place in places:
            place.delete()
        for place in places:
            place.player = counterpart[place.player]
            place.save()
    text = f"Swapped {log.mention(one)} and {log.mention(other)} in round {round.number}"
    log.write(by, "reseat", text, season=round.season)


@atomic_change()
def move(round: Round, players: Sequence[Player], to: int | str, *, by: By, any_size: bool = False) -> None:
    """`to` is a table's number, `NEW_TABLE`, `ABSENT` or a kind of bye. `any_size` is as in `rounds.publish`."""
    players = teams.with_mates(round.season, current_all(players))
    with _editing(round, players, by, any_size=any_size) as (round, touched):
        if round.playoff:
            raise Refusal("In a play-off, players can only be swapped.")
        Seat.objects.filter(table__round=round, player__in=players).delete()
        round.byes.filter(player__in=players).delete()
        if to in Bye.Kind.values:
            for player in players:
                round.season.byes.create(round_number=round.number, player=player, kind=str(to))
            where = "to wait" if to == Bye.Kind.WAITING else f"to a{' requested' * (to == Bye.Kind.REQUESTED)} bye"
        elif to == ABSENT:
            where = "to the absent"
        else:
            table = _new_table(round) if to == NEW_TABLE else _table(round, to)
            touched.add(table.pk)
            for player in players:
                _seat(table, player)
            where = f"to table {table.number}"
    text = f"Moved {listing(map(log.mention, players))} {where} in round {round.number}"
    log.write(by, "reseat", text, season=round.season)


@contextmanager
def _editing(round: Round, players: Sequence[Player], by: By, *, any_size: bool) -> Iterator[tuple[Round, set[int]]]:
    """Checks an edit before and after, and deals again at the online tables that it touched."""
    require(by, "league.change_season", "reseat players")
    round = rounds.lock(round)
    if not players or len(set(players)) < len(players):
        raise Refusal("Choose the players to move, each once.")
    entries = Enrolment.objects.filter(season=round.season, player__in=players)
    playing = {entry.player_id for entry in entries if not entry.is_withdrawn}
    touched = set(Seat.objects.filter(table__round=round, player__in=players).values_list("table", flat=True))
    started, was_stale = rounds.started_tables(round), rounds.is_stale(round)
    accepted = rounds.odd_tables(round)
    yield round, touched

    for player in players:
        has_bye = round.byes.filter(player=player).exists()
        if player.pk not in playing and (has_bye or round.tables.filter(seats__player=player).exists()):
            raise Refusal(f"{player} isn't playing in {round.season}. Enrol them first.")
    if locked := touched & set(started):
        raise Refusal(f"Table {started[min(locked)]} has a result or a move, so it can't be reseated.")
    if round.is_published and (found := rounds.problems(round)):
        raise Refusal(f"That doesn't fit. {found[0]} Move several players at once, or swap two.")
    odd = rounds.odd_tables(round) if round.is_published and not any_size else []
    if newly_odd := [warning for warning in odd if warning not in accepted]:
        raise rounds.OddTables(newly_odd)
    for table in round.tables.filter(pk__in=touched):
        _settle(table, by)
    if round.is_published:
        hooks.round_changed.send(Round, round=round)
    else:
        moved = {player.pk for player in players}
        round.absent = [player.pk for player in rounds.unseated(round) if player.pk in {*round.absent, *moved}]
        round.basis = round.basis if was_stale else rounds.basis(round.season)
        round.save()


def _settle(table: Table, by: By) -> None:
    hooks.online_tables.void(table, by, "Its table was reseated.")
    if not table.seats.exists():
        Result.everything.filter(table=table).update(table=None)
        table.delete()
    elif table.online and table.round.is_published:
        hooks.online_tables.start(table, by)


def _table(round: Round, number: int | str) -> Table:
    for table in round.tables.all():
        if str(table.number) == str(number):
            return table
    raise Refusal(f"Round {round.number} has no table {str(number)[:20]}.")


def _new_table(round: Round) -> Table:
    return round.tables.create(
        number=(round.tables.aggregate(last=Max("number"))["last"] or 0) + 1,
        online=round.tables.exists() and not round.tables.filter(online=False).exists(),
        card_set=seasons.terms(round.season, round.game, round.number).card_set,
    )


def _seat(table: Table, player: Player) -> None:
    """In a team round, the player joins a team that is short."""
    seats = list(table.seats.all())
    sides = Counter(seat.side for seat in seats)
    short = [side for side, size in sides.items() if size < table.round.team_size]
    position = max((seat.position for seat in seats), default=-1) + 1
    table.seats.create(player=player, position=position, side=min(short, default=max(sides, default=-1) + 1))
