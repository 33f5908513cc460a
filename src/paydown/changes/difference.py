"""The findings born and removed between two versions.

Which shortest cycles are listed changes with unrelated edits. So cycles are followed as tangles: by their
members and their cyclic edges.
"""

from paydown.changes.correspondence import Correspondence
from paydown.core.changes import Brief, Difference
from paydown.core.result import Analysis, Finding, Tangle, smell_of
from paydown.core.words import some_of


def difference(old: Analysis, new: Analysis, names: Correspondence) -> Difference:
    before = {names.identity(each, True): each for each in old.findings if not each.tangle}
    after = {names.identity(each, False): each for each in new.findings if not each.tangle}
    old_members = {
        each: {(str(each.level), names.renamed(each.level, name)) for name in each.elements}
        for each in old.tangles
    }
    new_members = {each: {(str(each.level), name) for name in each.elements} for each in new.tangles}
    born: list[Finding | Tangle] = [
        each for each, own in new_members.items() if not _lives_on(own, old_members)
    ]
    removed: list[Finding | Tangle] = [
        each for each, own in old_members.items() if not _lives_on(own, new_members)
    ]
    appeared, vanished = (
        [after[key] for key in after if key not in before],
        [before[key] for key in before if key not in after],
    )
    moved = set(map(_namesake, appeared)) & set(map(_namesake, vanished))
    born += [each for each in appeared if _namesake(each) not in moved]
    removed += [each for each in vanished if _namesake(each) not in moved]
    was = {
        (level, names.renamed(level, source), names.renamed(level, target))
        for level, source, target in _cyclic_edges(old)
    }
    now = _cyclic_edges(new)
    return Difference(tuple(map(brief, born)), tuple(map(brief, removed)), len(now - was), len(was - now))


def brief(item: Finding | Tangle) -> Brief:
    return Brief(
        item.id,
        smell_of(item),
        item.level,
        some_of(item.elements) if isinstance(item, Tangle) else item.elements[0],
    )


def _namesake(finding: Finding) -> tuple[str, str]:
    """A class or a method that moves elsewhere keeps its own name, and its smell."""
    name = finding.elements[0]
    return finding.smell, name.replace("::", ".").partition("@")[0].rpartition(".")[
        2
    ] if finding.owner else name


def _lives_on(members: set[tuple[str, str]], others: dict[Tangle, set[tuple[str, str]]]) -> bool:
    return any(len(members & theirs) > 1 for theirs in others.values())


def _cyclic_edges(analysis: Analysis) -> set[tuple[str, str, str]]:
    return {
        (each.level, edge.source, edge.target)
        for each in analysis.findings
        if each.tangle
        for edge in each.dependencies
    }
