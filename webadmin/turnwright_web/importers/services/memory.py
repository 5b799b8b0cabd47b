"""Remembers how a club's sheet is read, and whom an app's player ids mean. It stores no names."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from turnwright.host import Refusal, digest
from turnwright_web.common.names import key_of
from turnwright_web.league.models import Batch, Player

from ..models import AppPlayer, SheetChoices
from ..reading.columns import HeadedGrid
from ..reading.files import check_kind, headed_sheets
from ..reading.plays import Answer, Choices

_ALWAYS = ("game", "lowest_wins", "separator", "header_row", "layout", "slash")
# What a later file shows for itself outranks these.
_IF_ASKED = ("date_order", "decimal", "encoding")


class SheetMemory:
    """What is remembered for one file's headings. A sheet without any is known by its first row."""

    def __init__(self, data: bytes) -> None:
        check_kind(data)
        try:
            self._sheets = headed_sheets(data)
        except Refusal:  # Reading the file will say why.
            self._sheets = {}
        tops = {digest(_top_row(table)) for table in self._sheets.values()}
        self.headings = digest(sorted(tops)) if tops else ""

    @cached_property
    def _stored(self) -> dict[str, Any]:
        latest = SheetChoices.objects.filter(headings=self.headings).exclude(batch__shown=False).order_by("id").last()
        return latest.choices if latest else {}

    def recalled(self, given: Choices) -> Answer:
        """The remembered choices that aren't made afresh. Columns and their layout go together."""
        found = {name: value for name, value in self._stored.items() if name in (*_ALWAYS, "columns")}
        if given.columns or given.layout:
            found = {name: value for name, value in found.items() if name not in ("columns", "layout")}
        # A workbook that has gained a sheet may have moved on to it.
        sheets = [name for name in self._sheets if self._sheet_hash(name) == self._stored.get("sheet")]
        found["sheet"] = next(iter(sheets), "")
        return {name: value for name, value in found.items() if _is_made(value) and not _is_made(getattr(given, name))}

    def answer_to(self, choice: str) -> Answer:
        return {choice: self._stored[choice]} if choice in _IF_ASKED and choice in self._stored else {}

    def to_remember(self, choices: Choices, sheet: str, roles: dict[str, list[str]]) -> dict[str, Any]:
        """`roles` are the chosen columns, by number."""
        kept = {name: self._stored[name] for name in _IF_ASKED if name in self._stored}
        made = {name: getattr(choices, name) for name in (*_ALWAYS, *_IF_ASKED)}
        made |= {"columns": roles, "sheet": choices.sheet and self._sheet_hash(sheet)}
        return kept | {name: value for name, value in made.items() if _is_made(value)}

    def forget(self) -> None:
        """Reads as if nothing were remembered. What is stored stays until an import replaces it."""
        self._stored = {}

    def _sheet_hash(self, name: str) -> str:
        return digest([list(self._sheets), name])


def _is_made(choice: object) -> bool:
    return choice not in (None, "", {})


def _top_row(table: HeadedGrid) -> list[str]:
    cells = [field.title for field in table.fields] if table.header_row else next(iter(table.rows), [])
    return "\t".join(map(key_of, cells)).rstrip("\t").split("\t")


def save_choices(headings: str, choices: dict[str, Any], batch: Batch | None) -> None:
    earlier = SheetChoices.objects.filter(headings=headings)
    latest = earlier.order_by("id").last()
    is_changed = choices != (latest.choices if latest else {})
    if headings and (is_changed or (choices and batch)):
        earlier.filter(batch=None).delete()
        SheetChoices.objects.create(headings=headings, choices=choices, batch=batch)


def with_known_players(choices: Choices) -> Choices:
    rows = AppPlayer.objects.exclude(batch__shown=False).select_related("player").order_by("id")
    return replace(choices, known_players={row.app_id: row.player.survivor.name for row in rows})


def save_players(players: dict[str, Player], batch: Batch | None) -> None:
    """Each import keeps its own rows, so that undoing another forgets nobody."""
    known = set() if batch else set(AppPlayer.objects.values_list("app_id", flat=True))
    AppPlayer.objects.bulk_create(
        AppPlayer(app_id=app_id, player=player, batch=batch)
        for app_id, player in players.items()
        if app_id not in known and not player.name_removed
    )
