"""Keeps the pages that a whole hall opens at once, for as long as nothing that they show has changed."""

import threading
from collections.abc import Callable
from functools import wraps
from time import perf_counter
from typing import NamedTuple

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse

from turnwright.host import digest
from turnwright_web.common.middleware import View
from turnwright_web.common.models import Site

# After a change, one thread makes the page and the others wait for it, instead of all making it at once.
_making = threading.Lock()


class _Page(NamedTuple):
    begun_at: float
    state: object
    contents: bytes


def cached_until_changed(unstamped: Callable[..., object], *, ignoring_query: bool = False) -> Callable[[View], View]:
    """Decorates a view whose page depends on the visitor only by whether they are signed in.

    Each request asks the database whether the page still holds, so it is never stale, whichever process made a change.
    Moves and ratings leave the league's stamp alone. `unstamped` takes the view's arguments, and reads those shown.
    """

    def state_now(*args: str) -> object:
        return Site.current().change_stamp, unstamped(*args)

    def decorate(view: View) -> View:
        @wraps(view)
        def cached(request: HttpRequest, *args: str) -> HttpResponse:
            asked_at, state = perf_counter(), state_now(*args)
            key = digest([request.path if ignoring_query else request.get_full_path(), request.user.is_authenticated])

            def kept() -> _Page | None:
                page: _Page | None = caches["pages"].get(key)
                # One that was begun after this request is new enough, however fast the changes come.
                return page if page and (page.state == state or page.begun_at > asked_at) else None

            if (page := kept()) is None:
                with _making:
                    if (page := kept()) is None:
                        # In this order, so that a change made meanwhile outdates the page.
                        page = _Page(perf_counter(), state_now(*args), view(request, *args).content)
                        caches["pages"].set(key, page)
            return HttpResponse(page.contents)

        return cached

    return decorate
