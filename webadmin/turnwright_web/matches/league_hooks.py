"""The matches' part in what the league does: online tables, clocks, merges and closing a season."""

from collections.abc import Collection
from typing import Any, cast

from django.dispatch import receiver
from django.urls import reverse_lazy

from turnwright.host import Refusal, listing, plural
from turnwright_web.league import hooks
from turnwright_web.league.actors import By
from turnwright_web.league.models import Player, Season, Table

from .models import Match
from .services import deadlines, rulings, starting


def _admin_url(pk: int) -> str:
    """Lazy, because resolving a URL imports every view, which a command has no use for."""
    return cast(str, reverse_lazy("admin:matches_match_change", args=[pk]))


class OnlineTables(hooks.OnlineTables):
    def start(self, table: Table, by: By) -> None:
        self.void(table, by, "An organiser started its table's match.")
        starting.start_table(table, by)

    def void(self, table: Table, by: By, reason: str) -> None:
        for match in Match.objects.unfinished().filter(table=table):
            rulings.call_off(match.pk, by, reason)

    def matches(self, table_ids: Collection[int]) -> dict[int, hooks.TableMatch]:
        begun = Match.objects.filter(table__in=table_ids, status__in=[Match.Status.RUNNING, Match.Status.FINISHED])
        rows = begun.exclude(result__status="void").order_by("pk")
        return {
            table: hooks.TableMatch(str(pk), status == Match.Status.RUNNING, has_move, _admin_url(pk))
            for table, pk, status, has_move in rows.values_list("table", "pk", "status", "has_player_move")
        }

    def running_for(self, player: Player) -> list[hooks.TableMatch]:
        running = Match.objects.filter(status=Match.Status.RUNNING, seats__player=player, seats__left="", seats__bot="")
        return [hooks.TableMatch(str(pk), True, True, _admin_url(pk)) for pk in running.values_list("pk", flat=True)]


@receiver(hooks.clock_changed)
def follow_clock(season: Season, restart: bool, **_: Any) -> None:
    deadlines.follow_season(season, restart=restart)


@receiver(hooks.removing_player)
def call_off_challenges(player: Player, **_: Any) -> None:
    for challenge in Match.objects.filter(status=Match.Status.CHALLENGE).of(player):
        rulings.call_off(challenge.pk, None, "One of its players left the league.")


@receiver(hooks.merging_players)
def refuse_merging_opponents(duplicate: Player, keeper: Player, **_: Any) -> None:
    if shared := Match.objects.unfinished().of(duplicate).of(keeper).first():
        raise Refusal(
            f"{duplicate} and {keeper} both play in match {shared.pk}. If they are one person, void it first."
        )


@receiver(hooks.closing_season)
def refuse_closing_on_matches(season: Season, **_: Any) -> None:
    unfinished = Match.objects.unfinished().filter(season=season).order_by("pk")
    if running := list(unfinished.filter(status=Match.Status.RUNNING).values_list("pk", flat=True)):
        raise Refusal(
            f"{season} has {plural(len(running), 'running match', 'running matches')} ({listing(running[:10])}). "
            "Let them finish, or adjudicate or void them, and then close it."
        )
    for challenge in unfinished:
        rulings.call_off(challenge.pk, None, "Its season was closed.")


hooks.online_tables = OnlineTables()
