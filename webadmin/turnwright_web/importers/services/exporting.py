"""Writes results and standings as CSV, xlsx or JSON, in the shapes that `reading.exported` reads back."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Q, QuerySet

from turnwright.host import Refusal, listing
from turnwright_web import competition
from turnwright_web.common import names
from turnwright_web.common.permissions import Actor, require
from turnwright_web.league.models import Enrolment, Player, Playoff, Result, Season, Table
from turnwright_web.league.rules_file import GameRules
from turnwright_web.league.services import classification, games, history, results, standings
from turnwright_web.league.services.seasons import get as get_season

from ..reading import archive
from ..reading.exported import COLUMNS, guarded
from . import standings_sheets, tournament_report
from .standings_sheets import Rows

FORMATS = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
    "trf": "text/plain; charset=utf-8",
}

_MOST_SHEET_ROWS = 1_048_576
_FACTS = ("id", "played_at", "season", "game", "lowest_wins", "note", "table__round__number", "table__number")
_SIDE = ("side", "place", "score", "faction", "forfeit", "resigned")


def export(kind: str, season: Season | None = None, *, only_standings: bool = False) -> bytes:
    """Confirmed results and standings: of one season, or of the whole league."""
    if kind not in FORMATS:
        raise Refusal(f"An export's name must end in {listing([f'.{ending}' for ending in FORMATS], 'or')}.")
    seasons = [season] if season else list(Season.objects.order_by("id"))
    chosen = history.confirmed().filter(season=season) if season else history.confirmed()
    if kind == "trf":
        return tournament_report.write(season, chosen)
    if kind == "json":
        return _standings_json(seasons) if only_standings else _archive_json(season, seasons, chosen)
    if kind == "csv":
        return _csv(standings_sheets.together(seasons) if only_standings else _result_rows(chosen))
    sheets = {} if only_standings else {"Results": _result_rows(chosen)}
    return _xlsx(sheets | standings_sheets.apart(seasons))


def export_by_name(kind: str, season: str, *, only_standings: bool) -> bytes:
    return export(kind, get_season(season) if season else None, only_standings=only_standings)


def omissions(kind: str, season_name: str = "") -> list[str]:
    """What a JSON export leaves behind, although its seasons depend on it."""
    if kind != "json":
        return []
    seasons = Season.objects.filter(Q(games__card_set__isnull=False) | Q(games__switches__card_set__isnull=False))
    if season_name:
        seasons = seasons.filter(pk=get_season(season_name).pk)
    return [
        f"The export doesn't hold the card sets of {season}. Export those apart, and choose them again after importing."
        for season in seasons.distinct()
    ]


def results_csv(selected: QuerySet[Result], *, by: Actor) -> bytes:
    require(by, "importers.view_import", "export")
    chosen = history.confirmed().filter(pk__in=selected.values("pk"))
    if not chosen.exists():
        raise Refusal("Only confirmed results can be exported, and none of those is confirmed.")
    return _csv(_result_rows(chosen))


def roster_csv(selected: QuerySet[Player], *, by: Actor) -> bytes:
    require(by, "importers.view_import", "export")
    return _csv([("name", "email"), *selected.values_list("name", "email")])


def _results(chosen: QuerySet[Result]) -> Iterator[dict[str, Any]]:
    """The results as the JSON export holds them, in the order that ratings replay them."""
    members = [f"participants__{fact}" for fact in (*_SIDE, "player__name", "label", "bot")]
    lines = chosen.order_by("played_at", "id", "participants__side", "participants__id").values_list(*_FACTS, *members)
    seasons = Season.objects.in_bulk()
    zones = {pk: results.zone_of(seasons.get(pk)) for pk in (0, *seasons)}
    for (_, at, season_id, game, lowest_wins, note, round, table), rows in groupby(
        lines.iterator(5000), itemgetter(*range(8))
    ):
        sides = []
        for (_, place, score, faction, forfeit, resigned), mates in groupby(rows, itemgetter(*range(8, 14))):
            side: dict[str, Any] = {"place": place, "players": []}
            for *_, name, label, bot in mates:
                side.setdefault("players" if name else "bots" if bot else "guests", []).append(name or label)
            details = {"faction": faction, "forfeit": forfeit, "resigned": resigned}
            side["score"] = None if score is None else competition.plain_number(score)
            sides.append(side | {key: value for key, value in details.items() if value})
        yield {
            "played_at": at.astimezone(zones[season_id or 0]).isoformat(),
            "game": game,
            "season": seasons[season_id].name if season_id else "",
            "round": round,
            "table": table,
            "lowest_wins": lowest_wins,
            "note": note,
            "sides": sides,
        }


def _result_rows(chosen: QuerySet[Result]) -> Rows:
    yield COLUMNS
    titles = games.titles()
    for number, result in enumerate(_results(chosen), 1):
        about = number, result["played_at"], result["season"], titles.get(result["game"], result["game"])
        last = "yes" if result["lowest_wins"] else "", " ".join(result["note"].split())
        for position, side in enumerate(result["sides"], 1):
            ending = "forfeit" if "forfeit" in side else "resigned" if "resigned" in side else ""
            for listed, kind in ("players", "player"), ("guests", "guest"), ("bots", "bot"):
                for name in side.get(listed, ()):
                    how = side["place"], side["score"], side.get("faction", ""), kind, ending
                    yield (*about, position, name, *how, *last)


def _csv(rows: Rows) -> bytes:
    def cell(value: str | float | None) -> str:
        if isinstance(value, str):
            return guarded(value)
        text = names.figure(value) if isinstance(value, float) else "" if value is None else str(value)
        return text + "0" * (text[-4:-3] == ".")  # 1.234 could be read as thousands

    # Excel needs the byte-order mark to read UTF-8. Where it splits on semicolons, quotes keep a name in one piece.
    out = io.TextIOWrapper(data := io.BytesIO(), "utf-8-sig", newline="")
    plain, careful = csv.writer(out), csv.writer(out, quoting=csv.QUOTE_ALL)
    for row in rows:
        cells = list(map(cell, row))
        (careful if ";" in "".join(cells) else plain).writerow(cells)
    out.flush()
    return data.getvalue()


def _xlsx(sheets: dict[str, Rows]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def cell(sheet: Any, value: str | float | None) -> Any:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        # Text shaped like the format's own escape is escaped in turn, and XML can't hold the rest at all.
        text = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", re.sub("[\x00-\x1f\ufffe\uffff]", "\ufffd", value))
        if text[0] not in "=+-@#":
            return text
        kept = WriteOnlyCell(sheet, text)
        kept.data_type, kept.quotePrefix = "s", True
        return kept

    book = Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for letter, width in (
            {"B": 26, "C": 16, "D": 20, "F": 20}.items() if title == "Results" else (("A", 20), ("C", 20))
        ):
            sheet.column_dimensions[letter].width = width
        for number, row in enumerate(rows, 1):
            if number > _MOST_SHEET_ROWS:
                raise Refusal("There are more results than a worksheet can hold. Export one season, or use JSON.")
            sheet.append([cell(sheet, value) for value in row])
    book.save(data := io.BytesIO())
    return data.getvalue()


def _standings_json(seasons: Sequence[Season]) -> bytes:
    tables = [{"name": one.name, **classification.as_json(standings.Standings(one))} for one in seasons]
    return json.dumps({"seasons": tables}, ensure_ascii=False, indent=1).encode()


def _archive_json(season: Season | None, seasons: Sequence[Season], chosen: QuerySet[Result]) -> bytes:
    people = Player.objects.filter(enrolments__season=season) if season else Player.objects.all()
    head = archive.Archive(
        players=[
            archive.ArchivedPlayer(
                name=player.name,
                email=player.email,
                aliases=[other.name for other in (*player.aliases.all(), *player.duplicates.all())],
            )
            for player in people.order_by("id").prefetch_related("aliases", "duplicates")
        ],
        seasons=[_archived(one) for one in seasons],
    )
    lines = b",\n  ".join(json.dumps(result, ensure_ascii=False).encode() for result in _results(chosen))
    return head.model_dump_json(indent=1).encode().removesuffix(b"\n}") + b',\n "results": [\n  %b\n ]\n}\n' % lines


def _archived(season: Season) -> archive.ArchivedSeason:
    def of(model: Any, row: object, **changed: object) -> Any:
        return model(**{name: getattr(row, name) for name in model.model_fields if name not in changed}, **changed)

    def seated(table: Table) -> Any:
        replayed = table.replay_of and (table.replay_of.round.number, table.replay_of.number)
        seats = [(seat.player.name, seat.side) for seat in table.seats.all()]
        return of(archive.ArchivedTable, table, seats=seats, replay_of=replayed)

    published = season.rounds.exclude(published_at=None).prefetch_related("tables__seats__player")
    numbers = {held.number for held in published}
    playoff = Playoff.objects.filter(season=season).first()
    table = standings.Standings(season)
    return archive.ArchivedSeason(
        name=season.name,
        settings=of(archive.Settings, season),
        closed_at=season.closed_at,
        games=[of(GameRules, row) for row in season.games.all()],
        groups=[of(archive.ArchivedGroup, group) for group in season.groups.all()],
        enrolments=[
            of(archive.ArchivedEnrolment, entry, player=entry.player.name, group=str(entry.group or ""))
            for entry in Enrolment.objects.filter(season=season).select_related("player", "group")
        ],
        rounds=[of(archive.ArchivedRound, held, tables=list(map(seated, held.tables.all()))) for held in published],
        byes=[
            of(archive.ArchivedBye, bye, round=bye.round_number, player=bye.player.name)
            for bye in season.byes.select_related("player")
            if bye.round_number in numbers or bye.kind == "requested"
        ],
        adjustments=[
            of(archive.ArchivedAdjustment, change, player=change.player.name)
            for change in season.adjustments.select_related("player")
        ],
        playoff=playoff and of(archive.ArchivedPlayoff, playoff),
        standings=[row.as_json() for row in table.rows],
        squads=[row.as_json() for row in table.squads],
        classification=[finisher.as_json() for finisher in classification.final(season, table)],
    )
