"""Reads stored results and rounds into the plain values that the pure `competition` functions take."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from operator import itemgetter

from django.db.models import QuerySet

from turnwright_web import competition

from ..models import Bye, Result, Season, Seat
from ..names import exact

Seating = tuple[tuple[int, ...], ...]


def confirmed() -> QuerySet[Result]:
    return Result.objects.filter(status=Result.Status.CONFIRMED)


def contests(results: QuerySet[Result]) -> Iterator[tuple[int, datetime, str, competition.Result]]:
    """Each result's id, time, game and plain value: by time played, then by order of entry."""
    facts = ("id", "played_at", "game", "lowest_wins", "table__round__number")
    members = [f"participants__{fact}" for fact in ("side", "place", "score", "forfeit", "player")]
    rows = results.order_by("played_at", "id", "participants__side").values_list(*facts, *members)
    for (pk, played_at, game, lowest_wins, number), lines in groupby(rows.iterator(5000), itemgetter(0, 1, 2, 3, 4)):
        sides = tuple(
            competition.Side(tuple(line[9] for line in side), place, None if score is None else exact(score), forfeit)
            for (_, place, score, forfeit), side in groupby(lines, itemgetter(5, 6, 7, 8))
        )
        yield pk, played_at, game, competition.Result(sides, number, lowest_wins)


def league_results(season: Season) -> list[competition.Result]:
    """What counts in the season's table: nothing unconfirmed, and nothing from the play-off."""
    results = confirmed().filter(season=season).exclude(table__round__playoff=True)
    return [result for *_, result in contests(results)]


def seatings(seats: QuerySet[Seat]) -> dict[int, list[Seating]]:
    """Each round's tables, by the round's number."""
    rows = seats.order_by("table__round__number", "table__number", "side", "position")
    tables = defaultdict(list)
    lines = rows.values_list("table__round__number", "table_id", "side", "player_id")
    for (number, _), seated in groupby(lines, itemgetter(0, 1)):
        tables[number].append(tuple(tuple(seat[3] for seat in side) for _, side in groupby(seated, itemgetter(2))))
    return tables


def league_rounds(season: Season) -> list[competition.Round]:
    published = season.rounds.filter(playoff=False).exclude(published_at=None)
    tables = seatings(Seat.objects.filter(table__round__in=published))
    byes = defaultdict(list)
    for number, kind, player in season.byes.values_list("round_number", "kind", "player"):
        byes[number, kind].append(player)
    return [
        competition.Round(
            number,
            tuple(tables[number]),
            tuple(byes[number, Bye.Kind.ASSIGNED]),
            tuple(byes[number, Bye.Kind.REQUESTED]),
        )
        for number in published.values_list("number", flat=True)
    ]
