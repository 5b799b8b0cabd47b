"""Helpers for every public view: the privacy switch, the rate limit, rendering and pagination."""

from collections.abc import Sequence
from functools import wraps
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from turnwright_web.common.middleware import View, limited
from turnwright_web.common.models import Site
from turnwright_web.common.parsing import parse_int
from turnwright_web.common.problems import problem
from turnwright_web.league.services import games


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
    return Paginator(rows, size).get_page(parse_int(request.GET.get(name)))
