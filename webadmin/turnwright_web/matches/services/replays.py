"""Any point of a finished match, at a cost that doesn't grow with its length.

Replaying leaves checkpoints behind, in a cache that all processes share. They are the referee's own snapshots, so
one that other plugin code made is not used. The log stays the truth: without the cache, a step is only slower.
"""

from bisect import bisect_right
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from django.core.cache import caches
from django_tasks import task

from turnwright.host import Json, Referee, Refusal, advance, naming, records

from ..models import Match
from . import loading

STEPS_BETWEEN_CHECKPOINTS = 50
# A shorter match is replayed by its first visitor in about the time that a page takes.
VERSIONS_WORTH_PREPARING = 500


class Replay:
    def __init__(self, match: Match) -> None:
        self.match = match

    @cached_property
    def versions(self) -> list[int]:
        """The steps: the first version, the last, and those between that stand and of which anything is told."""
        versions: list[int] | None = self._cached("versions")
        if versions is None:
            standing = records.standing_entries(loading.entries(self.match))
            ends = (0, self.match.version)
            versions = [entry["version"] for entry in standing if entry["events"] or entry["version"] in ends]
            self._keep("versions", versions)
        return versions

    def referee_at(self, version: int) -> Referee:
        """At one of `versions`. Raises `Unplayable` if the installed plugins can't get that far."""
        if version == self.match.version and (referee := self._resume(self.match.snapshot)).version == version:
            return referee
        checkpoints = self.versions[: bisect_right(self.versions, version) : STEPS_BETWEEN_CHECKPOINTS]
        referee = self._resume(next(filter(None, map(self._cached, reversed(checkpoints))), ""))
        for checkpoint in checkpoints[bisect_right(checkpoints, referee.version) :]:
            advance(referee, loading.entries(self.match, referee.version, checkpoint))
            self._keep(checkpoint, referee.snapshot())
        advance(referee, loading.entries(self.match, referee.version, version))
        return referee

    def events(self, since: int, until: int) -> list[Json]:
        """Everything that was told after one version and up to another, without reading on to see what was undone."""
        told = naming.visible_events(loading.entries(self.match, since, until), None, self.match.names, over=True)
        standing = set(self.versions[bisect_right(self.versions, since) : bisect_right(self.versions, until)])
        return [{**event, "undone": event["version"] not in standing} for event in told]

    @cached_property
    def _log_hash(self) -> str:
        """It covers the whole log, whereas the match's number may be another match's after a restore."""
        return str(loading.entries(self.match, since=self.match.version - 1)[-1]["hash"])

    def _resume(self, snapshot: str) -> Referee:
        """At the snapshot's version, or at the start if it is empty or other code made it."""
        match, opening = self.match, partial(loading.entries, self.match, until=0)
        return Referee.resume(loading.header(match), match.seed, snapshot, opening, loading.subject(match))

    def _cached(self, name: int | str) -> Any:
        key = f"{self._log_hash}:{name}"
        with suppress(Exception):  # A power cut can leave a file that fails to unpickle in any way.
            return caches["replays"].get(key)
        return None

    def _keep(self, name: int | str, value: Any) -> None:
        with suppress(OSError):  # The disk is full, or Windows has the file open in another process.
            caches["replays"].set(f"{self._log_hash}:{name}", value)


def prepare_if_long(match: Match) -> None:
    """Has a match that has just finished replayed in the background, so that its first visitor needn't wait."""
    if match.version >= VERSIONS_WORTH_PREPARING:
        prepare.enqueue(match.pk)


@task(queue_name="slow")
def prepare(match_id: int) -> None:
    with suppress(Refusal):  # The match has gone, or its page says why it can't be drawn.
        replay = Replay(loading.get(match_id))
        replay.referee_at(replay.versions[-2])
