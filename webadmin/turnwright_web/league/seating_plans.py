"""What the admin, the printout, the projector, messages and the public pages all say of a round's seating."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from turnwright_web.common import names

from .models import Bye, Group, Player, Round, Seat, Table
from .services import groups, teams
from .services.teams import Entrant


class Seated(NamedTuple):
    """A player, or a lasting team under its captain's id."""

    pk: int
    name: str


class SeatedTable(NamedTuple):
    table: Table
    sides: list[list[Seated]]
    division: str

    @property
    def side_names(self) -> list[str]:
        return [" & ".join(seat.name for seat in side) for side in self.sides]


class Place(NamedTuple):
    """Where one player is in a round: at a table, or else sitting out."""

    player: Player
    table: int | None = None
    seat: int | None = None
    partners: tuple[Player, ...] = ()
    opponents: tuple[Player, ...] = ()
    bye: Bye.Kind | None = None

    def __str__(self) -> str:
        if self.bye:
            return str(self.bye.label)
        partners, opponents = (", ".join(map(str, people)) for people in (self.partners, self.opponents))
        return f"Table {self.table}, seat {self.seat}, {f'with {partners}, ' * bool(partners)}against {opponents}"


class SittingOut(NamedTuple):
    byes: dict[Entrant, Bye.Kind]
    waiting: list[Entrant]
    """Those whose turn in a schedule comes later. That is no bye."""


def seated_tables(round: Round) -> list[SeatedTable]:
    season, seats = round.season, defaultdict(list)
    lasting = teams.entrants(season) if season.lasting_teams else {}
    division_of = {} if round.playoff else groups.divisions(season)
    rows = Seat.objects.filter(table__round=round).order_by("side", "position")
    for table, side, player, name in rows.values_list("table", "side", "player", "player__name"):
        team = lasting.get(player)
        seats[table].append((side, Seated(team.pk, team.name) if team else Seated(player, name)))

    def seated_at(table: Table) -> SeatedTable:
        seated = dict.fromkeys(seats[table.pk])
        sides = [[seat for _, seat in side] for _, side in groupby(seated, lambda row: row[0])]
        return SeatedTable(table, sides, division_at((seat.pk for _, seat in seated), division_of))

    return [seated_at(table) for table in round.tables.all() if seats[table.pk]]


def by_name(round: Round, only: Player | None = None) -> list[Place]:
    """Everyone's place, in alphabetical order. Whoever plays a tied table again is at the replay."""
    byes, tables = round.byes.select_related("player"), round.tables.prefetch_related("seats")
    if only:
        byes, tables = byes.filter(player=only), tables.filter(seats__player=only)
    places = {bye.player: Place(bye.player, bye=Bye.Kind(bye.kind)) for bye in byes}
    for table in tables:
        seats = list(table.seats.all())
        for number, own in enumerate(seats, 1):
            partners = tuple(seat.player for seat in seats if seat.side == own.side and seat != own)
            opponents = tuple(seat.player for seat in seats if seat.side != own.side)
            places[own.player] = Place(own.player, table.number, number, partners, opponents)
    wanted = [place for place in places.values() if only in (None, place.player)]
    return sorted(wanted, key=lambda place: names.alphabetical(place.player.name))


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
