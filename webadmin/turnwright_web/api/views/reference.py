"""The API's index, its OpenAPI schema, its browsable reference and its 404."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import resolve, reverse
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator

from turnwright_web.common.problems import error_response


def _object(**properties: object) -> dict[str, Any]:
    return {"type": "object", "required": list(properties), "properties": properties}


_TEXT = {"type": "string"}
_ERROR = _object(code=_TEXT, message=_TEXT, fields={"type": "object", "additionalProperties": _TEXT})


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "turnwright_web.api.authentication.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def add_errors(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """Adds our error format to every operation of the schema."""
    result["components"]["schemas"]["Error"] = _object(error=_ERROR)
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = {"description": "Refused. Nothing has changed.", "content": content}
    return result


@csrf_exempt
def index(request: HttpRequest) -> HttpResponse:
    if "text/html" in request.headers.get("Accept", ""):
        return redirect("api:docs")
    links = {name: request.build_absolute_uri(reverse(f"api:{name}")) for name in ("schema", "docs")}
    return _only_get(request) or JsonResponse({"turnwright": 1, **links})


@csrf_exempt
def schema(request: HttpRequest) -> HttpResponse:
    return _only_get(request) or JsonResponse(_schema())


@csrf_exempt
def docs(request: HttpRequest) -> HttpResponse:
    return _only_get(request) or render(request, "api/docs.html")


@csrf_exempt
def unknown(request: HttpRequest) -> HttpResponse:
    """A missing final slash is forgiven here, because a redirect would turn a POST into a GET."""
    if not request.path_info.endswith("/"):
        request.path_info += "/"
        found = resolve(request.path_info)
        response: HttpResponse = found.func(request, *found.args, **found.kwargs)
        return response
    return error_response(404, "not-found", f"The API has no such address. They are listed at {reverse('api:docs')}")


@cache
def _schema() -> dict[str, Any]:
    return dict(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]


def _only_get(request: HttpRequest) -> HttpResponse | None:
    if request.method in ("GET", "HEAD"):
        return None
    response = error_response(405, "wrong-method", "This address takes only GET.")
    response["Allow"] = "GET, HEAD"
    return response
