"""My page."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from turnwright_web.league import browsers
from turnwright_web.league.models import Result
from turnwright_web.league.services import access, games

from .. import agenda
from .base import VisitorView

RESULTS_SHOWN = 10
NEW_DEVICES_SHOWN_FOR = timedelta(days=7)


class NowView(VisitorView):
    """The top of the page, which the page fetches again and again. It leaves out the standings, which cost more."""

    template_name = "members/now.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        mine = agenda.agenda(self.member) if self.member else None
        return super().get_context_data(agenda=mine, requests_to_join=self.requests_to_join, **context)


class HomeView(NowView):
    template_name = "members/home.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().get(request, *args, **kwargs)
        if secret := browsers.secret_of(request):
            browsers.keep_secret(response, secret)
        return response

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        context = super().get_context_data(**context)
        if player := self.member:
            own = Result.objects.filter(participants__player=player, status=Result.Status.CONFIRMED, disputed=False)
            token, lately = browsers.token_of(self.request), timezone.now() - NEW_DEVICES_SHOWN_FOR
            since = max(lately, token.created_at) if token else lately
            context |= {
                "places": [(entry, agenda.standing(entry.season, player)) for entry in context["agenda"].entries],
                "results": own.annotate(title=games.TITLE).prefetch_related("season", "participants")[:RESULTS_SHOWN],
                "new_devices": access.new_devices(player, since),
            }
        return context
