"""What a member says about their own part in a season."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse

from turnwright.host import Refusal, listing
from turnwright_web.common.parsing import parse_int
from turnwright_web.league.models import Season
from turnwright_web.league.services import attendance, enrolments, seasons, sign_ups, tables, teams

from .base import MemberButtonView, MemberFormView, MemberView


class OwnSeasonMixin(MemberView):
    def get_queryset(self) -> QuerySet[Season]:
        return Season.objects.filter(enrolments__player=self.player)


class CheckInView(OwnSeasonMixin, MemberButtonView):
    def perform(self) -> HttpResponse:
        is_here = "leave" not in self.request.POST
        attendance.check_in(self.object, self.player, is_here=is_here, by=self.player)
        return self.done("You are checked in." if is_here else "You are checked out for tonight.")


class ByeView(OwnSeasonMixin, MemberButtonView):
    def perform(self) -> HttpResponse:
        number = seasons.rounds_published(self.object) + 1
        if parse_int(self.request.POST.get("round")) != number or not self.object.is_paired:
            raise Refusal("That round isn't the next to be paired any more. Ask an organiser.")
        if "cancel" not in self.request.POST:
            enrolments.request_bye(self.object, self.player, number, by=self.player)
            return self.done(f"You sit out round {number}.")
        for bye in self.object.byes.filter(player=self.player, round_number=number):
            enrolments.cancel_bye(bye, by=self.player)
        return self.done(f"You no longer ask for a bye in round {number}.")


class WithdrawView(OwnSeasonMixin, MemberFormView):
    submit_label, is_destructive = "Withdraw", True

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        season = self.object
        notes = ["You won’t be paired again. Your results stay, and only an organiser can bring you back."]
        if mates := [one for one in teams.with_mates(season, [self.player]) if one != self.player]:
            notes.append(f"Your whole team withdraws, with {listing(mates)}.")
        if table := tables.unplayed(season).filter(seats__player=self.player).first():
            notes.append(f"{table} still needs a result. If you won’t play it, tell the others there.")
        return super().get_context_data(title=f"Withdraw from {season}?", notes=notes, **context)

    def form_valid(self, form: Any) -> HttpResponse:
        if self.object.enrolments.filter(player=self.player, withdrawn_after=None).exists():
            enrolments.withdraw(self.object, self.player, by=self.player)
        return self.done(f"You have withdrawn from {self.object}.")


class LeaveListView(MemberButtonView):
    def get_queryset(self) -> QuerySet[Season]:
        return Season.objects.all()

    def perform(self) -> HttpResponse:
        sign_ups.leave_waiting_list(self.object, self.player, by=self.player)
        return self.done("You are not on that waiting list any more.")
