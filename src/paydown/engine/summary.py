"""Ranks all findings, and gathers them into one `Analysis`."""

from collections import Counter
from collections.abc import Sequence

from paydown.architecture.assessment import Assessment
from paydown.core.result import SCHEMA_VERSION, Analysis, Finding, Summary
from paydown.core.settings import Settings
from paydown.core.words import counted
from paydown.engine.code import Code
from paydown.history.model import History
from paydown.history.origin import MissingHistory
from paydown.languages import language_name
from paydown.models.benchmark import compare_density, main_language
from paydown.ranking.priority import rank


def assemble(
    code: Code,
    architecture: Assessment,
    code_smells: Sequence[Finding],
    past: History | MissingHistory,
    settings: Settings,
) -> Analysis:
    history = past if isinstance(past, History) else None
    ranked = rank(
        [*architecture.findings, *code_smells],
        architecture.tangles,
        architecture.graphs,
        code.files,
        history,
    )
    atdi = architecture.atdi
    loc = sum(facts.loc for facts in code.files.values())
    density = round(1000 * atdi / max(loc, 1), 4)
    summary = Summary(
        files=len(code.files),
        loc=loc,
        atdi=round(atdi, 4),
        atdi_density=density,
        index=settings.index,
        units=len(code.units),
        components=len({unit.component for unit in code.units}),
        languages=dict(Counter(filter(None, map(language_name, code.files))).most_common()),
        smells=dict(sorted(Counter(finding.smell for finding in ranked.findings).items())),
        accepted=0,
        left_out=code.left_out,
        unsupported=code.unsupported,
        commits=len(history.commits) if history else None,
        notes=(*_coverage_notes(code), *_parsing_notes(code), *history_notes(past)),
        comparison=compare_density(density, loc, main_language(code.units))
        if settings.index == "default"
        else None,
    )
    return Analysis(
        SCHEMA_VERSION,
        summary,
        ranked.findings,
        ranked.tangles,
        (),
        ranked.hotspots,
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


def _parsing_notes(code: Code) -> list[str]:
    if not (unparsed := sum(facts.unparsed for facts in code.files.values())):
        return []
    share = unparsed / sum(facts.loc for facts in code.files.values())
    return [f"{counted(unparsed, 'code line')} ({share:.1%}) did not parse in full, mostly for their macros."]


def history_notes(past: History | MissingHistory) -> list[str]:
    if isinstance(past, MissingHistory):
        return [
            f"No history: {past.reason}. Interest and Shotgun Surgery are missing; priority goes by size and harm."
        ]
    if not past.has_contents:
        return [
            "This partial clone lacks the history's file contents: Shotgun Surgery and persistence are missing, "
            "and a file's history may end where it was renamed and edited at once."
        ]
    return []
