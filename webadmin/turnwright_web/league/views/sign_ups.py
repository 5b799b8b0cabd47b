"""A season's sign-up link, the people who have asked to join, and the poster."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from turnwright.host import Refusal, listing, plural
from turnwright_web.common import address, qr
from turnwright_web.common.parsing import parse_int
from turnwright_web.common.views import ButtonView, ServiceFormView

from ..forms.entrants import SignUpLinkForm
from ..models import Enrolment, Player, SignUp, SignUpLink
from ..services import enrolments, sign_ups
from .seasons import SeasonMixin


class LinkMixin(SeasonMixin):
    success_url_name = "league_season_sign_ups"

    @property
    def link(self) -> SignUpLink | None:
        return SignUpLink.objects.filter(season=self.season).first()

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        if link := self.link:
            url = address.site_url(self.request) + sign_ups.path_of(link)
            context |= {"link": link, "url": url, "qr": qr.svg(url), "caution": address.caution(url)}
        return super().get_context_data(**context)


class SignUpsView(LinkMixin, ServiceFormView):
    template_name = "league/sign_ups.html"
    title = "{object}"
    form_class = SignUpLinkForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "instance": self.link}

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        applicants = sign_ups.applicants(self.season)
        return super().get_context_data(
            tab="sign-up",
            applicants=applicants,
            plain=[applicant for applicant in applicants if not applicant.doubt],
            waiting=self.season.sign_ups.filter(status=SignUp.Status.WAITING).select_related("player"),
            playing=Enrolment.objects.filter(season=self.season, withdrawn_after=None).count(),
            **context,
        )

    def form_valid(self, form: SignUpLinkForm) -> HttpResponse:
        sign_ups.change_link(
            self.season, is_open=form.cleaned_data["is_open"], cap=form.cleaned_data["cap"], by=self.user
        )
        return self.done("Saved.")


class PosterView(LinkMixin):
    template_name = "league/poster.html"
    title = "Join {object}"


class ActView(LinkMixin, ButtonView):
    """Each button names the sign-ups that the organiser saw, so one that came since is never answered unseen."""

    def perform(self) -> HttpResponse:
        sent = self.request.POST
        if "approve" in sent:
            return self._approve(sent["approve"].split())
        if "decline" in sent:
            ids = [parse_int(pk) or 0 for pk in sent["decline"].split()]
            return self.done(f"Declined {plural(sign_ups.decline(self.season, ids, by=self.user), 'sign-up')}.")
        if "enrol" in sent:
            chosen = Player.everything.filter(pk=parse_int(sent["enrol"]) or 0)
            enrolments.enrol(self.season, chosen, by=self.user)
            return self.done(f"Enrolled {listing(chosen) or 'nobody'}.")
        if "replace" in sent:
            sign_ups.replace_link(self.season, sent["replace"], by=self.user)
            return self.done("The old link no longer works. Phones that are signed in stay so.")
        sign_ups.link_of(self.season, by=self.user)
        return self.done("Show this code, or send its link to the club's chat.")

    def _approve(self, choices: list[str]) -> HttpResponse:
        """A choice is a sign-up's id and a player's, as in 12:0."""
        approved = []
        for choice in choices:
            sign_up, _, player = choice.partition(":")
            try:
                approved.append(
                    sign_ups.approve(
                        self.season, parse_int(sign_up) or 0, parse_int(player) or sign_ups.NEW, by=self.user
                    )
                )
            except Refusal as refusal:
                messages.error(self.request, str(refusal))
        if done := list(filter(None, approved)):
            queued = self.season.sign_ups.filter(player__in=done).count()
            messages.success(
                self.request, f"Approved {listing(done)}." + f" {queued} went on the waiting list." * bool(queued)
            )
        elif approved:
            messages.info(self.request, "That sign-up has been answered or changed meanwhile.")
        return redirect(self.get_success_url())
