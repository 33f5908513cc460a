"""Groups findings into the distinct places that a reader should look at."""

from collections import Counter
from dataclasses import dataclass

from paydown.core.result import Analysis, Finding, Tangle
from paydown.core.words import counted, node_noun, some_of
from paydown.reports.smells import smell_title, unit_nouns


@dataclass(frozen=True)
class Entry:
    """A tangle, or the smells of one element with the most pressing first."""

    title: str
    items: tuple[Finding | Tangle, ...]

    @property
    def lead(self) -> Finding | Tangle:
        return self.items[0]


def entries(analysis: Analysis) -> list[Entry]:
    """Findings of low criticality have none."""
    places: dict[tuple[bool, str], list[Finding]] = {}
    scattered: set[str] = set()
    for finding in analysis.findings:
        if finding.tangle or finding.criticality == "low":
            continue
        if finding.smell == "shotgun-surgery":  # each of a group of partners has it, but they are one problem
            if finding.elements[0] in scattered:
                continue
            scattered.update(finding.elements)
        places.setdefault((finding.level == "component", finding.owner or finding.elements[0]), []).append(
            finding
        )
    languages = {path: unit.language for unit in analysis.units for path in unit.paths}
    found = [
        Entry(tangle_title(tangle, languages[tangle.location.path]), (tangle,)) for tangle in analysis.tangles
    ]
    nouns = unit_nouns(analysis)
    for (_, name), findings in places.items():
        counts = Counter(smell_title(finding, nouns) for finding in findings)
        titles = [title if count == 1 else counted(count, title) for title, count in counts.items()]
        found.append(
            Entry(f"{'The top folder' if name == '.' else name}: {', '.join(titles)}", tuple(findings))
        )
    return sorted(found, key=lambda entry: (-entry.lead.priority, entry.lead.id))


def tangle_title(tangle: Tangle, language: str) -> str:
    size, noun = len(tangle.elements), node_noun(language, tangle.level)
    kind = ("Cycle" if tangle.cycles == 1 else "Tangle") + (" (lazy)" if tangle.lazy else "")
    if size == 2:
        return f"{kind} between {noun}{'es' if noun.endswith('s') else 's'} {some_of(tangle.elements)}"
    return f"{kind} of {counted(size, noun)} around {tangle.elements[0]}"
