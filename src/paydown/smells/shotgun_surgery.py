"""Shotgun Surgery: changing one method means changing methods all over the system.

HIST's association rules, over two years: in at least 3 commits, and in at least 70% of its own changes, the
method changed together with each of more than 3 methods, all in different files. Reading old revisions is
the cost, so it is done only where the files alone already meet the rule. Where even that is too much to
read, the two years are halved until it is not.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from msgspec.structs import replace

from paydown.core.facts import LinkedClass, MethodFacts
from paydown.core.result import Finding, Location, Partner
from paydown.core.words import counted, some_of
from paydown.history.model import DAY, YEAR, History, Touch
from paydown.smells.detection import class_finding, criticality_by_rule, intensity, method_name

WINDOW = 2 * YEAR
SUPPORT = 3
CONFIDENCE = 0.7
PARTNERS = 4
MOST_LINES = 300_000
"""Of old versions, for each of the two steps."""

MethodKey = tuple[str, str]
"""A class's name within its file, and a method's name."""
ChangedMethods = Callable[[Sequence[tuple[str, Touch]]], list[set[MethodKey]]]
"""For each change to a file, the methods that it altered."""

_Method = tuple[str, MethodKey]
_Edits = dict[tuple[int, str], Touch]


@dataclass(frozen=True)
class Rule:
    finding: Finding
    held_for: int
    """Seconds since the commit that completed its support."""


def find_shotgun_surgery(
    classes: Sequence[LinkedClass], history: History, sizes: Mapping[str, int], changed: ChangedMethods
) -> list[Rule]:
    """The strongest rule of each class. `sizes` has each file's code lines."""
    current = {
        (method.path or declared.path, (declared.facts.name, method.name)): (declared, method)
        for declared in classes
        for method in reversed(declared.facts.methods)
    }
    edits = {
        (touch.commit, path): touch
        for path, lineage in history.files.items()
        for touch in lineage.touches
        if touch.old_blob and touch.blob and not touch.cosmetic
        if not history.commits[touch.commit].bulk and history.commits[touch.commit].age <= WINDOW
    }

    def commits_by_method(wanted: set[tuple[int, str]]) -> dict[_Method, set[int]]:
        found: dict[_Method, set[int]] = defaultdict(set)
        order = sorted(wanted)
        for (commit, path), methods in zip(
            order, changed([(edit[1], edits[edit]) for edit in order]), strict=True
        ):
            for method in methods:
                if (path, method) in current:
                    found[path, method].add(commit)
        return found

    def affordable(wanted: set[tuple[int, str]]) -> bool:
        return sum(sizes[path] for _, path in wanted) <= MOST_LINES

    window = WINDOW
    while True:
        if affordable(grouped := _in_recurring_groups(edits)):
            some_changes = commits_by_method(grouped)
            # More changes can only lower a confidence, so what fails on these needs no further reading.
            suspects = {
                method: shared
                for method, shared in _supported(some_changes)
                if _confident(shared, len(some_changes[method]))
            }
            files = {path for path, _ in suspects}
            if affordable((others := {edit for edit in edits if edit[1] in files}) - grouped):
                break
        window //= 2
        edits = {edit: touch for edit, touch in edits.items() if history.commits[edit[0]].age < window}
    every_change = commits_by_method(others)
    rules: dict[str, Rule] = {}
    for method in sorted(suspects):
        changes = len(every_change[method])
        if partners := _confident(suspects[method], changes):
            rule = _rule(current, method, changes, partners, history, window)
            owner = current[method][0].name
            if owner not in rules or (rule.finding.intensity or 0) > (rules[owner].finding.intensity or 0):
                rules[owner] = rule
    return list(rules.values())


def _confident(shared: Mapping[_Method, set[int]], changes: int) -> dict[_Method, set[int]]:
    """The partners that changed with it often enough, or none if those are too few."""
    partners = {other: commits for other, commits in shared.items() if len(commits) >= CONFIDENCE * changes}
    return partners if len({path for path, _ in partners}) >= PARTNERS else {}


def _in_recurring_groups(edits: _Edits) -> set[tuple[int, str]]:
    """The edits to files of which the same five or more changed together in three commits."""
    files: dict[int, set[str]] = defaultdict(set)
    for commit, path in edits:
        files[commit].add(path)
    wide = {commit: paths for commit, paths in files.items() if len(paths) > PARTNERS}
    wanted: dict[int, set[str]] = defaultdict(set)
    shared = {
        frozenset(both)
        for one, other in combinations(wide.values(), 2)
        if len(both := one & other) > PARTNERS
    }
    for group in {
        *shared,
        *(first & paths for first in shared for paths in wide.values() if len(first & paths) > PARTNERS),
    }:
        commits = [commit for commit, paths in wide.items() if group <= paths]
        for commit in commits if len(commits) >= SUPPORT else ():
            wanted[commit] |= group
    return {(commit, path) for commit, paths in wanted.items() for path in paths}


def _supported(commits: Mapping[_Method, set[int]]) -> Iterator[tuple[_Method, dict[_Method, set[int]]]]:
    """Methods with enough partners, each with the commits that they share."""
    frequent = {method: changes for method, changes in commits.items() if len(changes) >= SUPPORT}
    by_commit: dict[int, list[_Method]] = defaultdict(list)
    for method, changes in frequent.items():
        for commit in changes:
            by_commit[commit].append(method)
    for method, changes in frequent.items():
        together = Counter(
            other for commit in changes for other in by_commit[commit] if other[0] != method[0]
        )
        partners = {other: changes & frequent[other] for other, count in together.items() if count >= SUPPORT}
        if len({path for path, _ in partners}) >= PARTNERS:
            yield method, partners


def _rule(
    current: Mapping[_Method, tuple[LinkedClass, MethodFacts]],
    method: _Method,
    changes: int,
    shared: Mapping[_Method, set[int]],
    history: History,
    window: int,
) -> Rule:
    declared, facts = current[method]
    others = [
        (*current[key], len(shared[key])) for key in sorted(shared, key=lambda key: (-len(shared[key]), key))
    ]
    partners = tuple(
        Partner(
            method_name(owner, other.name),
            Location(other.path or owner.path, other.line),
            count,
            round(count / changes, 4),
        )
        for owner, other, count in others
    )
    owners = list(dict.fromkeys(owner.name for owner, _, _ in others))
    period = "two years" if window == WINDOW else counted(window // DAY, "day")
    message = (
        f"{facts.name} changed {changes} times in {period}, mostly together with methods of {len(owners)} other "
        f"classes: {some_of([_short(owner, other) for owner, other, _ in others], PARTNERS)}."
    )
    support = partners[PARTNERS - 1].changes
    strength = intensity((len(owners), PARTNERS - 1), (support, SUPPORT))
    finding = replace(
        class_finding(
            "shotgun-surgery", declared, message, strength, {"classes": len(owners), "changes": changes}
        ),
        elements=(declared.name, *owners),
        location=Location(facts.path or declared.path, facts.line),
        # Three co-changes are often two large features and a sweep.
        criticality=criticality_by_rule(strength) if support > SUPPORT else "low",
        lines=facts.loc + sum(min(other.loc, facts.loc) for _, other, _ in others),
        partners=partners,
    )
    supported_since = [history.commits[sorted(commits)[SUPPORT - 1]].age for commits in shared.values()]
    return Rule(finding, sorted(supported_since, reverse=True)[PARTNERS - 1])


def _short(owner: LinkedClass, method: MethodFacts) -> str:
    return f"{owner.facts.name or owner.name}.{method.name}"
