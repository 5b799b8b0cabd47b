"""Middleware and a view decorator for the rate limits."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from turnwright.host import NotFound

from . import limits
from .problems import problem

# A board's places are in style attributes, and its icons are data: images.
CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src-attr 'unsafe-inline'; base-uri 'none'; form-action 'self'"
)
View = Callable[..., HttpResponse]
Handler = Callable[[HttpRequest], HttpResponse]


def limit_sign_in(get_response: Handler) -> Handler:
    sign_in_path = reverse("admin:login")

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or request.path != sign_in_path:
            return get_response(request)
        account, session = request.POST.get("username", ""), request.user
        try:
            limits.begin_sign_in(request, account)
        except limits.TooFast as refusal:
            return too_fast_page(request, refusal)
        response = get_response(request)
        # Signing in replaces the request's user; a visitor who was already signed in has proved nothing.
        if request.user is not session and request.user.is_authenticated:
            limits.signed_in(request, account)
        return response

    return middleware


def too_fast_page(request: HttpRequest, refusal: limits.TooFast) -> HttpResponse:
    response = render(request, "problem.html", {"heading": "Not so fast", "message": str(refusal)}, status=429)
    response["Retry-After"] = refusal.seconds
    return response


def limited(view: View) -> View:
    """Decorates a page that strangers can open: it is read-only, rate-limited and loads nothing from elsewhere."""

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
