"""Runs the code smell detectors, each language against its own norms."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from paydown.core.result import Finding
from paydown.engine.code import Code
from paydown.engine.past_versions import changed_methods
from paydown.engine.per_file import PerFile
from paydown.history.model import History
from paydown.history.origin import MissingHistory, Origin
from paydown.languages import language_name
from paydown.smells.detection import Norms, system_norms
from paydown.smells.shotgun_surgery import Rule, find_shotgun_surgery
from paydown.smells.structural import structural_smells


@dataclass(frozen=True)
class CodeSmells:
    findings: list[Finding]
    norms: dict[str, Norms]
    """By class name."""
    shotgun_rules: list[Rule]


def find_code_smells(
    history: History | None,
    code: Code,
    origin: Origin | MissingHistory,
    per_file: PerFile,
) -> CodeSmells:
    classes, by_language = code.classes, defaultdict(list)
    for declared in classes:
        by_language[language_name(declared.path)].append(declared)
    norms: dict[str, Norms] = {}
    for own in by_language.values():
        norms |= dict.fromkeys((declared.name for declared in own), system_norms(own))
    rules = []
    if history and history.has_contents and isinstance(origin, Origin):
        sizes = {path: facts.loc for path, facts in code.files.items()}
        rules = find_shotgun_surgery(classes, history, sizes, partial(changed_methods, origin, per_file))
    findings = [smell for declared in classes for smell in structural_smells(declared, norms[declared.name])]
    return CodeSmells(findings + [rule.finding for rule in rules], norms, rules)
