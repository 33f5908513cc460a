"""Gathers the evidence that `explain` shows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from paydown.core.result import Finding, Tangle, smell_of
from paydown.engine.features import finding_features
from paydown.engine.measurement import measure
from paydown.engine.plans import plan_for
from paydown.engine.project import Project
from paydown.feedback.store import Store
from paydown.learning.stored import open_models
from paydown.reports.evidence import Evidence
from paydown.reports.explanation import render_explanation


def explanation(project: Project, items: Sequence[Finding | Tangle], complete: bool) -> str:
    item, evidence = items[0], Evidence(cache(project.source_lines), complete)
    if isinstance(item, Finding) and item.owner:
        (measured,) = measure(
            project, [declared for declared in project.code.classes if declared.name == item.owner]
        )
        evidence = replace(evidence, metrics=measured.metrics, opportunities=measured.opportunities)
    else:
        evidence = replace(evidence, steps=plan_for(project, item).steps)
    if item.team_severity or (isinstance(item, Finding) and item.team_rating):
        scorer = open_models(Store(project.tree.root).read_models())[0].for_smell(smell_of(item))
        assert scorer is not None
        evidence = replace(evidence, team=(scorer.method, scorer.explain(finding_features(project)[item.id])))
    return render_explanation(project.analysis, items, evidence)
