"""The one shape of every error: {"error": {"code", "message", "fields"}}."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.db import IntegrityError
from django.http import Http404, JsonResponse
from rest_framework import exceptions

from turnwright.host import Refusal
from turnwright_web.common.limits import TooFast
from turnwright_web.common.problems import error_response

MOST_FIELDS_REPORTED = 20
STATUS_BY_CODE = {
    "malformed": 400,
    "signed-out": 401,
    "forbidden": 403,
    "not-found": 404,
    "stale": 409,
    "out-of-turn": 409,
    "unplayable": 409,
    "game-fault": 409,
    "match-running": 409,
    "too-large": 413,
    "too-many-requests": 429,
    "unreachable": 503,
}
_CODE_BY_STATUS = {400: "malformed", 403: "forbidden", 404: "not-found", 405: "wrong-method", 415: "not-json"}


class Malformed(Refusal):
    code = "malformed"


class TooLarge(Refusal):
    code = "too-large"


def handle(error: Exception, context: object) -> JsonResponse | None:
    """The answer to an exception in a view, or None to leave it to the site's `server_error`."""
    match error:
        case Refusal():
            response = error_response(STATUS_BY_CODE.get(error.code, 422), error.code, str(error))
            if error.remedy:
                response["Turnwright-Remedy"] = error.remedy
            if isinstance(error, TooFast):
                response["Retry-After"] = error.seconds
            return response
        case exceptions.ValidationError():
            fields = dict(list(_by_field(error.detail))[:MOST_FIELDS_REPORTED])
            message = " ".join(f"{name}: {problem}" for name, problem in fields.items())
            return error_response(400, "invalid", message, fields)
        case exceptions.APIException():
            code = _CODE_BY_STATUS.get(error.status_code, "refused")
            return error_response(error.status_code, code, str(error.detail)[:300])
        case Http404():
            return error_response(404, "not-found", "There is nothing with that id.")
        case SuspiciousOperation() | BadRequest():
            return error_response(400, "malformed", "The request is malformed or has too many parts.")
        case IntegrityError():
            return error_response(409, "stale", "Someone else changed that at the same moment. Look again and retry.")
    return None


def _by_field(detail: Any, path: str = "") -> Iterator[tuple[str, str]]:
    """Flattens nested complaints, so that each is under a name such as `sides.0.score`."""
    if isinstance(detail, list) and all(isinstance(problem, str) for problem in detail):
        if detail:
            yield path or "body", " ".join(detail)[:300]
    elif isinstance(detail, dict | list):
        for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
            yield from _by_field(inner, path if key == "non_field_errors" else f"{path}.{key}".lstrip(".")[:100])
    else:
        yield path or "body", str(detail)
