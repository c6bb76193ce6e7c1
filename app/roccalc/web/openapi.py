"""The OpenAPI document, from the calculators' own models."""

from functools import cache
from importlib.metadata import version
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from roccalc.calculators import CALCULATORS
from roccalc.calculators.shared.report_options import ReportOptions
from roccalc.report.languages import LANGUAGES
from roccalc.report.render.files import MEDIA_TYPES
from roccalc.web.api_models import ErrorReply, LanguageChoice, LinkReply, LinkRequest

Json = dict[str, Any]

REFUSALS = {
    "400": "The body is not one JSON object or a form.",
    "413": "The input is past a limit.",
    "422": "The input is wrong, or raises a question.",
    "503": "Too much heavy work is running; try again shortly.",
}
STORE_REFUSALS = {
    "429": "Too many stored links from this address.",
    "503": "The store is down, or too much heavy work is running.",
    "507": "The store is full.",
}


@cache
def describe_api() -> Json:
    modes: dict[Any, JsonSchemaMode] = {
        LinkRequest: "validation",
        LinkReply: "serialization",
        ErrorReply: "serialization",
    }
    for calculator in CALCULATORS:
        modes |= {
            calculator.inputs: "validation",
            calculator.description.result_type: "serialization",
        }
    references, definitions = TypeAdapter.json_schemas(
        [(model, mode, TypeAdapter(model)) for model, mode in modes.items()],
        ref_template="#/components/schemas/{model}",
    )
    schema = {model: references[model, mode] for model, mode in modes.items()}
    components = definitions["$defs"]

    def operation(name: str, summary: str, body: Json, reply: Any, refusals: Json) -> Json:
        replies = {status: (text, ErrorReply) for status, text in refusals.items()}
        responses = {
            status: {
                "description": text,
                "content": {"application/json": {"schema": schema[model]}},
            }
            for status, (text, model) in {"200": ("Done.", reply), **replies}.items()
        }
        request = {"required": True, "content": body}
        details = {"summary": summary, "requestBody": request, "responses": responses}
        return {"post": {"operationId": name, **details}}

    paths = {}
    for calculator in CALCULATORS:
        fields = components[calculator.inputs.__name__]["properties"]
        fields.update(LanguageChoice.model_json_schema()["properties"])
        content = {"schema": schema[calculator.inputs], "example": dict(calculator.example)}
        body = {"application/json": content, "multipart/form-data": content}
        paths[f"/api/v1/{calculator.id}"] = operation(
            calculator.id, calculator.title, body, calculator.description.result_type, REFUSALS
        )
    paths["/api/v1/links"] = operation(
        "links",
        "A permalink, or for longer inputs a stored link that anyone who has it can open",
        {"application/json": {"schema": schema[LinkRequest]}},
        LinkReply,
        REFUSALS | STORE_REFUSALS,
    )
    paths["/{lang}/{calculator}/export/{file}"] = _export()
    return {
        "openapi": "3.1.0",
        "info": {"title": "roccalc", "version": version("roccalc")},
        "paths": paths,
        "components": {"schemas": components},
    }


def _export() -> Json:
    kinds = {
        "lang": {"enum": list(LANGUAGES)},
        "calculator": {"enum": [calculator.id for calculator in CALCULATORS]},
        "file": {"type": "string", "examples": ["report.docx", "tables.xlsx", "roc.tiff"]},
    }
    body = ReportOptions.model_json_schema() | {
        "description": "These options, beside the calculator's own fields.",
        "additionalProperties": True,
    }
    operation = {
        "operationId": "export",
        "summary": "The Word report, the workbook, the paragraphs, a figure or a table",
        "parameters": [
            {"name": name, "in": "path", "required": True, "schema": kind}
            for name, kind in kinds.items()
        ],
        "requestBody": {"required": True, "content": {"application/json": {"schema": body}}},
        "responses": {
            "200": {"description": "The file.", "content": {t: {} for t in MEDIA_TYPES.values()}},
            "404": {"description": "This result has no such file."},
            **{status: {"description": text} for status, text in REFUSALS.items()},
        },
    }
    return {"post": operation}
