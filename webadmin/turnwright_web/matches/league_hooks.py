"""The matches' part in what the league does: online tables, merges, closing a season, and the home page."""

from collections.abc import Collection, Iterator
from typing import Any, cast

from django.db.models import Exists, OuterRef
from django.dispatch import receiver
from django.http import HttpRequest
from django.urls import reverse, reverse_lazy

from turnwright.host import Refusal, listing, plural
from turnwright_web.league import hooks
from turnwright_web.league.actors import By
from turnwright_web.league.models import Player, Season, Table
from turnwright_web.league.roles import Role, role_of

from .models import Match, Step

MOST_NOTICES = 10

# The services are imported where they are used, so that a command which touches no match doesn't load the kernel.


def _admin_url(pk: int) -> str:
    """Lazy, because resolving a URL imports every view, which a command has no use for."""
    return cast(str, reverse_lazy("admin:matches_match_change", args=[pk]))


class OnlineTables(hooks.OnlineTables):
    def start(self, table: Table, by: By) -> None:
        from . import starting

        self.void(table, by, "An organiser started its table's match.")
        starting.start_table(table, by)

    def void(self, table: Table, by: By, reason: str) -> None:
        from . import rulings

        for match in Match.objects.unfinished().filter(table=table):
            rulings.call_off(match.pk, by, reason)

    def matches(self, table_ids: Collection[int]) -> dict[int, hooks.TableMatch]:
        moves = Step.objects.filter(match=OuterRef("pk"), entry__contains='"by":"player"')
        begun = Match.objects.filter(table__in=table_ids, status__in=[Match.Status.RUNNING, Match.Status.FINISHED])
        rows = begun.exclude(result__status="void")
        return {
            table: hooks.TableMatch(str(pk), status == Match.Status.RUNNING, moved, _admin_url(pk))
            for table, pk, status, moved in rows.annotate(moved=Exists(moves))
            .order_by("pk")
            .values_list("table", "pk", "status", "moved")
        }

    def running_for(self, player: Player) -> list[hooks.TableMatch]:
        running = Match.objects.filter(status=Match.Status.RUNNING, seats__player=player, seats__left="", seats__bot="")
        return [hooks.TableMatch(str(pk), True, True, _admin_url(pk)) for pk in running.values_list("pk", flat=True)]


@receiver(hooks.clock_changed)
def follow_clock(season: Season, restart: bool, **_: Any) -> None:
    from . import deadlines

    deadlines.follow_season(season, restart=restart)


@receiver(hooks.removing_player)
def call_off_challenges(player: Player, **_: Any) -> None:
    from . import rulings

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
    from . import rulings

    unfinished = Match.objects.unfinished().filter(season=season).order_by("pk")
    if running := list(unfinished.filter(status=Match.Status.RUNNING).values_list("pk", flat=True)):
        raise Refusal(
            f"{season} has {plural(len(running), 'running match', 'running matches')} ({listing(running[:10])}). "
            "Let them finish, or adjudicate or void them, and then close it."
        )
    for challenge in unfinished:
        rulings.call_off(challenge.pk, None, "Its season was closed.")


def notices(request: HttpRequest) -> Iterator[hooks.Notice]:
    from turnwright.host import plugins

    if role_of(request.user) < Role.ORGANISER:
        return
    if stuck := Match.objects.unfinished().exclude(problem="").count():
        url = reverse("admin:matches_match_changelist") + "?state=stuck"
        yield hooks.Notice(f"{plural(stuck, 'match', 'matches')} can't go on without you.", url, "Settle")
    for pk in Match.objects.lacking_result().values_list("pk", flat=True)[:MOST_NOTICES]:
        yield hooks.Notice(f"Match {pk} finished, but gave the league no result.", _admin_url(pk), "See why")
    if broken := plugins.broken():
        text = f"{plural(len(broken), 'plugin')} failed to load: {listing(plugin.name for plugin in broken)}."
        yield hooks.Notice(text, reverse("admin:games"))


hooks.online_tables = OnlineTables()
hooks.notice_sources.append(notices)
