"""Finds a file's plays that the league already has. Each stored result matches one play at most."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, timedelta
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import product
from zoneinfo import ZoneInfo

from django.db.models import Q

from turnwright_web.common import names
from turnwright_web.league.models import Result, Season
from turnwright_web.league.services import games, history, results

from ..models import Import
from ..reading.plays import Play

_BY_ID, _BY_CONTENT = "id:", "row:"
_LONG_SHEET = 30
name_key = lru_cache(maxsize=20_000)(names.key_of)


def fingerprint(play: Play, season: int | None) -> str:
    """A hash of the play as the file gave it. It stays with the result through corrections, renamings and merges."""
    game = name_key(play.game)
    if play.source_id:
        # A long id is unique in the world, and survives an edit in the app. A short one may be another site's too.
        kind, said = _BY_ID, repr((play.source_id, len(play.source_id) < 32 and (game, str(play.played)[:10])))
    else:
        scored = all(side.score is not None for side in play.sides)
        sides = sorted(
            (
                sorted(name_key(one) if isinstance(one, str) else "" for one in side.members),
                side.score if scored else side.place,
            )
            for side in play.sides
        )
        kind, said = _BY_CONTENT, repr((str(play.played or season), game, sides))
    return kind + hashlib.sha256(said.encode()).hexdigest()[:32]


def already_stored(
    plays: Sequence[Play],
    as_written: Sequence[Play],
    fingerprints: Sequence[str],
    player_id: Callable[[str], int | None],
    season: Season | None,
) -> dict[int, int]:
    """For a play's position, the result that it was imported as before, or that came in another way and matches it.

    `as_written` are the same plays before any names were matched.
    """
    zone = results.zone_of(season)
    imported: defaultdict[str, list[int]] = defaultdict(list)
    for pk, stored in Result.objects.exclude(fingerprint="").order_by().values_list("pk", "fingerprint").iterator(5000):
        imported[stored].append(pk)
    with_ids = {pk for stored, pks in imported.items() if stored.startswith(_BY_ID) for pk in pks}
    undated = {position: play for position, play in enumerate(as_written) if not (play.played or play.source_id)}
    found = _repeated_rows(undated, season) if undated and imported else {}
    for position, own in enumerate(fingerprints):
        if position not in undated and imported.get(own):
            found[position] = imported[own].pop()

    rest = {position: play.played for position, play in enumerate(plays) if position not in found and play.played}
    taken = set(found.values())
    alike = _by_content(rest.values(), taken, zone)
    # Plays with a time go first, so that one without doesn't take their match.
    for position, played in sorted(rest.items(), key=lambda pair: not isinstance(pair[1], datetime)) if alike else ():
        play = plays[position]
        sides = (
            ([player_id(one) or -1 if isinstance(one, str) else None for one in side.members], side.place, side.score)
            for side in play.sides
        )
        when = results.moment(played, zone).timestamp() if isinstance(played, datetime) else played
        candidates = alike.get(hash((when, _content(play.game, sides))), [])
        for pk in candidates:
            if pk not in taken and not (play.source_id and pk in with_ids):
                taken.add(pk)
                found[position] = pk
                break
    return found


def _repeated_rows(undated: dict[int, Play], season: Season | None) -> dict[int, int]:
    """Two people may meet every week, so an undated row is old only if this is a longer version of its sheet."""

    @cache
    def fingerprints(day: str, season_id: int | None, game: str) -> dict[int, str]:
        played = date.fromisoformat(day) if day else None
        return {
            position: fingerprint(play._replace(played=played, game=game or play.game), season_id)
            for position, play in undated.items()
        }

    found: dict[int, int] = {}
    for record in Import.objects.filter(batch__shown=True).order_by("pk"):
        theirs = Result.objects.filter(Q(season=season) | Q(season=None), batch=record.pk).order_by("id")
        stored = dict(theirs.values_list("pk", "fingerprint"))
        ids, old = list(stored), list(stored.values())
        # It may have been imported without its season or its game.
        for season_id, game in product({season.pk if season else None, None}, ("", games.UNNAMED)):
            own = fingerprints(record.additions.get("day", ""), season_id, game)
            positions = [position for position in own if position not in found]
            if pairs := _aligned(old, [own[position] for position in positions]):
                found |= {positions[new]: ids[earlier] for earlier, new in pairs}
                break
    return found


def _aligned(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """The indexes of equal rows, if `new` is `old` with rows added at an end, or sorted, or with a few mended."""
    if set(old).isdisjoint(new):
        return []
    for start in 0, len(new) - len(old):
        if start >= 0 and new[start : start + len(old)] == old:
            return [(index, start + index) for index in range(len(old))]
    is_long = len(old) > _LONG_SHEET and len(set(old)) > _LONG_SHEET // 2
    if sorted(old) == sorted(new) or is_long or len(old) * len(new) > 10**6:
        waiting = defaultdict(list)
        for index in reversed(range(len(new))):
            waiting[new[index]].append(index)
        pairs = [(index, waiting[row].pop()) for index, row in enumerate(old) if waiting[row]]
        return pairs if len(pairs) >= 0.9 * len(old) else []
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    pairs = [(block.a + step, block.b + step) for block in blocks for step in range(block.size)]
    in_place = sum(one == other for one, other in zip(old, new, strict=False))
    in_runs = sum(block.size for block in blocks if block.size > 2)
    share = 2 / 3 if len(set(old)) > 2 else 0.9
    return pairs if len(new) >= len(old) * 0.9 and max(in_place, in_runs) >= max(2, share * len(old)) else []


def _content(game: str, sides: Iterable[tuple[Iterable[int | None], int, float | None]]) -> str:
    return game + repr(sorted((place, sorted(pk or 0 for pk in ids), str(score)) for ids, place, score in sides))


def _by_content(days: Iterable[date], taken: set[int], zone: ZoneInfo) -> dict[int, list[int]]:
    """The other results of that period, each under its day and under its moment."""
    moments = [results.moment(day, zone) for day in set(days)]
    if not moments:
        return {}
    period = min(moments) - timedelta(days=1), max(moments) + timedelta(days=1)
    stored = Result.objects.exclude(status=Result.Status.VOID).filter(played_at__range=period)
    alike = defaultdict(list)
    for pk, at, game, result in history.contests(stored):
        if pk not in taken:
            sides = ((s.players, s.place, None if s.score is None else float(s.score)) for s in result.sides)
            content = _content(game, sides)
            for when in at.timestamp(), at.astimezone(zone).date():
                alike[hash((when, content))].append(pk)
    return alike
