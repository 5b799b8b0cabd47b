"""Pairing a round, editing it, timing it and publishing it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils import timezone

from turnwright.host import Refusal, listing, plural
from turnwright_web.common.parsing import parse_int
from turnwright_web.common.questions import Question, ask
from turnwright_web.common.site import admin_url
from turnwright_web.common.views import ButtonView, ServiceFormView

from .. import hooks
from ..actors import player_of
from ..forms.seasons import PairForm, RoundTimesForm
from ..models import Player, Result, Round, Season, Table
from ..seating_plans import Seated, seated_tables, sitting_out
from ..services import games, playoffs, rounds, schedules, seasons, seating, tables, teams, timetable
from ..templatetags.league import entrant_noun
from .seasons import ObjectFormView, SeasonMixin, can_schedule

_FLAG_LABELS = {
    "rematch": "Rematch",
    "repeat-partner": "Partners again",
    "second-bye": "Second bye",
    "same-group": "Same group",
}


@dataclass
class TableCard:
    table: Table
    sides: list[list[Seated]]
    division: str
    flags: list[tuple[str, str]] = field(default_factory=list)
    result: Result | None = None
    match: hooks.TableMatch | None = None
    is_mine: bool = False

    @property
    def is_started(self) -> bool:
        return bool(self.result or (self.match and self.match.has_move))


class PairView(ObjectFormView):
    template_name = "league/pair.html"
    form_class = PairForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        season, stages = self.season, playoffs.bracket(self.season)
        is_replay = bool(stages) and any(heat.is_tied for heat in stages[-1].deciding)
        self.title = "Replay a tied table" if is_replay else f"Pair round {seasons.rounds_published(season) + 1}"
        self.submit_label = "Seat the replay" if is_replay else "Pair the round"
        offered = {} if season.games.exists() else games.choices()
        return super().get_context_data(
            warnings=rounds.loose_ends(season),
            games=offered,
            is_replay=is_replay,
            can_schedule=can_schedule(season),
            **context,
        )

    def form_valid(self, form: PairForm) -> HttpResponse:
        absent = Player.objects.in_bulk(form.absent).values()
        pairing = rounds.pair(self.season, by=self.user, absent=absent, **form.cleaned_data)
        if "every" in self.request.POST:
            return redirect(admin_url("league_season_schedule", self.season.pk))
        return redirect(admin_url("league_round", pairing.round.pk))


class RoundMixin(SeasonMixin):
    """Only organisers see a draft."""

    context_object_name = "round"

    def get_queryset(self) -> QuerySet[Round]:
        visible = Round.objects.filter(season__in=Season.objects.all()).select_related("season")
        return visible if self.user.has_perm("league.change_season") else visible.exclude(published_at=None)

    def get_success_url(self) -> str:
        return admin_url("league_round", self.kwargs["pk"])

    def confirming_sizes(self, change: Callable[..., Any]) -> None:
        """Makes a change that may leave tables outside the season's sizes, after asking about them."""
        try:
            change(by=self.user)
        except rounds.OddTables as odd:
            ask(self.request, Question(odd.warnings))
            change(by=self.user, any_size=True)


class RoundView(RoundMixin):
    permission_required = ()
    template_name = "league/round.html"
    title = "{object}"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        round = self.object
        season, cards = round.season, [TableCard(*seated) for seated in seated_tables(round)]
        editable = self.user.has_perm("league.change_season") and not season.is_closed
        bye_notes = _add_flags(round, cards) if editable else {}
        shown = self.paginate(cards)
        me = player_of(self.user)
        _add_progress(list(shown), teams.as_entrants(season, [me])[0].pk if me else None)
        resting = sitting_out(round)
        is_draft = not round.is_published
        return super().get_context_data(
            game=games.titles().get(round.game, ""),
            card_set=seasons.terms(season, round.game, round.number).card_set
            if is_draft
            else cards and cards[0].table.card_set,
            cards=shown,
            numbers=[card.table.number for card in cards],
            byes=[(one, kind.label, bye_notes.get(one.pk, "")) for one, kind in resting.byes.items()],
            waiting=resting.waiting,
            unseated=[] if round.playoff else teams.as_entrants(season, rounds.unseated(round)),
            can_schedule=editable and is_draft and schedules.is_offered(season),
            editable=editable,
            can_go_online=editable and bool(round.game) and games.plugin(round.game) is not None,
            all_online=all(card.table.online for card in cards),
            problems=rounds.problems(round) if is_draft else [],
            seating_warnings=[*rounds.odd_tables(round), *rounds.misplaced(round)] if editable else [],
            warnings=rounds.loose_ends(season) if is_draft else [],
            is_stale=rounds.is_stale(round),
            is_last=season.rounds.last() == round,
            is_started=any(card.is_started for card in shown),
            is_complete=not is_draft and not tables.unplayed(season).filter(round=round).exists(),
        )


