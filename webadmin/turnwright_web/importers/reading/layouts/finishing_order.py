"""The layout with one row for each game, whose names stand in finishing order."""

from collections.abc import Iterator
from dataclasses import replace

from turnwright_web.common.names import key_of

from ..columns import Field, Row
from ..headings import LOSER
from ..plays import Unclear, Unusable, quoted
from .base import DECIDING
from .cells import Entry, Roles
from .names import DRAWS, is_note
from .row_per_game import RowPerGame
from .seats import Seat


class FinishingOrder(RowPerGame):
    name = "finishing-order"

    def fits(self) -> bool:
        if self.table.header_row is None:
            return self.has_sides() and not self.has_results_without_a_header()
        return self.has_sides() and all(field.is_ranked for field in self.players)

    def find_results(self) -> None:
        if self._are_fixtures() and not (self.choices.layout or "player" in self.chosen):
            raise Unclear("These games have times but no results: no scores, places or winners.", "columns")
        self.find_headed_results()
        self.seat_players()
        stated = [seat.marker.removeprefix("rank ").replace(LOSER, "99") for seat in self.seats]
        ranks = [int(rank) if rank.isdigit() else number for number, rank in enumerate(stated, 1)]
        self._ranked = sorted(zip(ranks, self.seats, strict=True), key=lambda ranked: ranked[0])
        self._regulars = {key for field in self.players[:2] for key in field.keys}

    def entries(self, rows: list[Row]) -> list[Entry]:
        entries: list[Entry] = []
        gap = 0
        for rank, seat in self._ranked:
            found = [] if self._holds_note(seat, rows[0], gap) else seat.entries(rows[0])
            if found and gap and not entries and self.table.header_row:
                raise Unusable("its winner is missing")
            gap += not found
            for step, entry in enumerate(found):
                entry.place = str(rank if seat.marker else rank + step)
                tied = [name for name in entry.names[0].split("=") if name.strip()]
                entries += [replace(entry, names=[name]) for name in tied] if tied[1:] else [entry]
        self.outcomes.apply(rows[0], entries)
        return entries

    def doubts_about_results(self) -> Iterator[str]:
        return self.left_out(self.may_decide)

    def doubts_about_players(self) -> Iterator[str]:
        yield from super().doubts_about_players()
        are_paired = len(self.players) == 4 and len({field.counts.total() for field in self.players[2:]}) == 1
        if are_paired and not (self.table.header_row or self.roles["date"] or self.choices.layout):
            yield "Four names and nothing else could be a finishing order, or two pairs."

    def may_decide(self, field: Field) -> bool:
        """Nothing but a draw overrules the headings Winner and Loser."""
        if any(player.marker == LOSER for player in self.players):
            return _has_draws(field) or self.holds_other_players(field)
        return super().may_decide(field)

    def alternatives(self) -> Iterator[Roles]:
        """Unless the headings are places, there are none where other columns look like results."""
        spare, is_headed_so = self.spare("text", "numbers", "pairs"), self.table.header_row and self.fits()
        if self.fits() and (draws := [field for field in spare if _has_draws(field)]):
            yield {"outcome": draws[:1]}
        titles = {key_of(field.title) for field in self.players}
        results = [field for field in spare if field.holds == "pairs" or field.has_verdicts or field.keys & titles]
        scores = [field for field in self.spare("numbers") if field.kind in ("", "score")]
        has_results = results or (len(scores) > 1 and not self.fits()) or not self.chosen.isdisjoint(DECIDING)
        if is_headed_so or not (has_results or self._are_fixtures() or any(f.marker == "home" for f in self.players)):
            ignored = [field for field in spare if field.holds == "numbers" or field in results]
            yield from (seating | {"ignore": ignored} for seating in self.seatings())

    def _are_fixtures(self) -> bool:
        return self.table.header_row is None and len(self.players) == 2 and bool(self.free("times"))

    def _holds_note(self, seat: Seat, row: Row, gap: int) -> bool:
        text = row[seat.names[0].index]
        if seat.marker or not text:
            return False
        if found := gap > 1 or (key_of(text.split("/")[0]) not in self._regulars and (gap > 0 or is_note(text))):
            self.reading.notes.append(f"{quoted(text)} was taken for a note, not a player.")
        return found


def _has_draws(field: Field) -> bool:
    return any(text.lower() in DRAWS for text in field.counts)
