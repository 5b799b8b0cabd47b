"""Reads stored results and rounds into the plain values that the pure `competition` functions take."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import cache
from itertools import groupby
from operator import itemgetter

from django.db.models import QuerySet

from turnwright_web import competition
from turnwright_web.common.names import exact

from ..models import Bye, Result, Season, Seat

Seating = tuple[tuple[int, ...], ...]
_CHUNK = 5000


def confirmed() -> QuerySet[Result]:
    return Result.objects.filter(status=Result.Status.CONFIRMED)


def plain(results: QuerySet[Result], weights: Mapping[str, float] | None = None) -> dict[int, competition.Result]:
    """Each result's plain value, by id: by time played, then by order of entry. `weights` are by game."""
    members = [f"participants__{fact}" for fact in ("side", "place", "score", "forfeit", "player")]
    rows = results.order_by("played_at", "id", "participants__side").values_list(
        "id", "table__round__number", "lowest_wins", "game", *members
    )
    weight_of = {game: exact(weight) for game, weight in (weights or {}).items()}
    found, number_of = {}, cache(lambda score: None if score is None else exact(score))
    for (pk, round_number, lowest_wins, game), lines in groupby(rows.iterator(_CHUNK), itemgetter(0, 1, 2, 3)):
        sides: list[competition.Side] = []
        previous = None
        for _, _, _, _, side, place, score, forfeit, player in lines:
            players = (*sides.pop().players, player) if side == previous else (player,)
            sides.append(competition.Side(players, place, number_of(score), forfeit))
            previous = side
        found[pk] = competition.Result(tuple(sides), round_number, lowest_wins, weight_of.get(game, 1))
    return found


def contests(results: QuerySet[Result]) -> list[tuple[int, datetime, str, competition.Result]]:
    """Each result's id, time, game and plain value: by time played, then by order of entry."""
    values = plain(results)
    played = results.order_by("played_at", "id").values_list("id", "played_at", "game")
    return [(pk, at, game, values[pk]) for pk, at, game in played.iterator(_CHUNK) if pk in values]


def league_results(season: Season) -> dict[int, competition.Result]:
    """What counts in the season's table: nothing unconfirmed, and nothing from the play-off."""
    weights = dict(season.games.values_list("game", "weight"))
    return plain(confirmed().filter(season=season).exclude(table__round__playoff=True), weights)


def seatings(seats: QuerySet[Seat]) -> dict[int, list[Seating]]:
    """Each round's tables, by the round's number."""
    rows = seats.order_by("table__round__number", "table__number", "side", "position")
    tables = defaultdict(list)
    lines = rows.values_list("table__round__number", "table_id", "side", "player_id")
    for (number, _), seated in groupby(lines, itemgetter(0, 1)):
        sides: dict[int, tuple[int, ...]] = {}
        for _, _, side, player in seated:
            sides[side] = (*sides.get(side, ()), player)
        tables[number].append(tuple(sides.values()))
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
            tuple(byes[number, Bye.Kind.WAITING]),
        )
        for number in published.values_list("number", flat=True)
    ]


class Captains:
    """Rewrites results and rounds so that each lasting team is its captain alone."""

    def __init__(self, teams: Mapping[int, tuple[int, ...]]) -> None:
        self._teams = teams

    def of(self, player: int) -> int:
        return self._teams.get(player, (player,))[0]

    def among(self, players: Iterable[int | None]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(self.of(player) for player in players if player is not None))

    def in_tables(self, tables: Iterable[Seating]) -> tuple[Seating, ...]:
        return tuple(tuple(map(self.among, table)) for table in tables)

    def in_result(self, result: competition.Result) -> competition.Result:
        return result._replace(sides=tuple(side._replace(players=self.among(side.players)) for side in result.sides))

    def in_round(self, held: competition.Round) -> competition.Round:
        resting = map(self.among, (held.byes, held.requested, held.waiting))
        return competition.Round(held.number, self.in_tables(held.tables), *resting)
