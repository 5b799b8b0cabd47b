"""Compares a file's plays with the results that earlier versions of it gave, to find those that were mended."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import QuerySet

from turnwright_web.league.models import Player, Result, Season
from turnwright_web.league.services import games, history, results

from ..models import Import
from ..reading.plays import Play

_MOST_COMPARED = 500


class Facts(NamedTuple):
    """A play or a result, in terms that both have. Guests are 0, and newcomers -1."""

    day: date | None
    game: str
    sides: tuple[tuple[int, tuple[int, ...], float | None], ...]
    """Each side's place, players and score."""

    @property
    def players(self) -> frozenset[int]:
        return frozenset(pk for _, members, _ in self.sides for pk in members)

    @property
    def scores(self) -> list[float]:
        return [score for *_, score in self.sides if score is not None]


def _facts(day: date | None, game: str, sides: Iterable[tuple[int, Iterable[int | None], float | None]]) -> Facts:
    plain = [(place, tuple(sorted(pk or 0 for pk in members)), score) for place, members, score in sides]
    return Facts(day, game, tuple(sorted(plain, key=lambda side: side[:2])))


class Comparison:
    """`found` gives the stored result of each play that is already here, by the play's position."""

    def __init__(
        self,
        plays: Sequence[Play],
        found: dict[int, int],
        player_id: Callable[[str], int | None],
        season: Season | None,
    ) -> None:
        self._plays, self._found, self._player_id, self._season = plays, found, player_id, season
        self._zone = results.zone_of(season)
        self.missing = 0
        """How many results of this sheet's earlier imports it no longer has."""

    def changed(self, headings: str, *, is_game_given: bool) -> dict[int, int]:
        """For a play's position, the result that it seems to correct. `headings` is the hash of the sheet's."""
        imported = Result.objects.exclude(batch=None).exclude(status=Result.Status.VOID)
        imported = imported.exclude(participants__player__in=Player.everything.filter(name_removed=True))
        rows = imported.order_by().values_list("pk", "batch", "season", "fingerprint")
        here = self._season.pk if self._season else None
        batch_of = {pk: batch for pk, batch, season, _ in rows if here is None or season in (here, None)}
        if not batch_of:
            return {}
        with_ids = {pk for pk, *_, fingerprint in rows if fingerprint.startswith("id:")}
        taken = set(self._found.values())
        checked = {at: pk for at, pk in self._found.items() if pk in with_ids or not self._plays[at].played}
        if not checked and len(self._found) == len(self._plays):
            return {}
        stored = {pk: facts for pk, facts in self._stored(imported) if pk in batch_of}
        changed = {at: pk for at, pk in checked.items() if pk in stored and self._differs(self._plays[at], stored[pk])}
        left = {pk: facts for pk, facts in stored.items() if pk not in taken and pk not in with_ids}
        overlapping = {batch_of.get(pk) for pk in taken}
        alike = set(Import.objects.filter(headings=headings).exclude(headings="").values_list("pk", flat=True))
        new = {
            at: self._of(play) for at, play in enumerate(self._plays) if at not in self._found and not play.source_id
        }
        of_this_sheet = {pk for pk in left if batch_of[pk] in overlapping}
        with_these_headings = {pk for pk in left if batch_of[pk] in alike}
        for key, among, fits in (
            (_by_day_and_sides, set(left), _had_no_game),
            (_by_day_game_and_players, set(left), _always),
            (_by_game_and_players, of_this_sheet, _was_redated),
            (_by_day_and_game, of_this_sheet, _has_one_other_name),
            (_by_day_and_game, with_these_headings, _has_other_columns),
            (_by_day_and_sides, with_these_headings if is_game_given else set(), _always),
        ):
            candidates = defaultdict(list)
            for pk in sorted(among & left.keys()):
                candidates[key(left[pk])].append(pk)
            for at, own in list(new.items()) if candidates else ():
                waiting = candidates.get(key(own), [])
                if pk := next((pk for pk in waiting[:_MOST_COMPARED] if fits(own, left[pk])), 0):
                    changed[at] = pk
                    waiting.remove(pk)
                    del new[at], left[pk]
        self.missing = len(of_this_sheet & left.keys())
        return changed

    def _differs(self, play: Play, stored: Facts) -> bool:
        own = self._of(play)
        return own._replace(day=own.day or stored.day) != stored

    def _of(self, play: Play) -> Facts:
        day = play.played
        if isinstance(day, datetime):
            day = results.moment(day, self._zone).astimezone(self._zone).date()
        sides = (
            (
                side.place,
                [self._player_id(one) or -1 if isinstance(one, str) else 0 for one in side.members],
                None if side.forfeit else side.score,
            )
            for side in play.sides
        )
        return _facts(day, play.game, sides)

    def _stored(self, imported: QuerySet[Result]) -> Iterator[tuple[int, Facts]]:
        for pk, at, game, result in history.contests(imported):
            sides = ((s.place, s.players, None if s.score is None else float(s.score)) for s in result.sides)
            yield pk, _facts(at.astimezone(self._zone).date(), game, sides)


def _by_day_and_sides(facts: Facts) -> object:
    return facts.day, facts.sides


def _by_day_game_and_players(facts: Facts) -> object:
    return facts.day, facts.game, facts.players


def _by_game_and_players(facts: Facts) -> object:
    return facts.game, facts.players


def _by_day_and_game(facts: Facts) -> object:
    return facts.day, facts.game


def _always(new: Facts, old: Facts) -> bool:
    return True


def _had_no_game(new: Facts, old: Facts) -> bool:
    return old.game == games.UNNAMED


def _was_redated(new: Facts, old: Facts) -> bool:
    """Or has no date. Without scores, a rematch looks the same as a mended date, unless it is soon after."""
    if new.day is None or old.day is None:
        return True
    return new.sides == old.sides and (bool(new.scores) or abs((new.day - old.day).days) < 7)


def _has_one_other_name(new: Facts, old: Facts) -> bool:
    """Or one that was split into two at a slash."""
    return new.scores == old.scores and len(new.players - old.players) == 1 and bool(new.players & old.players)


def _has_other_columns(new: Facts, old: Facts) -> bool:
    """A column was taken for a player, or a player's column was missed."""
    nested = new.players < old.players or old.players < new.players
    fewer, more = sorted((new.scores, old.scores), key=len)
    return nested and bool(fewer) and set(fewer) <= set(more)
