"""What every way of spreading the work has in common."""

from typing import Protocol

from turnwright.core.errors import Refusal
from turnwright.lab.tally import Tally


class WorkersLost(Refusal):
    """The run can't go on, but what was played stands."""


class Crew(Protocol):
    """Whatever plays the spans."""

    def has_room(self) -> bool: ...

    def start(self, span: range) -> None: ...

    def collect(self) -> tuple[range, Tally | None]:
        """Wait for a started span. There is no tally if its worker died."""

    def close(self) -> None: ...
