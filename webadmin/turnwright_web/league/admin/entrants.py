"""A season's players: enrolling, withdrawing, requested byes and points adjustments."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from turnwright_web.common.parsing import LONGEST_TEXT

from ..admin_site import url_of
from ..models import Adjustment, Bye, Enrolment, Player, Season
from ..services import enrolments, players, playoff_review, seasons, tables
from .forms.fields import NamesField, NumberField
from .pages import done, found, paged, posted, who
from .players import several
from .seasons import get_season, season_form
from .site import routed

_MOST_OFFERED = 150


class EnrolForm(forms.Form):
    names = NamesField(required=False, help_text="One name on each line. A name that is new creates the player.")
    known = forms.ModelMultipleChoiceField(
        Player.objects.none(), label="Or tick known players", required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, season: Season) -> None:
        super().__init__(data)
        others = Player.objects.filter(name_removed=False, demo=season.demo).exclude(enrolments__season=season)
        self.fields["known"].queryset = others  # type: ignore[attr-defined]
        if not data and not 0 < others.count() <= _MOST_OFFERED:
            del self.fields["known"]

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["names"] or self.cleaned_data["known"]):
            raise forms.ValidationError("Type at least one name.")


class WithdrawForm(forms.Form):
    reason = forms.CharField(required=False, max_length=LONGEST_TEXT, help_text="Optional. It goes into the log.")


class ByeForm(forms.Form):
    round_number = forms.IntegerField(label="Round", min_value=1)


class AdjustmentForm(forms.Form):
    points = NumberField("Points", help_text="Put a minus sign before a penalty.")
    reason = forms.CharField(max_length=LONGEST_TEXT)


@routed("season/<pk>/players/", "season_entrants")
def show(request: HttpRequest, pk: str) -> HttpResponse:
    season = get_season(pk)

    def act(typed: dict[str, Any]) -> HttpResponse:
        named = [players.get_or_create(name, by=who(request))[0] for name in typed["names"]]
        admitted = enrolments.enrol(season, [*named, *typed["known"]], by=who(request))
        for warning in players.repeats(named):
            messages.warning(request, warning)
        message = f"Enrolled {several(admitted)}." if admitted else "They were all enrolled already."
        return done(request, message, "league_season_entrants", pk)

    coming = season.byes.filter(kind=Bye.Kind.REQUESTED, round_number__gt=seasons.rounds_published(season))
    listed = Enrolment.objects.filter(season=season).select_related("player").order_by("player__key")
    context = {
        "tab": "players",
        "entries": paged(request, listed),
        "byes": coming.select_related("player"),
        "adjustments": season.adjustments.select_related("player"),
        "can_start": listed.count() > 1 and season.is_paired and not season.rounds.exists(),
    }
    form = EnrolForm(posted(request), season)
    return season_form(request, season, season.name, form, act, "league/season_entrants.html", **context)


@routed("season/entry/<pk>/withdraw/", "entry_withdraw")
def withdraw(request: HttpRequest, pk: str) -> HttpResponse:
    entry = found(Enrolment.objects.all(), pk)

    def act(typed: dict[str, Any]) -> HttpResponse:
        if "mistake" in request.POST:
            enrolments.unenrol(entry.season, entry.player, by=who(request))
            return _back(request, entry.season, f"{entry.player} is no longer enrolled.")
        enrolments.withdraw(entry.season, entry.player, by=who(request), **typed)
        for table in tables.unplayed(entry.season).filter(seats__player=entry.player):
            messages.warning(request, f"{table} still seats {entry.player}. Record a forfeit, or reseat the table.")
        return _back(request, entry.season, f"{entry.player} has withdrawn.")

    intro = "They keep their results and their row in the table, and aren't paired again."
    form, title = WithdrawForm(posted(request)), f"Withdraw {entry.player}"
    return _entry_form(request, entry, title, form, act, "league/withdraw.html", intro=intro, submit="Withdraw")


@routed("season/entry/<pk>/return/", "entry_return")
@require_POST
def bring_back(request: HttpRequest, pk: str) -> HttpResponse:
    entry = found(Enrolment.objects.all(), pk)
    enrolments.enrol(entry.season, [entry.player], by=who(request))
    return _back(request, entry.season, f"{entry.player} is playing again.")


@routed("season/entry/<pk>/bye/", "entry_bye")
def request_bye(request: HttpRequest, pk: str) -> HttpResponse:
    entry = found(Enrolment.objects.all(), pk)

    def act(typed: dict[str, Any]) -> HttpResponse:
        enrolments.request_bye(entry.season, entry.player, by=who(request), **typed)
        return _back(request, entry.season, f"{entry.player} sits out round {typed['round_number']}.")

    form = ByeForm(posted(request), initial={"round_number": seasons.rounds_published(entry.season) + 1})
    return _entry_form(request, entry, f"A bye for {entry.player}", form, act, submit="Give the bye")


@routed("season/bye/<pk>/cancel/", "bye_cancel")
@require_POST
def cancel_bye(request: HttpRequest, pk: str) -> HttpResponse:
    bye = found(Bye.objects.all(), pk)
    enrolments.cancel_bye(bye, by=who(request))
    return _back(request, bye.season, "Cancelled the bye.")


@routed("season/entry/<pk>/adjust/", "entry_adjust")
def adjust(request: HttpRequest, pk: str) -> HttpResponse:
    entry = found(Enrolment.objects.all(), pk)

    def act(typed: dict[str, Any]) -> HttpResponse:
        enrolments.adjust(entry.season, entry.player, by=who(request), **typed)
        for warning in playoff_review.warnings(entry.season):
            messages.warning(request, warning)
        return _back(request, entry.season, f"Adjusted the points of {entry.player}.")

    return _entry_form(request, entry, f"Adjust the points of {entry.player}", AdjustmentForm(posted(request)), act)


@routed("season/adjustment/<pk>/remove/", "adjustment_remove")
@require_POST
def remove_adjustment(request: HttpRequest, pk: str) -> HttpResponse:
    adjustment = found(Adjustment.objects.all(), pk)
    enrolments.remove_adjustment(adjustment, by=who(request))
    return _back(request, adjustment.season, "Took the adjustment back.")


def _entry_form(request: HttpRequest, entry: Enrolment, title: str, *args: Any, **context: Any) -> HttpResponse:
    back = url_of("league_season_entrants", entry.season_id)
    return season_form(request, entry.season, title, *args, back=back, **context)


def _back(request: HttpRequest, season: Season, message: str) -> HttpResponse:
    return done(request, message, "league_season_entrants", season.pk)
