"""The layout with one row for each player of each game."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime
from operator import itemgetter

from turnwright.host import plural
from turnwright_web.common.names import key_of

from . import values
from .cells import Cells, Row, faction, is_winner
from .contests import Contest, Finisher, as_team, is_ranking
from .grids import rows_called
from .mapping import Mapping
from .plays import Skipped, Unusable


class PlayerRows:
    def __init__(self, mapping: Mapping, cells: Cells) -> None:
        self._mapping, self._cells, self._rows = mapping, cells, mapping.table.rows
        roles = ("player", "score", "place", "won", "winner", "team", "faction")
        self._at = {role: field.index for role in roles if (field := mapping.first(role))}
        self._numbered = any(f.heading.kind != "id" or f.heading.tier == 0 for f in mapping.roles["id"])

    def contests(self) -> Iterator[Contest | Skipped]:
        numbers, divided = self._mapping.table.numbers, 0
        for group in self._groups():
            parts = [group] if self._numbered and not self._repeats_player(group) else self._divided(group)
            divided += len(parts) > 1
            for part in parts:
                where = rows_called([numbers[index] for index in part])
                try:
                    yield self._contest(where, [self._rows[index] for index in part])
                except Unusable as why:
                    yield Skipped(where, str(why))
        if divided:
            self._mapping.notes.append(
                f"In {plural(divided, 'group')} of rows with one date and number, a new game was taken to begin "
                "where a player or a place came round again."
            )

    def _groups(self) -> Iterator[list[int]]:
        """Rows that agree on number, day and game. A row that leaves those blank follows the last of its number."""
        mapping, cells = self._mapping, self._cells
        context = [field for field in (mapping.first("date"), mapping.first("game")) if field]
        cells.fill_down(self._rows, mapping.roles["id"] if self._numbered else [*mapping.roles["id"], *context])
        number_of = itemgetter(*[field.index for field in mapping.roles["id"]]) if mapping.roles["id"] else None
        groups: defaultdict[object, list[int]] = defaultdict(list)
        keys: dict[tuple[str, ...], object] = {}
        latest: dict[object, Row] = {}
        for index, row in enumerate(self._rows):
            number = number_of(row) if number_of else ""
            if self._numbered:
                above = latest.get(number, row)
                for field in context:
                    row[field.index] = row[field.index] or above[field.index]
                latest[number] = row
            written = tuple([row[field.index] for field in (*context, *mapping.roles["time"])])
            if written not in keys:
                keys[written] = self._day_and_game(row) or written
            groups[number, keys[written]].append(index)
        return iter(groups.values())

    def _day_and_game(self, row: Row) -> tuple[date | None, str] | None:
        try:
            played, game = self._cells.played(row), key_of(self._cells.game(row))
        except Unusable:
            return None
        return played.date() if self._numbered and isinstance(played, datetime) else played, game

    def _repeats_player(self, group: list[int]) -> bool:
        return len({self._rows[index][self._at["player"]] for index in group}) < len(group)

    def _divided(self, group: list[int]) -> list[list[int]]:
        """Several games of one evening, if they can be told apart for certain."""
        players = {index: key_of(self._rows[index][self._at["player"]]) for index in group}
        places = {index: values.place(self._cell(self._rows[index], "place")) or 0 for index in group}
        placed = all(places.values()) and "team" not in self._at
        if len(set(players.values())) == len(group) and (
            not placed or (len(group) < 100 and is_ranking([*places.values()]))
        ):
            return [group]
        parts: list[list[int]] = [[]]
        for index in group:
            part = parts[-1]
            so_far = [places[other] for other in part]
            complete = placed and len(part) > 1 and is_ranking(so_far) and places[index] < max(so_far)
            if complete or len(part) > 100 or any(players[other] == players[index] for other in part):
                parts.append([])
            parts[-1].append(index)
        if placed:
            certain = all(len(part) > 1 and is_ranking([places[index] for index in part]) for part in parts)
        else:
            certain = len(parts[0]) > 1 and len({frozenset(players[index] for index in part) for part in parts}) == 1
        return parts if certain else [group]

    def _cell(self, row: Row, role: str) -> str:
        return row[self._at[role]] if role in self._at else ""

    def _contest(self, where: str, rows: list[Row]) -> Contest:
        cells, cell = self._cells, self._cell
        played, game = cells.played(rows[0]), cells.game(rows[0])
        places = [values.place(cell(row, "place")) for row in rows]
        verdicts = [None if all(places) else values.verdict(cell(row, "won")) for row in rows]
        best = "won" if "won" in verdicts else "drew"
        winners = "" if all(places) else next(filter(None, (cell(row, "winner") for row in rows)), "")
        needed = not (all(places) or best in verdicts or winners)
        teams: dict[object, list[Finisher]] = {}
        for position, (row, place, verdict) in enumerate(zip(rows, places, verdicts, strict=True)):
            members, score = cells.team(cell(row, "player")), cells.score(cell(row, "score"), needed=needed)
            if not members:
                if score or place:
                    raise Unusable("a row has a score or a place but no player")
                continue
            won = verdict == best or bool(winners and is_winner(members, winners))
            label = cell(row, "team")
            side = position if values.is_nothing(label) else key_of(label)
            teams.setdefault(side, []).append(Finisher(members, score, place, won, faction(cell(row, "faction"))))
        # Those who finished apart were no team, whatever club or colour they share.
        if len(teams) > 1 and all(len({mate.place for mate in mates} - {None}) < 2 for mates in teams.values()):
            finishers = [as_team(mates) for mates in teams.values()]
        else:
            finishers = [mate for mates in teams.values() for mate in mates]
        if not self._numbered and len({key_of(cell(row, "player")) for row in rows}) < len(rows):
            raise Unusable("these rows hold several games, and no column numbers them")
        return Contest(where, played, game, finishers)
