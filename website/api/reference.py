"""The API's own page, drawn from its OpenAPI schema: in the reader's language, and with no script."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

from common.http.api import REQUESTS_A_MINUTE
from website.api.paging import LARGEST_PAGE

Json = dict[str, Any]


class Line(NamedTuple):
    name: str
    kind: str
    description: str = ""
    required: bool = False


class Operation(NamedTuple):
    method: str
    path: str
    summary: str
    description: list[str]  # Prose and code, turn about.
    needs_token: bool
    parameters: list[Line]
    body: list[Line]
    reply: list[Line]


class Reference(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        schema = api.get_openapi_schema(path_params=kwargs)
        reader, sections = _Reader(schema["components"]["schemas"]), defaultdict(list)
        for path, methods in schema["paths"].items():
            for method, operation in methods.items():
                heading = _translated(next(iter(operation.get("tags", ())), ""))
                sections[heading].append(reader.operation(method.upper(), path, operation))
        context = {
            "sections": dict(sections),
            "largest_page": LARGEST_PAGE,
            "limit": REQUESTS_A_MINUTE,
        }
        return render(request, "lists/api.html", context)


class _Reader:
    def __init__(self, named: Json) -> None:
        self.named = named

    def operation(self, method: str, path: str, operation: Json) -> Operation:
        parameters = [
            Line(
                each["name"],
                self.kind(each["schema"]),
                _translated(each.get("description", "")),
                each["required"],
            )
            for each in operation["parameters"]
        ]
        replies = operation["responses"]
        return Operation(
            method,
            path,
            _translated(operation["summary"]),
            _translated(operation.get("description", "")).split("`"),
            "security" in operation,
            parameters,
            self.content(operation.get("requestBody", {})),
            self.content(replies[min(replies)]),
        )

    def content(self, message: Json) -> list[Line]:
        return list(
            self.fields(message.get("content", {}).get("application/json", {}).get("schema", {}))
        )

    def fields(self, schema: Json, prefix: str = "") -> Iterator[Line]:
        """Nested ones too, as `items[].name`."""
        for each in self.alternatives(schema):
            if "items" in each:
                yield from self.fields(each["items"], f"{prefix}[]")
            for name, field in each.get("properties", {}).items():
                path = f"{prefix}.{name}".lstrip(".")
                yield Line(path, self.kind(field))
                yield from self.fields(field, path)

    def kind(self, schema: Json) -> str:
        return " | ".join(map(_kind_of, self.alternatives(schema)))

    def alternatives(self, schema: Json) -> list[Json]:
        if "$ref" in schema:
            return [self.named[schema["$ref"].rpartition("/")[2]]]
        if choices := schema.get("anyOf") or schema.get("allOf"):
            return [each for choice in choices for each in self.alternatives(choice)]
        return [schema]


def _kind_of(schema: Json) -> str:
    if "maximum" in schema:
        return f"{schema.get('minimum', '')}…{schema['maximum']}"
    return (
        " | ".join(map(str, schema.get("enum", ())))
        or schema.get("const")
        or schema.get("format")
        or schema.get("type", "")
    )


def _translated(message: str) -> str:
    return message and gettext(message)
