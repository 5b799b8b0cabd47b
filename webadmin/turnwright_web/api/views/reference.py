"""The API's index, its OpenAPI schema, its browsable reference and its 404."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import resolve, reverse
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.generators import SchemaGenerator

from turnwright_web.common.problems import error_response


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
