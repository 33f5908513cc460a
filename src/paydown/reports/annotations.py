"""Findings as code hosts show them: SARIF 2.1.0 for GitHub, and GitLab's Code Quality report."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple
from urllib.parse import quote

from paydown.core.changes import Rule, Verdict
from paydown.core.result import Analysis, Location
from paydown.reports.data import json_text
from paydown.reports.escaping import printable
from paydown.reports.smells import GUIDES, Guide

_MOST_SARIF_RESULTS = 5000  # GitHub shows no more
_HIGH_SEVERITY, _MEDIUM_SEVERITY = 7, 4
_SARIF_LEVELS = {"info": "note", "minor": "warning", "major": "warning", "critical": "error"}
_BUDGET = Guide(
    "debt over budget",
    "The change raises the architectural debt index by more than atdi_budget allows.",
    "Remove some of the lines that add to existing smells, or pay down other debt in the same change.",
)


class Annotation(NamedTuple):
    id: str
    rule: Rule
    message: str
    location: Location
    severity: Literal["info", "minor", "major", "critical"]


def annotate_findings(analysis: Analysis) -> list[Annotation]:
    result = []
    for each in analysis.findings:
        score = each.team_severity or each.severity or 0
        grade = each.criticality or (
            "high" if score >= _HIGH_SEVERITY else "medium" if score >= _MEDIUM_SEVERITY else "low"
        )
        message = f"{GUIDES[each.smell].title.capitalize()}: {each.elements[0]}. {each.message}"
        severity: Literal["info", "minor", "major"] = (
            "major" if grade == "high" else "minor" if grade == "medium" else "info"
        )
        result.append(Annotation(each.id, each.smell, message, each.location, severity))
    return result


def annotate_violations(verdict: Verdict) -> list[Annotation]:
    return [
        Annotation(each.id, each.rule, each.message, each.locations[0], "critical")
        for each in verdict.violations
    ]


def render_sarif(annotations: Sequence[Annotation]) -> str:
    rules = [
        {
            "id": rule,
            "shortDescription": {"text": guide.title.capitalize()},
            "fullDescription": {"text": guide.meaning},
            "help": {"text": guide.remedy},
        }
        for rule, guide in (*GUIDES.items(), ("atdi-budget", _BUDGET))
    ]
    results = [
        {
            "ruleId": each.rule,
            "level": _SARIF_LEVELS[each.severity],
            "message": {"text": _sarif_text(each.message)},
            "locations": [
                {
                    "physicalLocation": {
                        "artifactLocation": {"uri": quote(each.location.path)},
                        "region": {"startLine": each.location.line, "startColumn": 1},
                    }
                }
            ],
            "partialFingerprints": {"paydownId/v1": each.id},
        }
        for each in annotations[:_MOST_SARIF_RESULTS]
    ]
    run = {"tool": {"driver": {"name": "Paydown", "rules": rules}}, "results": results}
    return json_text(
        {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    )


def render_gitlab(annotations: Sequence[Annotation]) -> str:
    return json_text(
        [
            {
                "description": printable(each.message),
                "check_name": each.rule,
                "fingerprint": each.id,
                "severity": each.severity,
                "location": {"path": each.location.path, "lines": {"begin": each.location.line}},
            }
            for each in annotations
        ]
    )


def _sarif_text(text: str) -> str:
    """Brackets would make a link (section 3.11.6), and braces a placeholder (3.11.5)."""
    return re.sub(r"[\[\]\\]", r"\\\g<0>", printable(text)).replace("{", "{{").replace("}", "}}")
