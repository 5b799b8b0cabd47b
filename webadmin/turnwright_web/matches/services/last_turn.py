"""A running match as it stood when one of its players last moved."""

from collections.abc import Sequence

from django.core.cache import cache

from turnwright.host import Json, Referee, advance

from ..models import Match, Seat
from . import loading


def last_moved_at(entries: Sequence[Json], seat: Seat) -> int | None:
    """The version of the last move among these entries that the seat's player made in person."""
    own = [entry["version"] for entry in entries if entry.get("seat") == seat.number and entry.get("by") == "player"]
    return own[-1] if own else None


def tabletop_at(match: Match, seat: Seat, version: int) -> Json | None:
    """It replays only from where it was last asked to, so a late turn costs what an early one does."""
    key = f"last-turn:{match.header['seed_hash']}:{match.pk}:{seat.number}"
    kept_version, snapshot = cache.get(key, (-1, ""))
    since = loading.entries(match, kept_version, version)
    header, subject = loading.header(match), loading.subject(match)
    if snapshot and kept_version <= version and not any(entry["kind"] == "rewind" for entry in since):
        referee = Referee.resume(
            header, match.seed, snapshot, lambda: loading.entries(match, until=kept_version), subject
        )
        advance(referee, since)
    else:
        referee = Referee.rebuild(header, match.seed, loading.entries(match, until=version), subject=subject)
    if version != kept_version:
        cache.set(key, (version, referee.snapshot()), timeout=None)
    table: Json | None = referee.show(seat.number, match.names, with_tabletop=True)["tabletop"]
    return table
