"""Marks where a plugin's code runs, so that a server can stop one that loops or grows without end."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext


class Watcher:
    """This one watches nothing, since a terminal has Ctrl-C. A server installs a subclass."""

    def plugin(
        self, subject: str, *, slow: bool = False, until: Callable[[], bool] | None = None
    ) -> AbstractContextManager[None]:
        """A block that runs a plugin for a subject such as "match 7". If it is stopped, it raises `GameFault`.

        `slow` work gets more time. It is also stopped when `until` comes true. Of nested blocks, the outermost counts.
        """
        return nullcontext()

    def progress(self) -> None:
        """Long work says that it has finished a step, so its time starts again."""


watcher = Watcher()
