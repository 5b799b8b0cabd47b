"""What the admin, the printout and the public page all say of a round's seating."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .models import Bye, Group, Round
from .services import teams
from .services.teams import Entrant


class SittingOut(NamedTuple):
    byes: dict[Entrant, Bye.Kind]
    waiting: list[Entrant]
    """Those whose turn in a schedule comes later. That is no bye."""


def sitting_out(round: Round) -> SittingOut:
    kinds = {bye.player: Bye.Kind(bye.kind) for bye in round.byes.select_related("player")}
    everyone = {one: kinds.get(one.players[0], Bye.Kind.ASSIGNED) for one in teams.as_entrants(round.season, kinds)}
    return SittingOut(
        {one: kind for one, kind in everyone.items() if kind != Bye.Kind.WAITING},
        [one for one, kind in everyone.items() if kind == Bye.Kind.WAITING],
    )


def division_at(players: Iterable[int], division_of: Mapping[int, Group]) -> str:
    """The name of the division that a table's players are all in, if there is one."""
    found = {division_of.get(player) for player in players}
    return str(found.pop() or "") if len(found) == 1 else ""
