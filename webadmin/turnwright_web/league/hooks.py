"""How the apps that are built on the league take part in it, without the league importing them."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.dispatch import Signal
from django.http import HttpRequest

from turnwright.core.errors import Refusal

if TYPE_CHECKING:
    from .models import Table
    from .roles import By

# Both are sent inside the change's transaction, so a receiver may raise a Refusal to stop it.
merging_players = Signal()  # duplicate, keeper
closing_season = Signal()  # season


@dataclass(frozen=True)
class TableMatch:
    """A table's latest match that isn't void."""

    name: str
    running: bool
    has_move: bool
    url: str = ""


class OnlineTables:
    """Plays tables online. This one stands in while no app does."""

    def start(self, table: "Table", by: "By") -> None:
        raise Refusal("This installation can't play tables online.")

    def void(self, table: "Table", by: "By", reason: str) -> None:
        """Voids the table's running match."""

    def matches(self, table_ids: Collection[int]) -> dict[int, TableMatch]:
        return {}


@dataclass(frozen=True)
class Notice:
    """Something on the home page that needs attention."""

    text: str
    url: str
    action: str = "Open"


online_tables = OnlineTables()
notice_sources: list[Callable[[HttpRequest], Iterable[Notice]]] = []
