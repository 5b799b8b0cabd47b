"""Adds our token scheme and our error format to the OpenAPI schema."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension

_TEXT = {"type": "string"}
_PARTS = {"code": _TEXT, "message": _TEXT, "fields": {"type": "object", "additionalProperties": _TEXT}}
_ERROR = {"type": "object", "required": list(_PARTS), "properties": _PARTS}


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "turnwright_web.api.authentication.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def add_errors(result: dict[str, Any], **_: object) -> dict[str, Any]:
    result["components"]["schemas"]["Error"] = {
        "type": "object",
        "required": ["error"],
        "properties": {"error": _ERROR},
    }
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = {"description": "Refused. Nothing has changed.", "content": content}
    return result
