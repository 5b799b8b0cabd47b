"""What a member has to do now, and where they stand."""

from dataclasses import dataclass

from turnwright_web.league.models import Bye, Enrolment, Player, Result, Season, SignUp, Table
from turnwright_web.league.services import attendance, games, results, seasons, standings, tables, timetable
from turnwright_web.matches.models import Match

MOST_LISTED = 20


@dataclass(frozen=True)
class Seating:
    """The member's place at a table that has no result yet."""

    table: Table
    seat: int
    game: str
    partners: list[Player]
    opponents: list[Player]


@dataclass(frozen=True)
class Entry:
    """The member's part in an open season."""

    season: Season
    is_withdrawn: bool
    is_here: bool
    sits_out: Bye | None
    """In the current round."""
    next_round: int | None
    """If they could ask for a bye in it."""
    has_asked_for_bye: bool

    @property
    def takes_check_in(self) -> bool:
        return bool(self.next_round) and not self.season.online


@dataclass(frozen=True)
class Agenda:
    tables: list[Seating]
    """Those of each season's current round."""
    other_tables: list[Seating]
    turns: list[Match]
    other_matches: list[Match]
    to_confirm: list[Result]
    unsettled: list[Result]
    entries: list[Entry]
    sign_ups: list[tuple[SignUp, int]]
    """Each with its place on the waiting list."""


def agenda(player: Player) -> Agenda:
    matches = list(Match.objects.unfinished().of(player).for_listing()[:MOST_LISTED])
    turns = [match for match in matches if _awaits(match, player)]
    seatings = _seatings(player, online={match.table_id for match in matches if match.status == Match.Status.RUNNING})
    current = {season: timetable.current_round(season) for season in {one.table.round.season for one in seatings}}
    leading = [one for one in seatings if one.table.round in current.values()]
    own = seasons.unsettled().filter(participants__player=player).select_related("reported_by", "table__round")
    unsettled = list(own.prefetch_related("participants")[:MOST_LISTED])
    entries = Enrolment.objects.filter(player=player, season__in=Season.objects.filter(closed_at=None))
    sign_ups = player.sign_ups.filter(season__closed_at=None).select_related("season")
    return Agenda(
        tables=leading,
        other_tables=[one for one in seatings if one not in leading][:MOST_LISTED],
        turns=turns,
        other_matches=[match for match in matches if match not in turns],
        to_confirm=[result for result in unsettled if results.may_confirm(result, player)],
        unsettled=[result for result in unsettled if not results.may_confirm(result, player)],
        entries=[_entry(entry) for entry in entries.select_related("season").order_by("-season")],
        sign_ups=[(sign_up, _place_in_list(sign_up)) for sign_up in sign_ups],
    )


def standing(season: Season, player: Player) -> tuple[standings.Row, int] | None:
    """The member's row, and how many are ranked with them."""
    rows = standings.table(season)
    own = next((row for row in rows if player in row.entrant.players), None)
    return (own, sum(row.group == own.group or not season.has_divisions for row in rows)) if own else None


def _awaits(match: Match, player: Player) -> bool:
    own = [seat for seat in match.people if seat.player_id == player.pk]
    return any(not seat.accepted or seat.number in match.waiting for seat in own) and not match.problem


def _seatings(player: Player, online: set[int | None]) -> list[Seating]:
    unplayed = tables.unplayed().filter(seats__player=player).exclude(pk__in=online - {None})
    titles, found = games.titles(), []
    for table in unplayed.select_related("round__season").prefetch_related("seats"):
        side = next(side for side in table.sides if player in side)
        found.append(
            Seating(
                table,
                seat=table.players.index(player) + 1,
                game=titles.get(table.round.game, ""),
                partners=[one for one in side if one != player],
                opponents=[one for one in table.players if one not in side],
            )
        )
    return found


def _entry(enrolment: Enrolment) -> Entry:
    season, published = enrolment.season, seasons.rounds_published(enrolment.season)
    byes = {bye.round_number: bye for bye in season.byes.filter(player=enrolment.player_id)}
    is_over = hasattr(season, "playoff") or published >= (season.planned_rounds or published + 1)
    asked, current = byes.get(published + 1), timetable.current_round(season)
    return Entry(
        season,
        is_withdrawn=enrolment.is_withdrawn,
        is_here=enrolment.player_id in attendance.tonight(season).here,
        sits_out=byes.get(current.number) if current else None,
        next_round=published + 1 if season.is_paired and not (is_over or enrolment.is_withdrawn) else None,
        has_asked_for_bye=asked is not None and asked.kind == Bye.Kind.REQUESTED,
    )


def _place_in_list(sign_up: SignUp) -> int:
    waiting = sign_up.season.sign_ups.filter(status=SignUp.Status.WAITING)
    return waiting.filter(created_at__lte=sign_up.created_at).count()
