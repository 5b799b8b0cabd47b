"""Carries a referee forward through a log, for looking at a match as it was."""

from collections.abc import Sequence

from turnwright.core.values import Json
from turnwright.referee.position import replay
from turnwright.referee.referee import Referee


def advance(referee: Referee, entries: Sequence[Json]) -> None:
    """Replays the entries that follow the referee's version. None of them may take back what came before them all."""
    with referee.running_plugin():
        for entry, _ in replay(referee.rules, referee.seed, entries, referee.position):
            referee.version, referee.last_hash = entry["version"], entry["hash"]
