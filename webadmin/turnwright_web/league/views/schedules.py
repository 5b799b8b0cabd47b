"""Pairing every round at once, with the whole schedule shown before it is published."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django import forms
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect

from turnwright.host import Forbidden, Refusal
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.questions import Question
from turnwright_web.common.views import ServiceFormView, warn

from ..models import Player, Round, Season
from ..seating_plans import division_at
from ..services import games, groups, rounds, schedules, teams
from .seasons import SeasonMixin


class ShownTable(NamedTuple):
    number: int
    division: str
    sides: list[str]


@dataclass(frozen=True)
class ShownRound:
    number: int
    game: str
    tables: list[ShownTable]
    byes: list[str]
    waiting: list[str]


class ScheduleView(SeasonMixin, ServiceFormView):
    """The schedule follows from the next round's draft, which is all that is stored until it is published."""

    template_name = "league/schedule.html"
    title = "Pair every round"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        season, draft = self.season, self._draft()
        try:
            shown = self._preview(draft) if draft and not rounds.is_stale(draft) else {}
        except Forbidden:
            raise
        except Refusal as refusal:
            shown = {"obstacle": str(refusal)}
        is_drawn = bool(draft and draft.number == 1 and season.draw == Season.Draw.RANDOM)
        return super().get_context_data(draft=draft, can_draw_again=is_drawn, **shown, **context)

    def form_valid(self, form: forms.Form) -> HttpResponse:
        asked, season = self.request.POST, self.season
        if "publish" not in asked:
            schedule = schedules.pair_all(season, by=self.user, publish=False, again="again" in asked)
            if self._draft():
                return redirect(self.request.path)
            warn(self.request, schedule.warnings)
            return redirect(self.get_success_url())
        schedule = schedules.pair_all(season, by=self.user, publish=True, any_size=True)
        if asked.get("shown") != _digest(_shown(season, schedule)):
            raise Refusal("The season has changed since you saw its schedule, so nothing was published. Look again.")
        return self.done(f"The schedule is published, up to round {schedule.rounds[-1].number}.")

    def _draft(self) -> Round | None:
        return self.season.rounds.filter(published_at=None).first()

    def _preview(self, draft: Round) -> dict[str, Any]:
        with atomic_change():
            schedule = schedules.pair_all(self.season, by=self.user, publish=False)
            transaction.set_rollback(True)
        shown = _shown(self.season, schedule)
        return {
            "coming": [round for round in shown if round.number >= draft.number],
            "digest": _digest(shown),
            "warnings": [*schedule.warnings, *rounds.odd_tables(draft), *rounds.misplaced(draft)],
        }


def _shown(season: Season, schedule: schedules.Schedule) -> list[ShownRound]:
    titles, division_of, entrants = games.titles(), groups.divisions(season), teams.entrants(season)

    def named(players: list[Player]) -> list[str]:
        return list(dict.fromkeys(str(entrants.get(player.pk, player)) for player in players))

    def table(number: int, sides: list[list[Player]]) -> ShownTable:
        division = division_at((player.pk for side in sides for player in side), division_of)
        return ShownTable(number, division, [" & ".join(named(side)) for side in sides])

    return [
        ShownRound(
            held.number,
            titles.get(held.game, ""),
            [table(number, sides) for number, sides in held.tables.items()],
            named(held.byes),
            named(held.waiting),
        )
        for held in schedule.rounds
    ]


def _digest(shown: list[ShownRound]) -> str:
    return Question(effects=shown).digest
