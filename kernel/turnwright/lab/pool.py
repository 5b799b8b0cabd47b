"""The interface of a worker pool. A span is a range of match numbers."""

from typing import Protocol

from turnwright.core.errors import Refusal
from turnwright.lab.tally import Tally


class WorkersLost(Refusal):
    """The workers are gone, so the run stops. The matches already played still count."""


class Pool(Protocol):
    """Plays spans of matches: in this process, in local processes or on a cluster."""

    def has_room(self) -> bool: ...

    def start(self, span: range) -> None: ...

    def collect(self) -> tuple[range, Tally | None]:
        """Wait for a started span. There is no tally if its worker died."""

    def close(self) -> None: ...
