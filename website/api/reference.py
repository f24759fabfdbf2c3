"""The API's own page, drawn from its OpenAPI schema in the reader's language, with no script."""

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


class ApiField(NamedTuple):
    """A parameter, or a field of a request or a reply."""

    name: str
    type: str
    description: str = ""
    required: bool = False


class ApiOperation(NamedTuple):
    method: str
    path: str
    summary: str
    description: list[str]  # Prose and code alternately.
    needs_token: bool
    parameters: list[ApiField]
    body: list[ApiField]
    reply: list[ApiField]


class ReferencePage(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        schema = api.get_openapi_schema(path_params=kwargs)
        reader = _SchemaReader(schema["components"]["schemas"])
        sections = defaultdict(list)
        for path, methods in schema["paths"].items():
            for method, operation in methods.items():
                tags = operation.get("tags")
                heading = gettext(tags[0]) if tags else ""
                sections[heading].append(reader.read_operation(method, path, operation))
        context = {
            "sections": dict(sections),
            "largest_page": LARGEST_PAGE,
            "limit": REQUESTS_A_MINUTE,
        }
        return render(request, "lists/api.html", context)


class _SchemaReader:
    def __init__(self, schemas_by_name: Json) -> None:
        self.schemas_by_name = schemas_by_name

    def read_operation(self, method: str, path: str, operation: Json) -> ApiOperation:
        replies = operation["responses"]
        success = replies[min(replies)]
        return ApiOperation(
            method=method.upper(),
            path=path,
            summary=gettext(operation["summary"]),
            description=gettext(operation.get("description", "")).split("`"),
            needs_token="security" in operation,
            parameters=[self._read_parameter(each) for each in operation["parameters"]],
            body=self._read_content(operation.get("requestBody", {})),
            reply=self._read_content(success),
        )

    def _read_parameter(self, parameter: Json) -> ApiField:
        return ApiField(
            name=parameter["name"],
            type=self._describe_type(parameter["schema"]),
            description=gettext(parameter.get("description", "")),
            required=parameter["required"],
        )

    def _read_content(self, message: Json) -> list[ApiField]:
        content = message.get("content", {}).get("application/json", {})
        return list(self._read_fields(content.get("schema", {})))

    def _read_fields(self, schema: Json, prefix: str = "") -> Iterator[ApiField]:
        """Yields a schema's fields, and nested ones with names like `items[].name`."""
        for alternative in self._alternatives(schema):
            if "items" in alternative:
                yield from self._read_fields(alternative["items"], f"{prefix}[]")
            for name, field in alternative.get("properties", {}).items():
                path = f"{prefix}.{name}" if prefix else name
                yield ApiField(path, self._describe_type(field))
                yield from self._read_fields(field, path)

    def _describe_type(self, schema: Json) -> str:
        return " | ".join(_type_name(each) for each in self._alternatives(schema))

    def _alternatives(self, schema: Json) -> Iterator[Json]:
        """Yields the plain schemas that a reference or a union stands for."""
        choices = schema.get("anyOf") or schema.get("allOf")
        if "$ref" in schema:
            yield self.schemas_by_name[schema["$ref"].removeprefix("#/components/schemas/")]
        elif choices:
            for choice in choices:
                yield from self._alternatives(choice)
        else:
            yield schema


def _type_name(schema: Json) -> str:
    if "maximum" in schema:
        return f"{schema.get('minimum', '')}…{schema['maximum']}"
    if "enum" in schema:
        return " | ".join(str(value) for value in schema["enum"])
    return schema.get("const") or schema.get("format") or schema.get("type", "")
