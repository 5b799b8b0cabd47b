"""The page that an invitation's link opens."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from turnwright_web.api.services import access
from turnwright_web.common.middleware import limited
from turnwright_web.common.models import Site
from turnwright_web.common.problems import problem


@limited
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Only explains. Mail programs open links by themselves, so a visit mustn't spend the invitation."""
    if not (invitation := access.find_invitation(code)):
        heading = "This invitation is used or out of date"
        return problem(request, 404, "not-found", heading, "Ask an organiser for another.")
    site, link = Site.current(), request.build_absolute_uri(request.path)
    with timezone.override(site.timezone):
        return render(request, "api/join.html", {"site": site, "invitation": invitation, "link": link})