class TimesView(RoundMixin, ServiceFormView):
    title = "{object}: times"
    form_class = RoundTimesForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not self.has_permission():
            return self.handle_no_permission()
        with timezone.override(self.season.zone):  # The form reads and shows its times in this zone.
            response = super().dispatch(request, *args, **kwargs)
            return response.render() if isinstance(response, TemplateResponse) else response

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "instance": self.object}

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        self.intro = (
            f"Times are in {self.season.timezone}, where it is now {timezone.localtime():%H:%M}. "
            "If that isn't your time, change the time zone in the season's settings first."
        )
        return super().get_context_data(**context)

    def form_valid(self, form: RoundTimesForm) -> HttpResponse:
        times = {name: form.cleaned_data[name] for name in ("starts_at", "due_at")}
        timetable.set_times(self.object, by=self.user, **times)
        return self.done("Saved the times.")


class StartClockView(RoundMixin, ButtonView):
    def perform(self) -> HttpResponse:
        minutes = parse_int(self.request.POST.get("minutes")) or 0
        timetable.start_clock(self.object, minutes, by=self.user)
        return self.done(f"{self.object} has {plural(minutes, 'minute')} from now.")


class ReseatView(RoundMixin, ButtonView):
    def perform(self) -> HttpResponse:
        round, asked = self.object, self.request.POST
        ticked = list(Player.objects.in_bulk(filter(None, map(parse_int, asked.getlist("player")))).values())
        named = listing(teams.as_entrants(self.season, ticked))
        if "swap" in asked:
            if len(ticked) != 2:
                raise Refusal(f"Tick exactly two {entrant_noun(self.season)}s to swap.")
            seating.swap(round, ticked[0], ticked[1], by=self.user)
            message = f"Swapped {named}."
        elif "move" in asked:
            self.confirming_sizes(partial(seating.move, round, ticked, asked.get("to", "")))
            message = f"Moved {named}."
        else:
            online = "online" in asked
            table = get_object_or_404(round.tables, pk=parse_int(asked.get("online" if online else "offline")))
            tables.set_online(table, online, by=self.user)
            message = f"Table {table.number} is played {'online' if online else 'in person'}."
        return self.done(message, f"{self.get_success_url()}?page={parse_int(asked.get('page')) or 1}")


class PublishView(RoundMixin, ButtonView):
    def perform(self) -> HttpResponse:
        round, asked = self.get_queryset().filter(pk=self.kwargs["pk"]).first(), self.request.POST
        if round is None:
            raise Refusal("That draft has been replaced or discarded. Open the season to see the current one.")
        if "discard" in asked:
            rounds.discard(round, by=self.user)
            return self.done("Discarded the draft.", admin_url("league_season_change", round.season_id))
        if "unpublish" in asked:
            rounds.unpublish(round, by=self.user)
            return self.done(f"{round} is a draft again.")
        if "again" in asked:
            round = rounds.pair(round.season, by=self.user, number=round.number, again=True).round
            return self.done(f"Paired round {round.number} afresh.", admin_url("league_round", round.pk))
        self.confirming_sizes(partial(rounds.publish, round, online=True if "online" in asked else None))
        return self.done(f"{round} is published.")


def _add_flags(round: Round, cards: list[TableCard]) -> dict[int, str]:
    """Puts each flag on its table, and returns those of the byes by player."""
    bye_notes = {}
    for flag in rounds.flags(round):
        label = _FLAG_LABELS.get(flag.kind)
        if flag.table is None:
            bye_notes[flag.players[0]] = f"{label}: {flag.note}" if label else flag.note
            continue
        card = cards[flag.table]
        named = listing(seat.name for side in card.sides for seat in side if seat.pk in flag.players)
        card.flags.append(("warn", f"{label}: {named} {flag.note}") if label else ("", f"{named} {flag.note}"))
    return bye_notes


def _add_progress(cards: list[TableCard], me: int | None) -> None:
    ids = [card.table.pk for card in cards]
    played = Result.objects.filter(table__in=ids).exclude(status=Result.Status.VOID)
    results = {result.table_id: result for result in played.prefetch_related("participants")}
    matches = hooks.online_tables.matches(ids)
    for card in cards:
        card.result, card.match = results.get(card.table.pk), matches.get(card.table.pk)
        card.is_mine = any(seat.pk == me for side in card.sides for seat in side)
