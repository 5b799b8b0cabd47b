"""What a visitor gets when there is no page to give: plain words, or under /api/ the API's own shape of error."""

import sys

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.log import log_response

from . import outages

RETRY_AFTER_SECONDS = 10


def error_response(status: int, code: str, message: str, fields: dict[str, str] | None = None) -> JsonResponse:
    response = JsonResponse({"error": {"code": code, "message": message, "fields": fields or {}}}, status=status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def problem(request: HttpRequest, status: int, code: str, heading: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return error_response(status, code, message)
    # Without the request, so that it needs neither a session nor the database.
    return HttpResponse(render_to_string("problem.html", {"heading": heading, "message": message}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = "This server doesn't answer to that name. Its organiser can set TURNWRIGHT_PUBLIC_URL to it."
    elif isinstance(exception, RequestDataTooBig):
        message = "That was too much to send at once."
    else:
        message = "The request is malformed, or has too many parts."
    return problem(request, 400, "malformed", "That didn’t work", message)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "Nothing was saved. Allow cookies for this site, then go back, reload the page and send it again."
    return problem(request, 403, "forbidden", "That page was out of date", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 404, "not-found", "Nothing here", "The address is mistyped, or the page has been removed.")


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles an exception from any view or middleware, so every outage arrives here."""
    error = sys.exception()
    if outage := error and outages.behind(error):
        response = problem(request, 503, "unreachable", "The league is unavailable", outage.for_visitors)
        response["Retry-After"] = RETRY_AFTER_SECONDS
        # One line, in place of the traceback that Django would log for each visitor.
        log_response("%s failed. %s", request.path, outage.for_organisers, response=response, request=request)
        return response
    return problem(request, 500, "server-error", "Something broke", "The server failed. Its organiser's log says why.")
