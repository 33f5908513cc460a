"""The complete report, for programs and spreadsheets."""

from collections.abc import Sequence

import msgspec

from paydown.core.result import Analysis, ClassMetrics, Report
from paydown.reports.escaping import csv_text

_SCORES = (
    "priority",
    "interest",
    "origin",
    "severity",
    "team_severity",
    "extent",
    "shared_extent",
    "atdi",
    "atdi_share",
    "criticality",
    "intensity",
    "tangle",
    "message",
)


def render_json(analysis: Analysis) -> str:
    return json_text(report_fields(analysis))


def report_fields(analysis: Analysis) -> dict[str, object]:
    return {name: getattr(analysis, name) for name in Report.__struct_fields__}


def render_csv(analysis: Analysis) -> str:
    rows = (
        [
            found.id,
            found.smell,
            found.level,
            " ".join(found.elements),
            found.location.path,
            found.location.line,
        ]
        + [getattr(found, name) for name in _SCORES]
        for found in analysis.findings
    )
    return csv_text(("id", "smell", "level", "elements", "path", "line", *_SCORES), rows)


def render_metrics(rows: Sequence[ClassMetrics], kind: str) -> str:
    if kind == "json":
        return json_text(rows)
    return csv_text(ClassMetrics.__struct_fields__, map(msgspec.structs.astuple, rows))


def json_schema() -> str:
    return json_text(
        {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(Report)}
    )


def json_text(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=2).decode() + "\n"
