"""Writes a season as FIDE's tournament report (TRF16)."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet

from turnwright.host import Refusal
from turnwright_web.league.models import Participant, Result, Season
from turnwright_web.league.services import standings

from ..reading.chess import TRF_POINTS, TRF_ROUND_WIDTH, TRF_ROUNDS_AT

_MOST_PLAYERS, _MOST_ROUNDS, _LONGEST_NAME = 9999, 99, 33


class _Entry(NamedTuple):
    """One round of one player."""

    opponent: int | None = None
    colour: str = "-"
    result: str = "Z"


def write(season: Season | None, chosen: QuerySet[Result]) -> bytes:
    if season is None:
        raise Refusal("A tournament report covers one season. Choose the season.")
    entries, days = _rounds(season, chosen)
    names = dict(season.enrolments.order_by("id").values_list("player", "player__name"))
    last = max((number for own in entries.values() for number in own), default=0)
    if len(names) > _MOST_PLAYERS or last > _MOST_ROUNDS:
        raise Refusal(f"{season} has more players or rounds than a tournament report can hold. Export it as CSV.")
    numbers = {player: number for number, player in enumerate(names, 1)}
    ranks = {row["player"]: row["rank"] for row in (one.as_json() for one in standings.table(season))}
    lines = [f"012 {season.name}"]
    if days:
        lines += [f"042 {min(days.values()):%Y/%m/%d}", f"052 {max(days.values()):%Y/%m/%d}"]
    dates = (f"{days[number]:%y/%m/%d}" if number in days else "" for number in range(1, last + 1))
    lines += [f"062 {len(names)}", "132".ljust(TRF_ROUNDS_AT) + "".join(day.ljust(TRF_ROUND_WIDTH) for day in dates)]
    for player, name in names.items():
        own = [entries[player].get(number, _Entry()) for number in range(1, last + 1)]
        points = sum(TRF_POINTS[entry.result] for entry in own)
        line = f"001 {numbers[player]:>4}      {name[:_LONGEST_NAME]:<66}{points:4.1f} {ranks.get(name) or '':>4}"
        cells = (f"  {numbers.get(entry.opponent or 0, '0000'):>4} {entry.colour} {entry.result}" for entry in own)
        lines.append(line + "".join(cells))
    return "".join(f"{line.rstrip()}\r\n" for line in lines).encode()


def _rounds(season: Season, chosen: QuerySet[Result]) -> tuple[dict[int, dict[int, _Entry]], dict[int, date]]:
    """Each player's entries by round, and each round's first day. An unpaired game takes the next free round."""
    entries: dict[int, dict[int, _Entry]] = defaultdict(dict)
    days: dict[int, date] = {}
    published = set(season.rounds.exclude(published_at=None).values_list("number", flat=True))
    for bye in season.byes.filter(round_number__in=published):
        code = (
            "U" if bye.kind == "assigned" else "H" if bye.kind == "requested" and season.requested_bye_points else "Z"
        )
        entries[bye.player_id][bye.round_number] = _Entry(result=code)
    results = chosen.order_by("played_at", "id").select_related("table__round")
    for result in results.prefetch_related("participants", "table__seats"):
        both = list(result.participants.all())
        ids = [member.player_id for member in both if member.player_id]
        if len(both) != 2 or len(ids) != 2:
            raise Refusal(f"A tournament report holds games between two players, and {result} isn't one. Use CSV.")
        colours: dict[int, str] = {}
        if result.table:
            number = result.table.round.number
            colours = {seat.player_id: "b" if seat.position else "w" for seat in result.table.seats.all()}
        else:
            number = 1 + max([0, *published, *entries[ids[0]], *entries[ids[1]]])
        days.setdefault(number, result.played_at.astimezone(season.zone).date())
        for own, other in (0, 1), (1, 0):
            entries[ids[own]][number] = _Entry(ids[other], colours.get(ids[own], "-"), _code(both[own], both[other]))
    return entries, days


def _code(own: Participant, other: Participant) -> str:
    if own.forfeit or other.forfeit:
        return "-" if own.forfeit else "+"
    return "=" if own.place == other.place else "1" if own.place < other.place else "0"
