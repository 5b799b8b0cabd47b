"""Finds a file's plays that the league already has. Each stored result matches one play at most."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from turnwright_web.common import names
from turnwright_web.league.models import Result
from turnwright_web.league.services import history, results

from ..reading.plays import Play

_BY_ID, _BY_CONTENT = "id:", "row:"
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
    plays: Sequence[Play], fingerprints: Sequence[str], player_id: Callable[[str], int | None], zone: ZoneInfo
) -> set[int]:
    """The positions of plays that were imported before, or that match a result which came in any other way."""
    imported: defaultdict[str, list[int]] = defaultdict(list)
    for pk, stored in Result.objects.exclude(fingerprint="").order_by().values_list("pk", "fingerprint").iterator(5000):
        imported[stored].append(pk)
    with_ids = {pk for stored, pks in imported.items() if stored.startswith(_BY_ID) for pk in pks}
    found = {position: imported[own].pop() for position, own in enumerate(fingerprints) if imported.get(own)}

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
    return set(found)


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
