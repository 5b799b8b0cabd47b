"""A season's players: enrolling, groups, fixed tables, withdrawing, requested byes and points adjustments."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.db.models import F, QuerySet
from django.http import HttpResponse

from turnwright.host import Refusal, listing
from turnwright_web.common import names
from turnwright_web.common.parsing import parse_int
from turnwright_web.common.views import ButtonView, ServiceFormView, warn

from ..forms.entrants import AdjustmentForm, ByeForm, EnrolForm, FixedTableForm, GroupForm, WithdrawForm
from ..models import Adjustment, Bye, Enrolment, Group, Player
from ..services import enrolments, groups, players, playoff_review, seasons, standings, tables, teams
from ..services.teams import Entrant
from ..templatetags.league import entrant_noun, group_noun
from .players import several_entrants
from .seasons import ObjectFormView, SeasonMixin, can_schedule


class EntrantsView(ObjectFormView):
    template_name = "league/season_entrants.html"
    form_class = EnrolForm
    success_url_name = "league_season_entrants"
    title = "{object}"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        season, entrants = self.season, teams.entrants(self.season)
        captains = {entrant.pk: entrant for entrant in entrants.values()}
        coming = season.byes.filter(kind=Bye.Kind.REQUESTED, round_number__gt=seasons.rounds_published(season))
        by_group = [F("group__tier").asc(nulls_last=True), F("group_id").asc()] if season.grouping else []
        entries = Enrolment.objects.filter(season=season).select_related("group").order_by(*by_group, "player__key")

        def of_captains(rows: QuerySet[Any]) -> list[tuple[Entrant, Any]]:
            return [(captains[row.player_id], row) for row in rows if row.player_id in captains]

        listed = of_captains(entries)
        sizes = Counter(entry.group for _, entry in listed if entry.group and season.grouping)
        can_start = len(listed) > 1 and season.is_paired and not season.rounds.exists()
        return super().get_context_data(
            tab="players",
            entries=self.paginate(listed),
            groups=list(sizes.items()),
            byes=of_captains(coming),
            adjustments=[(entrants.get(one.player_id) or one.player, one) for one in season.adjustments.all()],
            can_start=can_start,
            can_schedule=can_start and can_schedule(season),
            **context,
        )

    def form_valid(self, form: EnrolForm) -> HttpResponse:
        season, by = self.season, self.user
        slashed = [name for lineup in form.lineups for name in lineup if "/" in name and not players.find(name)]
        lineups = [[players.get_or_create(name, by=by)[0] for name in lineup] for lineup in form.lineups]
        named, known = [player for lineup in lineups for player in lineup], form.cleaned_data.get("known", ())
        together = [lineup for lineup in lineups if len(lineup) > 1]
        admitted = enrolments.enrol_teams(season, together, by=by) if together else []
        admitted += enrolments.enrol(season, [*named, *known], by=by)
        group = names.tidy(form.cleaned_data.get("group", ""))
        placed = groups.place(season, [*named, *known], group, by=by) if group else []
        warn(self.request, players.repeats(named))
        if slashed:
            way_out = "For teams that stay together, remove such entries and set the teams up in Settings."
            messages.warning(self.request, f"{listing(slashed[:10])}: each was taken as one player. {way_out}")
        news = [f"Enrolled {several_entrants(season, admitted)}." if admitted else "They were all enrolled already."]
        if placed:
            news.append(
                f"Put {'them' if set(placed) == set(admitted) else several_entrants(season, placed)} in {group}."
            )
        return self.done(" ".join(news))


class PlaceView(SeasonMixin, ButtonView):
    success_url_name = "league_season_entrants"

    def perform(self) -> HttpResponse:
        season, asked, noun = self.season, self.request.POST, group_noun(self.season)
        ticked = Player.objects.in_bulk(filter(None, map(parse_int, asked.getlist("player")))).values()
        name = "" if "none" in asked else names.tidy(asked.get("group", ""))
        if not ticked:
            raise Refusal(f"Tick the {entrant_noun(season)}s first.")
        if not name and "none" not in asked:
            raise Refusal(f"Type the name of the {noun} to put them in. A name that is new creates it.")
        moved = groups.place(season, ticked, name, by=self.user)
        warn(self.request, playoff_review.warnings(season))
        where = name or f"no {noun}"
        return self.done(
            f"Put {several_entrants(season, moved)} in {where}." if moved else f"They were in {where} already."
        )


class GroupView(ObjectFormView):
    queryset = Group.objects.all()
    form_class = GroupForm
    success_url_name = "league_season_entrants"
    title = "Change {object}"

    def form_valid(self, form: GroupForm) -> HttpResponse:
        typed = form.cleaned_data
        groups.update(self.object, by=self.user, name=typed["name"], tier=typed.get("tier", self.object.tier))
        warn(self.request, playoff_review.warnings(self.season))
        return self.done(f"Saved {self.object}.")


class EntrantMixin(SeasonMixin):
    """Its `title` may hold `{entrant}`."""

    queryset: QuerySet[Any] = Enrolment.objects.all()
    success_url_name = "league_season_entrants"

    @property
    def entrant(self) -> Entrant:
        return teams.as_entrants(self.season, [self.object.player])[0]

    def get_title(self) -> str:
        return self.title.format(entrant=self.entrant)


class FixTableView(EntrantMixin, ServiceFormView):
    form_class = FixedTableForm
    title = "A fixed table for {entrant}"
    intro = "For someone who can't easily move between tables. Their opponents come to them."

    def get_initial(self) -> dict[str, Any]:
        return {"number": self.object.fixed_table}

    def form_valid(self, form: FixedTableForm) -> HttpResponse:
        number = form.cleaned_data["number"]
        enrolments.fix_table(self.season, self.object.player, number, by=self.user)
        where = f"table {number}" if number else "any table"
        return self.done(f"In rounds that are paired from now on, {self.entrant} sits at {where}.")


class WithdrawView(EntrantMixin, ServiceFormView):
    template_name = "league/withdraw.html"
    form_class = WithdrawForm
    title, submit_label = "Withdraw {entrant}", "Withdraw"
    intro = "They keep their results and their row in the table, and aren't paired again."

    def form_valid(self, form: WithdrawForm) -> HttpResponse:
        player, entrant = self.object.player, self.entrant
        if "mistake" in self.request.POST:
            enrolments.unenrol(self.season, player, by=self.user)
            return self.done(f"{entrant} is no longer enrolled.")
        enrolments.withdraw(self.season, player, by=self.user, **form.cleaned_data)
        for table in tables.unplayed(self.season).filter(seats__player=player):
            messages.warning(self.request, f"{table} still seats {entrant}. Record a forfeit, or reseat the table.")
        return self.done(f"{entrant} has withdrawn.")


class BringBackView(EntrantMixin, ButtonView):
    def perform(self) -> HttpResponse:
        enrolments.enrol(self.season, [self.object.player], by=self.user)
        return self.done(f"{self.entrant} is playing again.")


class RequestByeView(EntrantMixin, ServiceFormView):
    form_class = ByeForm
    title, submit_label = "A bye for {entrant}", "Give the bye"

    def get_initial(self) -> dict[str, Any]:
        return {"round_number": seasons.rounds_published(self.season) + 1}

    def form_valid(self, form: ByeForm) -> HttpResponse:
        enrolments.request_bye(self.season, self.object.player, by=self.user, **form.cleaned_data)
        return self.done(f"{self.entrant} sits out round {form.cleaned_data['round_number']}.")


class CancelByeView(EntrantMixin, ButtonView):
    queryset = Bye.objects.all()

    def perform(self) -> HttpResponse:
        enrolments.cancel_bye(self.object, by=self.user)
        return self.done("Cancelled the bye.")


class AdjustView(EntrantMixin, ServiceFormView):
    form_class = AdjustmentForm
    title = "Adjust the points of {entrant}"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        counts = any("total" in column.formula for column in standings.scoring(self.season).all_columns)
        warnings = [] if counts else ["No column of this season's table holds the points, so this may change no rank."]
        return super().get_context_data(warnings=warnings, **context)

    def form_valid(self, form: AdjustmentForm) -> HttpResponse:
        enrolments.adjust(self.season, self.object.player, by=self.user, **form.cleaned_data)
        warn(self.request, playoff_review.warnings(self.season))
        return self.done(f"Adjusted the points of {self.entrant}.")


class RemoveAdjustmentView(EntrantMixin, ButtonView):
    queryset = Adjustment.objects.all()

    def perform(self) -> HttpResponse:
        enrolments.remove_adjustment(self.object, by=self.user)
        return self.done("Took the adjustment back.")
