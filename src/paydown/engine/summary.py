"""Gathers the stages' results into one `Analysis`."""

from collections import Counter

from msgspec.structs import replace

from paydown.architecture.assessment import Assessment
from paydown.core.result import SCHEMA_VERSION, Analysis, Summary
from paydown.core.settings import Settings
from paydown.core.words import counted
from paydown.engine.code import Code
from paydown.languages import language_name


def assemble(code: Code, architecture: Assessment, settings: Settings) -> Analysis:
    findings = [replace(finding, priority=finding.atdi_share) for finding in architecture.findings]
    tangles = [replace(tangle, priority=tangle.atdi_share) for tangle in architecture.tangles]
    loc = sum(facts.loc for facts in code.files.values())
    summary = Summary(
        files=len(code.files),
        loc=loc,
        atdi=round(architecture.atdi, 4),
        atdi_density=round(1000 * architecture.atdi / max(loc, 1), 4),
        index=settings.index,
        units=len(code.units),
        components=len({unit.component for unit in code.units}),
        languages=dict(Counter(filter(None, map(language_name, code.files))).most_common()),
        smells=dict(sorted(Counter(finding.smell for finding in findings).items())),
        left_out=code.left_out,
        unsupported=code.unsupported,
        notes=tuple(_coverage_notes(code)),
    )
    return Analysis(
        SCHEMA_VERSION,
        summary,
        tuple(sorted(findings, key=lambda finding: (-finding.priority, finding.id))),
        tuple(sorted(tangles, key=lambda tangle: (-tangle.priority, tangle.id))),
        (),
        tuple(code.diagnostics),
        code.units,
        code.links,
    )


def _coverage_notes(code: Code) -> list[str]:
    unread = sum(code.unsupported.values())
    if unread <= len(code.files):
        return []
    return [
        f"Most of this repository is in unsupported languages: {counted(unread, 'file')} "
        f"({', '.join(code.unsupported)}) were not analysed."
    ]
