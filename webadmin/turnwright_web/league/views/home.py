"""The home page, with each open season's next step, and the ratings."""

from typing import Any, cast

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from turnwright.host import listing, plural
from turnwright_web.common.site import Notice, TurnwrightSite, admin_url
from turnwright_web.common.views import AdminView
from turnwright_web.competition import registry

from .. import hooks
from ..actors import player_of
from ..models import Enrolment, Player, Result, Season
from ..services import games, playoff_review, playoffs, ratings, results, rounds, season_checks, seasons, tables
from ..templatetags.league import entrant_noun

MOST_SEASONS, MOST_ROWS = 8, 12


def next_step(season: Season) -> Notice | None:
    """What the organiser would do now."""

    def step(text: str, name: str, action: str, pk: int = season.pk) -> Notice:
        return Notice(text, admin_url(f"league_{name}", pk), action)

    if season.is_closed:
        return None
    last = season.rounds.last()
    following = f"round {last.number + 1 if last else 1}"
    if playoff_review.tables_in_doubt(season):
        return step("The play-off no longer follows from its results.", "season_playoff_tables", "Void or keep")
    if playoff_review.misplaced_seeds(season):
        return step("The play-off's seeds no longer follow the table.", "season_playoff_reseed", "Reseed")
    if last and not last.is_published:
        return step(f"Round {last.number} is drafted. Players can't see it yet.", "round", "Review the draft", last.pk)
    if hasattr(season, "playoff"):
        stages = playoffs.bracket(season)
        if stages and any(heat.is_tied for heat in stages[-1].deciding):
            return step("A play-off table was tied.", "season_pair", "Set up the replay")
        if left := playoffs.alive(season):
            if len(left) == 1:
                return step(f"{left[0]} has won the play-off.", "season_close", "Close the season")
            return step(f"{len(left)} {entrant_noun(season)}s are in the play-off.", "season_pair", f"Pair {following}")
    if first := (waiting := tables.unplayed(season)).first():
        return step(f"Waiting for {plural(waiting.count(), 'table')}.", "round", "Enter results", first.round_id)
    if count := seasons.unsettled(season).count():
        url = f"{admin_url('league_result_changelist')}?state=unsettled&season={season.pk}"
        return Notice(f"{plural(count, 'result')} to confirm or correct.", url, "Settle them")
    if lacking := season_checks.lacking(season):
        tab = "table" if season.format in registry.pairing_systems() else "settings"
        return step(f"A plugin is missing for {listing(lacking)}.", f"season_{tab}", "Change the rules")
    if rounds.is_over(season):
        if season.playoff_cut and not hasattr(season, "playoff"):
            return step("Every round is played. The play-off comes next.", "season_playoff", "Start the play-off")
        return step("Every round is played. Close the season, or hold a play-off first.", "season_close", "Finish")
    playing = list(Enrolment.objects.filter(season=season, withdrawn_after=None).values_list("group", flat=True))
    if len(playing) < max(2 * season.entrant_size, season.smallest_table if season.is_paired else 0):
        entrants = f"{entrant_noun(season)}s"
        return step(f"The season needs {'more ' * bool(playing)}{entrants}.", "season_entrants", f"Enrol {entrants}")
    if season.has_divisions and None in playing and any(playing):
        return step("Not everyone has a division yet.", "season_entrants", "Fill the divisions")
    if not season.is_paired:
        url = f"{admin_url('league_result_add')}?season={season.pk}"
        return Notice("Open play: anyone can play anyone.", url, "Record a result")
    return step(f"Ready for {following}.", "season_pair", f"Pair {following}")


class HomeView(AdminView):
    template_name = "league/home.html"
    title = "Home"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        me, organises = player_of(self.user), self.user.has_perm("league.change_season")
        unsettled, unplayed = seasons.unsettled(), tables.unplayed()
        if not (keeps_score := self.user.has_perm("league.change_result")):
            unsettled = unsettled.filter(participants__player=me.pk if me else 0)
            unplayed = unplayed.filter(seats__player=me.pk if me else 0)
        reports = unsettled.select_related("season").prefetch_related("participants", "disputes__player")[:MOST_ROWS]
        running = Season.objects.filter(closed_at=None)[:MOST_SEASONS]
        listed = list(unplayed.select_related("round__season").prefetch_related("seats")[:MOST_ROWS])
        matches = hooks.online_tables.matches([table.pk for table in listed])
        return super().get_context_data(
            me=me,
            first_steps=_first_steps() if organises else None,
            seasons=[(season, next_step(season) if organises else None) for season in running],
            reports=[(result, _is_confirmable(result, keeps_score, me)) for result in reports],
            more_reports=unsettled.count() - len(reports),
            tables=[(table, matches.get(table.pk)) for table in listed],
            more_tables=max(unplayed.count() - MOST_ROWS, 0),
            latest=Result.objects.annotate(title=games.TITLE).prefetch_related("season", "participants")[:6],
            notices=cast(TurnwrightSite, admin.site).notices(self.request),
        )


class RatingsView(AdminView):
    template_name = "league/ratings.html"
    title = "Ratings"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        titles, asked = games.titles(), self.request.GET
        game = asked["game"] if asked.get("game") in titles else ratings.OVERALL
        model = "elo" if asked.get("model") == "elo" else "openskill"
        rows = self.paginate(ratings.table(game, model, wait=False))
        return super().get_context_data(
            rows=rows, games=titles, game=game, model=model, is_current=ratings.is_current()
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        if not self.user.has_perm("league.change_rating"):
            raise PermissionDenied
        ratings.catch_up()
        return redirect(request.get_full_path())


def _is_confirmable(result: Result, keeps_score: bool, me: Player | None) -> bool:
    """With one tap. A dispute, or a scorekeeper's own report, is settled on the result's own page."""
    return not result.disputed and (results.may_confirm(result, me) or (keeps_score and me not in result.players))


def _first_steps() -> dict[str, object] | None:
    """Shown until the league has a season of its own under way. The demonstration doesn't count."""
    own = Season.objects.filter(demo=False)
    if own.filter(rounds__published_at__isnull=False).exists() or Result.objects.filter(season__in=own).exists():
        return None
    season = own.filter(closed_at=None).first()
    has_players = season and Player.objects.filter(enrolments__season=season).count() > season.entrant_size
    return {"season": season, "has_players": has_players}
