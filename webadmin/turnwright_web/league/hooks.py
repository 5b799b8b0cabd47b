"""How the apps that are built on the league take part in it, without the league importing them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.dispatch import Signal

from turnwright.host import Refusal

if TYPE_CHECKING:
    from .actors import By
    from .models import Player, Table

# These are sent inside the change's transaction, so a receiver may raise a Refusal to stop it.
merging_players = Signal()  # duplicate, keeper
removing_player = Signal()  # player
closing_season = Signal()  # season
round_changed = Signal()  # round: it is published, or is reseated, taken back or removed while it is so
result_changed = Signal()  # result, is_new
clock_changed = Signal()  # season, restart: whether the time for a move changed, and not only the reminder


@dataclass(frozen=True)
class TableMatch:
    """A table's latest match that has begun and isn't void."""

    name: str
    running: bool
    has_move: bool
    url: str = ""


class OnlineTables:
    """Plays tables online. This one stands in while no app does."""

    def start(self, table: "Table", by: "By") -> None:
        raise Refusal("This installation can't play tables online.")

    def void(self, table: "Table", by: "By", reason: str) -> None:
        """Voids the table's running match or open challenge, if it has one."""

    def matches(self, table_ids: Collection[int]) -> dict[int, TableMatch]:
        return {}

    def running_for(self, player: "Player") -> list[TableMatch]:
        """The running matches that the player still plays in, at a table or not."""
        return []


online_tables = OnlineTables()
