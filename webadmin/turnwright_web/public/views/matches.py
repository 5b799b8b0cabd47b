"""The pages of matches: a running one as a spectator sees it, and a finished one step by step."""

from bisect import bisect_right
from typing import Any

from django.http import HttpRequest, HttpResponse

from turnwright.host import LEAVINGS, GameFault, Unplayable, seat_tone
from turnwright_web.common import limits
from turnwright_web.common.board import board_picture
from turnwright_web.common.parsing import parse_int
from turnwright_web.matches.models import Match
from turnwright_web.matches.services import loading, outcomes, reading
from turnwright_web.public.views.base import one_page, page, public

MATCHES_A_PAGE = 30
EVENTS_SHOWN = 12
VERSIONS_RECALLED = 200
# Replaying costs the server more than a page does.
VERSIONS_A_REQUEST_BUYS = 500


@public
def match_list(request: HttpRequest) -> HttpResponse:
    listed = Match.objects.for_listing().filter(status__in=[Match.Status.RUNNING, Match.Status.FINISHED])
    return page(request, "matches", matches=one_page(request, listed.order_by("-status", "-moved_at"), MATCHES_A_PAGE))


@public
def match(request: HttpRequest, pk: str) -> HttpResponse:
    found = loading.get(pk)
    if found.status == Match.Status.FINISHED:
        context = _replay(request, found)
    elif str(found.revision) == request.GET.get("seen"):
        return HttpResponse(status=204)
    else:
        events = reading.events(found, since=found.version - VERSIONS_RECALLED)
        context = {"shown": reading.shown(found, None, tolerant=True), "events": events[-EVENTS_SHOWN:][::-1]}
    shown = context["shown"]
    seats = [
        {**seat, "tone": seat_tone(number), "left": LEAVINGS.get(seat["left"])}
        for number, seat in enumerate(shown["seats"])
    ]
    context["result_note"] = outcomes.result_note(found)
    context["has_scores"] = any(seat["score"] for seat in (found.outcome or shown)["seats"])
    return page(request, "match", match=found, seats=seats, picture=board_picture(shown["board"]), **context)


def _replay(request: HttpRequest, found: Match) -> dict[str, Any]:
    """One step of the replay: the last, unless another is asked for."""
    limits.spend_request(limits.visitor(request), cost=found.version // VERSIONS_A_REQUEST_BUYS)
    versions, asked = reading.versions(found.pk), parse_int(request.GET.get("step"))
    last = len(versions) - 1
    step = last if asked is None else min(asked, last)
    shown, trouble = None, ""
    try:
        shown = reading.frame(found.pk, versions[step]) if step < last else None
    except (Unplayable, GameFault):
        trouble = "The installed plugins can’t draw this step, so the end is shown instead."
    standing = set(versions[: bisect_right(versions, versions[step])])
    events = reading.events(found, since=versions[max(0, step - EVENTS_SHOWN)] - 1)
    told = [event for event in events if event["version"] in standing]
    latest = sum(event["version"] == versions[step] for event in told)
    return {
        "shown": shown or reading.shown(found, None),
        "trouble": trouble,
        "events": told[-max(latest, EVENTS_SHOWN) :][::-1],
        "version": versions[step],
        "step": step,
        "last": last,
        "previous": max(0, step - 1),
        "next": min(last, step + 1),
    }
