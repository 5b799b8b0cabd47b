"""What every public page shares: the organiser's switch, the rate limit, and the frame around it."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from turnwright.core.errors import NotFound
from turnwright_web.hosting import limits
from turnwright_web.hosting.middleware import too_fast_page
from turnwright_web.league.models import Site
from turnwright_web.league.services import games
from turnwright_web.public.problems import problem

CONTENT_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'"
View = Callable[..., HttpResponse]


def limited(view: View) -> View:
    @require_safe
    @wraps(view)
    def guarded(request: HttpRequest, *args: str) -> HttpResponse:
        try:
            limits.spend_request(limits.visitor(request))
            response = view(request, *args)
        except limits.TooFast as refusal:
            response = too_fast_page(request, refusal)
        except NotFound as refusal:
            response = problem(request, 404, refusal.code, "Nothing here", str(refusal))
        response["Content-Security-Policy"] = CONTENT_POLICY
        return response

    return guarded


def public(view: View) -> View:
    """While the pages are switched off, only people who have signed in see them."""

    @limited
    @wraps(view)
    def switched(request: HttpRequest, *args: str) -> HttpResponse:
        if request.user.is_authenticated or Site.current().public_pages:
            return view(request, *args)
        return problem(request, 404, "not-found", "This league is private", "Its public pages are switched off.")

    return switched


def page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    site = Site.current()
    with timezone.override(site.timezone):
        return render(request, f"public/{template}.html", {"site": site, "titles": games.titles(), **context})


def one_page(request: HttpRequest, rows: Sequence[Any] | QuerySet[Any], size: int, name: str = "page") -> Page[Any]:
    return Paginator(rows, size).get_page(number_in(request, name))


def number_in(request: HttpRequest, name: str) -> int | None:
    given = request.GET.get(name, "")
    return int(given) if given.isascii() and given.isdigit() and len(given) < 10 else None
